// Follows what the game does to a `Transform`. Each move is one of three kinds:
//
// - In a glide, the body has the velocity that takes it there in the step, so it pushes and carries what is dynamic;
// see
//   `Passengers`. A fixed body is kinematic for that one step. Both types have the same contacts, so only Box2D's tag
//   changes.
// - In a sweep, the body is there at once, but its record stays behind, so that sensors look along the way.
// - In a jump, both are there at once.
#include "physics/box2d_state.hpp"
#include "physics/checks.hpp"
#include "physics/mirror.hpp"
#include "world/internal.hpp"

#include <reprise/world/world.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace reprise::physics {
namespace {

/// Leaves the record as it is.
void put_body(Mirror& mirror, const BodyRecord& record, Pose pose) {
    b2Body& solid = *record.solid;
    for (b2ContactEdge* edge = solid.GetContactList(); edge; edge = edge->next) edge->other->SetAwake(true);
    for (b2JointEdge* edge = solid.GetJointList(); edge; edge = edge->next) edge->other->SetAwake(true);
    solid.SetTransform(mirror.scale().meters(pose.position), pose.rotation);
    solid.SetAwake(true);
    wake_under(mirror, record);
    if (record.has_terrain) mirror.terrain_contacts.note_change();
}

void jump_to(Mirror& mirror, BodyRecord& record, Pose pose) {
    record.position = pose.position;
    record.rotation = pose.rotation;
    put_body(mirror, record, pose);
}

/// False if it has nothing to push with, or would have to go too fast.
bool glide(const Mirror& mirror, BodyRecord& record, Vec2 way, float turn, float dt) {
    const bool is_kinematic = record.body.type == BodyType::kinematic;
    const bool is_wall = record.body.type == BodyType::fixed && can_push(record);
    if (!is_kinematic && !is_wall) return false;
    const b2Vec2 velocity = mirror.scale().meters(way / dt + (is_kinematic ? record.body.velocity : Vec2{}));
    const float spin = turn / dt + (is_kinematic ? record.body.angular_velocity : 0);
    if (velocity.Length() > metres_a_second || std::abs(spin) > radians_a_second) return false;
    set_type_in_place(*record.solid, b2_kinematicBody);
    record.solid->SetLinearVelocity(velocity);
    record.solid->SetAngularVelocity(spin);
    record.solid->SetAwake(true);
    return true;
}

/// Whether a move is no longer than the fastest body's.
bool can_sweep(const Mirror& mirror, Vec2 move, float dt) {
    return mirror.scale().meters(length(move)) <= metres_a_second * most_substeps * std::max(dt, 1 / 60.0f);
}

/// False if it is too far.
bool sweep(Mirror& mirror, BodyRecord& record, Pose goal, float turn, float dt) {
    if (!can_sweep(mirror, goal.position - record.position, dt)) return false;
    const float seconds = std::max(dt, 1 / 60.0f);
    // A greater turn could have gone either way round.
    record.rotation = std::abs(turn) > radians_a_second * seconds ? goal.rotation : goal.rotation - turn;
    put_body(mirror, record, goal);
    return true;
}

void travel(Mirror& mirror, BodyRecord& record, Pose goal, float dt) {
    const float turn = std::remainder(goal.rotation - record.rotation, 2 * pi);
    if (glide(mirror, record, goal.position - record.position, turn, dt) || sweep(mirror, record, goal, turn, dt)) {
        record.glides = record.body.type != BodyType::dynamic;
        record.goal = goal;
    } else {
        jump_to(mirror, record, goal);
    }
}

/// The solver moves such a body, so the game can only put it somewhere else.
bool only_jumps(const BodyRecord& record) { return record.body.type == BodyType::dynamic && record.has_solid; }

bool is_teleported(const World& world, Entity entity) {
    const Body* body = world.try_get<Body>(entity);
    return body && body->teleported;
}

/// The same whether or not the sync has come to the root yet.
bool root_jumps(const Mirror& mirror, const World& world, Entity root) {
    const BodyRecord* record = mirror.bodies.find(root);
    const Transform* transform = world.try_get<Transform>(root);
    if (!record || !transform) return false;
    return record->placement.teleported || is_teleported(world, root) ||
           (only_jumps(*record) && transform->position != record->position);
}

/// Where a child is once its root has gone from one pose to another.
Pose moved_with(Pose child, Pose from, Pose to) {
    const float turn = to.rotation - from.rotation;
    if (turn != 0) child = {from.position + rotated(child.position - from.position, turn), child.rotation + turn};
    return {child.position + (to.position - from.position), child.rotation};
}

/// The velocity that a dynamic body is likely to have in the step: its own, less what its walls will stop.
Vec2 expected_velocity(const Mirror& mirror, Entity entity, Vec2 velocity) {
    const BodyRecord* record = mirror.bodies.find(entity);
    if (!(mirror.scale().meters(length(velocity)) <= metres_a_second)) return {};
    if (!record) return velocity;
    each_contact(*record, [&](b2Fixture&, b2Fixture& other, const Meeting& meeting) {
        if (mirror.record_of(other).body.type != BodyType::fixed) return;
        const Vec2 normal = direction_of(meeting.normal);
        velocity -= normal * std::max(dot(velocity, normal), 0.0f);
    });
    return velocity;
}

/// A child is placed before its root's step, so it must make that step too. A kinematic root's is known. A dynamic
/// root's is a guess, which a child needs only to push with, and which `follow_dynamic_roots` corrects.
Pose carried_by_root(const Mirror& mirror, const World& world, const BodyRecord& child, Pose pose, float dt) {
    const Entity root = child.placement.root;
    const Body* body = world.try_get<Body>(root);
    const Transform* transform = world.try_get<Transform>(root);
    if (!body || !transform || body->type == BodyType::fixed) return pose;
    if (!world.active(root) || detail::world_of(world, root) != &world) return pose;
    Vec2 velocity = body->velocity;
    if (body->type == BodyType::dynamic) {
        if (!can_push(child) || !(std::abs(body->angular_velocity) <= radians_a_second)) return pose;
        velocity = expected_velocity(mirror, root, velocity);
    }
    pose = moved_with(pose, {transform->position, 0}, {transform->position, body->angular_velocity * dt});
    pose.position += velocity * dt;
    check_pose(pose.position, pose.rotation);
    return pose;
}

} // namespace

