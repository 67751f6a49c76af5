#include "core/internal.hpp"
#include "physics/box2d_state.hpp"
#include "physics/checks.hpp"
#include "physics/mirror.hpp"

#include <reprise/world/world.hpp>

#include <algorithm>
#include <cmath>

namespace reprise::physics {
namespace {

Entity body_of(Entity owner, const Joint& joint) { return joint.body ? joint.body : owner; }

struct Ends {
    b2Body* base;
    b2Body* body;
};

Ends ends_of(const Mirror& mirror, Entity owner, const Joint& joint) {
    const auto solid_of = [&](std::string_view field, Entity entity) {
        const BodyRecord* record = mirror.bodies.find(entity);
        if (!record) fail("{} is an entity with no Body or Collider in this scene", field);
        return record->solid;
    };
    const Ends ends{joint.base ? solid_of("Joint.base", joint.base) : mirror.scene_body,
                    solid_of("Joint.body", body_of(owner, joint))};
    if (ends.base == ends.body) fail("Joint.body and Joint.base are the same entity");
    return ends;
}

/// Fills in what the game left to how the two ends stand.
void complete(Joint& joint, Ends ends, Scale scale) {
    const b2Vec2 anchor = ends.body->GetWorldPoint(scale.meters(joint.anchor));
    const bool apart = joint.kind == JointKind::distance;
    if (!joint.base_anchor) {
        if (apart && !joint.base)
            fail("a distance Joint with no base needs a base_anchor: the point that it hangs from");
        joint.base_anchor = apart ? Vec2{} : scale.pixels(ends.base->GetLocalPoint(anchor));
    }
    if (apart && !joint.length) {
        joint.length = scale.pixels(b2Distance(anchor, ends.base->GetWorldPoint(scale.meters(*joint.base_anchor))));
    }
    if (!joint.angle) joint.angle = ends.body->GetAngle() - ends.base->GetAngle();
}

/// Makes Box2D's joint of each kind.
class JointMaker {
public:
    JointMaker(Mirror& mirror, const JointRecord& record)
        : mirror_(mirror), owner_(record.entity), joint_(record.joint), ends_(ends_of(mirror, owner_, joint_)),
          scale_(mirror.scale()), limits_(joint_.limits.value_or(JointLimits{})),
          spring_(joint_.spring.value_or(JointSpring{})) {}

    b2Joint* make() const {
        switch (joint_.kind) {
        case JointKind::revolute: return revolute();
        case JointKind::prismatic: return prismatic();
        case JointKind::distance: return distance();
        case JointKind::weld: return weld();
        default: return wheel();
        }
    }

private:
    template <class Def>
    b2Joint* create(Def& def) const {
        def.bodyA = ends_.base;
        def.bodyB = ends_.body;
        def.localAnchorA = scale_.meters(*joint_.base_anchor);
        def.localAnchorB = scale_.meters(joint_.anchor);
        def.collideConnected = joint_.collide;
        def.userData.pointer = owner_.index;
        return mirror_.box2d.CreateJoint(&def);
    }

    template <class Def>
    void set_slide(Def& def) const {
        const Vec2 axis = normalized(joint_.axis);
        def.localAxisA = {axis.x, axis.y};
        def.enableLimit = joint_.limits.has_value();
        def.lowerTranslation = scale_.meters(limits_.low);
        def.upperTranslation = scale_.meters(limits_.high);
    }

    template <class Def>
    void set_spring(Def& def, decltype(b2LinearStiffness)& stiffness_of) const {
        stiffness_of(def.stiffness, def.damping, spring_.frequency, spring_.damping, ends_.base, ends_.body);
    }

    b2Joint* revolute() const {
        b2RevoluteJointDef def;
        def.referenceAngle = *joint_.angle;
        def.enableLimit = joint_.limits.has_value();
        def.lowerAngle = limits_.low;
        def.upperAngle = limits_.high;
        return create(def);
    }

    b2Joint* prismatic() const {
        b2PrismaticJointDef def;
        def.referenceAngle = *joint_.angle;
        set_slide(def);
        return create(def);
    }

    b2Joint* distance() const {
        b2DistanceJointDef def;
        def.length = scale_.meters(*joint_.length);
        if (joint_.limits) {
            def.minLength = scale_.meters(limits_.low);
            def.maxLength = scale_.meters(limits_.high);
        } else if (joint_.spring) {
            // Box2D's own "no limit" overflows, and becomes not a number between two ends that are not dynamic.
            def.maxLength = scale_.meters(4 * farthest_pixel);
        } else {
            def.minLength = def.maxLength = def.length;
        }
        if (joint_.spring) set_spring(def, b2LinearStiffness);
        return create(def);
    }

    b2Joint* weld() const {
        b2WeldJointDef def;
        def.referenceAngle = *joint_.angle;
        if (joint_.spring) set_spring(def, b2AngularStiffness);
        return create(def);
    }

    b2Joint* wheel() const {
        b2WheelJointDef def;
        set_slide(def);
        set_spring(def, b2LinearStiffness);
        return create(def);
    }

