#include "ui/layout.hpp"

#include <algorithm>
#include <cmath>

#include "core/internal.hpp"

namespace reprise::widgets {
namespace {

constexpr float scroll_bar_width = 5;
constexpr float scroll_bar_room = scroll_bar_width + 2;
constexpr float shortest_thumb = 7;

/// Calls `visit` for each widget that is directly in `group`.
void each_child(const WidgetTree& tree, int group, FunctionRef<void(int)> visit) {
    for (int child = group + 1; child < tree[group].end; child = tree[child].end) visit(child);
}

int count_stretches(const WidgetTree& tree, int group) {
    int count = 0;
    each_child(tree, group, [&](int child) { count += tree[child].kind == WidgetKind::stretch; });
    return count;
}

void place_column(WidgetTree& tree, int column, Rect inside) {
    const UiWidget& group = tree[column];
    const float spare = std::max(inside.height - group.content_length, 0.0f);
    const float share = spare / std::max(count_stretches(tree, column), 1);
    float y = inside.y;
    each_child(tree, column, [&](int index) {
        const UiWidget& child = tree[index];
        const float width = child.fixed_width ? child.area.width : inside.width;
        const float height = child.kind == WidgetKind::stretch ? share : child.area.height;
        place(tree, index, {aligned_x(inside, width, group.align), std::floor(y), width, height});
        y += height + group.gap;
    });
}

void place_row(WidgetTree& tree, int row, Rect inside) {
    const UiWidget& group = tree[row];
    const int stretches = count_stretches(tree, row);
    const float share = std::max(inside.width - group.content_length, 0.0f) / std::max(stretches, 1);
    float x = stretches > 0 ? inside.x : aligned_x(inside, group.content_length, group.align);
    each_child(tree, row, [&](int index) {
        const UiWidget& child = tree[index];
        const float width = child.kind == WidgetKind::stretch ? share : child.area.width;
        const float height = child.fixed_height ? child.area.height : inside.height;
        place(tree, index, {std::floor(x), inside.y + std::floor((inside.height - height) / 2), width, height});
        x += width + group.gap;
    });
}

int topmost_at(const WidgetTree& tree, Vec2 point, FunctionRef<bool(const UiWidget&)> counts) {
    for (int index = tree.size() - 1; index >= 0; --index) {
        if (counts(tree[index]) && visible_area(tree, index).contains(point)) return index;
    }
    return none;
}

bool any_focusable(const WidgetTree& tree, int first, int end) {
    return std::any_of(tree.widgets.begin() + first, tree.widgets.begin() + end,
                       [](const UiWidget& widget) { return widget.focusable; });
}

void scroll_into_view(WidgetTree& tree, int list, int index) {
    const Rect area = tree[index].area;
    const float shift = slid_into(area, tree[list].area.grown(-tree[list].padding)).y - area.y;
    scroll_to(tree, list, tree[list].scroll - shift);
}

} // namespace

void fit_group(WidgetTree& tree, int group) {
    UiWidget& whole = tree[group];
    const bool across = whole.kind == WidgetKind::row;
    float length = -whole.gap, breadth = 0;
    each_child(tree, group, [&](int child) {
        const Rect area = tree[child].area;
        length += (across ? area.width : area.height) + whole.gap;
        breadth = std::max(breadth, across ? area.height : area.width);
    });
    whole.content_length = std::max(length, 0.0f);

    Vec2 size = across ? Vec2{whole.content_length, breadth} : Vec2{breadth, whole.content_length};
    if (whole.kind == WidgetKind::list) size.x += scroll_bar_room;
    if (!whole.fixed_width) whole.area.width = size.x + 2 * whole.padding;
    if (!whole.fixed_height) whole.area.height = size.y + 2 * whole.padding;
    if (whole.kind == WidgetKind::list) {
        whole.focusable = whole.focusable && max_scroll(whole) > 0 && !any_focusable(tree, group + 1, whole.end);
    }
}

void place(WidgetTree& tree, int index, Rect area) {
    UiWidget& widget = tree[index];
    widget.area = area;
    Rect inside = area.grown(-widget.padding);
    if (widget.kind == WidgetKind::list && max_scroll(widget) > 0) inside.width -= scroll_bar_room;
    if (widget.kind == WidgetKind::row) {
        place_row(tree, index, inside);
    } else {
        place_column(tree, index, inside);
    }
}

float inner_width(const UiWidget& group, float width) {
    return width - 2 * group.padding - (group.kind == WidgetKind::list ? scroll_bar_room : 0);
}

Rect anchored(Vec2 size, const GroupOptions& options, Vec2 screen_size, float margin) {
    const Rect bounds = (options.within.empty() ? Rect::at({}, screen_size) : options.within).grown(-margin);
    const int halves_down = static_cast<int>(options.anchor) / 3;
    const Vec2 corner{aligned_x(bounds, size.x, side_of(options.anchor)),
                      bounds.y + (bounds.height - size.y) * halves_down / 2};
    return Rect::at({std::floor(corner.x + options.offset.x), std::floor(corner.y + options.offset.y)}, size);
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
    return tree[index].list == none ? tree[index].area
                                    : detail::intersection(tree[index].area, visible_area(tree, tree[index].list));
}

int solid_at(const WidgetTree& tree, Vec2 point) {
    return topmost_at(tree, point, [](const UiWidget& widget) { return widget.is_solid(); });
}

int tooltip_widget_at(const WidgetTree& tree, Vec2 point) {
    const auto has_tooltip = [](const UiWidget& widget) { return widget.tooltip.size > 0; };
    const int found = topmost_at(tree, point, has_tooltip);
    return found >= solid_at(tree, point) ? found : none;
}

float max_scroll(const UiWidget& list) {
    return std::max(list.content_length + 2 * list.padding - list.area.height, 0.0f);
}

bool scroll_to(WidgetTree& tree, int list, float scroll) {
    if (std::isnan(scroll)) return false;
    const float reached = std::round(std::clamp(scroll, 0.0f, max_scroll(tree[list])));
    const float shift = tree[list].scroll - reached;
    if (shift == 0) return false;
    tree[list].scroll = reached;
    for (int index = list + 1; index < tree[list].end; ++index) tree[index].area.y += shift;
    return true;
}

void ensure_visible(WidgetTree& tree, int index) {
    for (int list = tree[index].list; list != none; list = tree[list].list) {
        // Keys can reach nothing beyond the first and last controls, so those bring their end of the list along.
        if (!any_focusable(tree, index + 1, tree[list].end)) scroll_to(tree, list, max_scroll(tree[list]));
        if (!any_focusable(tree, list + 1, index)) scroll_to(tree, list, 0);
        int entry = index;
        while (tree[entry].parent != list) entry = tree[entry].parent;
        if (tree[entry].area.height <= tree[list].area.height) scroll_into_view(tree, list, entry);
        scroll_into_view(tree, list, index);
    }
}

Rect scroll_track(const UiWidget& list) {
    return {list.area.right() - scroll_bar_width, list.area.y, scroll_bar_width, list.area.height};
}

Rect scroll_thumb(const UiWidget& list) {
    const Rect track = scroll_track(list);
    const float hidden = max_scroll(list);
    const float share = std::round(track.height * track.height / (track.height + hidden));
    const float height = std::min(std::max(share, shortest_thumb), track.height);
    const float along = hidden > 0 ? list.scroll / hidden : 0;
    return {track.x, track.y + std::round((track.height - height) * along), track.width, height};
}

bool is_on_scroll_bar(const UiWidget& list, Vec2 point) {
    return max_scroll(list) > 0 && scroll_track(list).grown(1).contains(point);
}

float scaled(float pixels, const Theme& theme) {
    // A font from a file has room around its glyphs, so at 16 they are about as large as the built-in ones at 12.
    const float size = theme.text.size > 0 ? theme.text.size : theme.text.font ? 16 : 8;
    return std::round(pixels * std::max(size / (theme.text.font ? 11 : 8), 1.0f));
}

float checkbox_side(const Theme& theme) { return scaled(9, theme); }
Vec2 knob_size(const Theme& theme) { return {scaled(5, theme), scaled(9, theme)}; }

Rect content_area(const UiWidget& control, const Theme& theme) {
    return Rect::at(control.area.position() + theme.control_padding, control.area.size() - theme.control_padding * 2);
}

float icon_room(const UiWidget& control, const Theme& theme) {
    if (!control.image) return 0;
    return control.source.width + (control.text.size > 0 ? theme.gap : 0);
}

Rect field_of(const UiWidget& control, const Theme& theme) {
    const Rect face = content_area(control, theme);
    if (control.kind == WidgetKind::checkbox) {
        const float side = checkbox_side(theme);
        return {face.right() - side, face.y + std::floor((face.height - side) / 2), side, side};
    }
    const float width = control.text.size > 0 ? theme.field_width : face.width - icon_room(control, theme);
    return {face.right() - width, face.y, width, face.height};
}

} // namespace reprise::widgets
