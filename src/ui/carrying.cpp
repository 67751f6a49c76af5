#include "ui/carrying.hpp"

#include "ui/layout.hpp"
#include "ui/players.hpp"
#include "ui/ui_builder.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::widgets {
namespace {

int find_item_again(const WidgetTree& before, int old, const WidgetTree& after) {
    const ControlKey was = before.key_of(before[old]);
    for (int index = 0; index < after.size(); ++index) {
        if (!has_item(after, index)) continue;
        const ControlKey key = after.key_of(after[index]);
        if (key.slot == was.slot && key.player == was.player && words_of(key.text) == words_of(was.text)) return index;
    }
    return none;
}

} // namespace

bool is_carried(const UiState& state, int slot) { return std::ranges::count(state.carries, slot, &Carry::source) > 0; }

bool has_item(const WidgetTree& tree, int index) {
    const UiWidget& widget = tree[index];
    return widget.drag_role != none && widget.enabled && !widget.stacking.blocked &&
           tree.drag_roles[widget.drag_role].draggable;
}

bool takes_item(const WidgetTree& tree, int target, int source) {
    if (target == none || target == source) return false;
    const UiWidget& widget = tree[target];
    if (widget.drag_role == none || !widget.enabled || widget.stacking.blocked) return false;
    const DragRole& role = tree.drag_roles[widget.drag_role];
    return role.takes_drops && (role.accepts.empty() || role.accepts == tree.drag_roles[tree[source].drag_role].kind);
}

Rect carried_area(const World& world, const UiState& state, const WidgetTree& tree, const Carry& carry) {
    const Vec2 size = tree[carry.source].area.size();
    if (carry.by_pointer) {
        const Vec2 corner = detail::raw_input(world, carry.player).pointer() - carry.grip;
        return Rect::at({std::floor(corner.x), std::floor(corner.y)}, size);
    }
    const int focus = key_focus_of(state, carry.player).focus;
    const int over = focus != none ? focus : carry.source;
    Vec2 center = tree[over].area.center();
    if (carry.beyond == Vec2{}) {
        // It hovers a little aside, so that the slot beneath shows.
        center += Vec2{tree[over].mirrored ? -size.y : size.y, -size.y} / 3;
    } else {
        const Rect menu = tree[menu_of(tree, over)].area;
        const Vec2 outside = menu.center() + carry.beyond * (menu.size() / 2 + size);
        center = carry.beyond.x != 0 ? Vec2{outside.x, center.y} : Vec2{center.x, outside.y};
    }
    const Vec2 corner = center - size / 2;
    return slid_into(Rect::at({std::floor(corner.x), std::floor(corner.y)}, size), Rect::at({}, world.screen_size()));
}

void keep_carries(const WidgetTree& before, UiState& state) {
    for (Carry& carry : state.carries) carry.source = find_item_again(before, carry.source, state.shown);
    std::erase_if(state.carries, [](const Carry& carry) { return carry.source == none; });
}

} // namespace reprise::widgets
