#pragma once

#include "ui/metrics.hpp"
#include "ui/players.hpp"

#include <vector>

namespace reprise::widgets {

struct NavigationKey {
    Action action;
    Vec2 step;
};
inline constexpr NavigationKey navigation_keys[] = {
    {actions::up, {0, -1}}, {actions::down, {0, 1}}, {actions::left, {-1, 0}}, {actions::right, {1, 0}}};

/// One tick's input to one scene's widgets.
class WidgetInput {
public:
    WidgetInput(World& world, UiState& state)
        : world_(world), theme_(theme_of(world)), state_(state), tree_(state.shown), now_(world.run_tick()) {}

    void run();

private:
    // Pointers, in pointer_input.cpp

    void move_pointers();
    void hover(const PointerState& pointer);
    void point_at(int index, const PointerState& pointer);
    void scroll_wheel(int player);
    bool clicks_text_field(int player) const;
    void click(int player);
    void click_widget(int index, PointerState& pointer, int player);
    /// False if the widget is in no list that a finger could scroll.
    bool start_swipe(int index, PointerState& pointer, int player);
    void grab_scroll_bar(int list, PointerState& pointer, int player);
    void start_drag(int index, PointerState& pointer, int player);
    void drag(PointerState& pointer, bool moved);
    void swipe(PointerState& pointer);
    void follow_pointer(PointerState& pointer);
    void touch(int index, PointerState& pointer, int player) const;
    /// Closes the popups that a click on `under` misses. True if that is all that the click does.
    bool dismiss_popups(int under, int player);

    // Keys, gamepads and text, in key_input.cpp

    void type_all();
    void type(int player);
    bool is_commanded(Action action, int player) const;
    void press_all_keys();
    void press_keys(int player);
    void repeat_key(KeyRepeat& repeat);
    void navigate(const NavigationKey& direction, int player, bool may_wrap);
    void confirm(int player);
    void cancel(int player);
    void swallow_keys(int player);

    // Drag and drop, in drag_input.cpp

    bool can_pick_up(int index, int player) const;
    /// Picks up the item that a pointer has touched.
    void pick_up_with(PointerState& pointer);
    void carry_with_pointer(int player);
    void drop_at_pointer(Carry carry, EventId cause);
    /// False if the player neither carries an item nor can pick this one up.
    bool confirm_item(int focus, int player);
    void drop(Carry carry, int target, WidgetUsed how, EventId cause = 0);
    void put_back(Carry carry, Action action, EventId cause = 0);
    void end_carry(int player);

    // What both do, in input.cpp

    /// Focuses a widget, and sends the keys of its owner there, or of `player` if it is shared. False if they went
    /// there already. A popup opens or closes as the focus enters or leaves it.
    bool give_focus(int index, int player);
    /// The same, with a sound.
    void move_focus(int index, int player);
    /// Edits the focused field, with nothing selected.
    void edit_at(FocusState& focus, int caret, int player) const;
    bool scroll_lines(int list, float lines);
    /// Hides a press from the game, and with it the game's own actions that began on this tick: one mouse button may
    /// well be both `click` and `attack`.
    void take(Action action, int player);
    void open_popup(int dropdown, int player);
    /// A use that takes its turn, for a scene handles one on each tick.
    void press(int control, WidgetUsed how, EventId cause = 0);
    void send_later_press();
    WidgetUsed use_of(int control, WidgetUsed used) const;
    /// With no `cause`, the press of its action is that.
    void use(int control, WidgetUsed how, EventId cause = 0);

    World& world_;
    const Theme& theme_;
    Metrics metrics_{world_};
    UiState& state_;
    WidgetTree& tree_;
    Tick now_;
    std::string_view typed_;   ///< What a text field took from player 0 on this tick.
    std::vector<int> pressed_; ///< The controls that were pressed on this tick.
    bool has_pressed_ = false;
};

} // namespace reprise::widgets
