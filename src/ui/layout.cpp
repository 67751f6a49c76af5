#include "ui/layout.hpp"

#include "core/internal.hpp"
#include "ui/scrolling.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::widgets {
namespace {

int count_stretches(const WidgetTree& tree, int group) {
    int count = 0;
    each_child(tree, group, [&](int child) { count += tree[child].kind == WidgetKind::stretch; });
    return count;
}

/// `area` is where it would lie from left to right.
void place_child(WidgetTree& tree, int index, Rect area) {
    place(tree, index, mirror_in(tree[tree[index].parent], area));
}

void place_column(WidgetTree& tree, int column, Rect inside) {
    const UiWidget& group = tree[column];
    const float spare = std::max(inside.height - static_cast<float>(group.content_length), 0.0f);
    const int stretches = count_stretches(tree, column);
    const float share = spare / std::max(stretches, 1);
    float y = inside.y - static_cast<float>(group.scroll);
    if (group.kind == WidgetKind::item_slot && stretches == 0) y += spare / 2;
    each_child(tree, column, [&](int index) {
        const UiWidget& child = tree[index];
        const float width = child.fixed_width ? child.area.width : inside.width;
        const float height = child.kind == WidgetKind::stretch ? share : child.area.height;
        place_child(tree, index, {aligned_x(inside, width, group.align), std::floor(y), width, height});
        y += height + group.gap;
    });
}

void place_row(WidgetTree& tree, int row, Rect inside) {
    const UiWidget& group = tree[row];
    const auto length = static_cast<float>(group.content_length);
    const int stretches = count_stretches(tree, row);
    const float share = std::max(inside.width - length, 0.0f) / std::max(stretches, 1);
    float x = stretches > 0 ? inside.x : aligned_x(inside, length, group.align);
    each_child(tree, row, [&](int index) {
        const UiWidget& child = tree[index];
        const float width = child.kind == WidgetKind::stretch ? share : child.area.width;
        const float height = child.fixed_height ? child.area.height : inside.height;
        place_child(tree, index, {std::floor(x), inside.y + std::floor((inside.height - height) / 2), width, height});
        x += width + group.gap;
    });
}

void place_grid(WidgetTree& tree, int grid, Rect inside) {
    const UiWidget& group = tree[grid];
    float widest = 0;
    bool any_stretches = false;
    each_child(tree, grid, [&](int child) {
        any_stretches = any_stretches || !tree[child].fixed_width;
        widest = std::max(widest, tree[child].area.width);
    });
    const float cell = any_stretches ? std::floor((inside.width + group.gap) / group.spec.columns) - group.gap : widest;
    const float left = aligned_x(inside, (cell + group.gap) * group.spec.columns - group.gap, group.align);
    float y = inside.y;
    int column = 0;
    each_child(tree, grid, [&](int index) {
        const UiWidget& child = tree[index];
        const Rect room{left + (cell + group.gap) * column, y, cell, child.spec.cell_height};
        const float width = child.fixed_width ? child.area.width : cell;
        const float height = child.fixed_height ? child.area.height : room.height;
        place_child(tree, index,
                    {aligned_x(room, width, group.align), y + std::floor((room.height - height) / 2), width, height});
        column = (column + 1) % group.spec.columns;
        if (column == 0) y += room.height + group.gap;
    });
}

/// Rows that are far out of view are drawn up to its edges, in their order, so that every area is exact in a float.
void place_virtual_rows(WidgetTree& tree, int list, Rect inside) {
    const UiWidget& group = tree[list];
    const double pitch = row_pitch(group);
    int count = 0;
    each_child(tree, list, [&](int) { ++count; });
    int order = 0;
    each_child(tree, list, [&](int index) {
        const double highest = -group.padding - (count - order + 1) * pitch;
        const double lowest = group.area.height + (order + 1) * pitch;
        const auto y = static_cast<float>(std::clamp(tree[index].rows.number * pitch - group.scroll, highest, lowest));
        place_child(tree, index, {inside.x, inside.y + y, inside.width, group.rows.height});
        ++order;
    });
}

/// Below the drop-down's box if it fits there, or else above.
void place_popup(WidgetTree& tree, int dropdown) {
    const UiWidget& control = tree[dropdown];
    const Rect screen = tree[dropdown + 1].spec.within;
    Rect area = tree[dropdown + 1].area;
    if (control.text.empty()) area.width = std::max(area.width, control.area.width);
    area.x = control.area.right() - area.width;
    area.y = control.area.bottom();
    if (area.bottom() > screen.bottom() && control.area.y - area.height >= screen.y) {
        area.y = control.area.y - area.height;
    }
    place(tree, dropdown + 1, slid_into(mirror_in(control, area), screen));
}

bool lies_over(const WidgetTree& tree, int index, int other) {
    if (other == none) return true;
    return tree[index].stacking.level != tree[other].stacking.level
               ? tree[index].stacking.level > tree[other].stacking.level
               : index >= other;
}

int topmost_at(const WidgetTree& tree, Vec2 point, FunctionRef<bool(const UiWidget&)> counts) {
    int topmost = none;
    for (int index = 0; index < tree.size(); ++index) {
        const bool is_there = tree[index].area.contains(point) && visible_area(tree, index).contains(point);
        if (is_there && counts(tree[index]) && lies_over(tree, index, topmost)) topmost = index;
    }
    return topmost;
}

} // namespace

