#pragma once

#include "ui/state.hpp"

// One line of UTF-8 text and a caret, which counts bytes and stands between characters.
namespace reprise::widgets {

/// The nearest place for the caret at or before `offset`.
int caret_near(std::string_view text, int offset);
/// One character back or on, as far as the text goes.
int caret_before(std::string_view text, int caret);
int caret_after(std::string_view text, int caret);

/// Types at the caret: '\b' erases, and other control characters are dropped. True if the text changed.
bool type_into(std::string& text, int& caret, std::string_view typed, int max_length);
/// Cycles the character after the caret to the next (`step` 1) or the previous (-1), as on an arcade machine. For the
/// last character, one of the choices is none at all. True if the text changed.
bool cycle_character(std::string& text, int caret, int step, int max_length);

/// The left edge of a text field's text, which slides along to keep the caret in its box while it is edited.
float text_start(const World& world, int field);
/// How far right of that the caret would stand.
float caret_offset(const World& world, int field, int caret);
/// The place for the caret that is nearest to `x` on the screen.
int caret_at(const World& world, int field, float x);

} // namespace reprise::widgets
