#pragma once

#include <map>
#include <memory>
#include <span>

#include <reprise/components/sound.hpp>

namespace reprise {

class Simulation;

/// How a `Soundtrack` mixes.
struct SoundtrackOptions {
    /// How many sound effects play at once, from 1 to 1024. Music is not counted.
    int voices = 32;
};

/// The audio mixer of a simulation. It plays the sound events, and follows the cameras, loads and rewinds.
///
///     rp::Soundtrack sound{sim};
///     rp::WavWriter wav{"run.wav"};
///     sim.step();
///     wav.write(sound.mix_tick());
class Soundtrack {
public:
    /// Its samples are interleaved stereo from -1 to 1, at this many frames a second.
    static constexpr int rate = 48000;
    static constexpr int channels = 2;

    /// `simulation` must stay where it is for as long as this lives. From now on, a tick in which a missing or broken
    /// sound is played throws an `Error`.
    explicit Soundtrack(Simulation& simulation, SoundtrackOptions options = {});
    ~Soundtrack();

    /// The player's volumes, and those for buses, which multiply those that the game sets.
    void set_volumes(const Volumes& volumes, const std::map<Name, float>& bus_volumes = {});

    /// Discards the sounds of the ticks so far, after fast-forwarding. Music and loops continue from their positions in
    /// the state.
    void skip();

    /// With an audio device: call this on each frame after its ticks, even if there were none.
    void update();
    /// With an audio device: call this from the audio thread. It overwrites `output` with the next frames, and never
    /// allocates, frees or blocks.
    void mix(std::span<float> output) noexcept;

    /// With no device: call this after each tick instead, for that tick's samples. They are valid until the next call.
    std::span<const float> mix_tick();

private:
    friend class RemoteMixer;
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace reprise
