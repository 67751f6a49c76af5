#include <reprise/canvas/canvas.hpp>
#include <reprise/sprite/parent.hpp>

#include "canvas/internal.hpp"
#include "core/internal.hpp"
#include "sprite/rules.hpp"
#include "world/internal.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::detail {
namespace {

constexpr float max_bursts_a_tick = 1000;

void emit_bursts(World& world, Entity entity, const Emitter& emitter, const Transform& transform) {
    float owed = std::min(emitter.owed + std::max(emitter.per_second * world.dt(), 0.0f), max_bursts_a_tick);
    while (owed + time_slack >= 1) {
        owed -= 1;
        world.spawn(emitter.particles, combined(transform, {emitter.offset}));
    }
    if (!same_bits(owed, emitter.owed)) world.get<Emitter>(entity).owed = owed;
}

bool is_only_a_burst(const World& world, Entity entity) {
    return std::ranges::all_of(components_of(world, entity), [](const TypeInfo* type) {
        return type == &type_of<Particles>() || type == &type_of<Transform>() || type == &type_of<Parent>();
    });
}

/// Returns whether its last particle has gone.
bool age_burst(World& world, Particles& particles) {
    if (particles.count > Particles::max_count)
        fail("a burst has {} Particles, but the limit is {}", particles.count, Particles::max_count);
    if (particles.seed == 0) particles.seed = static_cast<std::uint32_t>(world.random("particles").bits()) | 1;
    particles.age += world.dt();
    return particles.age >= std::max(particles.seconds.low, particles.seconds.high);
}

struct BurstParents {
    std::vector<Entity> sorted;
};

void age_bursts(World& world) {
    std::vector<Entity>* parents = nullptr;
    constexpr auto order = [](Entity entity) { return std::pair{entity.index, entity.generation}; };
    const auto has_children = [&](Entity entity) {
        if (!parents) {
            parents = &scratch<BurstParents>(world).sorted;
            parents->clear();
            world.each([&](const Parent& parent) { parents->push_back(parent.entity); });
            std::ranges::sort(*parents, {}, order);
        }
        return std::ranges::binary_search(*parents, order(entity), {}, order);
    };
    world.each([&](Entity entity, Particles& particles) {
        if (!age_burst(world, particles)) return;
        if (particles.then_destroy || (is_only_a_burst(world, entity) && !has_children(entity)))
            world.destroy(entity);
        else
            world.remove<Particles>(entity);
    });
}

/// How far a particle has come, as multiples of its first velocity and of gravity.
struct Trajectory {
    float by_velocity = 0;
    float by_gravity = 0;
};

Trajectory trajectory_after(float seconds, float drag) {
    if (drag < 0.01f) return {seconds, seconds * seconds / 2};
    const float by_velocity = -std::expm1(-drag * seconds) / drag;
    return {by_velocity, (seconds - by_velocity) / drag};
}

} // namespace

void add_particle_rules(Rules& rules) {
    rules.each(&emit_bursts, {.stage = Stage::late}).system(RunIfAny<age_bursts, Particles>{}, {.stage = Stage::late});
}

void draw_particles(Canvas& canvas, const Particles& particles, const Transform& transform, float seconds_ago) {
    if (particles.seed == 0) return;
    const float age = std::max(particles.age - seconds_ago, 0.0f);
    const Trajectory trajectory = trajectory_after(age, particles.drag);
    const Vec2 center = transform.position + particles.gravity * trajectory.by_gravity;
    const Vec2 shape = particles.source.empty() ? Vec2(canvas.size_of(particles.image)) : particles.source.size();
    const Color end_color = particles.color * particles.end_tint;

    Random random{particles.seed};
    const auto pick = [&](Between range) { return lerp(range.low, range.high, random.uniform()); };
    for (int i = 0; i < std::min(particles.count, Particles::max_count); ++i) {
        // Every particle draws all of its numbers, dead or not, so that the rest keep theirs.
        const float life = age / pick(particles.seconds);
        const float speed = pick(particles.speed);
        const float angle = particles.angle + transform.rotation + particles.spread * pick({-0.5f, 0.5f});
        const Vec2 start = particles.area * Vec2{pick({-0.5f, 0.5f}), pick({-0.5f, 0.5f})};
        const float width = pick(particles.size) * lerp(1, particles.end_scale, life);
        const float spin = pick(particles.spin);
        if (!(life < 1 && width > 0)) continue;

        canvas.image(particles.image, center + start + fast_from_angle(angle) * (speed * trajectory.by_velocity),
                     {.source = particles.source,
                      .size = shape * (width / shape.x),
                      .rotation = spin * age,
                      .tint = lerp(particles.color, end_color, life)});
    }
}

} // namespace reprise::detail
