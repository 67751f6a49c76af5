#include "app/text_filter.hpp"

#include "sim/internal.hpp"
#include "ui/internal.hpp"

#include <algorithm>
#include <utility>

namespace reprise {
namespace {

bool has_text_listener(const detail::WorldData& world_data) {
    return std::ranges::any_of(world_data.rules.listeners, [&](const detail::ActiveRule& listener) {
        return listener.rule->event == &detail::type_of<TextTyped>() &&
               !world_data.universe.is_paused(world_data, *listener.rule, listener.game_wide);
    });
}

bool has_focused_text_field(const detail::WorldData& world_data) {
    return widgets::has_focused_text_field(world_data.world);
}

bool any_with_input(const detail::Universe& universe, bool (*has)(const detail::WorldData&)) {
    return std::ranges::any_of(universe.scenes.all(), [&](const auto& world_data) {
        return world_data->allowed.gets_input && has(*world_data);
    });
}

} // namespace

void TextFilter::filter(const Simulation& simulation, InputFrame& frame) {
    if (frame.text.empty() && denied_.empty()) return;
    const detail::Universe& universe = detail::universe_of(simulation);
    const bool reads = universe.input.text_was_read(), has_field = any_with_input(universe, has_focused_text_field);

    const std::string late = std::exchange(denied_, {});
    if (reads || (has_field && denied_with_click_)) frame.text.insert(0, late);
    if (reads || has_field || any_with_input(universe, has_text_listener)) return;
    denied_ = std::exchange(frame.text, {});
    denied_with_click_ = std::ranges::count(frame.actions, actions::click, &ActionChange::action) > 0;
}

} // namespace reprise