void each_child(const WidgetTree& tree, int group, FunctionRef<void(int)> visit) {
    for (int child = group + 1; child < tree[group].end; child = tree[child].end) {
        if (tree[child].kind != WidgetKind::hotspot) visit(child);
    }
}

bool any_focusable(const WidgetTree& tree, int first, int end) {
    return std::any_of(tree.widgets.begin() + first, tree.widgets.begin() + end,
                       [](const UiWidget& widget) { return widget.focusable && !widget.stacking.hidden; });
}

void place(WidgetTree& tree, int index, Rect area) {
    UiWidget& widget = tree[index];
    widget.area = area;
    if (widget.end == index + 1) return;
    Rect inside = area.grown(-widget.padding);
    if (widget.kind == WidgetKind::list && max_scroll(widget) > 0) inside.width -= scroll_bar_room(widget);
    switch (widget.kind) {
    case WidgetKind::row: return place_row(tree, index, inside);
    case WidgetKind::grid: return place_grid(tree, index, inside);
    case WidgetKind::dropdown: return place_popup(tree, index);
    default:
        return widget.is_virtual_list() ? place_virtual_rows(tree, index, inside) : place_column(tree, index, inside);
    }
}

Rect anchored(const UiWidget& group, Vec2 screen_size, float margin) {
    const Rect bounds = (group.spec.within.empty() ? Rect::at({}, screen_size) : group.spec.within).grown(-margin);
    const Vec2 size = group.area.size();
    const int halves_down = static_cast<int>(group.spec.anchor) / 3;
    const float x = aligned_x(bounds, size.x, mirror_in(group, side_of(group.spec.anchor)));
    const float y = bounds.y + (bounds.height - size.y) * halves_down / 2;
    const float across = group.mirrored ? -group.spec.offset.x : group.spec.offset.x;
    return Rect::at({std::floor(x + across), std::floor(y + group.spec.offset.y)}, size);
}

Rect mirror_in(const UiWidget& widget, Rect part) {
    if (widget.mirrored) part.x = widget.area.x + widget.area.right() - part.right();
    return part;
}

Align mirror_in(const UiWidget& widget, Align align) {
    if (!widget.mirrored || align == Align::center) return align;
    return align == Align::left ? Align::right : Align::left;
}

Align side_of(Anchor anchor) { return static_cast<Align>(static_cast<int>(anchor) % 3); }

float aligned_x(Rect area, float width, Align align) {
    return area.x + std::floor((area.width - width) * static_cast<int>(align) / 2);
}

Rect slid_into(Rect area, Rect bounds) {
    area.x = std::max(std::min(area.x, bounds.right() - area.width), bounds.x);
    area.y = std::max(std::min(area.y, bounds.bottom() - area.height), bounds.y);
    return area;
}

Rect visible_area(const WidgetTree& tree, int index) {
    const UiWidget& widget = tree[index];
    if (widget.stacking.hidden) return {};
    return widget.list == none ? widget.area : detail::intersection(widget.area, visible_area(tree, widget.list));
}

int solid_at(const WidgetTree& tree, Vec2 point) {
    return topmost_at(tree, point, [](const UiWidget& widget) { return widget.is_solid(); });
}

int tooltip_widget_at(const WidgetTree& tree, Vec2 point) {
    const auto has_tooltip = [](const UiWidget& widget) { return !widget.tooltip.empty() && !widget.stacking.blocked; };
    const int found = topmost_at(tree, point, has_tooltip);
    return found != none && lies_over(tree, found, solid_at(tree, point)) ? found : none;
}

int menu_of(const WidgetTree& tree, int index) {
    const int parent = tree[index].parent;
    return parent != none && tree[parent].player == tree[index].player ? menu_of(tree, parent) : index;
}

} // namespace reprise::widgets
