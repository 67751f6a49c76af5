#include "app/device_input.hpp"

#include "ui/internal.hpp"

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

bool has_text_listener(const detail::WorldData& world_data) {
    return std::ranges::any_of(world_data.rules.listeners, [&](const detail::ActiveRule& listener) {
        return listener.rule->event == &detail::type_of<TextTyped>() &&
               !world_data.universe.is_paused(world_data, *listener.rule, listener.game_wide);
    });
}

} // namespace

void DeviceInput::take(const Run& run, const DeviceEvent& event) {
    // Gamepads that come during a script are still there after it.
    const bool plugs = event.kind == DeviceEvent::Kind::pad_joined || event.kind == DeviceEvent::Kind::pad_left;
    if (plugs || run.takes_live_input()) controller_.take(event);
}

void DeviceInput::fill(Run& run, InputFrame& frame) {
    read(run);
    filter_text(detail::universe_of(run.simulation()));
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

void DeviceInput::filter_text(const detail::Universe& universe) {
    if (pending_.text.empty() && denied_text_.empty()) return;
    bool has_field = false, has_listener = false;
    for (const auto& world_data : universe.scenes.all()) {
        if (!world_data->allowed.gets_input) continue;
        has_field = has_field || widgets::has_focused_text_field(world_data->world);
        has_listener = has_listener || has_text_listener(*world_data);
    }
    const bool reads = universe.input.text_was_read();
    const std::string late = std::exchange(denied_text_, {});
    if (reads || (has_field && denied_with_click_)) pending_.text.insert(0, late);
    if (reads || has_field || has_listener) return;
    denied_text_ = std::exchange(pending_.text, {});
    denied_with_click_ = std::ranges::count(pending_.actions, actions::click, &ActionChange::action) > 0;
}

} // namespace reprise
