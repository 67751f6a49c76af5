#include "audio/effects.hpp"

#include "audio/ranges.hpp"
#include "core/internal.hpp"
#include "sim/internal.hpp"

#include <reprise/assets/assets.hpp>

#include <tuple>
#include <utility>

namespace reprise {

// Each voice may have to fade out beside the sound that took its place, more than once before the device asks.
Effects::Effects(const Assets& assets, int limit) : assets_(&assets), limit_(limit), slots_(limit * 3 + 8) {}

void Effects::Slot::end(float fade_seconds) {
    if (phase == Phase::waiting) {
        phase = Phase::free;
    } else if (phase == Phase::playing || phase == Phase::fading) {
        voice.stop(fade_seconds);
        phase = fade_seconds > 0 ? Phase::fading : Phase::leaving;
    }
}

int Effects::in_use() const { return static_cast<int>(std::ranges::count_if(slots_, &Slot::counts)); }

Effects::Slot* Effects::make_room(const PlaySound& request) {
    if (in_use() >= limit_) {
        const auto worth = [](const Slot& slot) {
            return std::tuple(!slot.counts(), slot.is_wanted(), slot.request.priority, slot.request.loop, slot.order);
        };
        Slot& least = *std::ranges::min_element(slots_, {}, worth);
        // Loops of one priority would take each other's place for ever.
        const bool yields = least.request.priority < request.priority ||
                            (least.request.priority == request.priority && !least.request.loop);
        if (least.is_wanted() && !yields) return nullptr;
        least.end(0);
    }
    const auto vacant = std::ranges::find_if(slots_, &Slot::is_vacant);
    return vacant == slots_.end() ? nullptr : &*vacant;
}

void Effects::play(const PlaySound& request, std::uint64_t scene, std::optional<std::uint64_t> key) {
    if (!request.sound) return;
    const SoundClip& clip = assets_->get(request.sound);
    if (clip.rate <= 0 || (clip.channels != 1 && clip.channels != 2)) {
        fail("{}: a sound cannot have {} channels at {} Hz", assets_->path_of(request.sound.id), clip.channels,
             clip.rate);
    }
    if (clip.too_long) {
        fail("{}: a sound effect may last {} s at most; play it with PlayMusic", assets_->path_of(request.sound.id),
             SoundClip::max_frames / clip.rate);
    }
    // When the voices run short, one that cannot be heard must not take the place of one that can.
    if (in_use() >= limit_ && hear(request, scene).value_or(Heard{}).volume == 0) return;
    Slot* slot = make_room(request);
    if (!slot) return;
    slot->phase = Phase::waiting;
    slot->request = request;
    slot->clip = clip;
    slot->heard = {};
    slot->scene = scene;
    slot->order = next_order_++;
    slot->key = key;
    slot->sustained = true;
}

void Effects::sustain(const PlaySound& request, std::uint64_t scene, std::uint64_t key) {
    PlaySound looping = request;
    looping.loop = true;
    for (Slot& slot : slots_) {
        if (!slot.is_wanted() || slot.key != key || slot.scene != scene) continue;
        const bool is_current =
            slot.request.sound == request.sound &&
            (!assets_->is_loaded(request.sound.id) || assets_->get(request.sound).samples == slot.clip.samples);
        if (!is_current) continue;
        slot.request = looping;
        slot.sustained = true;
        return;
    }
    play(looping, scene, key);
}

void Effects::stop(const StopSound& request) {
    for (Slot& slot : slots_) {
        if (detail::picks(request, slot.request)) slot.end(usable_fade(request.fade_seconds));
    }
}

void Effects::stop_begun() {
    for (Slot& slot : slots_) {
        if (!slot.key && slot.phase != Phase::waiting) slot.end(0);
    }
}

void Effects::adjust(const AdjustSound& request) {
    for (Slot& slot : slots_) detail::apply(request, slot.request);
}

std::optional<Effects::Heard> Effects::hear(const PlaySound& request, std::uint64_t scene) const {
    if (!request.position) return Heard{};
    // A sound wholly in one ear is unpleasant in headphones.
    constexpr float widest_pan = 0.75f;
    std::optional<Heard> best;
    float least_distance = 0;
    for (const Ear& ear : ears_) {
        if (ear.scene != scene) continue;
        const Vec2 offset = rotated(*request.position - ear.center, -ear.rotation);
        const float diagonal = length(ear.size);
        const float distance = length(offset) / diagonal;
        if (best && distance >= least_distance) continue;
        least_distance = distance;
        best = {within(1.5f - distance, 0, 1, 0), widest_pan * within(offset.x / (ear.size.x / 2), -1, 1, 0)};
    }
    return best;
}

void Effects::steer(Slot& slot, float volume) const {
    // A sound that outlives its scene stays where it was last heard.
    slot.heard = hear(slot.request, slot.scene).value_or(slot.heard);
    const float gain = volume * usable_volume(slot.request.volume) * slot.heard.volume;
    const float pan = within(slot.request.pan + slot.heard.pan, -1, 1, 0);
    const auto side = [&](float away) { return away > 0 ? gain * sin((1 - away) * pi / 2) : gain; };
    slot.voice.steer({side(pan), side(-pan)}, within(slot.request.pitch, 1.0f / 16, 16, 1));
}

void Effects::update(float volume) {
    for (Slot& slot : slots_) {
        if (slot.key && !std::exchange(slot.sustained, false) && slot.is_wanted()) slot.end(0);
        if (slot.is_vacant()) {
            slot.phase = Phase::free;
            slot.clip.samples.reset();
            continue;
        }
        steer(slot, volume);
        if (slot.phase != Phase::waiting) continue;
        slot.phase = Phase::playing;
        if (!slot.clip.samples) continue;
        Voice::Source source{*slot.clip.samples, slot.clip.channels, slot.clip.rate};
        if (slot.request.loop) source.loop = slot.clip.loop;
        slot.voice.start(source, 0);
    }
}

void Effects::mix_into(std::span<float> output, VoiceBuffers& buffers) noexcept {
    for (Slot& slot : slots_) slot.voice.mix_into(output, buffers);
}

} // namespace reprise
