#include "app/device_input.hpp"

#include "app/text_focus.hpp"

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
    // Gamepads that come during a script are still there after it, and so is the keyboard's layout.
    using enum DeviceEvent::Kind;
    const bool lasts = event.kind == pad_joined || event.kind == pad_left || event.kind == key_label;
    if (lasts || run.takes_live_input()) controller_.take(event);
}

void DeviceInput::fill(Run& run, InputFrame& frame) {
    if (run.takes_live_input() && std::exchange(skipped_, false)) catch_up(run);
    read(run);
    filter_text(run.simulation().world());
    append_input(frame, pending_);
    pending_.clear();
}

void DeviceInput::skip(Run& run) {
    // Of what the player does while watching the past, only what is still held at the end counts.
    read(run);
    InputFrame lasting{
        .actions = std::move(pending_.actions), .pointer = pending_.pointer, .devices = std::move(pending_.devices)};
    for (const PlayerInput& input : pending_.players)
        append_input(lasting, PlayerInput{.player = input.player, .pointer = input.pointer, .device = input.device});
    pending_ = std::move(lasting);
    skipped_ = true;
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
    skipped_ = true;
    return true;
}

void DeviceInput::catch_up(Run& run) {
    for (const PlayerInput& input : held_.players) pending_.of(input.player).device = input.device;
    for (const TouchPoint& touch : run.simulation().world().input().touches())
        pending_.touches.push_back({touch.finger});
    std::ranges::copy_if(held_.touches, std::back_inserter(pending_.touches),
                         [](const TouchChange& change) { return change.position.has_value(); });
}

void DeviceInput::read(Run& run) {
    if (!run.takes_live_input()) return;
    controller_.fill(pending_, run.simulation().world());
    keep_latest(held_.actions, pending_.actions, same_action);
    keep_latest(held_.devices, pending_.devices, [](DeviceChange a, DeviceChange b) { return a.player == b.player; });
    keep_latest(held_.touches, pending_.touches,
                [](const TouchChange& a, const TouchChange& b) { return a.finger == b.finger; });
    for (const PlayerInput& input : pending_.players)
        append_input(held_, PlayerInput{.player = input.player, .device = input.device});
    if (pending_.pointer) held_.pointer = pending_.pointer;
}

void DeviceInput::filter_text(const World& world) {
    if (pending_.text.empty() && denied_text_.empty()) return;
    const bool has_field = text_focus(world).has_value(), reads = has_read_text(world);
    const std::string late = std::exchange(denied_text_, {});
    if (reads || (has_field && denied_with_click_)) pending_.text.insert(0, late);
    if (reads || has_field || has_text_listener(world)) return;
    denied_text_ = std::exchange(pending_.text, {});
    denied_with_click_ = std::ranges::count(pending_.actions, actions::click, &ActionChange::action) > 0;
}

} // namespace reprise
