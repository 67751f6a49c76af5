#pragma once

#include "text/internal.hpp"
#include "ui/state.hpp"

#include <algorithm>

// One line of UTF-8 text and a caret, which counts bytes and stands between graphemes.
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
/// Where an arrow key puts the caret: at that end of the selection, or else one grapheme on. In a right-to-left line,
/// `rightwards` is backwards.
int caret_beside(const World& world, const UiWidget& field, std::string_view text, Selection selection,
                 bool rightwards);

/// Types in place of the selection. '\b' erases; line breaks, other control characters and bytes that are not UTF-8
/// are dropped. True if the text changed.
bool type_into(std::string& text, Selection& selection, std::string_view typed, int max_length);
/// Carries out a command, and sends `SetClipboard` for one that copies. True if the text changed.
bool apply_edit(World& world, const UiWidget& field, std::string& text, Selection& selection, TextEdit edit);
/// Cycles the character after the caret to the next (`step` 1) or the previous (-1), as on an arcade machine. For the
/// last character, one of the choices is none at all. True if the text changed.
bool cycle_character(std::string& text, int caret, int step, int max_length);

/// A field's text, laid out in its box. It starts at the right if the field is mirrored, or the text is right to left.
class FieldLine {
public:
    FieldLine(const World& world, const UiWidget& field, std::string_view text);

    const TextStyle& style() const { return style_; }
    const detail::TextLayout& layout() const { return layout_; }
    /// Where the layout's origin is on the screen, when the text has slid out of the box's start by `scroll`.
    float origin(float scroll) const;
    /// The nearest to `scroll` that keeps the caret in the box.
    float scroll_to_caret(int caret, float scroll) const;

private:
    /// How far the caret would be from the side at which the text starts.
    float depth_of(int caret) const;

    std::string_view text_;
    TextStyle style_;
    detail::TextLayout layout_;
    Rect box_;
    bool from_right_;
};

/// The place for the caret that is nearest to `x` on the screen.
int caret_at(const World& world, int field, float x);

} // namespace reprise::widgets
