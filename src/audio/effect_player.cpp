#include "audio/effect_player.hpp"

#include "audio/ranges.hpp"
#include "core/internal.hpp"
#include "sim/internal.hpp"

#include <tuple>
#include <utility>

namespace reprise {

EffectPlayer::EffectPlayer(const Assets& assets, int limit) : assets_(&assets), limit_(limit) {
    if (limit < 1 || limit > 1024) fail("a mixer has 1 to 1024 voices, not {}", limit);
    // Each voice may have to fade out beside the sound that took its place, more than once before the device asks.
    slots_ = std::vector<Slot>(limit * 3 + 8);
}

void EffectPlayer::Slot::end(float fade_seconds) {
    if (phase == Phase::waiting) {
        phase = Phase::free;
    } else if (phase == Phase::playing || phase == Phase::fading) {
        voice.stop(fade_seconds);
        phase = fade_seconds > 0 ? Phase::fading : Phase::stopping;
    }
}

int EffectPlayer::in_use() const { return static_cast<int>(std::ranges::count_if(slots_, &Slot::counts)); }

EffectPlayer::Slot* EffectPlayer::allocate_slot(const PlaySound& request) {
    if (in_use() >= limit_) {
        const auto importance = [](const Slot& slot) {
            return std::tuple(!slot.counts(), slot.is_wanted(), slot.request.priority, slot.request.loop, slot.order);
        };
        Slot& least = *std::ranges::min_element(slots_, {}, importance);
        // Loops of one priority would take each other's place for ever.
        const bool yields = least.request.priority < request.priority ||
                            (least.request.priority == request.priority && !least.request.loop);
        if (least.is_wanted() && !yields) return nullptr;
        least.end(0);
    }
    const auto vacant = std::ranges::find_if(slots_, &Slot::is_vacant);
    return vacant == slots_.end() ? nullptr : &*vacant;
}

void EffectPlayer::play(const PlaySound& request, std::uint64_t scene, std::optional<std::uint64_t> key) {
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
    if (in_use() >= limit_ && spatialize(request, scene).value_or(Spatialization{}).volume == 0) return;
    Slot* slot = allocate_slot(request);
    if (!slot) return;
    slot->phase = Phase::waiting;
    slot->request = request;
    slot->clip = clip;
    slot->spatial = {};
    slot->scene = scene;
    slot->order = next_order_++;
    slot->key = key;
    slot->sustained = true;
}

void EffectPlayer::sustain(const PlaySound& request, std::uint64_t scene, std::uint64_t key) {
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

void EffectPlayer::stop(const StopSound& request) {
    for (Slot& slot : slots_) {
        if (detail::picks(request, slot.request)) slot.end(clamped_fade(request.fade_seconds));
    }
}

void EffectPlayer::stop_started() {
    for (Slot& slot : slots_) {
        if (!slot.key && slot.phase != Phase::waiting) slot.end(0);
    }
}

void EffectPlayer::adjust(const AdjustSound& request) {
    for (Slot& slot : slots_) detail::apply(request, slot.request);
}

std::optional<EffectPlayer::Spatialization> EffectPlayer::spatialize(const PlaySound& request,
                                                                     std::uint64_t scene) const {
    if (!request.position) return Spatialization{};
    // A sound wholly in one ear is unpleasant in headphones.
    constexpr float widest_pan = 0.75f;
    std::optional<Spatialization> best;
    float least_distance = 0;
    for (const AudioListener& listener : listeners) {
        if (listener.scene != scene) continue;
        const Vec2 offset = rotated(*request.position - listener.center, -listener.rotation);
        const float diagonal = length(listener.size);
        const float distance = length(offset) / diagonal;
        if (best && distance >= least_distance) continue;
        least_distance = distance;
        best = {clamped(1.5f - distance, 0, 1, 0), widest_pan * clamped(offset.x / (listener.size.x / 2), -1, 1, 0)};
    }
    return best;
}

void EffectPlayer::set_params(Slot& slot, float volume, Buses& buses) const {
    // A sound that outlives its scene stays where it was last heard.
    slot.spatial = spatialize(slot.request, slot.scene).value_or(slot.spatial);
    const float gain = volume * clamped_volume(slot.request.volume) * slot.spatial.volume;
    const float pan = clamped(slot.request.pan + slot.spatial.pan, -1, 1, 0);
    const auto side = [&](float away) { return away > 0 ? gain * sin((1 - away) * pi / 2) : gain; };
    slot.voice.set_params({side(pan), side(-pan)}, clamped(slot.request.pitch, 1.0f / 16, 16, 1),
                          buses.route(slot.request.bus, gain > 0));
}

void EffectPlayer::update(float volume, Buses& buses) {
    for (Slot& slot : slots_) {
        if (slot.key && !std::exchange(slot.sustained, false) && slot.is_wanted()) slot.end(0);
        if (slot.is_vacant()) {
            slot.phase = Phase::free;
            slot.clip.samples.reset();
            continue;
        }
        set_params(slot, volume, buses);
        if (slot.phase != Phase::waiting) continue;
        slot.phase = Phase::playing;
        if (!slot.clip.samples) continue;
        Voice::Source source{*slot.clip.samples, slot.clip.channels, slot.clip.rate};
        if (slot.request.loop) source.loop = slot.clip.loop;
        slot.voice.start(source, 0);
    }
}

void EffectPlayer::mix_into(Buses& buses, VoiceBuffers& buffers) noexcept {
    for (Slot& slot : slots_) buses.add(slot.voice, buffers);
}

void EffectPlayer::forward_to(RemoteMixer& remote) {
    for (Slot& slot : slots_) slot.voice.forward_to(remote);
}

} // namespace reprise
