#pragma once

#include <reprise/app/settings.hpp>
#include <reprise/world/rules.hpp>

#include <span>

namespace reprise {

/// An injected event: what the player pushed while `Controls::rebinding` was set.
struct ControlChosen {
    Control control{};
};

/// Declares `Controls`, with the listeners that rebind an action.
void add_rebinding_rules(Rulebook& rules);

/// The bindings of one player's action: their `own` if they have any, and else the game's.
std::vector<Binding> bindings_in_force(std::span<const Binding> defaults, std::span<const Binding> own, Action action,
                                       int player);

} // namespace reprise
