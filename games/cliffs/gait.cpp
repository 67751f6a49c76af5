// The hero's animations: standing, walking, hopping up stairs, falling and cheering.
#include "cliffs.hpp"

#include <algorithm>
#include <cmath>

namespace cliffs {
namespace {

constexpr int hops_per_stair = 2;
constexpr float hop_height = 0.12f; // as a fraction of the sprite's height
constexpr float picture_height = 24, air_over_hat = 2;

rp::Name pose_of(const rp::grid::Walker& walker) {
    const bool walks = walker.step.has_value();
    switch (walker.facing) {
    case rp::grid::Direction::up: return walks ? "walk_up" : "idle_up";
    case rp::grid::Direction::left: return walks ? "walk_left" : "idle_left";
    case rp::grid::Direction::right: return walks ? "walk_right" : "idle_right";
    default: return walks ? "walk_down" : "idle_down";
    }
}

void strike_pose(const Hero&, const rp::grid::Walker& walker, const Falling* falling, rp::Animation& animation) {
    animation.play(falling ? "fall" : walker.frozen ? "cheer" : pose_of(walker));
}

/// Only the sprite hops, not the entity, so that the camera stays steady.
void hop_on_stairs(const Hero&, const rp::grid::Walker& walker, rp::Sprite& sprite) {
    sprite.origin = figure_origin;
    if (walker.step && walker.step->stairs) {
        sprite.origin.y += hop_height * std::abs(rp::sin(walker.step->progress() * hops_per_stair * rp::pi));
    }
}

/// The hero is taller than a cell, and the camera stops at the map's edge, so on the top row the sprite is lowered.
void keep_hat_on_map(rp::World& world) {
    const float edge = world.assets().get(world.get<const Play>().map).level().bounds.y;
    world.each([&](const Hero&, const rp::Transform& at, rp::Sprite& sprite) {
        const float headroom = (at.position.y - edge) / at.scale.y + air_over_hat;
        sprite.origin.y = std::min(sprite.origin.y, headroom / picture_height);
    });
}

} // namespace

void add_gait(rp::Rules& play) {
    play.each(strike_pose, {.stage = rp::Stage::late}).each(hop_on_stairs, {.stage = rp::Stage::late});
    play.on_enter(keep_hat_on_map).system(keep_hat_on_map, {.stage = rp::Stage::late});
}

} // namespace cliffs
