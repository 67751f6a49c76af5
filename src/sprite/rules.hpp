#pragma once

#include <reprise/components/camera.hpp>
#include <reprise/components/transform.hpp>
#include <reprise/sprite/particles.hpp>
#include <reprise/world/rules.hpp>

namespace reprise::detail {

/// Animation, tweens, particles, parents, cameras and fades.
void add_sprite_rules(Rulebook& book);

void add_animation_rules(Rules& rules);
void add_tween_rules(Rules& rules);
void add_particle_rules(Rules& rules);
void add_parent_rules(Rules& rules);
void add_camera_rules(Rules& rules);
void add_teleport_rules(Rules& rules);
void add_fade_rules(Rulebook& book);

/// Added to a time before it is compared with a duration, so that six ticks of 1/60 s do make a tenth.
inline constexpr float time_slack = 1e-4f;

/// A camera after `seconds` of following, within its bounds.
Camera camera_after(const World& world, Camera camera, float seconds);

/// The nearest center at which a camera shows nothing outside its bounds.
Vec2 center_within_bounds(const Camera& camera, Vec2 screen);

/// Draws a burst as it was `seconds_ago`.
void draw_particles(Canvas& canvas, const Particles& particles, const Transform& transform, float seconds_ago);

} // namespace reprise::detail
