#pragma once

#include <reprise/core/asset.hpp>
#include <reprise/core/math.hpp>
#include <reprise/core/name.hpp>

#include <cstdint>
#include <optional>

namespace reprise {

/// Send this event to play a sound effect. `volume` is a linear gain: 1 plays the file unchanged.
struct PlaySound {
    Sound sound{};
    float volume = 1;
    /// The playback speed, from 1/16 to 16: 2 is an octave higher and half as long.
    float pitch = 1;
    /// From -1 (left) to 1 (right).
    float pan = 0;
    /// A world position, for positional audio: it is panned and attenuated relative to the camera.
    std::optional<Vec2> position{};
    /// Repeats, between its file's loop points if it has any, until it is stopped or its scene ends. It is silent while
    /// its scene is paused.
    bool loop = false;
    /// Any number, by which `StopSound` and `AdjustSound` select this instance.
    std::uint32_t tag = 0;
    /// When all voices are busy, a sound steals the oldest one with the lowest priority, up to its own.
    int priority = 0;
    /// The bus that it plays on; see `SetBus`.
    Name bus = "effects";
};

/// Stops the playing instances that have this sound, tag and bus. An omitted selector matches all.
struct StopSound {
    Sound sound{};
    std::uint32_t tag = 0;
    float fade_seconds = 0;
    Name bus{};
};

/// Changes the playing instances that have this sound and this tag. An omitted selector matches all, and omitted values
/// are unchanged.
struct AdjustSound {
    Sound sound{};
    std::uint32_t tag = 0;
    std::optional<float> volume{};
    std::optional<float> pitch{};
    std::optional<float> pan{};
    std::optional<Vec2> position{};
};

/// Plays music, cross-fading from the previous track. If the same loop is already playing, only the volume changes.
struct PlayMusic {
    Music music{};
    float volume = 1;
    float fade_seconds = 0;
    bool loop = true;
    /// In seconds: the music plays from its beginning to `loop_end`, and from then on between the two. What is left out
    /// comes from the file's tags, or else is the music's beginning or end.
    std::optional<double> loop_start{};
    std::optional<double> loop_end{};
    /// The bus that it plays on; see `SetBus`.
    Name bus = "music";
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

/// Sets the given ones of the game's own volumes. They are multiplied with the player's, which are in `Settings`.
struct SetVolumes {
    std::optional<float> master{};
    std::optional<float> music{};
    std::optional<float> effects{};
};

/// The sound of a room, added to a bus.
struct Reverb {
    /// The level of the reverberation, from 0 to 1, at which it is about as loud as the sound itself.
    float amount = 0;
    /// The time in which it decays by 60 dB, from 0.1 to 30.
    float seconds = 1.5f;
    /// From 0 to 1: how much sooner the high frequencies decay.
    float damping = 0.4f;
};

/// Turns a bus down for as long as a sound plays on another.
struct Ducking {
    Name by{};           ///< That other bus; empty for no ducking.
    float volume = 0.3f; ///< The gain while it is ducked, from 0 to 1.
    float attack_seconds = 0.08f;
    float release_seconds = 0.5f;
};

/// Changes the given settings of an audio bus. A bus exists once an event names it, and feeds the bus "master".
///
///     world.send(rp::SetBus{.bus = "music", .low_pass = 600, .fade_seconds = 0.3f});
struct SetBus {
    /// A cutoff this high turns the filter off.
    static constexpr float no_low_pass = 20000;

    Name bus = "master";
    /// A linear gain, from 0 to 16.
    std::optional<float> volume{};
    /// The cutoff in hertz, from 20 up, of a filter that falls by 12 dB an octave.
    std::optional<float> low_pass{};
    std::optional<Reverb> reverb{};
    std::optional<Ducking> ducking{};
    /// How long the volume, the cutoff and the reverb's amount take to change.
    float fade_seconds = 0;
};

} // namespace reprise
