// Applies the game's changes to a `Transform`. Each move is one of three kinds:
//
// - In a glide, the body gets the velocity that takes it there in the step, so it pushes and carries dynamic bodies;
//   see `MovingPlatforms`. A fixed body is kinematic for that one step. Both types have the same contacts, so only
//   Box2D's tag changes.
// - In a sweep, the body is there at once, but its record stays behind, so that sensors check the path.
// - In a jump, or teleport, both are there at once.
#include "physics/box2d_private.hpp"
#include "physics/checks.hpp"
#include "physics/space.hpp"
#include "world/internal.hpp"

#include <reprise/world/world.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace reprise::physics {
namespace {

/// Leaves the record as it is.
void move_box2d_body(PhysicsSpace& space, const BodyRecord& record, Pose pose) {
    b2Body& box2d_body = *record.box2d_body;
    for (b2ContactEdge* edge = box2d_body.GetContactList(); edge; edge = edge->next) edge->other->SetAwake(true);
    for (b2JointEdge* edge = box2d_body.GetJointList(); edge; edge = edge->next) edge->other->SetAwake(true);
    box2d_body.SetTransform(space.scale().meters(pose.position), pose.rotation);
    box2d_body.SetAwake(true);
    wake_overlapping(space, record);
    if (record.has_tiles) space.tile_contacts.mark_changed();
}

void jump_to(PhysicsSpace& space, BodyRecord& record, Pose pose) {
    record.position = pose.position;
    record.rotation = pose.rotation;
    move_box2d_body(space, record, pose);
}

/// False if it has nothing to push with, or would have to go too fast.
bool glide(const PhysicsSpace& space, BodyRecord& record, Vec2 move, float turn, float dt) {
    const bool is_kinematic = record.body.type == BodyType::kinematic;
    if (!is_kinematic && !(record.body.type == BodyType::fixed && can_push(record))) return false;
    const b2Vec2 velocity = space.scale().meters(move / dt + (is_kinematic ? record.body.velocity : Vec2{}));
    const float spin = turn / dt + (is_kinematic ? record.body.angular_velocity : 0);
    if (velocity.Length() > max_speed || std::abs(spin) > max_angular_speed) return false;
    set_type_in_place(*record.box2d_body, b2_kinematicBody);
    record.box2d_body->SetLinearVelocity(velocity);
    record.box2d_body->SetAngularVelocity(spin);
    record.box2d_body->SetAwake(true);
    return true;
}

/// Whether a move is no longer than the fastest body's.
bool can_sweep(const PhysicsSpace& space, Vec2 move, float dt) {
    return space.scale().meters(length(move)) <= max_speed * max_substeps * std::max(dt, 1 / 60.0f);
}

/// False if it is too far.
bool sweep(PhysicsSpace& space, BodyRecord& record, Pose goal, float turn, float dt) {
    if (!can_sweep(space, goal.position - record.position, dt)) return false;
    const float seconds = std::max(dt, 1 / 60.0f);
    // A larger rotation could have gone either way round.
    record.rotation = std::abs(turn) > max_angular_speed * seconds ? goal.rotation : goal.rotation - turn;
    move_box2d_body(space, record, goal);
    return true;
}

void travel(PhysicsSpace& space, BodyRecord& record, Pose goal, float dt) {
    const float turn = std::remainder(goal.rotation - record.rotation, 2 * pi);
    if (glide(space, record, goal.position - record.position, turn, dt) || sweep(space, record, goal, turn, dt)) {
        record.glides = record.body.type != BodyType::dynamic;
        record.goal = goal;
    } else {
        jump_to(space, record, goal);
    }
}

/// The solver moves such a body, so the game can only put it somewhere else.
bool only_jumps(const BodyRecord& record) { return record.body.type == BodyType::dynamic && record.has_solid; }

bool is_teleported(const World& world, Entity entity) {
    const Body* body = world.try_get<Body>(entity);
    return body && body->teleported;
}

/// The same whether or not the sync has come to the root yet.
bool root_jumps(const PhysicsSpace& space, const World& world, Entity root) {
    const BodyRecord* record = space.bodies.find(root);
    const Transform* transform = world.try_get<Transform>(root);
    if (!record || !transform) return false;
    return record->move_state.teleported || is_teleported(world, root) ||
           (only_jumps(*record) && transform->position != record->position);
}

/// Where a child is once its root has gone from one pose to another.
Pose moved_with(Pose child, Pose from, Pose to) {
    const float turn = to.rotation - from.rotation;
    if (turn != 0) child = {from.position + rotated(child.position - from.position, turn), child.rotation + turn};
    return {child.position + (to.position - from.position), child.rotation};
}

/// The velocity that a dynamic body is likely to have in the step: its own, less what its walls will stop.
Vec2 expected_velocity(const PhysicsSpace& space, Entity entity, Vec2 velocity) {
    const BodyRecord* record = space.bodies.find(entity);
    if (!(space.scale().meters(length(velocity)) <= max_speed)) return {};
    if (!record) return velocity;
    each_contact(*record, [&](b2Fixture&, b2Fixture& other, const Collision& collision) {
        if (space.record_of(other).body.type != BodyType::fixed) return;
        const Vec2 normal = to_vec2(collision.normal);
        velocity -= normal * std::max(dot(velocity, normal), 0.0f);
    });
    return velocity;
}

/// A child is placed before its root's step, so it must make that step too. A kinematic root's is known. A dynamic
/// root's is a guess, which a child needs only to push with, and which `follow_dynamic_roots` corrects.
Pose carried_by_root(const PhysicsSpace& space, const World& world, const BodyRecord& child, Pose pose, float dt) {
    const Entity root = child.move_state.root;
    const Body* body = world.try_get<Body>(root);
    const Transform* transform = world.try_get<Transform>(root);
    if (!body || !transform || body->type == BodyType::fixed) return pose;
    if (!world.active(root) || detail::world_of(world, root) != &world) return pose;
    Vec2 velocity = body->velocity;
    if (body->type == BodyType::dynamic) {
        if (!can_push(child) || !(std::abs(body->angular_velocity) <= max_angular_speed)) return pose;
        velocity = expected_velocity(space, root, velocity);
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

void wake_overlapping(const PhysicsSpace& space, const BodyRecord& wall) {
    if (wall.box2d_body->GetType() != b2_staticBody) return;
    const auto wake = [&](b2Fixture& near, int) {
        b2Body& body = *near.GetBody();
        if (body.GetType() != b2_staticBody && space.record_of(near).root_or_self() != wall.root_or_self())
            body.SetAwake(true);
    };
    for (b2Fixture* fixture = wall.box2d_body->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
        for (int child = 0; !fixture->IsSensor() && child < fixture->GetShape()->GetChildCount(); ++child) {
            space.each_in_tree(placed_shape(*fixture, child).bounds(), wake);
        }
    }
}

void sync_pose(PhysicsSpace& space, const World& world, BodyRecord& record, Pose pose, std::optional<float> dt) {
    check_pose(pose.position, pose.rotation);
    MoveState& move_state = record.move_state;
    const bool moved = pose != record.pose();
    const bool jumps = move_state.teleported || only_jumps(record) ||
                       (record.component && record.component->teleported) ||
                       (move_state.root && root_jumps(space, world, move_state.root));
    if (jumps || dt == 0.0f) {
        move_state.departure.reset();
        move_state.teleported |= moved;
        if (moved) jump_to(space, record, pose);
    } else if (!dt && moved) {
        move_state.departure = move_state.departure.value_or(record.pose());
        jump_to(space, record, pose);
    }
    if (!dt || *dt == 0) return;

    if (const auto departure = std::exchange(move_state.departure, std::nullopt)) jump_to(space, record, *departure);
    if (move_state.root && record.body.type != BodyType::dynamic)
        pose = carried_by_root(space, world, record, pose, *dt);
    if (pose != record.pose()) travel(space, record, pose, *dt);
}

void follow_dynamic_roots(PhysicsSpace& space, float dt) {
    if (!space.has_children) return;
    for (BodyRecord& record : space.bodies) {
        const BodyRecord* root = record.move_state.root ? space.bodies.find(record.move_state.root) : nullptr;
        if (!root || root->body.type != BodyType::dynamic || !record.transform) continue;
        const Pose root_after{space.scale().pixels(root->box2d_body->GetPosition()), root->box2d_body->GetAngle()};
        const Pose pose = moved_with(pose_of(*record.transform), pose_of(*root->transform), root_after);
        const Pose reached = record.glides ? record.goal : record.pose();
        // A root that the solver has flung out of range is put back, or reported, when poses are written back.
        if (pose == reached || !is_in_range(pose.position, pose.rotation)) continue;
        const float turn = std::remainder(pose.rotation - record.rotation, 2 * pi);
        if (!sweep(space, record, pose, turn, dt)) jump_to(space, record, pose);
        if (record.body.type == BodyType::dynamic) continue;
        // Its next glide starts where this one ended, so that the error of the guess never adds up for its riders.
        if (can_push(record)) record.move_state.departure = reached;
        record.glides = true;
        record.goal = pose;
    }
}

void sweep_from_start_positions(PhysicsSpace& space, const World& world, float dt) {
    // `Transform{}` is often a placeholder for a system to fill in, so only a short move from the origin counts.
    constexpr float max_meters_from_origin = 4;
    for (const StartPosition& start : space.start_positions) {
        BodyRecord* record = space.bodies.find(start.entity);
        const BodyRecord* anchor = space.bodies.find(start.anchor);
        const Transform* transform = world.try_get<Transform>(start.anchor);
        if (!record || !transform || record->root_or_self() != start.anchor || (anchor && only_jumps(*anchor)))
            continue;
        const Vec2 move = transform->position - start.position;
        if (move == Vec2{} || dt == 0 || !can_sweep(space, move, dt)) continue;
        if (start.position == Vec2{} && space.scale().meters(length(move)) > max_meters_from_origin) continue;
        if (is_teleported(world, start.anchor) && !start.body_teleported) continue;
        if (record->body.type == BodyType::fixed && !record->glides) {
            record->glides = true;
            record->goal = record->pose();
        }
        record->position -= move;
    }
    space.start_positions.clear();
}

Glide glide_of(const PhysicsSpace& space, const BodyRecord& record) {
    if (!record.glides) return {};
    Glide glide{space.scale().pixels(record.box2d_body->GetLinearVelocity()), record.box2d_body->GetAngularVelocity()};
    if (record.body.type != BodyType::kinematic) return glide;
    return {glide.velocity - record.body.velocity, glide.spin - record.body.angular_velocity};
}

void finish_glide(PhysicsSpace& space, BodyRecord& record, float dt) {
    b2Body& box2d_body = *record.box2d_body;
    record.position = record.goal.position;
    record.rotation = record.goal.rotation;
    if (record.body.type == BodyType::kinematic) {
        record.position += record.body.velocity * dt;
        record.rotation += record.body.angular_velocity * dt;
    } else {
        record.glides = false;
        // After a sweep it is there already.
        if (box2d_body.GetType() == b2_staticBody) return;
        set_type_in_place(box2d_body, b2_staticBody);
        if (record.has_tiles) space.tile_contacts.mark_changed();
    }
    box2d_body.SetTransform(space.scale().meters(record.position), record.rotation);
    wake_overlapping(space, record);
}

} // namespace reprise::physics
