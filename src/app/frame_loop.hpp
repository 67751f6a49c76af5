#pragma once

#include "app/run.hpp"

#include <reprise/app/controller.hpp>
#include <reprise/app/frame_clock.hpp>

#include <functional>

namespace reprise {

/// Plays a run in real time: what happens in each frame, apart from the window and the drawing.
class FrameLoop {
public:
    /// `before_tick` is called before each tick.
    FrameLoop(Run& run, std::function<void()> before_tick);

    /// Queues what the player did. The pointer is in the pixels of `drawable`.
    void take(DeviceEvent event, Vec2i drawable);
    /// Sends something through the door with the next tick.
    void inject(Injection injection) { frame_.injections.push_back(std::move(injection)); }

    /// Runs the ticks that are due `seconds` after the last frame. A `speed` of 0 pauses the game.
    void advance(double seconds, double speed = 1);
    /// Runs one tick now, unless the run has ended.
    void tick();
    /// How far between the last two ticks to draw.
    float fraction() const { return clock_.fraction(); }

private:
    Run& run_;
    std::function<void()> before_tick_;
    Controller controller_;
    FrameClock clock_;
    InputFrame frame_;
    double seconds_since_reload_ = 0;
    double seconds_since_store_ = 0;
};

} // namespace reprise
