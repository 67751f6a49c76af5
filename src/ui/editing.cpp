#include "ui/editing.hpp"

#include <reprise/components/devices.hpp>
#include <reprise/text/measure.hpp>

#include "core/internal.hpp"
#include "ui/layout.hpp"
#include "ui/players.hpp"

#include <algorithm>

namespace reprise::widgets {
namespace {

constexpr std::string_view cycled_characters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-. ";

bool is_printable(char32_t code) {
    constexpr char32_t line_separator = 0x2028, paragraph_separator = 0x2029;
    const bool is_control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    return !is_control && code != line_separator && code != paragraph_separator;
}

int size_of(std::string_view text) { return static_cast<int>(text.size()); }
int length_of(std::string_view text) {
    return static_cast<int>(std::count_if(text.begin(), text.end(), utf8::starts_code_point));
}

/// The nearest place for the caret at or before `offset`.
int caret_near(std::string_view text, int offset) {
    offset = std::clamp(offset, 0, size_of(text));
    while (offset > 0 && offset < size_of(text) && !utf8::starts_code_point(text[offset])) --offset;
    return offset;
}

int caret_before(std::string_view text, int caret) { return caret_near(text, caret - 1); }

int caret_after(std::string_view text, int caret) {
    do ++caret;
    while (caret < size_of(text) && !utf8::starts_code_point(text[caret]));
    return std::min(caret, size_of(text));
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

int caret_beside(std::string_view text, Selection selection, bool forward) {
    if (!selection.empty()) return forward ? selection.end() : selection.start();
    return forward ? caret_after(text, selection.caret) : caret_before(text, selection.caret);
}

bool type_into(std::string& text, Selection& selection, std::string_view typed, int max_length) {
    // With what follows the caret set aside, a long paste only appends.
    const std::string tail = text.substr(selection.end());
    text.resize(selection.end());
    int length = length_of(text) + length_of(tail);
    bool changed = false;
    while (!typed.empty()) {
        const std::string_view rest = typed;
        const char32_t code = utf8::take_code_point(typed).value_or(0);
        if (code != U'\b' && !is_printable(code)) continue;
        if (code == U'\b' && selection.empty()) selection.anchor = caret_before(text, selection.caret);
        length -= length_of(std::string_view{text}.substr(selection.start()));
        changed |= erase_selection(text, selection);
        if (code == U'\b' || length >= max_length) continue;
        text += rest.substr(0, rest.size() - typed.size());
        selection = {size_of(text)};
        ++length;
        changed = true;
    }
    text += tail;
    return changed;
}

bool apply_edit(World& world, std::string& text, Selection& selection, TextEdit edit) {
    switch (edit) {
    case TextEdit::home: selection = {0}; break;
    case TextEdit::end: selection = {size_of(text)}; break;
    case TextEdit::select_left: selection.caret = caret_before(text, selection.caret); break;
    case TextEdit::select_right: selection.caret = caret_after(text, selection.caret); break;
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

float caret_offset(const World& world, const UiWidget& field, std::string_view text, int caret) {
    TextStyle style = field.style;
    style.wrap_width = 0;
    return measure_text(world.assets(), text.substr(0, caret), style).x;
}

float scroll_to_caret(const World& world, const UiWidget& field, std::string_view text, int caret, float scroll) {
    const float width = field_of(field, theme_of(world)).grown(-field_inset).width;
    const auto offset = [&](int at) { return caret_offset(world, field, text, at); };
    // The characters on both sides of the caret show, and no room is left at the end while the start is hidden.
    scroll = std::min({scroll, offset(caret_before(text, caret)), offset(size_of(text)) - width});
    return std::max({scroll, offset(caret_after(text, caret)) - width, 0.0f});
}

int caret_at(const World& world, int field, float x) {
    const UiState& state = world.get<UiState>();
    const UiWidget& widget = state.shown[field];
    const FocusState& focus = focus_of(state, widget.player);
    const std::string_view text = state.shown.text(widget.value);
    const float scroll = focus.editing && focus.focus == field ? focus.text_scroll : 0;
    const float wanted = x - field_of(widget, theme_of(world)).grown(-field_inset).x + scroll;
    const auto offset = [&](int at) { return caret_offset(world, widget, text, at); };
    int low = 0, high = size_of(text);
    while (caret_after(text, low) < high) {
        const int middle = std::max(caret_near(text, (low + high) / 2), caret_after(text, low));
        (offset(middle) <= wanted ? low : high) = middle;
    }
    return wanted < (offset(low) + offset(high)) / 2 ? low : high;
}

} // namespace reprise::widgets