Entity root_of(const World& world, const Parent* parent) {
    Entity root;
    // A circle of ancestors is reported where children are placed.
    for (int depth = 0; parent && parent->entity && depth < Parent::max_depth; ++depth) {
        root = parent->entity;
        parent = world.try_get<Parent>(root);
    }
    return root;
}

void wake_under(const Mirror& mirror, const BodyRecord& wall) {
    if (wall.solid->GetType() != b2_staticBody) return;
    const auto wake = [&](b2Fixture& near, int) {
        b2Body& body = *near.GetBody();
        if (body.GetType() != b2_staticBody && mirror.record_of(near).family() != wall.family()) body.SetAwake(true);
    };
    for (b2Fixture* fixture = wall.solid->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
        for (int child = 0; !fixture->IsSensor() && child < fixture->GetShape()->GetChildCount(); ++child) {
            mirror.each_in_tree(placed_of(*fixture, child).bounds(), wake);
        }
    }
}

void follow_pose(Mirror& mirror, const World& world, BodyRecord& record, Pose pose, std::optional<float> dt) {
    check_pose(pose.position, pose.rotation);
    Placement& placement = record.placement;
    const bool moved = pose != record.pose();
    const bool jumps = placement.teleported || only_jumps(record) ||
                       (record.component && record.component->teleported) ||
                       (placement.root && root_jumps(mirror, world, placement.root));
    if (jumps || dt == 0.0f) {
        placement.departure.reset();
        placement.teleported |= moved;
        if (moved) jump_to(mirror, record, pose);
    } else if (!dt && moved) {
        placement.departure = placement.departure.value_or(record.pose());
        jump_to(mirror, record, pose);
    }
    if (!dt || *dt == 0) return;

    if (const auto departure = std::exchange(placement.departure, std::nullopt)) jump_to(mirror, record, *departure);
    if (placement.root && record.body.type != BodyType::dynamic)
        pose = carried_by_root(mirror, world, record, pose, *dt);
    if (pose != record.pose()) travel(mirror, record, pose, *dt);
}

