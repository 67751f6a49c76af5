// Bodies that are forced against a thin wall.
#include "physics/lab.hpp"

#include <reprise/level/collision.hpp>

namespace reprise::test::lab::squeezes {

enum class Wall : std::uint8_t { box, door, chain, tile_map };
enum class Victim : std::uint8_t { box, ball, hero };

/// A body on a floor, to the left of a wall whose face is at x = 0.
struct Squeezes : testing::TestWithParam<std::tuple<Wall, Victim>>, Lab {
    Squeezes() {
        const auto [kind, victim_kind] = GetParam();
        floor();
        if (kind == Wall::box) wall({1, -100}, {Box{{2, 400}}});
        if (kind == Wall::door) thing({1, -100}, {Box{{2, 400}}}, {.type = BodyType::kinematic});
        if (kind == Wall::chain) wall({}, {Chain{{{0, -300}, {0, 100}}}});
        if (kind == Wall::tile_map) {
            TileMap map{.solid_tiles = {1}};
            map.fill({0, -20, 1, 24}, {1});
            world().spawn(Transform{}, map, MapCollider{});
        }
        const Shape shapes[] = {Box{{10, 10}}, Circle{5}, Capsule{{10, 16}}};
        victim = thing({-12, -8.4f}, {shapes[static_cast<int>(victim_kind)]});
        if (victim_kind == Victim::hero) world().add(victim, Platformer{});
        sim.step(20);
    }

    /// Steps, and sees that the body is no more than 2 pixels into the wall or the floor.
    void expect_to_stay(int ticks, Entity glider = {}, float pixels_a_tick = 0) {
        for (int tick = 0; tick < ticks; ++tick) {
            if (glider) position(glider).x += pixels_a_tick;
            sim.step();
            ASSERT_LT(position(victim).x, -3) << "tick " << tick;
            ASSERT_LT(position(victim).y, -3) << "tick " << tick;
        }
    }

    Entity victim;
};
INSTANTIATE_TEST_SUITE_P(, Squeezes,
                         testing::Combine(testing::Values(Wall::box, Wall::door, Wall::chain, Wall::tile_map),
                                          testing::Values(Victim::box, Victim::ball, Victim::hero)));

TEST_P(Squeezes, ByASlowPlatformLeaveABodyOnItsSideOfTheWall) {
    thing({-40, -20}, {Box{{32, 80}}}, {.type = BodyType::kinematic, .velocity = {60, 0}});
    expect_to_stay(80);
}

TEST_P(Squeezes, ByAFastGlideLeaveABodyOnItsSideOfTheWall) {
    expect_to_stay(10, wall({-90, -20}, {Box{{32, 80}}}), 30);
}

TEST_P(Squeezes, ByAHeavyCrateLeaveABodyOnItsSideOfTheWall) {
    thing({-60, -16.4f}, {Box{{32, 32}}}, {.velocity = {900, 0}, .mass = 10'000});
    expect_to_stay(40);
}

TEST_P(Squeezes, ByAJointLeaveABodyOnItsSideOfTheWall) {
    const Entity hook = thing({40, -8}, {.mask = 0}, {.type = BodyType::kinematic, .velocity = {300, 0}});
    world().add(victim, Joint{.kind = JointKind::distance, .base = hook});
    expect_to_stay(40);
}

} // namespace reprise::test::lab::squeezes
