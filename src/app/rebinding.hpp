#pragma once

#include <reprise/app/settings.hpp>
#include <reprise/world/rules.hpp>

#include <span>

namespace reprise {

/// An injected event: what the player pushed while `Controls::rebinding` was set.
struct ControlChosen {
    Control control{};
};

/// An injected event: the new value of `Controls::key_labels`.
struct KeyboardLayoutChanged {
    std::vector<KeyLabel> labels{};
};

/// Replaces one key's label in a list; an empty one removes it.
void set_key_label(std::vector<KeyLabel>& labels, KeyLabel label);

/// Declares `Controls`, with the listeners that rebind an action and follow the keyboard's layout.
void add_rebinding_rules(Rulebook& rules);

/// The bindings of one player's action: their `own` if they have any, and else the game's.
std::vector<Binding> bindings_in_force(std::span<const Binding> defaults, std::span<const Binding> own, Action action,
                                       int player);

} // namespace reprise
