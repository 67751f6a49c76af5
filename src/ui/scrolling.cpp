#include "ui/scrolling.hpp"

#include "ui/layout.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::widgets {
namespace {

// In the list's units.
constexpr float scroll_bar_width = 5;
constexpr float scroll_bar_gap = 2;
constexpr float shortest_thumb = 7;

void scroll_into_view(WidgetTree& tree, int list, int index) {
    const Rect area = tree[index].area;
    const float shift = slid_into(area, tree[list].area.grown(-tree[list].padding)).y - area.y;
    scroll_to(tree, list, tree[list].scroll - shift);
}

} // namespace

double max_scroll(const UiWidget& list) {
    return std::max(list.content_length + 2 * list.padding - list.area.height, 0.0);
}

bool scroll_to(WidgetTree& tree, int list, double scroll) {
    if (std::isnan(scroll)) return false;
    const double reached = std::round(std::clamp(scroll, 0.0, max_scroll(tree[list])));
    if (reached == tree[list].scroll) return false;
    tree[list].scroll = reached;
    place(tree, list, tree[list].area);
    return true;
}

void ensure_visible(WidgetTree& tree, int index) {
    for (int list = tree[index].list; list != none; list = tree[list].list) {
        if (tree[list].is_virtual_list()) {
            scroll_to(tree, list, scroll_to_show(tree[list], tree[index].rows.number));
        } else {
            // Keys can reach nothing beyond the first and last controls, so those bring their end of the list along.
            if (!any_focusable(tree, index + 1, tree[list].end)) scroll_to(tree, list, max_scroll(tree[list]));
            if (!any_focusable(tree, list + 1, index)) scroll_to(tree, list, 0);
            int entry = index;
            while (tree[entry].parent != list) entry = tree[entry].parent;
            if (tree[entry].area.height <= tree[list].area.height) scroll_into_view(tree, list, entry);
        }
        scroll_into_view(tree, list, index);
    }
}

float scroll_bar_room(const UiWidget& list) { return (scroll_bar_width + scroll_bar_gap) * list.spec.unit; }

Rect scroll_track(const UiWidget& list) {
    // A popup has a border, which the bar keeps clear of.
    const Rect area = list.stacking.level == WidgetLevel::popup ? list.area.grown(-list.padding) : list.area;
    const float width = scroll_bar_width * list.spec.unit;
    return mirror_in(list, {area.right() - width, area.y, width, area.height});
}

Rect scroll_thumb(const UiWidget& list) {
    const Rect track = scroll_track(list);
    const double hidden = max_scroll(list);
    const auto share = static_cast<float>(std::round(double{track.height} * track.height / (track.height + hidden)));
    const float height = std::min(std::max(share, shortest_thumb * list.spec.unit), track.height);
    const float along = hidden > 0 ? static_cast<float>(list.scroll / hidden) : 0;
    return {track.x, track.y + std::round((track.height - height) * along), track.width, height};
}

bool is_on_scroll_bar(const UiWidget& list, Vec2 point) {
    return max_scroll(list) > 0 && scroll_track(list).grown(list.spec.unit).contains(point);
}

double row_pitch(const UiWidget& list) { return list.rows.height + list.gap; }

RowRange rows_in_view(const UiWidget& list) {
    if (list.rows.count == 0) return {};
    const auto row_at = [&](double y) {
        return static_cast<int>(
            std::clamp((list.scroll + y - list.padding) / row_pitch(list), 0.0, list.rows.count - 1.0));
    };
    return {row_at(0), row_at(list.area.height - 1)};
}

double scroll_to_show(const UiWidget& list, int row) {
    const double top = row * row_pitch(list);
    return std::min(std::max(list.scroll, top + list.rows.height + 2 * list.padding - list.area.height), top);
}

int virtual_list_of(const WidgetTree& tree, int index) {
    if (tree[index].rows.number == none) return none;
    while (!tree[index].is_virtual_list()) index = tree[index].parent;
    return index;
}

bool lacks_rows(const WidgetTree& tree) {
    for (int list = 0; list < tree.size(); ++list) {
        if (!tree[list].is_virtual_list()) continue;
        const RowRange wanted = rows_in_view(tree[list]);
        int declared = 0;
        each_child(tree, list, [&](int row) { declared += wanted.contains(tree[row].rows.number); });
        if (declared <= wanted.last - wanted.first) return true;
    }
    return false;
}

} // namespace reprise::widgets
