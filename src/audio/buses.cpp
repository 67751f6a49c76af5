#include "audio/buses.hpp"

#include "audio/ranges.hpp"

namespace reprise {

Buses::Buses() : slots_(detail::max_buses) { follow({}, 0, 0, {}); }

std::size_t Buses::find(Name bus) const {
    const std::span named = std::span(slots_).first(named_);
    return static_cast<std::size_t>(std::ranges::find(named, bus, &Slot::name) - named.begin());
}

void Buses::follow(std::span<const detail::SoundBus> settings, Tick now, float tick_seconds,
                   const std::map<Name, float>& volumes) {
    // A save may hold any numbers.
    const auto take = [&](const detail::SoundBus& bus) {
        const std::size_t index = find(bus.name);
        if (index == slots_.size()) return;
        named_ = std::max(named_, index + 1);
        Slot& slot = slots_[index];
        slot.name = bus.name;
        slot.ducking = bus.ducking;
        const auto players = volumes.find(bus.name);
        const float volume = players == volumes.end() ? 1 : clamped(players->second, 0, 1, 1);
        BusControls& controls = slot.controls;
        controls.gain = volume * clamped_volume(bus.volume.at(now, tick_seconds));
        controls.cutoff = SetBus::no_low_pass / std::exp2(clamped(bus.octaves_cut.at(now, tick_seconds), 0, 10, 0));
        controls.reverb_amount = clamped(bus.reverb_amount.at(now, tick_seconds), 0, 1, 0);
        controls.reverb_seconds = clamped(bus.reverb_seconds, 0.1f, 30, 1);
        controls.reverb_damping = clamped(bus.reverb_damping, 0, 1, 0);
    };
    named_ = 0;
    for (const Name& name : detail::built_in_buses) take({.name = name});
    for (const detail::SoundBus& bus : settings) take(bus);
    // A voice may start before the next `update`.
    for (Slot& slot : std::span(slots_).first(named_)) slot.chain.control(slot.controls);
    used_ = std::max(used_.load(), named_);
}

int Buses::route(Name bus, bool is_audible) {
    const std::size_t found = find(bus);
    const std::size_t index = found < named_ ? found : 0;
    if (is_audible && slots_[index].controls.gain > 0) audible_[index] = true;
    return static_cast<int>(index);
}

void Buses::cut_reverbs() {
    for (Slot& slot : slots_) {
        ++slot.controls.reverb_cuts;
        slot.chain.control(slot.controls);
    }
}

void Buses::update() {
    for (Slot& slot : std::span(slots_).first(named_)) {
        const std::size_t by = find(slot.ducking.by);
        const bool is_ducked = by < named_ && audible_[by];
        const float ducked = is_ducked ? clamped(slot.ducking.volume, 0, 1, 1) : 1;
        if (ducked != slot.controls.ducked) {
            const bool falls = ducked < slot.controls.ducked;
            const float seconds = falls ? slot.ducking.attack_seconds : slot.ducking.release_seconds;
            // At least the whole depth, for the last change may not have ended.
            const float depth = 1 - std::min(ducked, slot.controls.ducked);
            slot.controls.ducking_speed = depth / clamped(seconds, 0.005f, 3600, 1);
            slot.controls.ducked = ducked;
        }
        slot.chain.control(slot.controls);
    }
    audible_.reset();
}

void Buses::forward_to(RemoteMixer& remote) const {
    for (std::size_t bus = 0; bus < named_; ++bus) remote.control_bus(static_cast<int>(bus), slots_[bus].controls);
}

void Buses::begin(std::size_t samples) noexcept {
    samples_ = samples;
    mixed_ = used_;
    for (std::size_t bus = 0; bus < mixed_; ++bus) std::ranges::fill(input_of(bus), 0.0f);
}

void Buses::add(Voice& voice, VoiceBuffers& buffers) noexcept {
    if (!voice.is_playing()) return;
    // A bus that was named in the middle of this block begins with the next.
    const auto bus = static_cast<std::size_t>(voice.bus());
    if (bus < mixed_) voice.mix_into(input_of(bus), buffers);
}

std::span<const float> Buses::end() noexcept {
    const std::span master = input_of(0);
    for (std::size_t bus = 1; bus < mixed_; ++bus) {
        const std::span samples = input_of(bus);
        slots_[bus].chain.process(samples);
        for (std::size_t i = 0; i < samples_; ++i) master[i] += samples[i];
    }
    slots_[0].chain.process(master);
    return master;
}

} // namespace reprise
