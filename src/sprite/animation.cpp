
#include "core/internal.hpp"
#include "sprite/frames.hpp"
#include "sprite/rules.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

/// Keeps an absurd speed from stalling a tick.
constexpr float max_seconds_a_tick = 10;

void animate(World& world, Entity entity, const Animation& animation, const Sprite& sprite) {
    if (animation.ended) return;
    const SpriteFrames frames(world.assets(), sprite);
    const AnimationClip clip(frames, animation);
    const std::optional<int> length = clip.length();

    int step = animation.step;
    float elapsed = animation.elapsed;
    bool ends = false;
    while (elapsed + time_slack >= clip.seconds_at(step)) {
        ends = length && step + 1 >= *length;
        if (ends) break;
        elapsed -= clip.seconds_at(step);
        step = length ? step + 1 : (step + 1) % clip.cycle();
    }
    if (const int frame = clip.frame_at(step); frame != sprite.frame || !sprite.frame_name.empty()) {
        Sprite& changed = world.get<Sprite>(entity);
        changed.frame = frame;
        changed.frame_name = {};
    }
    // Counted last, so that the first frame is shown for as long as any other.
    elapsed += std::clamp(world.dt() * animation.speed, 0.0f, max_seconds_a_tick);
    if (!ends && step == animation.step && same_bits(elapsed, animation.elapsed)) return;

    Animation& advanced = world.get<Animation>(entity);
    advanced.step = step;
    advanced.elapsed = elapsed;
    advanced.ended = ends;
    if (!ends) return;
    world.send(AnimationEnded{animation.tag}, {.to = entity, .from = entity});
    if (animation.then_destroy) world.destroy(entity);
}

} // namespace

void add_animation_rules(Rules& rules) { rules.each(&animate, {.stage = Stage::late}); }

} // namespace reprise::detail
