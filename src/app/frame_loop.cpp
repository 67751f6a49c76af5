#include "app/frame_loop.hpp"

#include <reprise/render/scaling.hpp>

#include <algorithm>

namespace reprise {
namespace {

/// Adds `seconds` to `waited`, and starts it again if that reaches `period`.
bool period_is_over(double& waited, double seconds, double period) {
    waited += seconds;
    if (waited < period) return false;
    waited = 0;
    return true;
}

} // namespace

int FrameClock::advance(double seconds, double speed) {
    owed_ticks_ += std::clamp(seconds, 0.0, max_catch_up_seconds) * std::max(speed, 0.0) * ticks_per_second_;
    const auto ticks = static_cast<int>(owed_ticks_);
    owed_ticks_ -= ticks;
    return ticks;
}

FrameLoop::FrameLoop(RunSetup& setup)
    : setup_(setup), devices_(setup.game()), clock_(setup.game().options().ticks_per_second) {
    setup.run().add_source(devices_);
}

void FrameLoop::take(DeviceEvent event, Vec2i drawable) {
    if (event.kind == DeviceEvent::Kind::pointer) {
        const GameOptions& game = setup_.game().options();
        const Rect screen = drawable.x > 0 && drawable.y > 0 ? letterbox(game.size, drawable, game.scaling) : Rect{};
        // A finger's lifting counts even in a window that has just been minimized.
        if (screen.empty() && (!event.finger || event.level > 0)) return;
        if (!screen.empty()) event.position = (event.position - screen.position()) * Vec2(game.size) / screen.size();
    }
    devices_.take(setup_.run(), event);
}

void FrameLoop::advance(double seconds, Inspector* inspector) {
    Run& run = setup_.run();
    setup_.poll_services();
    // The clock stands still too, so that the picture does.
    if (run.waiting() || transfers_.held()) return;
    if (period_is_over(seconds_since_reload_, seconds, 0.25)) setup_.reloader().reload_changed(run);
    if (inspector) {
        // It may be about to leave the present, and the past stores nothing.
        const Tick tick = run.simulation().tick();
        if (inspector->speed() == 0 && !run.in_past() && std::exchange(stored_at_, tick) != tick) setup_.store_values();
        inspector->advance(clock_.advance(seconds, inspector->speed()));
        setup_.reloader().match_tick(run);
    } else {
        for (int due = clock_.advance(seconds); due > 0 && !run.ended() && !run.waiting(); --due) run.tick();
    }
    // A dragged slider changes a setting on every tick, and each write waits for the disk.
    if (period_is_over(seconds_since_store_, seconds, setup_.seconds_between_stores())) setup_.store_values();
}

void FrameLoop::tick_and_store(Inspector* inspector) {
    Run& run = setup_.run();
    // Even while the page asks a question: a hidden tab may be closed without another frame.
    const int due = run.waiting() ? 0 : 1;
    if (inspector) {
        inspector->advance(due);
        setup_.reloader().match_tick(run);
    } else if (due > 0 && !run.ended()) {
        run.tick();
    }
    setup_.store_values();
}

} // namespace reprise
