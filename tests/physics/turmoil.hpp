#pragma once

#include "physics/lab.hpp"

namespace reprise::test::lab {

/// All that `stir` may meddle with, dead or alive.
struct Toys {
    std::vector<Entity> list{};
};

struct Lift {};

inline Collider any_collider(Random& random) {
    const Vec2 size{random.uniform(6, 24), random.uniform(6, 24)};
    const Shape shapes[] = {Box{size},
                            Circle{size.x / 2},
                            Capsule{size},
                            Polygon{ring_of(random.between(3, 12), size.x / 2)},
                            Polygon{{{0, 0}, {size.x, -4}, {size.x / 2, 3}, size}},
                            Box{}};
    return {.shape = random.pick(shapes), .sensor = random.chance(0.1f), .bounce = random.chance(0.2f) ? 0.6f : 0};
}

inline void add_toy(World& world, Rect area) {
    Random& random = world.random();
    const Collider collider = any_collider(random);
    const Body body{.bullet = random.chance(0.1f)};
    const Entity toy = world.spawn(Transform{random.point_in(area)}, body, collider);
    if (random.chance(0.15f)) world.add(toy, Colliders{{any_collider(random), {.offset = {9, 0}}}});
    world.get<Toys>().list.push_back(toy);
}

inline Joint any_joint(Random& random, Entity base) {
    const JointLimits limits{0, random.uniform(0.5f, 20)};
    const JointMotor motor{random.uniform(-3, 3), 5000};
    const Joint joints[] = {{JointKind::revolute, {}, base, {4, 0}},
                            {.kind = JointKind::revolute, .base = base, .limits = limits, .motor = motor},
                            {.kind = JointKind::prismatic, .base = base, .limits = limits, .motor = motor},
                            {.kind = JointKind::distance, .base = base, .break_force = 4000, .collide = true},
                            {.kind = JointKind::distance, .base = base, .limits = limits, .spring = JointSpring{}},
                            {.kind = JointKind::weld, .base = base},
                            {.kind = JointKind::wheel, .base = base, .limits = limits, .motor = motor}};
    return random.pick(joints);
}

inline constexpr Rect playpen{-90, -150, 180, 130};

inline void furnish(World& world) {
    world.spawn(Transform{}, Collider{Chain{{{-120, -400}, {-120, -20}, {-90, 0}, {120, 0}, {120, -400}}, true}});
    world.spawn(Transform{{-60, -50}}, Collider{.shape = Box{{50, 4}}, .one_way = true});
    world.spawn(Transform{{60, -30}}, Body{.type = BodyType::kinematic}, Collider{Box{{40, 6}}}, Lift{});
    world.spawn(Transform{{0, -20}}, Body{}, Collider{Capsule{{10, 18}}}, Platformer{});
    // Out of reach, a stack that falls asleep.
    world.spawn(Transform{{500, 8}}, Collider{Box{{99, 16}}});
    for (const float y : {-8.0f, -25.0f, -42.0f}) world.spawn(Transform{{500, y}}, Body{}, Collider{});
    for (int i = 0; i < 16; ++i) add_toy(world, playpen);
}

/// Does one of the things that a game can do to a body.
inline void stir(World& world) {
    Random& random = world.random();
    const Entity toy = random.pick(world.get<Toys>().list), other = random.pick(world.get<Toys>().list);
    if (!world.alive(toy)) return add_toy(world, playpen);
    switch (random.between(0, 30)) {
    case 0: return world.destroy(toy);
    case 1: return world.set_active(toy, !world.active(toy));
    case 2: return teleport(world, toy, random.point_in(playpen));
    case 3: return world.get<Body>(toy).apply_impulse(random.direction() * 300, {2, 2});
    case 4: return world.get<Body>(toy).apply_force({0, -9000});
    case 5: return world.add(toy, any_collider(random));
    case 6: return world.remove<Joint>(toy);
    case 7: return sync_physics(world);
    case 8: world.get<Body>(toy).type = static_cast<BodyType>(std::max(random.between(-2, 2), 0)); return;
    case 9:
    case 10:
    case 11:
        if (toy != other) world.add(toy, any_joint(random, other));
        return;
    default: return;
    }
}

/// A scene in which all that physics has is going on, at random.
inline void add_turmoil(Rules& room) {
    room.state<Toys>()
        .on_enter(furnish)
        .system(stir, {.name = "stir"})
        .system(stir, {.name = "stir", .stage = Stage::late})
        .each([](World& world, Lift, Transform& lift) { lift.position.y += world.now() / 30 % 2 == 0 ? -1 : 1; })
        .each([](World& world, Platformer& hero) {
            hero.move = world.now() / 50 % 2 == 0 ? -1 : 1;
            hero.jump = world.now() % 40 < 20;
        });
}

inline Simulation turmoil(std::uint64_t seed) {
    return Simulation{Lab::rulebook({.gravity = {0, gravity}}, add_turmoil), {.seed = seed}};
}

} // namespace reprise::test::lab
