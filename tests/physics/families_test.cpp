#include "physics/lab.hpp"

#include <reprise/level/collision.hpp>
#include <reprise/sprite/parent.hpp>

namespace reprise::test::lab::families {

Entity hero_on_floor(Lab& lab) {
    lab.floor();
    return lab.world().spawn(Transform{{0, -8.4f}}, Body{}, Collider{Capsule{{10, 16}}}, Platformer{});
}

Entity child_of(Lab& lab, Entity parent, Vec2 local, Collider collider = {Box{{4, 12}}}) {
    return lab.world().spawn(Parent{parent, {local}}, Transform{}, std::move(collider));
}

TEST(Families, AChildOrGrandchildOfAnyTypeNeverPushesItsAncestor) {
    for (const int type : {-1, 0, 1, 2}) {
        for (const bool grandchild : {false, true}) {
            Lab lab;
            const Entity hero = hero_on_floor(lab);
            const Entity hand = grandchild ? lab.world().spawn(Parent{hero}, Transform{}) : hero;
            const Entity shield = child_of(lab, hand, {6, 0});
            if (type >= 0) lab.world().add(shield, Body{.type = static_cast<BodyType>(type)});
            lab.sim.step(120);
            EXPECT_THAT(lab.position(hero), is_near(Vec2{0, -8}, skin)) << type;
            EXPECT_FALSE(touching(lab.world(), hero, shield));
            lab.world().get<Platformer>(hero).move = 1;
            lab.sim.step(60);
            EXPECT_NEAR(lab.position(hero).x, 86.25f, 0.1f) << type;
        }
    }
}

TEST(Families, SiblingsPassThroughEachOtherButPushStrangers) {
    Lab lab{weightless};
    const Entity root = lab.world().spawn(Transform{});
    const Entity first = child_of(lab, root, {}, {}), second = child_of(lab, root, {8, 0}, {});
    lab.world().add(second, Body{});
    const Entity stranger = lab.thing({-12, 0});
    lab.sim.step(60);
    EXPECT_THAT(lab.begins(second), IsEmpty());
    EXPECT_EQ(lab.begins(first).at(0).other, stranger);
    EXPECT_NEAR(lab.position(stranger).x, -16, skin);
}

TEST(Families, AChildDoesNotPushTheCrateThatItsParentStandsOn) {
    Lab lab;
    lab.floor();
    const Entity crate = lab.thing({0, -8.4f}, {Box{{40, 16}}});
    const Entity hero = lab.world().spawn(Transform{{0, -24.8f}}, Body{}, Collider{Capsule{{10, 16}}}, Platformer{});
    child_of(lab, hero, {6, 4});
    lab.sim.step(300);
    EXPECT_THAT(lab.position(crate), is_near(Vec2{0, -8.4f}, 1));
    EXPECT_THAT(lab.position(hero), is_near(Vec2{0, -24.8f}, 1));
}

TEST(Families, AShieldDoesNotDriveItsBearerBackThroughACrate) {
    Lab lab;
    lab.floor();
    lab.wall({100, -40}, {Box{{16, 80}}});
    const Entity hero = lab.thing({0, -8.4f}, {Box{{10, 16}}}, {.fixed_rotation = true});
    child_of(lab, hero, {16, 0});
    lab.thing({40, -8.4f});
    for (int tick = 0; tick < 180; ++tick) {
        lab.body(hero).velocity.x = 60;
        lab.sim.step();
    }
    lab.sim.step(120);
    EXPECT_NEAR(lab.position(hero).x, 70, 3);
    EXPECT_THAT(lab.body(hero).velocity, is_near(Vec2{}, 1));
}

TEST(Families, APlatformerDoesNotStandOnItsChild) {
    Lab lab;
    const auto hero = lab.world().spawn(Platformer{}, Transform{}, Body{}, Collider{});
    child_of(lab, hero, {0, 10}, {Box{{30, 4}}});
    for (int tick = 0; tick < 30; ++tick) {
        lab.sim.step();
        ASSERT_FALSE(lab.world().get(hero).ground);
    }
    EXPECT_NEAR(lab.body(hero).velocity.y, 300, 0.1f);
}

TEST(Families, AChildsMapDoesNotStopItsParent) {
    Lab lab;
    const Entity stone = lab.thing({});
    TileMap map{.solid_tiles = {1}};
    map.fill({-1, 0, 2, 1}, {1});
    lab.world().spawn(Parent{stone, {{0, 7}}}, Transform{}, map, MapCollider{});
    lab.sim.step(60);
    EXPECT_NEAR(lab.body(stone).velocity.y, gravity, 0.1f);
}

TEST(Families, AContactEndsOnAdoptionAndBeginsAgainOnRelease) {
    Lab lab{weightless};
    const Entity hero = lab.thing({}), arm = lab.world().spawn(Transform{});
    const Entity shield = child_of(lab, arm, {16, 0}, {});
    lab.sim.step(2);
    ASSERT_EQ(lab.begins(hero).size(), 1U);
    lab.world().add(arm, Parent{hero, {{-8, 0}}});
    lab.sim.step(2);
    EXPECT_EQ(lab.ends(hero).size(), 1U);
    lab.sim.restore(lab.sim.snapshot());
    lab.sim.step(30);
    EXPECT_THAT(lab.position(hero), is_near(Vec2{}, skin));
    lab.world().remove<Parent>(arm);
    lab.sim.step(60);
    EXPECT_EQ(lab.begins(hero).size(), 2U);
    EXPECT_NEAR(lab.position(shield).x - lab.position(hero).x, 16, skin);
}

TEST(Families, ASensorStillSensesItsParent) {
    Lab lab{weightless};
    const Entity hero = lab.thing({}), aura = child_of(lab, hero, {}, {.sensor = true});
    lab.sim.step();
    EXPECT_EQ(lab.begins(aura).at(0).other, hero);
}

} // namespace reprise::test::lab::families