    Mirror& mirror_;
    Entity owner_;
    const Joint& joint_;
    Ends ends_;
    Scale scale_;
    JointLimits limits_;
    JointSpring spring_;
};

void set_motor(const JointRecord& record, Scale scale) {
    const JointMotor motor = record.joint.motor.value_or(JointMotor{});
    const auto turn = [&](auto* link) {
        link->EnableMotor(record.joint.motor.has_value());
        link->SetMotorSpeed(motor.speed);
        link->SetMaxMotorTorque(scale.meters(scale.meters(motor.strength)));
    };
    if (record.joint.kind == JointKind::revolute) turn(static_cast<b2RevoluteJoint*>(record.link));
    if (record.joint.kind == JointKind::wheel) turn(static_cast<b2WheelJoint*>(record.link));
    if (record.joint.kind == JointKind::prismatic) {
        auto* link = static_cast<b2PrismaticJoint*>(record.link);
        link->EnableMotor(record.joint.motor.has_value());
        link->SetMotorSpeed(scale.meters(motor.speed));
        link->SetMaxMotorForce(scale.meters(motor.strength));
    }
}

/// A game may steer a motor on every tick, so that must not cost the joint its warm start.
bool follow_motor(JointRecord& record, const Joint& joint, Scale scale) {
    Joint steered = record.joint;
    steered.motor = joint.motor;
    if (steered != joint) return false;
    check(joint, scale.pixels_per_meter);
    record.joint = joint;
    set_motor(record, scale);
    return true;
}

Flip flip_of(const Mirror& mirror, Entity entity) {
    const BodyRecord* record = mirror.bodies.find(entity);
    return record ? record->placement.flip : Flip{};
}

void follow_joint(Mirror& mirror, World& world, Entity entity, const Joint& given) {
    const Flip body_flip = flip_of(mirror, body_of(entity, given)), base_flip = flip_of(mirror, given.base);
    const Joint joint = flipped(given, body_flip, base_flip);
    JointRecord* record = mirror.joints.at_index(entity.index);
    const bool fits =
        record && record->entity == entity && (record->joint == joint || follow_motor(*record, joint, mirror.scale()));
    if (!fits) {
        if (record) remove_joint(mirror, *record);
        check(given, mirror.laws.pixels_per_meter);
        const Ends ends = ends_of(mirror, entity, joint);
        JointRecord fresh{entity, joint};
        complete(fresh.joint, ends, mirror.scale());
        if (fresh.joint != joint) world.get<Joint>(entity) = flipped(fresh.joint, body_flip, base_flip);
        build_joint(mirror, fresh);
        record = &mirror.joints.add(fresh);
        ends.base->SetAwake(true);
        ends.body->SetAwake(true);
    }
    record->seen = mirror.syncs;
}

} // namespace

void build_joint(Mirror& mirror, JointRecord& record) {
    const Joint& joint = record.joint;
    check(joint, mirror.laws.pixels_per_meter);
    if (!joint.base_anchor || !joint.angle || (joint.kind == JointKind::distance && !joint.length)) {
        fail("a Joint is not filled in");
    }
    record.link = JointMaker{mirror, record}.make();
    set_motor(record, mirror.scale());
}

void remove_joint(Mirror& mirror, JointRecord& record) {
    b2Body* body = record.link->GetBodyB();
    mirror.box2d.DestroyJoint(record.link);
    // The solver looks for new pairs only around what has moved, and these two may now collide where they stand.
    for (b2Fixture* fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext()) fixture->Refilter();
    mirror.terrain_contacts.forget_cover();
    mirror.stepper.note_touched_proxies();
    mirror.joints.remove(record);
}

void sync_joints(Mirror& mirror, World& world) {
    world.each([&](Entity entity, const Joint& joint) {
        if (!world.active(body_of(entity, joint)) || (joint.base && !world.active(joint.base))) return;
        try {
            follow_joint(mirror, world, entity, joint);
        } catch (const Error& error) {
            blame(world, entity, error);
        }
    });
    for (std::size_t slot = mirror.joints.size(); slot-- > 0;) {
        if (mirror.joints[slot].seen != mirror.syncs) remove_joint(mirror, mirror.joints[slot]);
    }
}

void wake_motors(Mirror& mirror) {
    for (const JointRecord& record : mirror.joints) {
        const std::optional<JointMotor>& motor = record.joint.motor;
        if (!motor || motor->speed == 0 || motor->strength == 0) continue;
        record.link->GetBodyA()->SetAwake(true);
        record.link->GetBodyB()->SetAwake(true);
    }
}

void calm_joints(Mirror& mirror) {
    constexpr float absurd_speed = 1e5f;
    for (const JointRecord& record : mirror.joints) {
        const float most = absurd_speed * (record.link->GetBodyA()->GetMass() + record.link->GetBodyB()->GetMass());
        const auto is_sane = [&](float impulse) { return std::abs(impulse) <= most; };
        if (!std::ranges::all_of(save_impulses(*record.link), is_sane)) restore_impulses(*record.link, {});
    }
}

void break_joints(Mirror& mirror, World& world, float seconds) {
    for (const JointRecord& record : mirror.joints) {
        if (!record.joint.break_force || !was_solved(*record.link)) continue;
        const float force = length(mirror.scale().pixels(record.link->GetReactionForce(1 / seconds)));
        if (force <= *record.joint.break_force) continue;
        world.remove<Joint>(record.entity);
        world.send(JointBroke{body_of(record.entity, record.joint), record.joint.base, force}, {.to = record.entity});
    }
}

} // namespace reprise::physics
