#include "physics/turmoil.hpp"
#include "support/twins.hpp"

namespace reprise::test::lab {
namespace {

float extreme(Random& random) {
    constexpr float sizes[] = {0,   1e-38f, 1e-9f, 1e-4f, 1e-3f, 0.1f,  0.33f, 1,           9,
                               999, 1e4f,   3e5f,  1e6f,  1e9f,  1e15f, 3e38f, not_a_number};
    return random.pick(sizes) * (random.chance(0.8f) ? 1.0f : -1.0f);
}

/// The numbers of an entity's components, and of its scene's laws.
std::vector<float*> numbers_of(World& world, Entity entity) {
    std::vector<float*> numbers;
    const auto add = [&](auto&... fields) { (numbers.push_back(&fields), ...); };
    const auto add_points = [&](auto&... points) { (add(points.x, points.y), ...); };
    auto& settings = world.get<Physics>();
    auto& transform = world.get<Transform>(entity);
    auto& collider = world.get<Collider>(entity);
    add(settings.gravity.y, settings.pixels_per_meter, transform.rotation, collider.rotation, collider.friction,
        collider.bounce);
    add(world.clock().scale);
    add_points(transform.position, collider.offset);
    if (auto* box = std::get_if<Box>(&collider.shape)) add_points(box->size);
    if (auto* circle = std::get_if<Circle>(&collider.shape)) add(circle->radius);
    if (auto* capsule = std::get_if<Capsule>(&collider.shape)) add_points(capsule->size);
    if (auto* polygon = std::get_if<Polygon>(&collider.shape)) add_points(polygon->points[0], polygon->points[2]);
    if (auto* chain = std::get_if<Chain>(&collider.shape)) add_points(chain->points[0], chain->points[2]);
    if (auto* body = world.try_get<Body>(entity)) {
        add(body->mass, body->angular_velocity, body->damping, body->gravity_scale, body->torque,
            body->angular_impulse);
        add_points(body->velocity, body->force);
    }
    if (auto* it = world.try_get<Platformer>(entity)) {
        add(it->speed, it->acceleration, it->jump_height, it->fall_speed, it->steepest_slope);
        add_points(it->ground_normal, it->memory.carried, it->memory.foot);
    }
    if (auto* joint = world.try_get<Joint>(entity)) {
        add_points(joint->anchor, joint->axis);
        if (joint->base_anchor) add_points(*joint->base_anchor);
        if (joint->length) add(*joint->length);
        if (joint->angle) add(*joint->angle);
        if (joint->limits) add(joint->limits->low, joint->limits->high);
        if (joint->motor) add(joint->motor->speed, joint->motor->strength);
        if (joint->spring) add(joint->spring->frequency, joint->spring->damping);
    }
    return numbers;
}

void ask_extremes(const World& world, Random& random) {
    const auto point = [&] { return Vec2{extreme(random), extreme(random)}; };
    error_of([&] { cast_ray(world, point(), point()); });
    error_of([&] { each_in_rect(world, Rect::at(point(), point()), [](Entity) {}); });
    error_of([&] { each_in_circle(world, point(), extreme(random), [](Entity) {}); });
}

void try_extremes(std::uint64_t seed) {
    Simulation sim = turmoil(4 + seed);
    sim.step(150);
    const Snapshot snapshot = sim.snapshot();
    std::vector<Entity> entities;
    sim.world().each([&](Entity entity, const Collider&) { entities.push_back(entity); });
    Random random{7 + seed};
    int refused = 0;
    constexpr int rounds = 800;
    for (int round = 0; round < rounds; ++round) {
        sim.restore(snapshot);
        for (int count = random.between(1, 4); count > 0; --count) {
            std::vector<float*> numbers = numbers_of(sim.world(), random.pick(entities));
            *random.pick(numbers) = extreme(random);
        }
        if (error_of([&] { sim.step(6); }) != "no error") {
            ++refused;
            continue;
        }
        ask_extremes(sim.world(), random);
        sim.world().each([&](const Body& body) { EXPECT_TRUE(std::isfinite(length(body.velocity))) << round; });
    }
    EXPECT_GT(refused, rounds / 10);
    EXPECT_LT(refused, rounds * 2 / 3);
}

// Box2D aborts the program on what it cannot take.
TEST(Extremes, InAnyFieldGiveAnErrorOrASoundWorld) {
    for (std::uint64_t seed = 0; seed < seeds(1); ++seed) try_extremes(seed);
}

} // namespace
} // namespace reprise::test::lab
