#include "ui/editing.hpp"

#include <reprise/components/devices.hpp>
#include <reprise/text/graphemes.hpp>
#include <reprise/text/language.hpp>

#include "core/internal.hpp"
#include "ui/metrics.hpp"
#include "ui/players.hpp"

#include <algorithm>

namespace reprise::widgets {
namespace {

constexpr std::string_view cycled_characters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-. ";
/// In bytes. The longest emoji has 35; without a limit, accents could be piled on one letter for ever.
constexpr int longest_grapheme = 64;

bool is_printable(char32_t code) {
    constexpr char32_t line_separator = 0x2028, paragraph_separator = 0x2029;
    const bool is_control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    return !is_control && code != line_separator && code != paragraph_separator;
}

int size_of(std::string_view text) { return static_cast<int>(text.size()); }
int caret_before(std::string_view text, int caret) { return static_cast<int>(previous_grapheme(text, caret)); }
int caret_after(std::string_view text, int caret) { return static_cast<int>(next_grapheme(text, caret)); }

/// Unlike `count_graphemes`, it counts invisible ones too, so that `max_length` bounds the text's size.
int length_of(std::string_view text) {
    int length = 0;
    for (int caret = 0; caret < size_of(text); caret = caret_after(text, caret)) ++length;
    return length;
}

/// The nearest place for the caret at or before `offset`.
int caret_near(std::string_view text, int offset) {
    return offset >= size_of(text) ? size_of(text) : caret_before(text, std::max(offset, 0) + 1);
}

TextStyle line_style(TextStyle style) {
    style.wrap_width = 0;
    style.align = Align::left;
    style.vertical_align = VerticalAlign::top;
    return style;
}

Rect text_box(const Metrics& metrics, const UiWidget& field) {
    return metrics.field_of(field).grown(-metrics.field_inset());
}

bool is_forward(const World& world, const UiWidget& field, std::string_view text, bool rightwards) {
    return rightwards != FieldLine{world, field, text}.layout().is_right_to_left();
}

/// True if anything was selected.
bool erase_selection(std::string& text, Selection& selection) {
    const int size = selection.end() - selection.start();
    text.erase(selection.start(), size);
    selection = {selection.start()};
    return size > 0;
}

} // namespace

Selection selection_of(const FocusState& focus, std::string_view text) {
    const int caret = caret_near(text, focus.caret);
    if (focus.selected == 0) return {caret};
    const auto anchor = std::clamp<std::int64_t>(std::int64_t{focus.caret} + focus.selected, 0, size_of(text));
    return {caret, caret_near(text, static_cast<int>(anchor))};
}

void set_selection(FocusState& focus, Selection selection) {
    focus.caret = selection.caret;
    focus.selected = selection.anchor - selection.caret;
}

int caret_beside(const World& world, const UiWidget& field, std::string_view text, Selection selection,
                 bool rightwards) {
    const bool forward = is_forward(world, field, text, rightwards);
    if (!selection.empty()) return forward ? selection.end() : selection.start();
    return forward ? caret_after(text, selection.caret) : caret_before(text, selection.caret);
}

bool type_into(std::string& text, Selection& selection, std::string_view typed, int max_length) {
    // With what follows the caret set aside, a long paste only appends.
    const std::string tail = text.substr(selection.end());
    text.resize(selection.end());
    int length = length_of(text) + length_of(tail);
    int last = caret_before(text, size_of(text));
    bool changed = false;
    // Once a letter is refused, its accents must not land on the one before.
    bool is_full = false;
    while (!typed.empty()) {
        const std::string_view rest = typed;
        const char32_t code = utf8::take_code_point(typed).value_or(0);
        if (code != U'\b' && (is_full || !is_printable(code))) continue;
        if (code == U'\b' && selection.empty()) selection.anchor = last;
        if (!selection.empty()) {
            length -= length_of(std::string_view{text}.substr(selection.start()));
            changed = erase_selection(text, selection);
            last = caret_before(text, size_of(text));
            is_full = false;
        }
        if (code == U'\b') continue;

        const int end = size_of(text);
        text += rest.substr(0, rest.size() - typed.size());
        const bool joins = end > 0 && caret_after(text, last) > end;
        is_full = !joins && length >= max_length;
        if (is_full || (joins && size_of(text) - last > longest_grapheme)) {
            text.resize(end);
            continue;
        }
        if (!joins) last = end;
        length += !joins;
        selection = {size_of(text)};
        changed = true;
    }
    text += tail;
    // What was typed may have joined what follows.
    const int start = caret_near(text, selection.caret);
    if (changed && start != selection.caret) selection = {caret_after(text, start)};
    return changed;
}

bool apply_edit(World& world, const UiWidget& field, std::string& text, Selection& selection, TextEdit edit) {
    switch (edit) {
    case TextEdit::home: selection = {0}; break;
    case TextEdit::end: selection = {size_of(text)}; break;
    case TextEdit::select_left:
    case TextEdit::select_right:
        selection.caret = caret_beside(world, field, text, {selection.caret}, edit == TextEdit::select_right);
        break;
    case TextEdit::select_home: selection.caret = 0; break;
    case TextEdit::select_end: selection.caret = size_of(text); break;
    case TextEdit::select_all: selection = {size_of(text), 0}; break;
    case TextEdit::delete_forward:
        if (selection.empty()) selection.anchor = caret_after(text, selection.caret);
        return erase_selection(text, selection);
    case TextEdit::copy:
    case TextEdit::cut:
        if (selection.empty()) break;
        world.send(SetClipboard{text.substr(selection.start(), selection.end() - selection.start())});
        return edit == TextEdit::cut && erase_selection(text, selection);
    }
    return false;
}

bool cycle_character(std::string& text, int caret, int step, int max_length) {
    const int end = caret_after(text, caret);
    if (end == caret && length_of(text) >= max_length) return false;

    const int characters = size_of(cycled_characters);
    const int choices = end == size_of(text) ? characters + 1 : characters;
    const std::size_t found = end == caret ? std::string_view::npos : cycled_characters.find(text[caret]);
    const int current = found == std::string_view::npos ? choices - 1 : static_cast<int>(found);
    text.replace(caret, end - caret, cycled_characters.substr((current + step + choices) % choices, 1));
    return true;
}

FieldLine::FieldLine(const World& world, const UiWidget& field, std::string_view text)
    : text_(text), style_(line_style(field.style)), layout_(world.assets(), text, style_, language(world)),
      box_(text_box(Metrics{world}, field)), from_right_(field.mirrored || layout_.is_right_to_left()) {}

float FieldLine::origin(float scroll) const {
    return from_right_ ? box_.right() - layout_.size().x + scroll : box_.x - scroll;
}

float FieldLine::depth_of(int caret) const {
    const float x = layout_.caret(caret).x;
    return from_right_ ? layout_.size().x - x : x;
}

float FieldLine::scroll_to_caret(int caret, float scroll) const {
    const float before = depth_of(caret_before(text_, caret)), after = depth_of(caret_after(text_, caret));
    const float length = std::max(layout_.size().x, depth_of(size_of(text_)));
    // The graphemes on both sides of the caret show, and no room is left at the end while the start is hidden.
    scroll = std::min({scroll, before, after, length - box_.width});
    scroll = std::max({scroll, before - box_.width, after - box_.width, 0.0f});
    // Where the direction changes, those may be far from the caret.
    const float depth = depth_of(caret);
    return std::min(std::max(scroll, depth - box_.width), depth);
}

int caret_at(const World& world, int field, float x) {
    const UiState& state = world.get<UiState>();
    const UiWidget& widget = state.shown[field];
    const FocusState& focus = focus_of(state, widget.player);
    const FieldLine line{world, widget, state.shown.text(widget.value)};
    const float scroll = focus.editing && focus.focus == field ? focus.text_scroll : 0;
    return static_cast<int>(line.layout().offset_at({x - line.origin(scroll), 0}));
}

} // namespace reprise::widgets
