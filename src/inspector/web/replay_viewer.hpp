#pragma once

#include "inspector/timings.hpp"
#include "inspector/transport.hpp"

#include <reprise/render/presenter.hpp>

namespace reprise::inspector {

/// Stands for the inspector beneath the replay bar of a player's build. It has a transport until the player takes over,
/// and nothing else.
class ReplayViewer final : public Inspector {
public:
    ReplayViewer(InspectedRun& run, Presenter& presenter, std::size_t rewind_bytes)
        : run_(run), presenter_(presenter), transport_(std::in_place, run, rewind_bytes) {}

    void begin() override { transport_->begin(); }
    Transport& transport() override { return *transport_; }

    void take_over() override {
        transport_->take_over();
        transport_.reset();
    }

    bool take(DeviceEvent&) override { return false; }
    Rect game_area(Vec2i drawable) const override { return Rect::at({}, Vec2(drawable)); }
    bool is_open() const override { return false; }
    double speed() const override { return halted() ? 0 : 1; }

    void advance(int due_ticks) override {
        const Stopwatch time;
        if (transport_) return transport_->advance(due_ticks, [&] { return time.seconds() > seconds_for_ticks; });
        for (; due_ticks > 0 && !run_.ended() && !run_.waiting(); --due_ticks) run_.tick();
    }

    void draw(Vec2i drawable, float fraction) override {
        presenter_.compose(halted() ? 1 : fraction);
        presenter_.show(drawable);
    }

    bool finished() const override { return transport_ ? transport_->at_end() : run_.ended(); }

    void leave() override {
        if (transport_) transport_->leave();
    }

private:
    bool halted() const { return transport_ && transport_->halted(); }

    InspectedRun& run_;
    Presenter& presenter_;
    std::optional<Transport> transport_;
};

} // namespace reprise::inspector
