#include "core/internal.hpp"
#include "physics/box2d_private.hpp"
#include "physics/checks.hpp"
#include "physics/space.hpp"

#include <reprise/world/world.hpp>

#include <algorithm>
#include <cmath>

namespace reprise::physics {
namespace {

Entity body_of(Entity owner, const Joint& joint) { return joint.body ? joint.body : owner; }

struct JointBodies {
    b2Body* base;
    b2Body* body;
};

JointBodies bodies_of(const PhysicsSpace& space, Entity owner, const Joint& joint) {
    const auto box2d_body_of = [&](std::string_view field, Entity entity) {
        const BodyRecord* record = space.bodies.find(entity);
        if (!record) fail("{} is an entity with no Body or Collider in this scene", field);
        return record->box2d_body;
    };
    const JointBodies bodies{joint.base ? box2d_body_of("Joint.base", joint.base) : space.scene_body,
                             box2d_body_of("Joint.body", body_of(owner, joint))};
    if (bodies.base == bodies.body) fail("Joint.body and Joint.base are the same entity");
    return bodies;
}

/// Fills in what the game left to how the two ends stand.
void complete(Joint& joint, JointBodies bodies, UnitScale scale) {
    const b2Vec2 anchor = bodies.body->GetWorldPoint(scale.meters(joint.anchor));
    const bool apart = joint.kind == JointKind::distance;
    if (!joint.base_anchor) {
        if (apart && !joint.base)
            fail("a distance Joint with no base needs a base_anchor: the point that it hangs from");
        joint.base_anchor = apart ? Vec2{} : scale.pixels(bodies.base->GetLocalPoint(anchor));
    }
    if (apart && !joint.length) {
        joint.length = scale.pixels(b2Distance(anchor, bodies.base->GetWorldPoint(scale.meters(*joint.base_anchor))));
    }
    if (!joint.angle) joint.angle = bodies.body->GetAngle() - bodies.base->GetAngle();
}

b2Joint* create_joint(PhysicsSpace& space, const JointRecord& record) {
    const Joint& joint = record.joint;
    const JointBodies bodies = bodies_of(space, record.entity, joint);
    const UnitScale scale = space.scale();
    const JointLimits limits = joint.limits.value_or(JointLimits{});
    const JointSpring spring = joint.spring.value_or(JointSpring{});
    const auto create = [&](auto& def) {
        def.bodyA = bodies.base;
        def.bodyB = bodies.body;
        def.localAnchorA = scale.meters(*joint.base_anchor);
        def.localAnchorB = scale.meters(joint.anchor);
        def.collideConnected = joint.collide;
        def.userData.pointer = record.entity.index;
        return space.box2d.CreateJoint(&def);
    };
    const auto set_axis = [&](auto& def) {
        def.localAxisA = to_box2d(normalized(joint.axis));
        def.enableLimit = joint.limits.has_value();
        def.lowerTranslation = scale.meters(limits.low);
        def.upperTranslation = scale.meters(limits.high);
    };
    const auto set_spring = [&](auto& def, const auto& compute_stiffness) {
        compute_stiffness(def.stiffness, def.damping, spring.frequency, spring.damping, bodies.base, bodies.body);
    };
    if (joint.kind == JointKind::revolute) {
        b2RevoluteJointDef def;
        def.referenceAngle = *joint.angle;
        def.enableLimit = joint.limits.has_value();
        def.lowerAngle = limits.low;
        def.upperAngle = limits.high;
        return create(def);
    }
    if (joint.kind == JointKind::prismatic) {
        b2PrismaticJointDef def;
        def.referenceAngle = *joint.angle;
        set_axis(def);
        return create(def);
    }
    if (joint.kind == JointKind::weld) {
        b2WeldJointDef def;
        def.referenceAngle = *joint.angle;
        if (joint.spring) set_spring(def, b2AngularStiffness);
        return create(def);
    }
    if (joint.kind == JointKind::wheel) {
        b2WheelJointDef def;
        set_axis(def);
        set_spring(def, b2LinearStiffness);
        return create(def);
    }
    b2DistanceJointDef def;
    def.length = scale.meters(*joint.length);
    if (joint.limits) {
        def.minLength = scale.meters(limits.low);
        def.maxLength = scale.meters(limits.high);
    } else if (joint.spring) {
        // Box2D's own "no limit" overflows, and becomes NaN between two bodies that are not dynamic.
        def.maxLength = scale.meters(4 * max_position);
    } else {
        def.minLength = def.maxLength = def.length;
    }
    if (joint.spring) set_spring(def, b2LinearStiffness);
    return create(def);
}

void set_motor(const JointRecord& record, UnitScale scale) {
    const JointMotor motor = record.joint.motor.value_or(JointMotor{});
    const auto turn = [&](auto* box2d_joint) {
        box2d_joint->EnableMotor(record.joint.motor.has_value());
        box2d_joint->SetMotorSpeed(motor.speed);
        box2d_joint->SetMaxMotorTorque(scale.meters(scale.meters(motor.strength)));
    };
    if (record.joint.kind == JointKind::revolute) turn(static_cast<b2RevoluteJoint*>(record.box2d_joint));
    if (record.joint.kind == JointKind::wheel) turn(static_cast<b2WheelJoint*>(record.box2d_joint));
    if (record.joint.kind == JointKind::prismatic) {
        auto* box2d_joint = static_cast<b2PrismaticJoint*>(record.box2d_joint);
        box2d_joint->EnableMotor(record.joint.motor.has_value());
        box2d_joint->SetMotorSpeed(scale.meters(motor.speed));
        box2d_joint->SetMaxMotorForce(scale.meters(motor.strength));
    }
}

/// A game may steer a motor on every tick, so that must not cost the joint its warm start.
bool sync_motor(JointRecord& record, const Joint& joint, UnitScale scale) {
    Joint steered = record.joint;
    steered.motor = joint.motor;
    if (steered != joint) return false;
    check(joint, scale.pixels_per_meter);
    record.joint = joint;
    set_motor(record, scale);
    return true;
}

/// `anchor` is flipped with the body. All else counts from the base, and is flipped with that.
Joint flipped(Joint joint, Flip body, Flip base) {
    joint.anchor = body.point(joint.anchor);
    if (joint.base_anchor) joint.base_anchor = base.point(*joint.base_anchor);
    joint.axis = base.point(joint.axis);
    if (!base.reverses_angles()) return joint;
    if (joint.angle) joint.angle = -*joint.angle;
    if (joint.motor && joint.kind != JointKind::prismatic) joint.motor->speed = -joint.motor->speed;
    if (joint.limits && joint.kind == JointKind::revolute) joint.limits = {-joint.limits->high, -joint.limits->low};
    return joint;
}

Flip flip_of(const PhysicsSpace& space, Entity entity) {
    const BodyRecord* record = space.bodies.find(entity);
    return record ? record->move_state.flip : Flip{};
}

void sync_joint(PhysicsSpace& space, World& world, Entity entity, const Joint& given) {
    const Flip body_flip = flip_of(space, body_of(entity, given)), base_flip = flip_of(space, given.base);
    const Joint joint = flipped(given, body_flip, base_flip);
    JointRecord* record = space.joints.at_index(entity.index);
    const bool fits =
        record && record->entity == entity && (record->joint == joint || sync_motor(*record, joint, space.scale()));
    if (!fits) {
        if (record) remove_joint(space, *record);
        check(given, space.settings.pixels_per_meter);
        const JointBodies bodies = bodies_of(space, entity, joint);
        JointRecord fresh{entity, joint};
        complete(fresh.joint, bodies, space.scale());
        if (fresh.joint != joint) world.get<Joint>(entity) = flipped(fresh.joint, body_flip, base_flip);
        build_joint(space, fresh);
        record = &space.joints.add(fresh);
        bodies.base->SetAwake(true);
        bodies.body->SetAwake(true);
    }
    record->seen = space.syncs;
}

} // namespace

void build_joint(PhysicsSpace& space, JointRecord& record) {
    const Joint& joint = record.joint;
    check(joint, space.settings.pixels_per_meter);
    if (!joint.base_anchor || !joint.angle || (joint.kind == JointKind::distance && !joint.length)) {
        fail("a Joint is not filled in");
    }
    record.box2d_joint = create_joint(space, record);
    set_motor(record, space.scale());
}

void remove_joint(PhysicsSpace& space, JointRecord& record) {
    b2Body* body = record.box2d_joint->GetBodyB();
    space.box2d.DestroyJoint(record.box2d_joint);
    // The solver looks for new pairs only around what has moved, and these two may now collide where they stand.
    for (b2Fixture* fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext()) fixture->Refilter();
    space.tile_contacts.forget_cover();
    space.stepper.mark_touched_proxies();
    space.joints.remove(record);
}

void sync_joints(PhysicsSpace& space, World& world) {
    world.each([&](Entity entity, const Joint& joint) {
        if (!world.active(body_of(entity, joint)) || (joint.base && !world.active(joint.base))) return;
        try {
            sync_joint(space, world, entity, joint);
        } catch (const Error& error) {
            fail_for_entity(world, entity, error);
        }
    });
    for (std::size_t slot = space.joints.size(); slot-- > 0;) {
        if (space.joints[slot].seen != space.syncs) remove_joint(space, space.joints[slot]);
    }
}

std::array<float*, 5> impulses_of(b2Joint& joint) {
    switch (joint.GetType()) {
    case e_revoluteJoint: {
        auto& it = static_cast<b2RevoluteJoint&>(joint);
        b2Vec2& impulse = revolute_impulse(it);
        return {&impulse.x, &impulse.y, &revolute_motor(it), &revolute_lower(it), &revolute_upper(it)};
    }
    case e_prismaticJoint: {
        auto& it = static_cast<b2PrismaticJoint&>(joint);
        b2Vec2& impulse = prismatic_impulse(it);
        return {&impulse.x, &impulse.y, &prismatic_motor(it), &prismatic_lower(it), &prismatic_upper(it)};
    }
    case e_distanceJoint: {
        auto& it = static_cast<b2DistanceJoint&>(joint);
        return {&distance_impulse(it), &distance_lower(it), &distance_upper(it)};
    }
    case e_weldJoint: {
        b2Vec3& impulse = weld_impulse(static_cast<b2WeldJoint&>(joint));
        return {&impulse.x, &impulse.y, &impulse.z};
    }
    default: {
        auto& it = static_cast<b2WheelJoint&>(joint);
        return {&wheel_impulse(it), &wheel_motor(it), &wheel_spring(it), &wheel_lower(it), &wheel_upper(it)};
    }
    }
}

void wake_motors(PhysicsSpace& space) {
    for (const JointRecord& record : space.joints) {
        const std::optional<JointMotor>& motor = record.joint.motor;
        if (!motor || motor->speed == 0 || motor->strength == 0) continue;
        record.box2d_joint->GetBodyA()->SetAwake(true);
        record.box2d_joint->GetBodyB()->SetAwake(true);
    }
}

void reset_runaway_joints(PhysicsSpace& space) {
    constexpr float absurd_speed = 1e5f;
    for (const JointRecord& record : space.joints) {
        const float max =
            absurd_speed * (record.box2d_joint->GetBodyA()->GetMass() + record.box2d_joint->GetBodyB()->GetMass());
        const std::array<float*, 5> impulses = impulses_of(*record.box2d_joint);
        if (std::ranges::all_of(impulses, [&](const float* it) { return !it || std::abs(*it) <= max; })) continue;
        for (float* impulse : impulses) {
            if (impulse) *impulse = 0;
        }
    }
}

void break_joints(PhysicsSpace& space, World& world, float seconds) {
    for (const JointRecord& record : space.joints) {
        // The reaction force of a joint that the step did not solve is stale.
        if (!record.joint.break_force || !joint_in_island(*record.box2d_joint)) continue;
        const float force = length(space.scale().pixels(record.box2d_joint->GetReactionForce(1 / seconds)));
        if (force <= *record.joint.break_force) continue;
        world.remove<Joint>(record.entity);
        world.send(JointBroke{body_of(record.entity, record.joint), record.joint.base, force}, {.to = record.entity});
    }
}

} // namespace reprise::physics
