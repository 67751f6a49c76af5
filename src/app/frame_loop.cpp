#include "app/frame_loop.hpp"

#include <reprise/render/renderer.hpp>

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

FrameLoop::FrameLoop(Run& run, std::function<void()> before_tick)
    : run_(run), before_tick_(std::move(before_tick)), controller_(run.game()),
      clock_(run.game().options().ticks_per_second) {}

void FrameLoop::take(DeviceEvent event, Vec2i drawable) {
    using Kind = DeviceEvent::Kind;
    // Gamepads that come during a script are still there after it.
    if (!run_.takes_live_input() && event.kind != Kind::pad_joined && event.kind != Kind::pad_left) return;
    if (event.kind == Kind::pointer) {
        if (drawable.x <= 0 || drawable.y <= 0) return;
        const GameOptions& game = run_.game().options();
        const Rect screen = letterbox(game.size, drawable, game.scaling);
        if (screen.empty()) return;
        event.position = (event.position - screen.position()) * Vec2(game.size) / screen.size();
    }
    controller_.take(event);
}

void FrameLoop::advance(double seconds, double speed) {
    if (period_is_over(seconds_since_reload_, seconds, 0.25)) run_.reload_assets();
    for (int due = clock_.advance(seconds, speed); due > 0; --due) tick();
    // A dragged slider changes a setting on every tick, and each write waits for the disk.
    if (period_is_over(seconds_since_store_, seconds, 1)) run_.store_values();
}

void FrameLoop::tick() {
    if (run_.ended()) return;
    if (run_.takes_live_input()) controller_.fill(frame_, run_.simulation().world());
    before_tick_();
    run_.tick(frame_);
}

} // namespace reprise
