#include "physics/rules.hpp"

#include "physics/box2d_state.hpp"
#include "physics/checks.hpp"
#include "physics/mirror.hpp"
#include "physics/solver.hpp"
#include "world/internal.hpp"

#include <reprise/components/teleported.hpp>
#include <reprise/world/rules.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace reprise {
namespace physics {
namespace {

template <void (*Run)(World&)>
using WhereBodies = reprise::detail::WhereAny<Run, Body, Collider, Colliders, Joint, Platformer, Terrain>;

/// Null for a scene that has never had a body.
Mirror* mirror_for(World& world) {
    if (std::as_const(world).get<Solver>().mirror()) return world.get<Solver>().mirror();
    const int parts = world.count<Body>() + world.count<Collider>() + world.count<Colliders>() + world.count<Joint>() +
                      world.count<Platformer>() + world.count<Terrain>();
    return parts > 0 ? &world.get<Solver>().made() : nullptr;
}

void follow_laws(Mirror& mirror, const Physics& laws) {
    if (laws == mirror.laws) return;
    while (laws.pixels_per_meter != mirror.laws.pixels_per_meter && mirror.bodies.size() > 0) {
        remove_body(mirror, mirror.bodies[mirror.bodies.size() - 1]);
    }
    mirror.set_laws(laws);
    for (BodyRecord& record : mirror.bodies) record.solid->SetAwake(true);
}

/// Returns what `sync_bodies` does.
float sync(Mirror& mirror, World& world, std::optional<float> dt) {
    ++mirror.syncs;
    mirror.set_aside = false;
    follow_laws(mirror, std::as_const(world).get<Physics>());
    const float step_rate = sync_bodies(mirror, world, dt);
    sync_joints(mirror, world);
    mirror.terrain_contacts.follow_changes();
    return step_rate;
}

/// Enough that none is longer than 1/60 s, and that the fastest body is not held back by Box2D's limit on one step.
int steps_for(const Mirror& mirror, float dt, float step_rate) {
    const auto whole = [](float count) { return std::max(1.0f, std::ceil(count - 1e-3f)); };
    const float sixtieths = whole(dt * 60);
    const float for_speed = whole(step_rate * dt);
    return static_cast<int>(
        std::clamp(for_speed, sixtieths * static_cast<float>(mirror.laws.substeps), sixtieths * most_substeps));
}

void step(World& world) {
    Mirror* mirror = mirror_for(world);
    if (!mirror) return;
    // The solver divides by it.
    const float dt = world.dt() < 1e-6f ? 0 : world.dt();
    prepare_platformers(world, dt);
    const int steps = steps_for(*mirror, dt, sync(*mirror, world, dt));
    const float seconds = dt / static_cast<float>(steps);
    if (dt > 0) drive_platformers(*mirror, world, dt);
    if (dt > 0) expect_step(mirror->box2d, seconds);
    mirror->referee.begin_step(seconds);
    for (int i = 0; i < steps; ++i) mirror->stepper.step(seconds);
    mirror->referee.end_step();
    if (dt > 0) ground_platformers(*mirror, world, dt);
    for (const BodyRecord& record : mirror->bodies) {
        if (record.has_one_way) mirror->referee.count_one_way(record);
    }
    follow_dynamic_roots(*mirror, dt);
    sweep_from_start_positions(*mirror, world, dt);
    count_sensors(*mirror);
    write_back(*mirror, world, dt);
    mirror->ledger.report(world);
    if (dt > 0) break_joints(*mirror, world, seconds);
    calm_joints(*mirror);
}

/// Makes the bodies again before the game's own rules can ask about them.
void recover(World& world) {
    if (std::as_const(world).get<Solver>().was_set_aside()) sync_physics(world);
}

/// Lets a survivor hear of a contact's end while the components of the dead can still be read.
void part_from_absent(World& world) {
    const Mirror* seen = std::as_const(world).get<Solver>().mirror();
    const auto is_absent = [&](const BodyRecord& record) { return !world.active(record.entity); };
    if (!seen || (std::ranges::none_of(seen->bodies, is_absent) && !seen->ledger.has_absent(world))) return;
    Mirror* mirror = world.get<Solver>().mirror();
    for (std::size_t slot = mirror->bodies.size(); slot-- > 0;) {
        if (is_absent(mirror->bodies[slot])) remove_body(*mirror, mirror->bodies[slot]);
    }
    mirror->ledger.report_absent(world);
}

/// Tells the event that `teleport` sends from one that the game sends.
constexpr SourceLine teleport_source = SourceLine::here();

void on_teleported(World& world, const Teleported&, Entity entity) {
    const SourceLine source = world.event().source;
    if (source.file != teleport_source.file || source.line != teleport_source.line) mark_teleported(world, entity);
}

/// Has `record_start_positions` run again before the next system.
void request_start_positions(World& world) { ++detail::WorldData::of(world).universe.entities.revision; }

} // namespace

void record_start_positions(World& world) {
    const World& view = world;
    const Mirror* mirror = view.get<Solver>().mirror();
    const auto record_if_new = [&](Entity entity, const Parent* parent) {
        const BodyRecord* record = mirror ? mirror->bodies.find(entity) : nullptr;
        if (record && !record->placement.teleported) return;
        if (mirror && mirror->start_positions.at_index(entity.index)) return;
        const Entity root = root_of(world, parent), anchor = parent ? root : entity;
        const Transform* transform = view.try_get<Transform>(anchor);
        if (!transform) return;
        const Body* body = view.try_get<Body>(anchor);
        Mirror& made = world.get<Solver>().made();
        made.start_positions.add({entity, anchor, transform->position, body && body->teleported});
        mirror = &made;
    };
    view.each([&](Entity entity, const Collider&, const Parent* parent) { record_if_new(entity, parent); });
    view.each([&](Entity entity, const Colliders&, const Parent* parent) { record_if_new(entity, parent); });
}

void mark_teleported(World& world, Entity entity) {
    const Mirror* seen = std::as_const(world).get<Solver>().mirror();
    if (!seen || (!seen->bodies.find(entity) && seen->start_positions.size() == 0)) return;
    Mirror& mirror = *world.get<Solver>().mirror();
    if (BodyRecord* record = mirror.bodies.find(entity)) record->placement.teleported = true;
    for (std::size_t slot = mirror.start_positions.size(); slot-- > 0;) {
        StartPosition& start = mirror.start_positions[slot];
        if (start.entity == entity || start.anchor == entity) mirror.start_positions.remove(start);
    }
    request_start_positions(world);
}

} // namespace physics

void sync_physics(World& world) {
    physics::Mirror* mirror = physics::mirror_for(world);
    if (!mirror) return;
    physics::sync(*mirror, world, std::nullopt);
    physics::request_start_positions(world);
}

void teleport(World& world, Entity entity, Vec2 position) {
    world.get<Transform>(entity).position = position;
    world.send(Teleported{}, {.to = entity}, physics::teleport_source);
    // The entity may be in another scene than the caller, or be the destroyed side of a contact.
    if (const World* own = detail::world_of(world, entity))
        physics::mark_teleported(detail::WorldData::of(*own).world, entity);
    if (Body* body = world.try_get<Body>(entity)) {
        body->velocity = {};
        body->angular_velocity = 0;
        body->teleported = true;
    }
}

void detail::add_physics_rules(Rulebook& book) {
    book.everywhere()
        .state<Physics>()
        .state<physics::Solver>()
        .on(physics::on_teleported, {.name = passive_listener})
        .system(physics::WhereBodies<physics::recover>{}, {.stage = Stage::input})
        .system(physics::WhereBodies<physics::step>{}, {.stage = Stage::physics})
        .system(physics::WhereBodies<physics::part_from_absent>{}, {.stage = Stage::settle});
}

} // namespace reprise
