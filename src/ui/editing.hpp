#pragma once

#include "ui/state.hpp"

#include <algorithm>

// One line of UTF-8 text and a caret, which counts bytes and stands between characters.
namespace reprise::widgets {

/// The text between the caret and the anchor, which is the end that stays as the selection grows.
struct Selection {
    int caret = 0;
    int anchor = caret;

    int start() const { return std::min(caret, anchor); }
    int end() const { return std::max(caret, anchor); }
    bool empty() const { return caret == anchor; }
};

/// The selection, fitted to `text`, which the game may have changed.
Selection selection_of(const FocusState& focus, std::string_view text);
void set_selection(FocusState& focus, Selection selection);
/// Where an arrow key puts the caret: at that end of the selection, or else one character on.
int caret_beside(std::string_view text, Selection selection, bool forward);

/// Types in place of the selection. '\b' erases; line breaks, other control characters and bytes that are not UTF-8
/// are dropped. True if the text changed.
bool type_into(std::string& text, Selection& selection, std::string_view typed, int max_length);
/// Carries out a command, and sends `SetClipboard` for one that copies. True if the text changed.
bool apply_edit(World& world, std::string& text, Selection& selection, TextEdit edit);
/// Cycles the character after the caret to the next (`step` 1) or the previous (-1), as on an arcade machine. For the
/// last character, one of the choices is none at all. True if the text changed.
bool cycle_character(std::string& text, int caret, int step, int max_length);

/// How far right of the start of a field's text the caret would stand.
float caret_offset(const World& world, const UiWidget& field, std::string_view text, int caret);
/// The nearest to `scroll` that a field's text can slide to the left with the caret in its box.
float scroll_to_caret(const World& world, const UiWidget& field, std::string_view text, int caret, float scroll);
/// The place for the caret that is nearest to `x` on the screen.
int caret_at(const World& world, int field, float x);

} // namespace reprise::widgets