void follow_dynamic_roots(Mirror& mirror, float dt) {
    if (!mirror.has_children) return;
    for (BodyRecord& record : mirror.bodies) {
        const BodyRecord* root = record.placement.root ? mirror.bodies.find(record.placement.root) : nullptr;
        if (!root || root->body.type != BodyType::dynamic || !record.transform) continue;
        const Pose root_after{mirror.scale().pixels(root->solid->GetPosition()), root->solid->GetAngle()};
        const Pose pose = moved_with(pose_of(*record.transform), pose_of(*root->transform), root_after);
        const Pose reached = record.glides ? record.goal : record.pose();
        // A root that the solver has flung out of range is put back, or reported, when poses are written back.
        if (pose == reached || !is_in_range(pose.position, pose.rotation)) continue;
        const float turn = std::remainder(pose.rotation - record.rotation, 2 * pi);
        if (!sweep(mirror, record, pose, turn, dt)) jump_to(mirror, record, pose);
        if (record.body.type == BodyType::dynamic) continue;
        // Its next glide starts where this one ended, so that the error of the guess never adds up for its riders.
        if (can_push(record)) record.placement.departure = reached;
        record.glides = true;
        record.goal = pose;
    }
}

void sweep_from_start_positions(Mirror& mirror, const World& world, float dt) {
    // `Transform{}` is often a placeholder for a system to fill in, so only a short move from the origin counts.
    constexpr float max_meters_from_origin = 4;
    for (const StartPosition& start : mirror.start_positions) {
        BodyRecord* record = mirror.bodies.find(start.entity);
        const BodyRecord* anchor = mirror.bodies.find(start.anchor);
        const Transform* transform = world.try_get<Transform>(start.anchor);
        if (!record || !transform || record->family() != start.anchor || (anchor && only_jumps(*anchor))) continue;
        const Vec2 move = transform->position - start.position;
        if (move == Vec2{} || dt == 0 || !can_sweep(mirror, move, dt)) continue;
        if (start.position == Vec2{} && mirror.scale().meters(length(move)) > max_meters_from_origin) continue;
        if (is_teleported(world, start.anchor) && !start.body_teleported) continue;
        if (record->body.type == BodyType::fixed && !record->glides) {
            record->glides = true;
            record->goal = record->pose();
        }
        record->position -= move;
    }
    mirror.start_positions.clear();
}

Glide glide_of(const Mirror& mirror, const BodyRecord& record) {
    if (!record.glides) return {};
    Glide glide{mirror.scale().pixels(record.solid->GetLinearVelocity()), record.solid->GetAngularVelocity()};
    if (record.body.type != BodyType::kinematic) return glide;
    return {glide.velocity - record.body.velocity, glide.spin - record.body.angular_velocity};
}

void finish_glide(Mirror& mirror, BodyRecord& record, float dt) {
    b2Body& solid = *record.solid;
    record.position = record.goal.position;
    record.rotation = record.goal.rotation;
    if (record.body.type == BodyType::kinematic) {
        record.position += record.body.velocity * dt;
        record.rotation += record.body.angular_velocity * dt;
    } else {
        record.glides = false;
        // After a sweep it is there already.
        if (solid.GetType() == b2_staticBody) return;
        set_type_in_place(solid, b2_staticBody);
        if (record.has_terrain) mirror.terrain_contacts.note_change();
    }
    solid.SetTransform(mirror.scale().meters(record.position), record.rotation);
    wake_under(mirror, record);
}

} // namespace reprise::physics
