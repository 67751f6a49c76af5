#include "physics/checks.hpp"

#include "core/internal.hpp"
#include "world/internal.hpp"

#include <span>

namespace reprise::physics {
namespace {

constexpr float max_force = 1e15f;
constexpr std::size_t max_polygon_points = 1024;
constexpr std::size_t max_chain_points = 1 << 20;

struct ShapeCheck {
    float shortest, longest;

    void sides(std::string_view field, Vec2 size) const {
        check_range(field, size.x, shortest, longest);
        check_range(field, size.y, shortest, longest);
    }
    void outline(std::string_view field, std::span<const Vec2> points, std::size_t max) const {
        if (points.size() > max) fail("{} has {} entries; the most is {}", field, points.size(), max);
        for (const Vec2 point : points) check_size(field, point, longest);
    }

    void operator()(const reprise::Box& box) const { sides("a side of Box.size", box.size); }
    void operator()(const Circle& circle) const { check_range("Circle.radius", circle.radius, shortest, longest); }
    void operator()(const Capsule& capsule) const { sides("a side of Capsule.size", capsule.size); }
    void operator()(const Polygon& polygon) const { outline("Polygon.points", polygon.points, max_polygon_points); }
    void operator()(const Chain& chain) const { outline("Chain.points", chain.points, max_chain_points); }
};

void check_options_fit(const Joint& joint) {
    const JointKind kind = joint.kind;
    if (kind > JointKind::wheel) fail("Joint.kind is {}, which is no JointKind", static_cast<int>(kind));
    if (joint.motor && (kind == JointKind::distance || kind == JointKind::weld)) {
        fail("Joint.motor is for revolute, prismatic and wheel joints");
    }
    if (joint.spring && (kind == JointKind::revolute || kind == JointKind::prismatic)) {
        fail("Joint.spring is for distance, weld and wheel joints");
    }
    if (joint.limits && kind == JointKind::weld) fail("Joint.limits is not for weld joints");
    if (joint.length && kind != JointKind::distance) fail("Joint.length is for distance joints");
}

} // namespace

void check_range(std::string_view field, float value, float min, float max) {
    if (value >= min && value <= max) return;
    fail("{} is {:g}; it must be from {:g} to {:g}", field, value, min, max);
}

void check_size(std::string_view field, float value, float max) { check_range(field, value, -max, max); }

void check_size(std::string_view field, Vec2 value, float max) {
    if (std::abs(value.x) <= max && std::abs(value.y) <= max) return;
    fail("{} holds ({:g}, {:g}); each part must be from {:g} to {:g}", field, value.x, value.y, -max, max);
}

void check(const Physics& settings) {
    check_size("Physics.gravity", settings.gravity, 1e6f);
    check_range("Physics.pixels_per_meter", settings.pixels_per_meter, 0.1f, 1e4f);
    check_range("Physics.substeps", static_cast<float>(settings.substeps), 1, max_substeps);
}

void check_pose(Vec2 position, float rotation) {
    check_size("Transform.position", position, max_position);
    check_size("Transform.rotation", rotation, max_angle);
}

void check(const Body& body) {
    if (body.type > BodyType::fixed) fail("Body.type is {}, which is no BodyType", static_cast<int>(body.type));
    check_range("Body.mass", body.mass, 1e-4f, 1e9f);
    check_size("Body.velocity", body.velocity, max_force);
    check_size("Body.angular_velocity", body.angular_velocity, max_force);
    check_range("Body.damping", body.damping, 0, 1e6f);
    check_range("Body.angular_damping", body.angular_damping, 0, 1e6f);
    check_size("Body.gravity_scale", body.gravity_scale, 1e3f);
    check_size("Body.force", body.force, max_force);
    check_size("Body.torque", body.torque, max_force);
    check_size("Body.angular_impulse", body.angular_impulse, max_force);
}

void check(const Collider& collider, float pixels_per_meter) {
    const float longest = max_shape_meters * pixels_per_meter;
    std::visit(ShapeCheck{min_shape_meters * pixels_per_meter, longest}, collider.shape);
    check_size("Collider.offset", collider.offset, longest);
    check_size("Collider.rotation", collider.rotation, max_angle);
    check_range("Collider.friction", collider.friction, 0, 1e3f);
    check_range("Collider.bounce", collider.bounce, 0, 10);
    if (collider.sensor && collider.one_way) fail("a Collider cannot be both a sensor and one_way");
}

void check(const Joint& joint, float pixels_per_meter) {
    const float longest = max_shape_meters * pixels_per_meter;
    check_options_fit(joint);
    check_size("Joint.anchor", joint.anchor, longest);
    check_size("Joint.base_anchor", joint.base_anchor.value_or(Vec2{}), max_position);
    check_size("Joint.axis", joint.axis, max_position);
    if (length(joint.axis) < 1e-6f) fail("Joint.axis has no length; it must point somewhere");
    check_range("Joint.length", joint.length.value_or(0), 0, longest);
    check_size("Joint.angle", joint.angle.value_or(0), max_angle);
    check_range("Joint.break_force", joint.break_force.value_or(0), 0, max_force);
    if (const auto& limits = joint.limits) {
        check_range("Joint.limits.low", limits->low, joint.kind == JointKind::distance ? 0 : -longest, longest);
        check_range("Joint.limits.high", limits->high, limits->low, longest);
    }
    if (const auto& motor = joint.motor) {
        check_size("Joint.motor.speed", motor->speed, 1e6f);
        check_range("Joint.motor.strength", motor->strength, 0, max_force);
    }
    if (const auto& spring = joint.spring) {
        check_range("Joint.spring.frequency", spring->frequency, 1e-3f, 1e3f);
        check_range("Joint.spring.damping", spring->damping, 0, 1e3f);
    }
}

void check(const Platformer& platformer) {
    constexpr float max = 1e6f;
    check_size("Platformer.move", platformer.move, max);
    check_range("Platformer.speed", platformer.speed, 0, max);
    check_range("Platformer.acceleration", platformer.acceleration, 0, max_force);
    check_range("Platformer.air_acceleration", platformer.air_acceleration, 0, max_force);
    check_range("Platformer.jump_height", platformer.jump_height, 0, max);
    check_range("Platformer.jump_cut", platformer.jump_cut, 0, 1);
    check_range("Platformer.fall_speed", platformer.fall_speed, 0, max);
    check_range("Platformer.steepest_slope", platformer.steepest_slope, 0.01f, 1.4f);
    check_range("Platformer.step_height", platformer.step_height, 0, max);
    check_range("Platformer.late_jump", platformer.late_jump, 0, max);
    check_range("Platformer.early_jump", platformer.early_jump, 0, max);
    check_size("Platformer.ground_normal", platformer.ground_normal, 2);
    check_size("Platformer.memory.foot", platformer.memory.foot, max_position);
    check_size("Platformer.memory.carried", platformer.memory.carried, max_force);
}

void fail_for_entity(const World& world, Entity entity, const Error& error) {
    fail("{}: {}", detail::describe_entity(world, entity), error.what());
}

} // namespace reprise::physics
