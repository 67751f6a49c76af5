#pragma once

#include "ui/internal.hpp"

// Whether a game takes typed text now. `world` is any of its worlds; all scenes that get input count.
namespace reprise {

/// The text field that the keyboard types into: a widget, or the game's own `TextInput`.
std::optional<widgets::FocusedField> text_focus(const World& world);
/// Whether a text field is shown, so that one click could give it the focus.
bool shows_text_field(const World& world);
/// Whether a listener would hear `TextTyped`.
bool has_text_listener(const World& world);
/// Whether the game has called `Input::text` since the last tick began.
bool has_read_text(const World& world);

} // namespace reprise
