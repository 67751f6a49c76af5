#include "ui/navigation.hpp"

#include "ui/layout.hpp"
#include "ui/scrolling.hpp"

#include <array>
#include <cmath>
#include <optional>

namespace reprise::widgets {
namespace {

/// Lower is better; the later numbers settle ties.
using Score = std::array<float, 3>;

/// The focusable widget with the best score that is shared or is this player's, the earliest among equals.
int best_by(const WidgetTree& tree, int player, FunctionRef<std::optional<Score>(int)> score_of) {
    int best = none;
    Score best_score{};
    for (int index = 0; index < tree.size(); ++index) {
        const bool is_reached = tree[index].player == everyone || tree[index].player == player;
        const std::optional<Score> score = tree[index].focusable && is_reached ? score_of(index) : std::nullopt;
        if (score && (best == none || *score < best_score)) {
            best = index;
            best_score = *score;
        }
    }
    return best;
}

/// How one area lies from another, looking in a direction.
struct RelativePosition {
    float ahead;    ///< from edge to edge; negative if it is not wholly ahead
    float behind;   ///< the same, backwards
    float aside;    ///< from edge to edge; negative if it is in line
    float off_axis; ///< from centre to centre

    RelativePosition(Rect from, Rect to, Vec2 direction) {
        const Vec2 along{std::abs(direction.x), std::abs(direction.y)}, across{along.y, along.x};
        const Vec2 apart = to.center() - from.center(), touching = (to.size() + from.size()) / 2;
        ahead = dot(apart, direction) - dot(touching, along);
        behind = -dot(apart, direction) - dot(touching, along);
        off_axis = std::abs(dot(apart, across));
        aside = off_axis - dot(touching, across);
    }

    /// What it costs to stray from the line.
    float detour() const { return aside < 0 ? 0 : 2 * (aside + 1); }
};

/// Keys neither enter nor leave a popup, and do not leave a modal group.
bool leads_to(const UiWidget& from, const UiWidget& to) {
    if (from.stacking.level == WidgetLevel::popup || to.stacking.level == WidgetLevel::popup)
        return from.parent == to.parent;
    return to.stacking.level >= from.stacking.level;
}

/// Where a widget seems to be from outside the lists that hold it, within the list `scope`.
Rect apparent_area(const WidgetTree& tree, int index, int scope) {
    Rect area = tree[index].area;
    for (int list = tree[index].list; list != scope; list = tree[list].list) area = slid_into(area, tree[list].area);
    return area;
}

} // namespace

int first_focus(const WidgetTree& tree, int owner) {
    return best_by(tree, owner, [&](int index) -> std::optional<Score> {
        const UiWidget& widget = tree[index];
        if (widget.player != owner || widget.stacking.level == WidgetLevel::popup) return {};
        // A virtual list may start at any row, and tabs at any tab.
        const bool is_out_of_view =
            widget.rows.number != none && !tree[virtual_list_of(tree, index)].area.contains(widget.area.position());
        const bool is_aside = is_out_of_view || (widget.kind == WidgetKind::tab && widget.amount == 0);
        return Score{widget.first_focus ? 0.0f : 1.0f, widget.enabled ? 0.0f : 1.0f, is_aside ? 1.0f : 0.0f};
    });
}

int neighbour(const WidgetTree& tree, int from, Vec2 direction, int player) {
    // A list is walked to its end before it is left, and entered only where it shows.
    for (int scope = tree[from].list;; scope = tree[scope].list) {
        const Rect start = apparent_area(tree, from, scope);
        const int found = best_by(tree, player, [&](int index) -> std::optional<Score> {
            if (tree[index].rows.remote || !leads_to(tree[from], tree[index])) return {};
            const int list = tree[index].list;
            const bool in_other_list = list != scope && tree.holds(scope, list) && !tree.holds(list, from);
            if (list != scope && !(in_other_list && tree[index].area.overlaps(tree[list].area))) return {};
            const RelativePosition relative{start, apparent_area(tree, index, scope), direction};
            if (relative.ahead < 0) return {};
            return Score{relative.ahead + relative.detour(), relative.off_axis};
        });
        if (found != none || scope == none) return found;
    }
}

bool scroll_to_more_rows(WidgetTree& tree, int from, int next, Vec2 direction) {
    const int list = virtual_list_of(tree, from);
    if (list == none || tree.holds(list, next) || tree[from].stacking.level == WidgetLevel::popup) return false;
    if (tree[from].rows.number == (direction.y < 0 ? 0 : tree[list].rows.count - 1)) return false;
    return scroll_to(tree, list, tree[list].scroll + direction.y * row_pitch(tree[list]));
}

int wrap_around(const WidgetTree& tree, int from, Vec2 direction, int player) {
    const Rect start = apparent_area(tree, from, none);
    return best_by(tree, player, [&](int index) -> std::optional<Score> {
        if (!leads_to(tree[from], tree[index])) return {};
        const RelativePosition relative{start, apparent_area(tree, index, none), direction};
        const bool same_list = tree[index].list == tree[from].list;
        const RelativePosition unscrolled{tree[from].area, tree[index].area, direction};
        if ((same_list ? unscrolled : relative).behind < 0 || (direction.x != 0 && relative.aside >= 0)) return {};
        return Score{relative.detour() - relative.behind, -unscrolled.behind, relative.off_axis};
    });
}

} // namespace reprise::widgets
