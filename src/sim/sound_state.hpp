#pragma once

#include <reprise/components/sound.hpp>
#include <reprise/world/rules.hpp>

#include <array>

namespace reprise::detail {

/// A sound that repeats until it is stopped.
struct SoundLoop {
    PlaySound request{};
    /// The `depth_of` its scene.
    int depth = 0;
    /// No other loop of the run has it.
    std::uint64_t key = 0;
};

/// A setting on its way from one value to another, by the game-wide clock.
struct BusFade {
    float from = 0;
    float to = 0;
    std::uint64_t since = 0;
    float seconds = 0;

    /// Its value in the sound of the tick before `now`.
    float at(std::uint64_t now, float tick_seconds) const;
};

/// The settings of an audio bus, each within its range.
struct SoundBus {
    Name name{};
    BusFade volume{1, 1};
    /// How far the cutoff is below `SetBus::no_low_pass`, since a sweep is even to the ear in octaves.
    BusFade octaves_cut{};
    BusFade reverb_amount{};
    float reverb_seconds = Reverb{}.seconds;
    float reverb_damping = Reverb{}.damping;
    Ducking ducking{};
};

inline constexpr std::size_t max_buses = 32;

/// The music, the loops and the buses that are playing. It is game-wide state, so that they resume after a load or a
/// rewind.
struct SoundState {
    Volumes volumes{};
    PlayMusic music{};
    /// The tick of the game-wide clock on which the music began.
    std::uint64_t music_since = 0;
    std::vector<SoundLoop> loops{};
    std::uint64_t loops_begun = 0;
    /// Those that events have named, in that order. The built-in ones are here only once they have been set.
    std::vector<SoundBus> buses{};
};

/// Keeps the `SoundState` in step with the sound events.
void add_sound_rules(Rulebook& book);

/// The buses that every game has. The first is the one that all others feed.
inline constexpr std::array<Name, 3> built_in_buses{"master", "effects", "music"};

/// A scene's place in the stack: 1 for the lowest, and 0 for the game-wide world.
int depth_of(const World& world);

/// Whether a `StopSound` or `AdjustSound` applies to this playing sound.
template <class Request>
bool picks(const Request& request, const PlaySound& playing) {
    if constexpr (requires { request.bus; }) {
        if (!request.bus.empty() && request.bus != playing.bus) return false;
    }
    return (!request.sound || request.sound == playing.sound) && (request.tag == 0 || request.tag == playing.tag);
}

/// Changes `playing`, if `request` means it.
inline void apply(const AdjustSound& request, PlaySound& playing) {
    if (!picks(request, playing)) return;
    playing.volume = request.volume.value_or(playing.volume);
    playing.pitch = request.pitch.value_or(playing.pitch);
    playing.pan = request.pan.value_or(playing.pan);
    if (request.position) playing.position = request.position;
}

/// Whether `request` only asks for more of what is playing.
inline bool continues(const PlayMusic& request, const PlayMusic& playing) {
    return request.music == playing.music && request.loop && playing.loop && request.loop_start == playing.loop_start &&
           request.loop_end == playing.loop_end;
}

} // namespace reprise::detail
