#include "app/text_filter.hpp"

#include "sim/simulation_state.hpp"
#include "ui/state.hpp"

#include <algorithm>
#include <utility>

namespace reprise {
namespace {

bool has_text_listener(const detail::Scope& scope) {
    return std::ranges::any_of(scope.rules.listeners, [&](const detail::ActiveRule& listener) {
        return listener.rule->event == &detail::type_of<TextTyped>() &&
               !scope.universe.is_paused(scope, *listener.rule, listener.game_wide);
    });
}

bool has_focused_text_field(const detail::Scope& scope) {
    const widgets::UiState* ui = scope.world.try_get<widgets::UiState>();
    if (!ui || ui->focus == widgets::none) return false;
    return ui->shown[ui->focus].kind == widgets::WidgetKind::text_field && ui->shown[ui->focus].enabled;
}

bool any_with_input(const detail::Universe& universe, bool (*has)(const detail::Scope&)) {
    return std::ranges::any_of(universe.scenes.all(),
                               [&](const auto& scope) { return scope->allowed.gets_input && has(*scope); });
}

} // namespace

void TextFilter::filter(const Simulation& simulation, InputFrame& frame) {
    if (frame.text.empty() && denied_.empty()) return;
    const detail::Universe& universe = detail::SimulationState::of(simulation).universe;
    const bool reads = universe.input.text_was_read(), has_field = any_with_input(universe, has_focused_text_field);

    const std::string late = std::exchange(denied_, {});
    if (reads || (has_field && denied_with_click_)) frame.text.insert(0, late);
    if (reads || has_field || any_with_input(universe, has_text_listener)) return;
    denied_ = std::exchange(frame.text, {});
    denied_with_click_ = std::ranges::count(frame.actions, actions::click, &ActionChange::action) > 0;
}

} // namespace reprise
