#include "app/device_input.hpp"

#include "sim/internal.hpp"

#include <algorithm>

namespace reprise {
namespace {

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

void DeviceInput::take(const Run& run, const DeviceEvent& event) {
    // Gamepads that come during a script are still there after it.
    const bool plugs = event.kind == DeviceEvent::Kind::pad_joined || event.kind == DeviceEvent::Kind::pad_left;
    if (plugs || run.takes_live_input()) controller_.take(event);
}

void DeviceInput::fill(Run& run, InputFrame& frame) {
    read(run);
    text_filter_.filter(run.simulation(), pending_);
    append_input(frame, pending_);
    pending_.clear();
}

void DeviceInput::skip(Run& run) {
    // Of what the player does while watching the past, only what is still held at the end counts.
    read(run);
    pending_.injections.clear();
    pending_.text.clear();
    pending_.scroll = {};
}

bool DeviceInput::take_over(Run& run) {
    // The game believes that what was held at this tick still is, and knows nothing of what is held now.
    detail::InputNode believed;
    detail::universe_of(run.simulation()).input.capture(believed);
    pending_.actions.clear();
    for (const detail::HeldAction& held : believed.actions) pending_.actions.push_back({held.action, {}, held.player});
    keep_latest(pending_.actions, held_.actions, same_action);
    pending_.pointer = held_.pointer;
    pending_.devices.clear();
    for (int player = 0; const bool had_pad : believed.gamepads) {
        const bool has_pad = std::ranges::count(held_.devices, DeviceChange{player, true}) > 0;
        if (has_pad != had_pad) pending_.devices.push_back({player, has_pad});
        ++player;
    }
    return true;
}

void DeviceInput::read(Run& run) {
    if (!run.takes_live_input()) return;
    controller_.fill(pending_, run.simulation().world());
    keep_latest(held_.actions, pending_.actions, same_action);
    keep_latest(held_.devices, pending_.devices, [](DeviceChange a, DeviceChange b) { return a.player == b.player; });
    if (pending_.pointer) held_.pointer = pending_.pointer;
}

} // namespace reprise
