#pragma once

#include <reprise/core/asset.hpp>
#include <reprise/core/math.hpp>

#include <cstdint>
#include <optional>

namespace reprise {

/// Plays a sound effect. Volumes are factors of amplitude: 1 is the file as it is.
struct PlaySound {
    Sound sound{};
    float volume = 1;
    /// A factor of speed, from 1/16 to 16: 2 is an octave higher and half as long.
    float pitch = 1;
    /// From -1 (left) to 1 (right).
    float pan = 0;
    /// Where in the world it sounds: it is panned, and fades with distance, as the camera moves.
    std::optional<Vec2> position{};
    /// Repeats, between its file's loop points if it has any, until it is stopped or its scene ends. It is silent while
    /// its scene stands still.
    bool loop = false;
    /// A number of the game's choice, by which `StopSound` and `AdjustSound` tell this instance from others.
    std::uint32_t tag = 0;
    /// When all voices are busy, a sound takes the place of the oldest with the lowest priority, up to its own.
    int priority = 0;
};

/// Stops the playing instances that have this sound and this tag. What is left out matches all.
struct StopSound {
    Sound sound{};
    std::uint32_t tag = 0;
    float fade_seconds = 0;
};

/// Changes the playing instances that have this sound and this tag, as `StopSound` picks them. Other fields left out
/// stay.
struct AdjustSound {
    Sound sound{};
    std::uint32_t tag = 0;
    std::optional<float> volume{};
    std::optional<float> pitch{};
    std::optional<float> pan{};
    std::optional<Vec2> position{};
};

/// Plays music, cross-fading from what played before. If it is in the same loop already it goes on, at the new volume.
struct PlayMusic {
    Music music{};
    float volume = 1;
    float fade_seconds = 0;
    bool loop = true;
    /// In seconds: the music plays from its beginning to `loop_end`, and from then on between the two. What is left out
    /// comes from the file's tags, or else is the music's beginning or end.
    std::optional<double> loop_start{};
    std::optional<double> loop_end{};
};

/// Fades the music out.
struct StopMusic {
    float fade_seconds = 0;
};

/// Each is from 0 to 1. Music and effects are both scaled by `master`.
struct Volumes {
    float master = 1;
    float music = 1;
    float effects = 1;
};

/// Sets those of the game's own volumes that are given: to turn the music down under a dialogue, say. They multiply the
/// player's, which are in `Settings`.
struct SetVolumes {
    std::optional<float> master{};
    std::optional<float> music{};
    std::optional<float> effects{};
};

} // namespace reprise
