#pragma once

namespace reprise {

/// Turns the uneven time between frames into fixed ticks: the accumulator of a fixed timestep.
class FrameClock {
public:
    /// After a longer stall, the rest of the time is skipped.
    static constexpr double max_catch_up_seconds = 0.2;

    /// For a simulation of that rate.
    explicit FrameClock(int ticks_per_second) : ticks_per_second_(ticks_per_second) {}

    /// Takes the time since the last frame, and returns how many ticks to run before drawing this one.
    /// A `speed` of 0 pauses the game, and 2 runs it twice as fast.
    int advance(double seconds, double speed = 1);
    /// The interpolation factor between the last two ticks, from 0 to 1, for `Presenter::compose`.
    float fraction() const { return static_cast<float>(owed_ticks_); }

private:
    int ticks_per_second_;
    double owed_ticks_ = 0;
};

} // namespace reprise
