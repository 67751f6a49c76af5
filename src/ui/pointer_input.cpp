#include "ui/carrying.hpp"
#include "ui/editing.hpp"
#include "ui/input.hpp"
#include "ui/layout.hpp"
#include "ui/metrics.hpp"
#include "ui/popups.hpp"
#include "ui/scrolling.hpp"
#include "world/internal.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace reprise::widgets {
namespace {

constexpr float lines_per_notch = 2;
/// How far a finger may slip and still tap, in pixels at the default size of text.
constexpr float touch_slop = 4;
/// How long a finger rests on an item in a list to pick it up.
constexpr Tick long_press_ticks = 24;

/// The mouse can move while `device` still says touch, but its buttons change that.
bool is_finger(const Input& input) {
    return input.device() == InputDevice::touch &&
           (input.held(actions::click) || input.pressed(actions::click) || input.released(actions::click));
}

} // namespace

void WidgetInput::move_pointers() {
    const unsigned moves = update_pointers(world_, state_);
    each_pointer(state_, [&](PointerState& pointer) {
        const bool moved = (moves >> pointer.player & 1) != 0;
        if (moved) hover(pointer);
        drag(pointer, moved);
    });
}

void WidgetInput::hover(const PointerState& pointer) {
    const int under = target_at(world_, pointer.pointer, pointer.player);
    if (pointer.player == 0) point_at(none, pointer);
    if (under != none) point_at(under, pointer);
    const int explained = tooltip_widget_at(tree_, pointer.pointer);
    if (explained != none && answers_pointer(world_, tree_[explained], pointer.player)) point_at(explained, pointer);

    if (under == none || !tree_[under].focusable || pointer.dragged != none) return;
    // A finger that scrolls a list is not to open the on-screen keyboard for a field in it.
    if (is_finger(detail::raw_input(world_, pointer.player))) return;
    const int owner = tree_[under].player;
    const int player = owner == everyone ? pointer.player : owner;
    const auto is_held = [&](const FocusState& focus) {
        return focus.editing || !tree_.holds(open_dropdown(tree_, focus), under);
    };
    if (is_held(focus_of(state_, owner)) || is_held(key_focus_of(state_, player))) return;
    move_focus(under, player);
    if (Carry* carry = carry_of(state_, player)) carry->beyond = {};
}

/// Makes the tooltips of a widget's owner follow this pointer; with `none`, those of the shared widgets.
void WidgetInput::point_at(int index, const PointerState& pointer) {
    FocusState& focus = focus_of(state_, index == none ? everyone : tree_[index].player);
    focus.pointing = true;
    focus.pointed_by = pointer.player;
}

void WidgetInput::scroll_wheel(int player) {
    // A turn that is swallowed is gone for all who share the wheel, so it scrolls once.
    const float notches = world_.input(player).scroll().y;
    const int under = notches != 0 ? target_at(world_, pointer_of(state_, player).pointer, player) : none;
    if (under == none) return;
    detail::swallow_scroll(world_, player);
    if (tree_[under].stacking.blocked) return;
    // A list that is at its end passes the turn on to the list around it.
    int list = tree_[under].kind == WidgetKind::list ? under : tree_[under].list;
    while (list != none && !scroll_lines(list, notches * lines_per_notch)) list = tree_[list].list;
}

bool WidgetInput::clicks_text_field(int player) const {
    if (!world_.input(player).pressed(actions::click)) return false;
    const int under = target_at(world_, pointer_of(state_, player).pointer, player);
    return under != none && tree_[under].kind == WidgetKind::text_field;
}

void WidgetInput::click(int player) {
    PointerState& pointer = pointer_of(state_, player);
    const int under = target_at(world_, pointer.pointer, player);
    if (under != none) point_at(under, pointer);
    const FocusState& keys = key_focus_of(state_, player);
    each_focus(state_, [&](FocusState& focus) {
        const bool is_theirs = &focus == &keys || (focus.pointing && focus.pointed_by == pointer.player);
        if (is_theirs && under != focus.focus) focus.editing = false;
    });
    if (dismiss_popups(under, player)) return take(actions::click, player);
    if (const Carry* carry = carry_of(state_, player)) {
        take(actions::click, player);
        return drop_at_pointer(*carry, 0);
    }
    if (under == none) return;
    take(actions::click, player);
    if (tree_[under].stacking.blocked) return;
    if (world_.input(player).device() == InputDevice::touch && start_swipe(under, pointer, player)) return;
    if (!can_pick_up(under, player)) return click_widget(under, pointer, player);
    // It remains to be seen whether this is a press or a drag.
    if (tree_[under].focusable) give_focus(under, player);
    pointer.let_go();
    pointer.dragged = under;
    touch(under, pointer, player);
}

bool WidgetInput::dismiss_popups(int under, int player) {
    bool is_spent = false;
    each_focus(state_, [&](const FocusState& focus) {
        const int dropdown = open_dropdown(tree_, focus);
        if (dropdown == none || tree_.holds(dropdown, under)) return;
        const UiWidget& control = tree_[dropdown];
        const bool is_for_another =
            under != none && tree_[under].player != everyone && tree_[under].player != control.player;
        if (is_for_another || !answers_pointer(world_, control, pointer_of(state_, player).player)) return;
        give_focus(dropdown, player);
        is_spent = true;
    });
    return is_spent;
}

void WidgetInput::touch(int index, PointerState& pointer, int player) const {
    pointer.dragging_player = player;
    pointer.touched = index;
    pointer.touched_at = pointer.pointer;
    pointer.touched_since = now_;
}

