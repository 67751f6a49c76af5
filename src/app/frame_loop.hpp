#pragma once

#include "app/device_input.hpp"
#include "app/run_setup.hpp"
#include "app/transfers.hpp"

#include <reprise/app/frame_clock.hpp>

namespace reprise {

/// Plays a run in real time: what happens in each frame, apart from the window and the drawing.
class FrameLoop {
public:
    /// Adds the player's devices to the run's sources.
    explicit FrameLoop(RunSetup& setup);

    /// Queues what the player did. The pointer is in the pixels of `drawable`.
    void take(DeviceEvent event, Vec2i drawable);
    /// Runs the ticks that are due `seconds` after the last frame, or leaves that to an inspector of the run.
    void advance(double seconds, Inspector* inspector = nullptr);
    /// Runs one tick now, unless the run is paused, and writes the stored values.
    void tick_and_store(Inspector* inspector = nullptr);
    const Controller& controller() const { return devices_.controller(); }
    /// How far between the last two ticks to draw.
    float fraction() const { return clock_.fraction(); }

private:
    RunSetup& setup_;
    DeviceInput devices_;
    FrameClock clock_;
    Transfers transfers_{setup_};
    /// The tick at which the values were last stored for a pause.
    std::optional<Tick> stored_at_;
    double seconds_since_reload_ = 0;
    double seconds_since_store_ = 0;
};

} // namespace reprise
