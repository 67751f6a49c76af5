#include "physics/lab.hpp"

#include <reprise/level/collision.hpp>
#include <reprise/sprite/parent.hpp>

namespace reprise::test::lab::hierarchies {

Entity hero_on_floor(Lab& lab) {
    lab.floor();
    return lab.world().spawn(Transform{{0, -8.4f}}, Body{}, Collider{Capsule{{10, 16}}}, Platformer{});
}

Entity child_of(Lab& lab, Entity parent, Vec2 local, Collider collider = {Box{{4, 12}}}) {
    return lab.world().spawn(Parent{parent, {local}}, Transform{}, std::move(collider));
}

TEST(Hierarchies, AChildOrGrandchildOfAnyTypeNeverPushesItsAncestor) {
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

TEST(Hierarchies, SiblingsPassThroughEachOtherButPushStrangers) {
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

TEST(Hierarchies, AChildDoesNotPushTheCrateThatItsParentStandsOn) {
    Lab lab;
    lab.floor();
    const Entity crate = lab.thing({0, -8.4f}, {Box{{40, 16}}});
    const Entity hero = lab.world().spawn(Transform{{0, -24.8f}}, Body{}, Collider{Capsule{{10, 16}}}, Platformer{});
    child_of(lab, hero, {6, 4});
    lab.sim.step(300);
    EXPECT_THAT(lab.position(crate), is_near(Vec2{0, -8.4f}, 1));
    EXPECT_THAT(lab.position(hero), is_near(Vec2{0, -24.8f}, 1));
}

TEST(Hierarchies, AShieldDoesNotDriveItsBearerBackThroughACrate) {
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

TEST(Hierarchies, AShieldDoesNotDriveItsBearerThroughARowOrAStackOfCrates) {
    for (const bool stacked : {false, true}) {
        Lab lab;
        lab.floor();
        for (int i = 1; i <= 3; ++i) lab.thing(stacked ? Vec2{0, 8 - 16.4f * i} : Vec2{16.4f * i, -8.4f});
        const Vec2 start{0, stacked ? -57.6f : -8.4f};
        const Entity hero = lab.thing(start, {}, {.fixed_rotation = true});
        child_of(lab, hero, stacked ? Vec2{8, 48} : Vec2{57, 0});
        lab.sim.step(180);
        EXPECT_THAT(lab.position(hero), is_near(start, 1)) << stacked;
    }
}

TEST(Hierarchies, AShieldPushesARowOfCratesAwayFromItsBearer) {
    Lab lab;
    const Entity hero = hero_on_floor(lab), shield = child_of(lab, hero, {12, 0});
    const Entity first = lab.thing({30, -8.4f}), second = lab.thing({46.4f, -8.4f});
    lab.world().get<Platformer>(hero).move = 1;
    lab.sim.step(60);
    EXPECT_NEAR(lab.position(first).x - lab.position(shield).x, 10.4f, 0.5f);
    EXPECT_NEAR(lab.position(second).x - lab.position(shield).x, 26.8f, 0.5f);
}

TEST(Hierarchies, TheColliderOfADynamicBodysChildIsWhereTheChildIs) {
    for (const int type : {-1, 0, 1, 2}) {
        for (const bool sensor : {false, true}) {
            Lab lab;
            const Entity stone = lab.thing({}, {}, {.velocity = {600, 0}, .angular_velocity = 5});
            const Entity child = child_of(lab, stone, {30, 0}, {.shape = Circle{0.4f}, .sensor = sensor});
            if (type >= 0) lab.world().add(child, Body{.type = static_cast<BodyType>(type)});
            for (int tick = 0; tick < 30; ++tick) {
                lab.sim.step();
                Entity found;
                each_in_circle(lab.world(), lab.position(child), 0, [&](Entity it) { found = it; }, {.sensors = true});
                ASSERT_EQ(found, child) << type << " " << sensor << " " << tick;
            }
        }
    }
}

TEST(Hierarchies, AChildsSensorMeetsATargetOnTheTickThatItsDynamicParentTakesItThere) {
    Lab lab{weightless};
    const Entity pane = lab.wall({45, 0}, {.shape = Box{{2, 40}}, .sensor = true});
    const Entity arrow = lab.thing({}, {.mask = 0}, {.velocity = {1200, 0}});
    child_of(lab, arrow, {10, 0}, {.shape = Circle{1}, .sensor = true});
    lab.sim.step();
    EXPECT_THAT(lab.begins(pane), IsEmpty());
    lab.sim.step();
    EXPECT_EQ(lab.begins(pane).size(), 1U);
}

TEST(Hierarchies, ACartsChildCarriesItsLoadWithoutDriftAndLetsTheCartSleep) {
    Lab lab;
    lab.floor();
    lab.wall({100, -8}, {Box{{16, 16}}});
    const Entity cart = lab.thing({0, -8.4f}, {}, {.fixed_rotation = true});
    child_of(lab, cart, {0, -20}, {Box{{40, 4}}});
    const Entity load = lab.thing({0, -38.8f});
    lab.sim.step(30);
    for (int tick = 0; tick < 120; ++tick) {
        lab.body(cart).velocity.x = 120;
        lab.sim.step();
    }
    lab.sim.step(90);
    EXPECT_NEAR(lab.position(cart).x, 84, 1);
    EXPECT_NEAR(lab.position(load).x, lab.position(cart).x, 1);
    EXPECT_TRUE(lab.body(cart).asleep);
}

TEST(Hierarchies, APlatformerDoesNotStandOnItsChild) {
    Lab lab;
    const auto hero = lab.world().spawn(Platformer{}, Transform{}, Body{}, Collider{});
    child_of(lab, hero, {0, 10}, {Box{{30, 4}}});
    for (int tick = 0; tick < 30; ++tick) {
        lab.sim.step();
        ASSERT_FALSE(lab.world().get(hero).ground);
    }
    EXPECT_NEAR(lab.body(hero).velocity.y, 300, 0.1f);
}

TEST(Hierarchies, AChildsMapDoesNotStopItsParent) {
    Lab lab;
    const Entity stone = lab.thing({});
    TileMap map{.solid_tiles = {1}};
    map.fill({-1, 0, 2, 1}, {1});
    lab.world().spawn(Parent{stone, {{0, 7}}}, Transform{}, map, MapCollider{});
    lab.sim.step(60);
    EXPECT_NEAR(lab.body(stone).velocity.y, gravity, 0.1f);
}

TEST(Hierarchies, AContactEndsOnAdoptionAndBeginsAgainOnRelease) {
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

TEST(Hierarchies, ASensorStillSensesItsParent) {
    Lab lab{weightless};
    const Entity hero = lab.thing({}), aura = child_of(lab, hero, {}, {.sensor = true});
    lab.sim.step();
    EXPECT_EQ(lab.begins(aura).at(0).other, hero);
}

} // namespace reprise::test::lab::hierarchies
