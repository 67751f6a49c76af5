#pragma once

#include <reprise/audio/mixer.hpp>

#include <memory>
#include <span>

namespace reprise {

class Simulation;

/// The sound of a simulation: it hears the sound events, and follows the cameras, loads and rewinds.
///
///     rp::Soundtrack sound{sim};
///     rp::WavWriter wav{"run.wav"};
///     sim.step();
///     wav.write(sound.mix_tick());
class Soundtrack {
public:
    /// `simulation` must stay where it is for as long as this lives. From now on, a tick in which a missing or broken
    /// sound is played throws an `Error`.
    explicit Soundtrack(Simulation& simulation, MixerOptions options = {});
    ~Soundtrack();

    /// The player's volumes, which multiply those that the game sets.
    void set_volumes(const Volumes& volumes);

    /// Drops what the ticks so far have played, for one who has run through many of them unheard. Music and loops go on
    /// from where the state has them.
    void skip();

    /// For a device: call `update` on each frame after its ticks, even if there were none, and `mix` from the audio
    /// thread. `mix` is `Mixer::mix`: interleaved stereo at `Mixer::rate`.
    void update();
    void mix(std::span<float> output) noexcept;

    /// With no device: call this after each tick instead, for that tick's samples. They are valid until the next call.
    std::span<const float> mix_tick();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace reprise
