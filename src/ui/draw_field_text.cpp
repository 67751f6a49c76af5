#include "ui/editing.hpp"
#include "ui/layout.hpp"
#include "ui/metrics.hpp"
#include "ui/painter.hpp"
#include "ui/players.hpp"

#include <cmath>
#include <limits>

namespace reprise::widgets {
namespace {

constexpr Tick caret_blink = 30;
constexpr float selection_strength = 0.45f;

std::string_view composition_for(const World& world, const FocusState& focus) {
    for (int player = 0; player < max_players; ++player) {
        const std::string_view composition = world.input(player).composition();
        if (!composition.empty() && &key_focus_of(world.get<UiState>(), player) == &focus) return composition;
    }
    return {};
}

} // namespace

void draw_field_text(const World& world, Canvas& canvas, const WidgetTree& tree, int index, Rect inside) {
    const Theme& theme = theme_of(world);
    const Metrics metrics{world};
    const UiWidget& field = tree[index];
    const FocusState& focus = focus_of(world.get<UiState>(), field.player);
    const std::string_view composition = index == focus.focus && field.enabled ? composition_for(world, focus) : "";
    const bool has_caret = index == focus.focus && (focus.editing || !composition.empty());

    std::string_view value = tree.text(field.value);
    Selection selection =
        has_caret && focus.editing ? selection_of(focus, value) : Selection{static_cast<int>(value.size())};
    // A composition stands where it will be typed, which is in place of the selection.
    const int composed_from = selection.start();
    std::string composed{composition.empty() ? "" : value};
    const bool composes =
        !composition.empty() && type_into(composed, selection, composition, std::numeric_limits<int>::max());
    if (composes) value = composed;

    const Canvas::Scope scope{canvas};
    canvas.clip(inside);
    Painter painter{world, canvas};
    const float edge = painter.edge();
    const FieldLine line{world, field, value};
    const float origin = line.origin(has_caret ? line.scroll_to_caret(selection.caret, focus.text_scroll) : 0);
    const auto mark = [&](int from, int to, float y, float height, Color color) {
        line.layout().for_each_selected(
            from, to, [&](Rect part) { canvas.rect({origin + part.x - edge, y, part.width + edge, height}, color); });
    };
    if (!selection.empty()) {
        mark(selection.start(), selection.end(), inside.y + edge, inside.height - 2 * edge,
             lerp(theme.well.fill, theme.accent, selection_strength));
    }

    const Rect box = metrics.field_of(field);
    TextStyle style = line.style();
    style.color = value.empty() || !field.enabled ? theme.disabled.text : theme.well.text;
    if (value.empty()) {
        const float inset = metrics.field_inset();
        painter.text(tree, field.placeholder, {box.x + inset, box.y, box.width - 2 * inset, box.height}, style,
                     mirror_in(field, Align::left));
    } else {
        canvas.text(value, {origin, box.y + std::floor((box.height - line.layout().size().y) / 2)}, style);
    }

    if (composes) mark(composed_from, selection.caret, inside.bottom() - edge, edge, theme.well.text);
    if (has_caret && (world.run_tick() - focus.caret_moved) / caret_blink % 2 == 0) {
        const float width = metrics.unit();
        const float x = origin + line.layout().caret(selection.caret).x - edge;
        canvas.rect({x, inside.y + edge, width, inside.height - 2 * edge}, theme.accent);
    }
}

} // namespace reprise::widgets