void WidgetInput::click_widget(int index, PointerState& pointer, int player) {
    const UiWidget& widget = tree_[index];
    const bool is_field = widget.kind == WidgetKind::text_field && widget.enabled;
    if (widget.focusable || is_field) give_focus(index, player);

    if (widget.kind == WidgetKind::list) {
        grab_scroll_bar(index, pointer, player);
    } else if (widget.kind == WidgetKind::slider && widget.enabled) {
        const Rect track = metrics_.field_of(widget);
        const float past_start = widget.mirrored ? track.right() - pointer.pointer.x : pointer.pointer.x - track.x;
        if (past_start >= -metrics_.knob_size().x) start_drag(index, pointer, player);
    } else if (is_field) {
        const float x = pointer.swiping ? pointer.touched_at.x : pointer.pointer.x;
        edit_at(focus_of(state_, widget.player), caret_at(world_, index, x), player);
        start_drag(index, pointer, player);
    } else if (widget.is_control()) {
        press(index, {.action = actions::click, .player = player});
    }
}

bool WidgetInput::start_swipe(int index, PointerState& pointer, int player) {
    int list = tree_[index].kind == WidgetKind::list ? index : tree_[index].list;
    while (list != none && max_scroll(tree_[list]) <= 0) list = tree_[list].list;
    if (list == none || (list == index && is_on_scroll_bar(tree_[list], pointer.pointer))) return false;
    pointer.dragged = list;
    pointer.grip = pointer.pointer.y + tree_[list].scroll;
    pointer.swiping = true;
    touch(index, pointer, player);
    return true;
}

void WidgetInput::grab_scroll_bar(int list, PointerState& pointer, int player) {
    if (!is_on_scroll_bar(tree_[list], pointer.pointer)) return;
    const Rect thumb = scroll_thumb(tree_[list]);
    const bool on_thumb = pointer.pointer.y >= thumb.y && pointer.pointer.y < thumb.bottom();
    pointer.grip = on_thumb ? pointer.pointer.y - thumb.y : thumb.height / 2;
    start_drag(list, pointer, player);
}

void WidgetInput::start_drag(int index, PointerState& pointer, int player) {
    pointer.dragged = index;
    pointer.dragging_player = player;
    pointer.swiping = false;
    pointer.touched = none;
    follow_pointer(pointer);
}

void WidgetInput::drag(PointerState& pointer, bool moved) {
    if (pointer.dragged == none) return;
    const Input input = detail::raw_input(world_, pointer.dragging_player);
    const bool goes_on = !input.pressed(actions::click) && tree_[pointer.dragged].enabled;
    if (goes_on && moved && (input.held(actions::click) || input.released(actions::click))) {
        pointer.swiping ? swipe(pointer) : follow_pointer(pointer);
    }
    if (goes_on && input.held(actions::click)) {
        const bool has_rested = now_ >= pointer.touched_since + long_press_ticks;
        if (pointer.swiping && pointer.touched != none && has_rested && has_item(tree_, pointer.touched)) {
            pick_up_with(pointer);
        }
        return;
    }
    if (pointer.touched != none && solid_at(tree_, pointer.pointer) == pointer.touched) {
        pointer.swiping = false;
        click_widget(pointer.touched, pointer, pointer.dragging_player);
    }
    pointer.let_go();
}

void WidgetInput::swipe(PointerState& pointer) {
    if (pointer.touched != none) {
        const Vec2 slip = pointer.pointer - pointer.touched_at;
        const float slop = metrics_.scaled(touch_slop);
        const WidgetKind kind = tree_[pointer.touched].kind;
        const bool takes_drags = kind == WidgetKind::slider || kind == WidgetKind::text_field;
        const bool is_sideways = std::abs(slip.x) > std::max(slop, std::abs(slip.y));
        if (is_sideways && has_item(tree_, pointer.touched)) return pick_up_with(pointer);
        if (is_sideways && takes_drags) {
            return click_widget(std::exchange(pointer.touched, none), pointer, pointer.dragging_player);
        }
        if (std::abs(slip.y) <= slop) return;
        pointer.touched = none;
    }
    scroll_to(tree_, pointer.dragged, pointer.grip - pointer.pointer.y);
}

void WidgetInput::follow_pointer(PointerState& pointer) {
    const UiWidget& widget = tree_[pointer.dragged];
    if (widget.kind == WidgetKind::list) {
        const Rect track = scroll_track(widget);
        const float travel = std::max(track.height - scroll_thumb(widget).height, 1.0f);
        const double along = (pointer.pointer.y - pointer.grip - track.y) / travel;
        scroll_to(tree_, pointer.dragged, along * max_scroll(widget));
    } else if (widget.kind == WidgetKind::item_slot) {
        const bool has_moved = distance(pointer.pointer, pointer.touched_at) > metrics_.scaled(touch_slop);
        if (has_moved && pointer.touched != none) pick_up_with(pointer);
    } else if (widget.kind == WidgetKind::text_field) {
        FocusState& focus = focus_of(state_, widget.player);
        if (!focus.editing || focus.focus != pointer.dragged) return;
        const int anchor = selection_of(focus, tree_.text(widget.value)).anchor;
        edit_at(focus, caret_at(world_, pointer.dragged, pointer.pointer.x), pointer.dragging_player);
        set_selection(focus, {focus.caret, anchor});
    } else {
        const Rect track = metrics_.field_of(widget);
        const float knob = metrics_.knob_size().x;
        const float past_start = widget.mirrored ? track.right() - pointer.pointer.x : pointer.pointer.x - track.x;
        const float along = (past_start - knob / 2) / std::max(track.width - knob, 1.0f);
        use(pointer.dragged,
            {.action = actions::click, .player = pointer.dragging_player, .along = std::clamp(along, 0.0f, 1.0f)});
    }
}

} // namespace reprise::widgets
