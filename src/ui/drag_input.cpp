// Drag and drop. Each step is a use of the slot that the item comes from, which sends `Dropped` for the last.
#include "ui/carrying.hpp"
#include "ui/input.hpp"
#include "ui/layout.hpp"
#include "ui/metrics.hpp"
#include "ui/scrolling.hpp"

#include <algorithm>

namespace reprise::widgets {
namespace {

/// In pixels a tick, at the default size of text.
constexpr float edge_scroll_speed = 2;

} // namespace

bool WidgetInput::can_pick_up(int index, int player) const {
    return has_item(tree_, index) && !is_carried(state_, index) && !carry_of(state_, player);
}

void WidgetInput::pick_up_with(PointerState& pointer) {
    const int slot = pointer.touched, player = pointer.dragging_player;
    if (can_pick_up(slot, player)) {
        if (tree_[slot].focusable) give_focus(slot, player);
        const Vec2 grip = pointer.touched_at - tree_[slot].area.position();
        state_.carries.push_back({player, slot, true, grip, pointer.touch, now_});
        use(slot, {.action = actions::click, .player = player, .drag = DragStep::pick_up}, pointer.touch);
    }
    pointer.let_go();
}

void WidgetInput::carry_with_pointer(int player) {
    Carry* carry = carry_of(state_, player);
    if (!carry || !carry->by_pointer) return;
    const Input input = detail::raw_input(world_, player);
    // After a pause or a load, the button may be down or come up for another reason.
    const bool was_followed = carry->followed == now_ || carry->followed + 1 == now_;
    if (was_followed && input.released(actions::click)) return drop_at_pointer(*carry, carry->press);
    if (!was_followed || !input.held(actions::click)) return put_back(*carry, {});
    carry->followed = now_;

    const Vec2 point = input.pointer();
    const int under = target_at(world_, point, player);
    if (under == none || tree_[under].stacking.blocked) return;
    const int list = tree_[under].kind == WidgetKind::list ? under : tree_[under].list;
    if (list == none) return;
    const Rect area = tree_[list].area;
    const float edge = std::min(metrics_.line_height() / 2, area.height / 4);
    const int way = (point.y >= area.bottom() - edge) - (point.y < area.y + edge);
    scroll_to(tree_, list, tree_[list].scroll + way * metrics_.scaled(edge_scroll_speed));
}

void WidgetInput::drop_at_pointer(Carry carry, EventId cause) {
    const Vec2 point = pointer_of(state_, carry.player).pointer;
    const int target = target_at(world_, point, carry.player);
    if (target == carry.source) return put_back(carry, actions::click, cause);
    WidgetUsed how{.action = actions::click, .player = carry.player, .drag = DragStep::drop, .position = point};
    if (solid_at(tree_, point) == none) how.drag = DragStep::drop_on_world;
    drop(carry, target, std::move(how), cause);
}

bool WidgetInput::confirm_item(int focus, int player) {
    const Carry* carry = carry_of(state_, player);
    WidgetUsed how{.action = actions::confirm, .player = player};
    if (!carry) {
        if (!can_pick_up(focus, player)) return false;
        state_.carries.push_back({player, focus});
        how.drag = DragStep::pick_up;
        use(focus, std::move(how));
    } else if (carry->by_pointer) {
        return true;
    } else if (carry->beyond != Vec2{}) {
        how.drag = DragStep::drop_on_world;
        how.position = carried_area(world_, state_, tree_, *carry).center();
        drop(*carry, none, std::move(how));
    } else if (focus == carry->source) {
        drop(*carry, none, std::move(how));
    } else if (takes_item(tree_, focus, carry->source)) {
        how.drag = DragStep::drop;
        how.position = tree_[focus].area.center();
        drop(*carry, focus, std::move(how));
    } else {
        play_sound(world_, theme_.refuse_sound);
    }
    return true;
}

void WidgetInput::drop(Carry carry, int target, WidgetUsed how, EventId cause) {
    if (takes_item(tree_, target, carry.source)) how.onto = tree_.drag_roles[tree_[target].drag_role].slot;
    end_carry(carry.player);
    press(carry.source, std::move(how), cause);
}

void WidgetInput::put_back(Carry carry, Action action, EventId cause) {
    end_carry(carry.player);
    use(carry.source, {.action = action, .player = carry.player, .drag = DragStep::cancel}, cause);
    if (carry.by_pointer || !tree_[carry.source].focusable) return;
    move_focus(carry.source, carry.player);
    ensure_visible(tree_, carry.source);
}

void WidgetInput::end_carry(int player) {
    std::erase_if(state_.carries, [&](const Carry& carry) { return carry.player == player; });
}

} // namespace reprise::widgets
