#include "app/frame_loop.hpp"

#include "sim/internal.hpp"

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

bool same_action(const ActionChange& a, const ActionChange& b) { return a.action == b.action && a.player == b.player; }

/// Adds `changes` to `latest`, each in the place of any earlier one to the same thing.
template <class Change, class Same>
void keep_latest(std::vector<Change>& latest, const std::vector<Change>& changes, Same same) {
    for (const Change& change : changes) {
        const auto earlier = std::ranges::find_if(latest, [&](const Change& one) { return same(one, change); });
        (earlier == latest.end() ? latest.emplace_back() : *earlier) = change;
    }
}

} // namespace

FrameLoop::FrameLoop(Run& run, std::function<void()> before_tick)
    : run_(run), before_tick_(std::move(before_tick)), controller_(run.game()),
      clock_(run.game().options().ticks_per_second) {
    run_.on_input = [this](const InputFrame& input) { newest_input_ = input; };
}

FrameLoop::~FrameLoop() { run_.on_input = nullptr; }

void FrameLoop::take(DeviceEvent event, Vec2i drawable) {
    using Kind = DeviceEvent::Kind;
    // Gamepads that come during a script are still there after it.
    if (!takes_live_input() && event.kind != Kind::pad_joined && event.kind != Kind::pad_left) return;
    if (event.kind == Kind::pointer) {
        if (drawable.x <= 0 || drawable.y <= 0) return;
        const GameOptions& game = run_.game().options();
        const Rect screen = letterbox(game.size, drawable, game.scaling);
        if (screen.empty()) return;
        event.position = (event.position - screen.position()) * Vec2(game.size) / screen.size();
    }
    controller_.take(event);
}

void FrameLoop::advance(double seconds, Inspector* inspector) {
    if (period_is_over(seconds_since_reload_, seconds, 0.25)) run_.reload_assets();
    if (inspector) {
        // It may be about to leave the present, and the past stores nothing.
        if (inspector->speed() == 0 && !in_past() && !std::exchange(stored_at_present_, true)) run_.store_values();
        inspector->advance(clock_.advance(seconds, inspector->speed()));
        run_.match_assets_to_tick();
    } else {
        for (int due = clock_.advance(seconds); due > 0; --due) tick();
    }
    // A dragged slider changes a setting on every tick, and each write waits for the disk.
    if (period_is_over(seconds_since_store_, seconds, 1) && !in_past()) run_.store_values();
}

void FrameLoop::tick() {
    if (!run_.ended()) run_new_tick({});
}

void FrameLoop::run_new_tick(std::vector<Injection> edits) {
    read_devices();
    text_filter_.filter(simulation(), frame_);
    append_all(frame_.injections, edits);
    before_tick_();
    run_.tick(frame_);
    present_ = simulation().tick();
    stored_at_present_ = false;
    live_at_present_ = run_.takes_live_input();
}

void FrameLoop::repeat_tick(const InputFrame& input) {
    // Of what the player does while watching the past, only what is still held at the end counts.
    const std::size_t injections = frame_.injections.size();
    read_devices();
    frame_.injections.resize(injections);
    frame_.text.clear();
    frame_.scroll = {};

    before_tick_();
    run_.tick_again(input);
}

void FrameLoop::take_over() {
    run_.take_over();
    present_ = simulation().tick();

    // The game believes that what was held at this tick still is, and knows nothing of what is held now.
    detail::InputNode believed;
    detail::universe_of(simulation()).input.capture(believed);
    frame_.actions.clear();
    for (const detail::HeldAction& held : believed.actions) frame_.actions.push_back({held.action, {}, held.player});
    keep_latest(frame_.actions, held_.actions, same_action);
    frame_.pointer = held_.pointer;
    frame_.devices.clear();
    for (int player = 0; const bool had_pad : believed.gamepads) {
        const bool has_pad = std::ranges::count(held_.devices, DeviceChange{player, true}) > 0;
        if (has_pad != had_pad) frame_.devices.push_back({player, has_pad});
        ++player;
    }
}

void FrameLoop::read_devices() {
    if (!takes_live_input()) return;
    controller_.fill(frame_, simulation().world());
    keep_latest(held_.actions, frame_.actions, same_action);
    keep_latest(held_.devices, frame_.devices, [](DeviceChange a, DeviceChange b) { return a.player == b.player; });
    if (frame_.pointer) held_.pointer = frame_.pointer;
}

} // namespace reprise
