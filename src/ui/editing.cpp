#include "ui/editing.hpp"

#include <reprise/text/measure.hpp>

#include "core/internal.hpp"
#include "ui/layout.hpp"

#include <algorithm>

namespace reprise::widgets {
namespace {

constexpr std::string_view cycled_characters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-. ";

bool is_control_character(char byte) { return static_cast<unsigned char>(byte) < 0x20 || byte == 0x7F; }
int size_of(std::string_view text) { return static_cast<int>(text.size()); }
int length_of(std::string_view text) {
    return static_cast<int>(std::count_if(text.begin(), text.end(), utf8::starts_code_point));
}

} // namespace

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

bool type_into(std::string& text, int& caret, std::string_view typed, int max_length) {
    bool changed = false;
    int length = length_of(text);
    for (int start = 0, end = 0; start < size_of(typed); start = end) {
        end = caret_after(typed, start);
        if (typed[start] == '\b' && caret > 0) {
            const int before = caret_before(text, caret);
            text.erase(before, caret - before);
            caret = before;
            --length;
            changed = true;
        } else if (!is_control_character(typed[start]) && length < max_length) {
            text.insert(caret, typed.substr(start, end - start));
            caret += end - start;
            ++length;
            changed = true;
        }
    }
    return changed;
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

float caret_offset(const World& world, int field, int caret) {
    const WidgetTree& tree = world.get<UiState>().shown;
    TextStyle style = tree[field].style;
    style.wrap_width = 0;
    return measure_text(world.assets(), tree.text(tree[field].value).substr(0, caret), style).x;
}

float text_start(const World& world, int field) {
    const UiState& state = world.get<UiState>();
    const Rect box = field_of(state.shown[field], theme_of(world)).grown(-field_inset);
    if (!state.editing || state.focus != field) return box.x;
    const int last_shown = caret_after(state.shown.text(state.shown[field].value), state.caret);
    return box.x - std::max(caret_offset(world, field, last_shown) - box.width, 0.0f);
}

int caret_at(const World& world, int field, float x) {
    const WidgetTree& tree = world.get<UiState>().shown;
    const std::string_view text = tree.text(tree[field].value);
    const float wanted = x - text_start(world, field);
    int low = 0, high = size_of(text);
    while (caret_after(text, low) < high) {
        const int middle = std::max(caret_near(text, (low + high) / 2), caret_after(text, low));
        (caret_offset(world, field, middle) <= wanted ? low : high) = middle;
    }
    return wanted < (caret_offset(world, field, low) + caret_offset(world, field, high)) / 2 ? low : high;
}

} // namespace reprise::widgets
