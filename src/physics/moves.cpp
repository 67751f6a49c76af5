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
    wake_under(mirror, solid);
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
    const bool is_wall =
        record.body.type == BodyType::fixed && (record.has_solid || record.has_terrain || record.solid->GetJointList());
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

/// False if it is farther than any body can fly.
bool sweep(Mirror& mirror, BodyRecord& record, Pose goal, float turn, float dt) {
    const float seconds = std::max(dt, 1 / 60.0f);
    const float way = mirror.scale().meters(distance(record.position, goal.position));
    if (way > metres_a_second * most_substeps * seconds) return false;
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

/// A child is placed before its parent's step. Where that step is known, the child makes it too, and does not lag.
Pose carried_by(const World& world, Entity root, Pose pose, float dt) {
    const Body* body = world.try_get<Body>(root);
    if (!body || body->type != BodyType::kinematic) return pose;
    if (!world.active(root) || detail::world_of(world, root) != &world) return pose;
    if (const float turn = body->angular_velocity * dt; turn != 0) {
        const Vec2 pivot = world.get<Transform>(root).position;
        pose = {pivot + rotated(pose.position - pivot, turn), pose.rotation + turn};
    }
    pose.position += body->velocity * dt;
    check_pose(pose.position, pose.rotation);
    return pose;
}

} // namespace

void wake_under(const Mirror& mirror, b2Body& wall) {
    if (wall.GetType() != b2_staticBody) return;
    for (b2Fixture* fixture = wall.GetFixtureList(); fixture; fixture = fixture->GetNext()) {
        for (int child = 0; !fixture->IsSensor() && child < fixture->GetShape()->GetChildCount(); ++child) {
            mirror.each_in_tree(placed_of(*fixture, child).bounds(),
                                [](b2Fixture& near, int) { near.GetBody()->SetAwake(true); });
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
    if (placement.root && record.body.type != BodyType::dynamic) pose = carried_by(world, placement.root, pose, *dt);
    if (pose != record.pose()) travel(mirror, record, pose, *dt);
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
    wake_under(mirror, solid);
}

} // namespace reprise::physics
