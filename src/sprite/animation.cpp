#include <reprise/world/rules.hpp>

#include "sprite/frames.hpp"
#include "sprite/rules.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

/// Keeps an absurd speed from stalling a tick.
constexpr float max_seconds_a_tick = 10;

void animate(World& world, Entity entity, Animation& animation, Sprite& sprite) {
    if (animation.ended) return;
    const Frames frames(world.assets(), sprite);
    const Playlist playlist(frames, animation);
    const std::optional<int> length = playlist.length();

    while (animation.elapsed + time_slack >= playlist.seconds_at(animation.step)) {
        if (length && animation.step + 1 >= *length) {
            animation.ended = true;
            world.send(AnimationEnded{animation.tag}, {.to = entity, .from = entity});
            if (animation.then_destroy) world.destroy(entity);
            break;
        }
        animation.elapsed -= playlist.seconds_at(animation.step);
        animation.step = length ? animation.step + 1 : (animation.step + 1) % playlist.cycle();
    }
    sprite.frame = playlist.frame_at(animation.step);
    // Counted last, so that the first frame is shown for as long as any other.
    animation.elapsed += std::clamp(world.dt() * animation.speed, 0.0f, max_seconds_a_tick);
}

} // namespace

void add_animation_rules(Rules& rules) { rules.each(&animate, {.stage = Stage::late}); }

} // namespace reprise::detail
