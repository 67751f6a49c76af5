#include "physics/lab.hpp"

namespace reprise::test::lab {
namespace {

constexpr Layers foes = collision_layer(1);

/// Three things in a row along the x axis.
struct Queries : testing::Test, Lab {
    Queries() : Lab{weightless} { sim.step(); }

    std::vector<Entity> in_rect(Rect area, const QueryFilter& filter = {}) {
        std::vector<Entity> found;
        each_in_rect(world(), area, [&](Entity entity) { found.push_back(entity); }, filter);
        return found;
    }
    std::vector<Entity> in_circle(Vec2 center, float radius) {
        std::vector<Entity> found;
        each_in_circle(world(), center, radius, [&](Entity entity) { found.push_back(entity); });
        return found;
    }

    const Entity far = wall({200, 24}, {cup()});
    const Entity foe = thing({100, 0}, {.shape = Circle{10}, .layers = foes});
    const Entity zone = wall({50, 0}, {.sensor = true});
};

TEST_F(Queries, ARayGivesTheNearestHit) {
    const RayHit hit = cast_ray(world(), {}, {300, 0}).value();
    EXPECT_EQ(hit.entity, foe);
    EXPECT_THAT(hit.point, is_near(Vec2{90, 0}, 0.01f));
    EXPECT_THAT(hit.normal, is_near(Vec2{-1, 0}, 0.001f));
    EXPECT_NEAR(hit.distance, 90, 0.01f);
    EXPECT_FALSE(cast_ray(world(), {}, {89, 0}));
}

TEST_F(Queries, AFilterChoosesWhatIsSeen) {
    EXPECT_EQ(cast_ray(world(), {}, {300, 0}, {.sensors = true}).value().entity, zone);
    EXPECT_EQ(cast_ray(world(), {}, {300, 0}, {.mask = ~foes}).value().entity, far);
    EXPECT_EQ(cast_ray(world(), {}, {300, 0}, {.ignore = foe}).value().entity, far);
    EXPECT_THAT(in_rect({0, -50, 300, 100}, {.mask = foes}), ElementsAre(foe));
}

TEST_F(Queries, ARayVisitsEachEntityOnceNearestFirstButNotWhatItStartsIn) {
    std::vector<Entity> hits;
    const auto note = [&](const RayHit& hit) { hits.push_back(hit.entity); };
    each_ray_hit(world(), {}, {300, 0}, note, {.sensors = true});
    EXPECT_THAT(hits, ElementsAre(zone, foe, far));
    hits.clear();
    each_ray_hit(world(), {228, 0}, {}, note);
    EXPECT_THAT(hits, ElementsAre(foe));
}

TEST_F(Queries, AnAreaMeetsTrueShapesNotTheirBounds) {
    EXPECT_THAT(in_rect({0, -50, 300, 100}), ElementsAre(far, foe));
    EXPECT_THAT(in_rect({108, 8, 5, 5}), IsEmpty());
    EXPECT_THAT(in_circle({200, 0}, 15), IsEmpty());
    EXPECT_THAT(in_circle({200, 0}, 17), ElementsAre(far));
    EXPECT_THAT(in_circle({105, 5}, 0), ElementsAre(foe));
}

TEST_F(Queries, SeeWhatIsNewAfterASyncAndNeverWhatIsGone) {
    const Entity fresh = wall({0, 100}, {});
    world().destroy(foe);
    world().set_active(far, false);
    EXPECT_THAT(in_rect({-500, -500, 1000, 1000}), IsEmpty());
    sync_physics(world());
    EXPECT_THAT(in_rect({-500, -500, 1000, 1000}), ElementsAre(fresh));
}

TEST_F(Queries, AVisitorMayAskAgainAndDestroyWhatIsNext) {
    int visits = 0;
    each_in_rect(world(), {0, -50, 300, 100}, [&](Entity) {
        ++visits;
        for (const Entity near : in_circle({100, 0}, 1)) world().destroy(near);
    });
    EXPECT_EQ(visits, 1);
    EXPECT_FALSE(world().alive(foe));
}

TEST(Touching, ListsSolidAndSensorContactsEvenOfASleeper) {
    Lab lab;
    const Entity ground = lab.floor(), crate = lab.thing({20, -8}), zone = lab.wall({30, -12}, {.sensor = true});
    lab.sim.step(60);
    ASSERT_TRUE(lab.body(crate).asleep);
    std::vector<Touch> touches;
    each_touching(lab.world(), crate, [&](const Touch& touch) { touches.push_back(touch); });
    ASSERT_EQ(touches.size(), 2U);
    EXPECT_EQ(touches[0].other, ground);
    EXPECT_THAT(touches[0].point, is_near(Vec2{20, 0}, skin));
    EXPECT_THAT(touches[0].normal, is_near(Vec2{0, 1}, 0.001f));
    EXPECT_TRUE(touches[1].sensor);
    EXPECT_TRUE(touching(lab.world(), zone, crate));
    EXPECT_FALSE(touching(lab.world(), zone, ground));
}

TEST(Touching, IsNothingInASceneWithNoPhysics) {
    Lab lab;
    const Entity plain = lab.world().spawn(Transform{});
    lab.sim.step();
    EXPECT_FALSE(touching(lab.world(), plain, plain));
    EXPECT_FALSE(cast_ray(lab.world(), {-9, 0}, {9, 0}));
}

} // namespace
} // namespace reprise::test::lab
