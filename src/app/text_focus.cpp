#include "app/text_focus.hpp"

#include "world/internal.hpp"

#include <reprise/components/devices.hpp>

#include <algorithm>

namespace reprise {
namespace {

/// Whether `test` holds for a world that gets input. It is asked in the order in which they get it.
bool any_with_input(const World& world, FunctionRef<bool(const World&)> test) {
    if (test(world.game_wide())) return true;
    for (int depth = detail::scene_count(world); depth > 0; --depth) {
        const World& scene = detail::world_at_depth(world, depth);
        if (detail::gets_input(scene) && test(scene)) return true;
    }
    return false;
}

} // namespace

std::optional<widgets::FocusedField> text_focus(const World& world) {
    if (const auto* own = detail::state_with_input<TextInput>(world); own && own->active)
        return widgets::FocusedField{own->player, own->area};
    std::optional<widgets::FocusedField> field;
    any_with_input(world, [&](const World& scene) {
        field = widgets::focused_text_field(scene);
        return field.has_value();
    });
    return field;
}

bool shows_text_field(const World& world) {
    return any_with_input(world, [](const World& scene) { return widgets::has_text_field(scene); });
}

bool has_text_listener(const World& world) {
    return any_with_input(world, [](const World& scene) {
        const detail::WorldData& world_data = detail::WorldData::of(scene);
        return std::ranges::any_of(world_data.rules.listeners, [&](const detail::ActiveRule& listener) {
            return listener.rule->event == &detail::type_of<TextTyped>() &&
                   !world_data.universe.is_paused(world_data, *listener.rule, listener.game_wide);
        });
    });
}

bool has_read_text(const World& world) { return detail::WorldData::of(world).universe.input.text_was_read(); }

} // namespace reprise
