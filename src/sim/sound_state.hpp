#pragma once

#include <reprise/components/sound.hpp>
#include <reprise/world/rules.hpp>

namespace reprise::detail {

/// A sound that repeats until it is stopped.
struct SoundLoop {
    PlaySound request{};
    /// The `depth_of` its scene.
    int depth = 0;
    /// No other loop of the run has it.
    std::uint64_t key = 0;
};

/// The music and the loops that are playing. It is game-wide state, so that they resume after a load or a rewind.
struct SoundState {
    Volumes volumes{};
    PlayMusic music{};
    /// The tick of the game-wide clock on which the music began.
    std::uint64_t music_since = 0;
    std::vector<SoundLoop> loops{};
    std::uint64_t loops_begun = 0;
};

/// Keeps the `SoundState` in step with the sound events.
void add_sound_rules(Rulebook& book);

/// A scene's place in the stack: 1 for the lowest, and 0 for the game-wide world.
int depth_of(const World& world);

/// Whether a `StopSound` or `AdjustSound` applies to this playing sound.
template <class Request>
bool picks(const Request& request, const PlaySound& playing) {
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
