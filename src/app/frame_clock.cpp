#include <reprise/app/frame_clock.hpp>

#include <algorithm>

namespace reprise {

int FrameClock::advance(double seconds, double speed) {
    owed_ticks_ += std::clamp(seconds, 0.0, max_catch_up_seconds) * std::max(speed, 0.0) * ticks_per_second_;
    const auto ticks = static_cast<int>(owed_ticks_);
    owed_ticks_ -= ticks;
    return ticks;
}

} // namespace reprise
