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

/// The game's bindings, with the player's own in the place of those that they replace.
std::vector<Binding> bindings_in_force(std::span<const Binding> defaults, std::span<const Binding> own);

} // namespace reprise
