// A list that declares only the rows that it needs. It has to know how far it is scrolled while it is described, so
// it looks itself up among the shown widgets, where other lists wait for `reconcile`.
#include <reprise/ui/ui.hpp>

#include "core/internal.hpp"
#include "ui/metrics.hpp"
#include "ui/players.hpp"
#include "ui/scrolling.hpp"
#include "ui/ui_builder.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace reprise {

using namespace widgets;

namespace {

/// Beyond the view and around the focus, so that keys find the next control past a heading.
constexpr int spare_rows = 2;

/// The rows to declare, as ranges that may overlap.
class WantedRows {
public:
    explicit WantedRows(int count) : count_(count) {}

    void add(RowRange rows, int margin) {
        ranges_.at(size_++) = {std::max(rows.first, margin) - margin,
                               std::min(rows.last, count_ - 1 - margin) + margin};
    }
    bool contains(int row) const {
        return std::ranges::any_of(ranges_, [&](RowRange range) { return range.contains(row); });
    }
    /// The first after `row`, or else the list's last.
    int after(int row) const {
        int next = count_ - 1;
        for (const RowRange range : ranges_) {
            if (range.last > row) next = std::min(next, std::max(range.first, row + 1));
        }
        return next;
    }

private:
    // The view and the used row; then for each player, and for all, two of a focus, two of a pointer and a carry.
    std::array<RowRange, 2 + 5 * (max_players + 1)> ranges_{};
    std::size_t size_ = 0;
    int count_;
};

bool is_peer_list(const UiWidget& widget, const UiWidget& list) {
    return widget.is_virtual_list() && widget.page == list.page && widget.player == list.player;
}

/// The virtual list that has this rank among those of the same page and owner, or `none`.
int find_peer_list(const WidgetTree& tree, const UiWidget& list, int rank) {
    for (int index = 0; index < tree.size(); ++index) {
        if (is_peer_list(tree[index], list) && rank-- == 0) return index;
    }
    return none;
}

double first_scroll(UiWidget list, const UiWidget* before) {
    if (before) list.scroll = std::round(before->scroll / row_pitch(*before) * row_pitch(list));
    if (list.rows.shown != none && !before) return list.rows.shown * row_pitch(list);
    if (list.rows.shown != none && list.rows.shown != before->rows.shown) return scroll_to_show(list, list.rows.shown);
    return list.scroll;
}

/// Rows that the players are at stay declared, however far the list is scrolled from them.
void add_held_rows(WantedRows& wanted, const UiState& state, int list) {
    const auto hold = [&](int index, int margin) {
        if (index == none || !state.shown.holds(list, index)) return;
        const int row = state.shown[index].rows.number;
        if (row != none) wanted.add({row, row}, margin);
    };
    each_focus(state, [&](const FocusState& focus) {
        hold(focus.focus, spare_rows);
        hold(focus.covered, 0);
    });
    each_pointer(state, [&](const PointerState& pointer) {
        hold(pointer.dragged, 0);
        hold(pointer.touched, 0);
    });
    for (const Carry& carry : state.carries) hold(carry.source, 0);
}

} // namespace

void Ui::list(const GroupOptions& options, const ListRows& rows, FunctionRef<void(int)> row) {
    UiWidget list = builder_.start_group(WidgetKind::list, options);
    if (rows.count < 0) fail("a list cannot have {} rows", rows.count);
    if (list.rows.number != none) fail("a virtual list cannot be in a row of another; make one of them a plain list");
    const Theme& theme = builder_.theme();
    list.rows.count = rows.count;
    list.rows.height = extent(rows.height, "row height");
    if (list.rows.height == 0)
        list.rows.height = std::max(Metrics{world_}.line_height() + 2 * theme.control_padding.y, 1.0f);
    if (rows.show && rows.count > 0) list.rows.shown = std::max(*rows.show, 0);
    list.area.height = list.spec.asked.y;
    list.content_length = std::max(rows.count * row_pitch(list) - list.gap, 0.0);

    int rank = 0, rank_among_peers = 0;
    for (const UiWidget& widget : builder_.tree().widgets) {
        rank += widget.is_virtual_list();
        rank_among_peers += is_peer_list(widget, list);
    }
    const UiState& state = builder_.state();
    const int before = find_peer_list(state.shown, list, rank_among_peers);
    list.scroll =
        std::clamp(first_scroll(list, before != none ? &state.shown[before] : nullptr), 0.0, max_scroll(list));

    WantedRows wanted{rows.count};
    wanted.add(rows_in_view(list), spare_rows);
    if (before != none) add_held_rows(wanted, state, before);
    if (const WidgetUsed* used = builder_.used(); used && used->row && used->list == rank) {
        wanted.add({*used->row, *used->row}, 0);
    }

    builder_.add_group(list, [&] {
        for (int number = 0; number < rows.count; number = std::max(wanted.after(number), number + 1)) {
            UiWidget group = builder_.start_group(WidgetKind::column, {.height = list.rows.height});
            group.page = subpage(subpage(list.page, rank_among_peers), number);
            group.rows.number = number;
            group.rows.list_rank = rank;
            group.rows.remote = !wanted.contains(number);
            builder_.add_group(group, [&] { row(number); });
        }
    });
}

} // namespace reprise
