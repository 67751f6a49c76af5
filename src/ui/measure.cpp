// The first half of layout: the size that each widget asks for.
#include <reprise/text/language.hpp>

#include "ui/layout.hpp"
#include "ui/metrics.hpp"
#include "ui/scrolling.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace reprise::widgets {
namespace {

constexpr float plain_bar_height = 7;
constexpr int choices_in_view = 8;

bool is_loose(const UiWidget& widget) { return widget.kind >= WidgetKind::space && widget.kind != WidgetKind::hotspot; }

class WidgetMeasurer {
public:
    WidgetMeasurer(const World& world, WidgetTree& tree) : world_(world), theme_(theme_of(world)), tree_(tree) {}

    /// `room` is the width that the widget's group has for it.
    void measure(int index, float room) {
        UiWidget& widget = tree_[index];
        if (widget.kind == WidgetKind::hotspot) return;
        widget.area = Rect::at({}, widget.spec.asked);
        if (widget.fixed_width) room = widget.spec.asked.x;
        switch (widget.kind) {
        case WidgetKind::space:
        case WidgetKind::stretch:
        case WidgetKind::picture: break;
        case WidgetKind::label: return fit(widget, wrap_text(widget, room));
        case WidgetKind::bar: return measure_bar(widget, room);
        case WidgetKind::button:
        case WidgetKind::tab:
        case WidgetKind::choice: return measure_control(widget, room, 0);
        case WidgetKind::checkbox: return measure_control(widget, room, metrics_.checkbox_side());
        case WidgetKind::slider:
        case WidgetKind::text_field: return measure_control(widget, room, theme_.field_width);
        case WidgetKind::dropdown: return measure_dropdown(index, room);
        case WidgetKind::grid: return measure_grid(index, room);
        default: return measure_group(index, room);
        }
    }

private:
    static void fit(UiWidget& widget, Vec2 size) {
        if (!widget.fixed_width) widget.area.width = size.x;
        widget.area.height = size.y;
    }

    static void fit_around(UiWidget& group, Vec2 content) {
        const Vec2 size = content + Vec2{2, 2} * group.padding;
        fit(group, {size.x, group.fixed_height ? group.spec.asked.y : std::max(size.y, group.spec.asked.y)});
    }

    Vec2 wrap_text(UiWidget& widget, float width) const {
        widget.style.wrap_width = std::max(width, 1.0f);
        return measure_caption(world_, tree_, widget.text, widget.style);
    }

    void measure_bar(UiWidget& bar, float room) const {
        const Vec2 text = wrap_text(bar, room);
        const float height = bar.text.empty() ? plain_bar_height * metrics_.unit() : text.y + 2 * metrics_.unit();
        fit(bar, {std::max(theme_.field_width, text.x + 2 * metrics_.field_inset()),
                  bar.spec.asked.y > 0 ? bar.spec.asked.y : height});
    }

    /// A control shows its icon and its text on one line, and then a field of that width.
    void measure_control(UiWidget& control, float room, float field) const {
        const float before_field = field > 0 && !control.text.empty() ? theme_.control_padding.x : 0;
        const float beside_text = 2 * theme_.control_padding.x + metrics_.icon_room(control) + before_field + field;
        const Vec2 text = wrap_text(control, room - beside_text);
        fit(control, {text.x + beside_text, std::max(text.y, control.source.height) + 2 * theme_.control_padding.y});
    }

    /// Its box fits the widest choice, unless that would crowd out its text.
    void measure_dropdown(int index, float room) {
        UiWidget& control = tree_[index];
        UiWidget& popup = tree_[index + 1];
        popup.spec.within = Rect::at({}, world_.screen_size());
        float widest = 0, height = 0;
        int count = 0;
        popup.content_length = 0;
        each_child(tree_, index + 1, [&](int choice) {
            measure(choice, popup.spec.within.width - 2 * popup.padding - scroll_bar_room(popup));
            widest = std::max(widest, tree_[choice].area.width);
            popup.content_length += tree_[choice].area.height;
            if (count++ < choices_in_view) height += tree_[choice].area.height;
        });

        const float padding = 2 * theme_.control_padding.x;
        const float wanted = widest - padding + 3 * metrics_.field_inset() + metrics_.arrow_size().x;
        const float allowed = std::floor((room - padding) * (control.text.empty() ? 1 : 0.6f));
        const float field = std::max(std::min(wanted, allowed), theme_.field_width);
        control.content_length = field;
        measure_control(control, room, field);

        popup.area.width = std::max(widest + 2 * popup.padding + scroll_bar_room(popup), field + padding);
        popup.area.height = std::min(height + 2 * popup.padding, popup.spec.within.height);
    }

