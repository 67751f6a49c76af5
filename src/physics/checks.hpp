#pragma once

#include <reprise/core/error.hpp>
#include <reprise/physics/body.hpp>
#include <reprise/physics/collider.hpp>
#include <reprise/physics/joint.hpp>
#include <reprise/physics/platformer.hpp>

#include <cmath>
#include <string_view>

// Box2D aborts on what it cannot take, so every number passes through here first. Each check throws an `Error` that
// names the field and its range.
namespace reprise::physics {

inline constexpr float max_position = 1e9f;
inline constexpr float max_angle = 1e9f;
/// How far a shape may reach from its entity. Beyond this, a float cannot tell the ends of the shortest side apart.
inline constexpr float max_shape_meters = 1e4f;
inline constexpr float min_shape_meters = 0.01f;
inline constexpr int max_substeps = 16;

inline bool is_in_range(Vec2 position, float rotation) {
    return std::abs(position.x) <= max_position && std::abs(position.y) <= max_position &&
           std::abs(rotation) <= max_angle;
}

void check_range(std::string_view field, float value, float min, float max);
void check_size(std::string_view field, float value, float max);
void check_size(std::string_view field, Vec2 value, float max);

void check(const Physics& settings);
void check_pose(Vec2 position, float rotation);
void check(const Body& body);
/// All but whether an outline's points make a shape.
void check(const Collider& collider, float pixels_per_meter);
void check(const Joint& joint, float pixels_per_meter);
void check(const Platformer& platformer);

/// Rethrows `error`, naming `entity`.
[[noreturn]] void fail_for_entity(const World& world, Entity entity, const Error& error);

} // namespace reprise::physics
