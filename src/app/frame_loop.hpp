#pragma once

#include "app/run.hpp"
#include "app/text_filter.hpp"
#include "inspector/internal.hpp"

#include <reprise/app/controller.hpp>
#include <reprise/app/frame_clock.hpp>

#include <functional>

namespace reprise {

/// Plays a run in real time: what happens in each frame, apart from the window and the drawing.
class FrameLoop final : public InspectedRun {
public:
    /// `before_tick` is called before each tick.
    FrameLoop(Run& run, std::function<void()> before_tick);
    FrameLoop(const FrameLoop&) = delete;
    FrameLoop& operator=(const FrameLoop&) = delete;
    ~FrameLoop();

    /// Queues what the player did. The pointer is in the pixels of `drawable`.
    void take(DeviceEvent event, Vec2i drawable);
    /// Sends something through the door with the next tick.
    void inject(Injection injection) { frame_.injections.push_back(std::move(injection)); }

    /// Runs the ticks that are due `seconds` after the last frame, or leaves that to an inspector of this loop.
    void advance(double seconds, Inspector* inspector = nullptr);
    /// Runs one tick now, unless the run has ended.
    void tick();
    /// How far between the last two ticks to draw.
    float fraction() const { return clock_.fraction(); }
    /// Whether the simulation has been taken back before the newest tick.
    bool in_past() const { return run_.simulation().tick() < present_; }

    Simulation& simulation() override { return run_.simulation(); }
    void run_new_tick(std::vector<Injection> edits) override;
    const InputFrame& newest_input() const override { return newest_input_; }
    void repeat_tick(const InputFrame& input) override;
    void take_over() override;
    bool ended() const override { return run_.ended(); }
    std::string_view failure() const override { return run_.failure(); }
    bool takes_live_input() const override { return in_past() ? live_at_present_ : run_.takes_live_input(); }
    bool replaying() const override { return run_.replayed() != nullptr; }
    Tick known_until() const override { return run_.known_until(); }

private:
    void read_devices();

    Run& run_;
    std::function<void()> before_tick_;
    Controller controller_;
    TextFilter text_filter_;
    FrameClock clock_;
    /// The player's input for the next new tick.
    InputFrame frame_;
    /// The latest value of all that the player has moved.
    InputFrame held_;
    InputFrame newest_input_;
    Tick present_ = 0;
    bool live_at_present_ = false;
    bool stored_at_present_ = false;
    double seconds_since_reload_ = 0;
    double seconds_since_store_ = 0;
};

} // namespace reprise
