#pragma once

#include "audio/bus.hpp"
#include "audio/voice.hpp"
#include "sim/internal.hpp"

#include <bitset>
#include <map>

namespace reprise {

/// A mixer's buses. The built-in ones come first, and all feed bus 0.
class Buses {
public:
    Buses();

    /// Game thread: takes the settings from the state, as they are at `now`, and the player's volumes.
    void follow(std::span<const detail::SoundBus> settings, Tick now, float tick_seconds,
                const std::map<Name, float>& volumes);
    /// Game thread: the number of a playing voice's bus. If the voice is audible, it ducks others at the next `update`.
    int route(Name bus, bool is_audible);
    /// Game thread: ends the reverberation of all that has been played so far.
    void cut_reverbs();
    /// Game thread.
    void update();
    /// Game thread, in the place of the audio thread's calls.
    void forward_to(RemoteMixer& remote) const;

    /// Audio thread: clears the inputs for so many samples, at most a block. The voices then add to them.
    void begin(std::size_t samples) noexcept;
    /// Audio thread.
    void add(Voice& voice, VoiceBuffers& buffers) noexcept;
    /// Audio thread: what the master bus makes of it all.
    std::span<const float> end() noexcept;

private:
    struct Slot {
        Name name;
        BusControls controls;
        Ducking ducking;
        AudioBus chain;
        std::array<float, 2 * VoiceBuffers::block> input{};
    };

    /// `named_` if there is none.
    std::size_t find(Name bus) const;
    std::span<float> input_of(std::size_t bus) { return std::span(slots_[bus].input).first(samples_); }

    std::vector<Slot> slots_;
    std::size_t named_ = 0;
    std::bitset<detail::max_buses> audible_;
    /// How many have ever been named. A bus that a load has taken away still rings out.
    std::atomic<std::size_t> used_ = 0;

    std::size_t samples_ = 0;
    std::size_t mixed_ = 0;
};

} // namespace reprise
