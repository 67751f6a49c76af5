#pragma once

#include "audio/bus_controls.hpp"
#include "audio/reverberator.hpp"

#include <atomic>
#include <memory>
#include <span>

namespace reprise {

/// One bus's chain: the low-pass filter, the reverb, the gain and the ducking. With default controls it changes no
/// sample.
class AudioBus {
public:
    /// Game thread.
    void control(const BusControls& controls);
    /// Audio thread: works on interleaved stereo, in place.
    void process(std::span<float> samples) noexcept;

private:
    /// After so many silent frames, which is more than any delay holds, the bus sleeps until its next sound.
    static constexpr std::size_t frames_to_sleep = 4800;

    /// What glides. `filtered` cross-fades the filter in, whose prewarped cutoff glides evenly in octaves.
    struct Levels {
        double gain = 1;
        double filtered = 0;
        double log_cutoff = 0;
        double send = 0;
        double ducked = 1;
    };

    Levels targets() const;
    void low_pass(std::array<double, 2>& frame);
    void add_reverb(std::array<double, 2>& frame, Reverberator& reverberator, int cuts);

    std::atomic<float> gain_ = 1, cutoff_ = SetBus::no_low_pass, ducked_ = 1, ducking_speed_ = 1;
    std::atomic<float> reverb_amount_ = 0, reverb_seconds_ = 1, reverb_damping_ = 0;
    std::atomic<int> reverb_cuts_ = 0;
    /// The game's thread makes it when it is first wanted, and then hands it over.
    std::unique_ptr<Reverberator> owned_reverberator_;
    std::atomic<Reverberator*> reverberator_ = nullptr;

    Levels levels_;
    int cuts_made_ = 0;
    /// The reverb's gain, which is 1 but while it is being cut.
    double ringing_ = 1;
    /// The state variable filter's two integrators, for each side.
    std::array<double, 2> band_{}, low_{};
    std::size_t silent_frames_ = frames_to_sleep;
};

} // namespace reprise
