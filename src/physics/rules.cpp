#include "physics/internal.hpp"

#include "physics/solver.hpp"
#include "world/internal.hpp"

#include <reprise/components/teleported.hpp>
#include <reprise/physics/queries.hpp>
#include <reprise/world/rules.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace reprise {
namespace physics {
namespace {

template <void (*Run)(World&)>
using WhereBodies = reprise::detail::RunIfAny<Run, Body, Collider, Colliders, Joint, Platformer, TileCollider>;

/// Null for a scene that has never had a body.
PhysicsSpace* space_for(World& world) {
    if (std::as_const(world).get<Solver>().space()) return world.get<Solver>().space();
    const int parts = world.count<Body>() + world.count<Collider>() + world.count<Colliders>() + world.count<Joint>() +
                      world.count<Platformer>() + world.count<TileCollider>();
    return parts > 0 ? &world.get<Solver>().ensure_space() : nullptr;
}

void sync_settings(PhysicsSpace& space, const Physics& settings) {
    if (settings == space.settings) return;
    while (settings.pixels_per_meter != space.settings.pixels_per_meter && space.bodies.size() > 0) {
        remove_body(space, space.bodies[space.bodies.size() - 1]);
    }
    space.set_settings(settings);
    for (BodyRecord& record : space.bodies) record.box2d_body->SetAwake(true);
}

/// Returns what `sync_bodies` does.
float sync(PhysicsSpace& space, World& world, std::optional<float> dt) {
    ++space.syncs;
    space.needs_rebuild = false;
    sync_settings(space, std::as_const(world).get<Physics>());
    const float step_rate = sync_bodies(space, world, dt);
    sync_joints(space, world);
    space.tile_contacts.apply_changes();
    return step_rate;
}

/// The number of solver steps: enough that none is longer than 1/60 s, and that Box2D does not clamp the fastest body.
int steps_for(const PhysicsSpace& space, float dt, float step_rate) {
    const auto whole = [](float count) { return std::max(1.0f, std::ceil(count - 1e-3f)); };
    const float sixtieths = whole(dt * 60);
    const float for_speed = whole(step_rate * dt);
    return static_cast<int>(
        std::clamp(for_speed, sixtieths * static_cast<float>(space.settings.substeps), sixtieths * max_substeps));
}

void step(World& world) {
    PhysicsSpace* space = space_for(world);
    if (!space) return;
    // The solver divides by it.
    const float dt = world.dt() < 1e-6f ? 0 : world.dt();
    prepare_platformers(world, dt);
    const int steps = steps_for(*space, dt, sync(*space, world, dt));
    const float seconds = dt / static_cast<float>(steps);
    if (dt > 0) drive_platformers(*space, world, dt);
    space->listener.begin_step(seconds);
    for (int i = 0; i < steps; ++i) space->stepper.step(seconds);
    space->listener.end_step();
    if (dt > 0) ground_platformers(*space, world, dt);
    follow_dynamic_roots(*space, dt);
    sweep_from_start_positions(*space, world, dt);
    count_sensors(*space);
    write_back(*space, world, dt);
    space->tracker.send_events(world);
    if (dt > 0) break_joints(*space, world, seconds);
    reset_runaway_joints(*space);
}

/// Rebuilds the bodies before the game's systems can query them.
void rebuild_after_load(World& world) {
    if (needs_rebuild(world)) sync_physics(world);
}

/// Ends the contacts of destroyed and inactive entities, while a listener can still read their components.
void remove_absent_bodies(World& world) {
    const PhysicsSpace* seen = std::as_const(world).get<Solver>().space();
    const auto is_absent = [&](const BodyRecord& record) { return !world.active(record.entity); };
    if (!seen || (std::ranges::none_of(seen->bodies, is_absent) && !seen->tracker.has_absent(world))) return;
    PhysicsSpace* space = world.get<Solver>().space();
    for (std::size_t slot = space->bodies.size(); slot-- > 0;) {
        if (is_absent(space->bodies[slot])) remove_body(*space, space->bodies[slot]);
    }
    space->tracker.end_absent(world);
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

const detail::TypeInfo& solver_type() { return detail::type_of<Solver>(); }

bool needs_rebuild(const World& world) { return world.get<Solver>().needs_rebuild(); }

void record_start_positions(World& world) {
    const World& view = world;
    const PhysicsSpace* space = view.get<Solver>().space();
    const auto record_if_new = [&](Entity entity, const Parent* parent) {
        const BodyRecord* record = space ? space->bodies.find(entity) : nullptr;
        if (record && !record->move_state.teleported) return;
        if (space && space->start_positions.at_index(entity.index)) return;
        const Entity root = root_of(world, parent), anchor = parent ? root : entity;
        const Transform* transform = view.try_get<Transform>(anchor);
        if (!transform) return;
        const Body* body = view.try_get<Body>(anchor);
        PhysicsSpace& owner = world.get<Solver>().ensure_space();
        owner.start_positions.add({entity, anchor, transform->position, body && body->teleported});
        space = &owner;
    };
    view.each([&](Entity entity, const Collider&, const Parent* parent) { record_if_new(entity, parent); });
    view.each([&](Entity entity, const Colliders&, const Parent* parent) { record_if_new(entity, parent); });
}

void mark_teleported(World& world, Entity entity) {
    if (!std::as_const(world).get<Solver>().space()) return;
    PhysicsSpace& space = *world.get<Solver>().space();
    if (BodyRecord* record = space.bodies.find(entity)) {
        record->move_state.teleported = true;
    } else if (world.count<Parent>() > 0) {
        // It has no record from which its children could learn of it.
        for (BodyRecord& child : space.bodies) child.move_state.teleported |= child.move_state.root == entity;
    }
    for (std::size_t slot = space.start_positions.size(); slot-- > 0;) {
        StartPosition& start = space.start_positions[slot];
        if (start.entity == entity || start.anchor == entity) space.start_positions.remove(start);
    }
    request_start_positions(world);
}

} // namespace physics

void sync_physics(World& world) {
    physics::PhysicsSpace* space = physics::space_for(world);
    if (!space) return;
    physics::sync(*space, world, std::nullopt);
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
        .system(physics::WhereBodies<physics::rebuild_after_load>{}, {.stage = Stage::input})
        .system(physics::WhereBodies<physics::step>{}, {.stage = Stage::physics})
        .system(physics::WhereBodies<physics::remove_absent_bodies>{}, {.stage = Stage::settle});
}

} // namespace reprise
