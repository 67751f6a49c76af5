// The hero looks the part: standing, walking, hopping up stairs, falling or cheering.
#include "cliffs.hpp"

#include <cmath>

namespace cliffs {
namespace {

constexpr int hops_per_stair = 2;
constexpr float hop_height = 0.12f; // of the hero's picture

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

/// The picture hops and the hero does not, so that the camera stays steady.
void hop_on_stairs(const Hero&, const rp::grid::Walker& walker, rp::Sprite& sprite) {
    sprite.origin = figure_origin;
    if (walker.step && walker.step->stairs) {
        sprite.origin.y += hop_height * std::abs(rp::sin(walker.step->progress() * hops_per_stair * rp::pi));
    }
}

} // namespace

void add_gait(rp::Rules& play) {
    play.each(strike_pose, {.stage = rp::Stage::late}).each(hop_on_stairs, {.stage = rp::Stage::late});
}

} // namespace cliffs