    void measure_grid(int index, float room) {
        UiWidget& grid = tree_[index];
        const float cell_room = std::floor((room - 2 * grid.padding + grid.gap) / grid.spec.columns) - grid.gap;
        float widest = 0, height = -grid.gap;
        for (int first = index + 1; first < grid.end;) {
            float tallest = 0;
            int next = first, cells = 0;
            for (; next < grid.end && cells < grid.spec.columns; next = tree_[next].end) {
                if (tree_[next].kind == WidgetKind::hotspot) continue;
                measure(next, cell_room);
                widest = std::max(widest, tree_[next].area.width);
                tallest = std::max(tallest, tree_[next].area.height);
                ++cells;
            }
            for (; first < next; first = tree_[first].end) tree_[first].spec.cell_height = tallest;
            if (cells > 0) height += tallest + grid.gap;
        }
        fit_around(grid, {(widest + grid.gap) * grid.spec.columns - grid.gap, std::max(height, 0.0f)});
    }

    void measure_group(int index, float room) {
        UiWidget& group = tree_[index];
        const bool across = group.kind == WidgetKind::row;
        const float bar = group.kind == WidgetKind::list ? scroll_bar_room(group) : 0;
        float length = -group.gap, breadth = 0;
        each_child(tree_, index, [&](int child) {
            measure(child, room - 2 * group.padding - bar);
            const Rect area = tree_[child].area;
            length += (across ? area.width : area.height) + group.gap;
            breadth = std::max(breadth, across ? area.height : area.width);
        });
        length = std::max(length, 0.0f);
        if (group.kind == WidgetKind::item_slot) length -= shrink_icon(index, length);
        if (!group.is_virtual_list()) group.content_length = length;

        Vec2 content = across ? Vec2{length, breadth} : Vec2{breadth + bar, length};
        if (group.kind == WidgetKind::item_slot) {
            const float least = metrics_.line_height();
            content = {std::max(content.x, least), std::max(content.y, least)};
        }
        fit_around(group, content);
        if (group.kind == WidgetKind::list) {
            group.focusable = group.focusable && max_scroll(group) > 0 && !any_focusable(tree_, index + 1, group.end);
        }
    }

    /// Makes a slot's content, which is `length` high, fit its size. Returns how much lower that has become.
    float shrink_icon(int index, float length) {
        const UiWidget& slot = tree_[index];
        if (!slot.image) return 0;
        Rect& icon = tree_[index + 1].area;
        if (icon.empty()) return 0;
        const Vec2 inside = slot.spec.asked - Vec2{2, 2} * slot.padding;
        float factor = 1;
        if (slot.fixed_width) factor = std::min(factor, inside.x / icon.width);
        if (slot.fixed_height) factor = std::min(factor, (inside.y - length + icon.height) / icon.height);
        factor = std::max(factor, 0.0f);
        icon.width = std::round(icon.width * factor);
        const float before = std::exchange(icon.height, std::round(icon.height * factor));
        return before - icon.height;
    }

    const World& world_;
    const Theme& theme_;
    Metrics metrics_{world_};
    WidgetTree& tree_;
};

bool is_in_other_language(const World& world, const WidgetTree& tree) {
    return !tree.widgets.empty() && tree.language && *tree.language != language(world);
}

} // namespace

void lay_out(const World& world, WidgetTree& tree, int first) {
    const std::string_view tag = language(world);
    if (tree.language != tag) tree.language = tag;
    const bool right_to_left = is_right_to_left(tag);
    for (int index = first; index < tree.size(); ++index)
        tree[index].mirrored = tree[index].spec.may_mirror && right_to_left;

    const Theme& theme = theme_of(world);
    const Vec2 screen = world.screen_size();
    float loose_y = theme.margin;
    for (int index = 0; index < tree.size(); index = tree[index].end) {
        const UiWidget& widget = tree[index];
        if (index >= first && widget.kind != WidgetKind::hotspot) {
            const float room = (widget.spec.within.empty() ? screen.x : widget.spec.within.width) - 2 * theme.margin;
            WidgetMeasurer{world, tree}.measure(index, room);
            const float loose_x = widget.mirrored ? screen.x - theme.margin - widget.area.width : theme.margin;
            const Rect loose = Rect::at({loose_x, loose_y}, widget.area.size());
            place(tree, index, is_loose(widget) ? loose : anchored(widget, screen, theme.margin));
        }
        if (is_loose(widget)) loose_y += widget.area.height + theme.gap;
    }
    // In another language a list may be shorter.
    for (int index = first; index < tree.size(); ++index) {
        if (tree[index].scroll > 0) scroll_to(tree, index, tree[index].scroll);
    }
}

void follow_language(World& world) {
    if (is_in_other_language(world, std::as_const(world).get<UiState>().shown)) {
        lay_out(world, world.get<UiState>().shown, 0);
    }
}

const WidgetTree& current_widgets(const World& world, WidgetTree& spare) {
    const WidgetTree& shown = world.get<UiState>().shown;
    if (!is_in_other_language(world, shown)) return shown;
    spare = shown;
    lay_out(world, spare, 0);
    return spare;
}

} // namespace reprise::widgets
