#pragma once

#include <reprise/components/sound.hpp>
#include <reprise/ui/ui.hpp>

#include "world/internal.hpp"

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

namespace reprise::widgets {

/// In place of a widget's index.
inline constexpr int none = -1;
/// In place of a player's number, for what all players share.
inline constexpr int everyone = -1;

enum class WidgetKind : std::uint8_t {
    column,
    row,
    panel,
    list,
    grid,
    space,
    stretch,
    label,
    picture,
    bar,
    // From here on, controls.
    button,
    card,
    checkbox,
    slider,
    text_field,
    tab,
    dropdown, ///< It holds a list, its popup, of choices.
    choice,
    item_slot,
    hotspot,
};

/// What lies over what, wherever it was described.
enum class WidgetLevel : std::uint8_t { normal, modal, popup };

/// A caption: a part of `WidgetTree::letters`, which is untranslated and has no markup.
struct TextSpan {
    std::uint32_t start = 0, size = 0;
    int rich = none; ///< What is shown in its place, in `WidgetTree::rich_texts`.

    bool empty() const { return size == 0 && rich == none; }
    friend bool operator==(TextSpan, TextSpan) = default;
};

inline bool operator==(const TextStyle& a, const TextStyle& b) {
    // A structured binding stops compiling when a field is added.
    const auto fields = [](const TextStyle& style) {
        const auto& [font, size, color, align, vertical_align, wrap_width, line_spacing, shadow, outline, outline_width,
                     shadow_offset, direction, visible_graphemes, first_line, max_lines] = style;
        return std::tie(font, size, color, align, vertical_align, wrap_width, line_spacing, shadow, outline,
                        outline_width, shadow_offset, direction, visible_graphemes, first_line, max_lines);
    };
    return fields(a) == fields(b);
}

/// What a slot or a hotspot gives and takes.
struct DragRole {
    ItemSlot slot{};
    bool draggable = false;
    Name kind{};
    bool takes_drops = false;
    Name accepts{};

    bool operator==(const DragRole&) const = default;
};

/// What layout needs to know of a widget's options and its theme.
struct LayoutSpec {
    Vec2 asked{}; ///< The size in its options. For a group of no fixed height, the least height.
    Anchor anchor = Anchor::center;
    Vec2 offset{};
    Rect within{};         ///< As in `GroupOptions`. For a popup, the screen.
    float unit = 1;        ///< Of a list: `Metrics::unit`, for its scroll bar.
    int columns = 0;       ///< Of a grid.
    float cell_height = 0; ///< In a grid: that of its row.
    bool may_mirror = true;
    bool flip_x = false; ///< Of a picture.

    bool operator==(const LayoutSpec&) const = default;
};

/// A widget's part in popups and modal groups.
struct Stacking {
    WidgetLevel level = WidgetLevel::normal;
    bool modal = false;
    bool blocked = false; ///< By a modal group.
    bool hidden = false;  ///< It is, or is in, a closed popup.

    bool operator==(const Stacking&) const = default;
};

/// A widget's part in a virtual list.
struct VirtualRows {
    // Of the list itself.
    int count = none; ///< How many rows it has, declared or not.
    float height = 0;
    int shown = none; ///< `ListRows::show`.
    // Of a row, and of all that is in it.
    int number = none;
    int list_rank = 0;   ///< How many virtual lists come before its own.
    bool remote = false; ///< It is declared only so that the focus can wrap around to it.

    bool operator==(const VirtualRows&) const = default;
};

/// All that there is to know about a widget between two ticks. That is enough to lay it out again.
struct UiWidget {
    WidgetKind kind = WidgetKind::column;
    int parent = none;
    int end = 0;            ///< What it holds lies between its own index and this one.
    int list = none;        ///< The innermost list that holds it.
    std::uint64_t page = 0; ///< A hash of the ids of the groups that hold it, and of its own.
    int player = everyone;  ///< Whose it is.

    Rect area{}; ///< On the screen, after scrolling. Until it is placed, only the size that it asks for.
    bool fixed_width = false;
    bool fixed_height = false;
    Align align = Align::left; ///< Before mirroring.
    float gap = 0;
    float padding = 0;
    // A virtual list is longer than a float counts.
    double content_length = 0; ///< Of a group: its widgets and gaps, end to end. Of a drop-down: its box's width.
    double scroll = 0;

    bool enabled = true;
    bool focusable = false;
    bool first_focus = false;

    TextSpan text{};
    TextSpan tooltip{};
    TextSpan value{};       ///< Of a text field or a drop-down.
    TextSpan placeholder{}; ///< Of a text field.
    TextStyle style{};
    float amount = 0; ///< From 0 to 1: how far a bar, a slider or a checkbox is filled. 1 for a chosen tab or choice.
    Color color{};    ///< Of a bar or a picture.
    Image image{};    ///< A picture or an icon.
    Rect source{};    ///< The part of `image`.

    LayoutSpec spec{};
    bool mirrored = false; ///< It may be, and the language is right to left.
    Stacking stacking{};
    VirtualRows rows{};
    bool feedback = true; ///< Of a hotspot.
    int drag_role = none; ///< In `WidgetTree::drag_roles`.

    bool is_virtual_list() const { return rows.count != none; }
    bool is_control() const { return kind >= WidgetKind::button; }
    /// Whether it stops the pointer.
    bool is_solid() const { return is_control() || kind == WidgetKind::panel || kind == WidgetKind::list; }

    bool operator==(const UiWidget&) const = default;
};

/// What a `WidgetUsed` knows a control by, beside its occurrence.
struct ControlKey {
    std::string_view text{};
    int player = everyone;
    int row = none;
    int row_list = 0;
    std::optional<ItemSlot> slot{};

    static ControlKey of(const WidgetUsed& used) {
        return {used.widget, used.owner.value_or(everyone), used.row.value_or(none), used.list, used.slot};
    }
    bool operator==(const ControlKey&) const = default;
};

/// Widgets in the order in which they were described, which is the order of drawing. Their texts share one string, so
/// that describing them again allocates nothing.
struct WidgetTree {
    std::vector<UiWidget> widgets{};
    std::string letters{};
    std::vector<RichText> rich_texts{};
    std::vector<DragRole> drag_roles{};
    /// The one that it is laid out for. A save of 0.1 has none, and too little to lay it out again.
    std::optional<std::string> language{};

    int size() const { return static_cast<int>(widgets.size()); }
    UiWidget& operator[](int index) { return widgets[index]; }
    const UiWidget& operator[](int index) const { return widgets[index]; }
    std::string_view text(TextSpan span) const { return std::string_view{letters}.substr(span.start, span.size); }
    ControlKey key_of(const UiWidget& control) const {
        ControlKey key{text(control.text), control.player, control.rows.number, control.rows.list_rank};
        if (control.kind == WidgetKind::item_slot) key.slot = drag_roles[control.drag_role].slot;
        return key;
    }
    bool is_control_with(int index, const ControlKey& key) const {
        return widgets[index].is_control() && key_of(widgets[index]) == key;
    }
    /// How many controls before this one have the same key.
    int occurrence_of(int control) const {
        const ControlKey key = key_of(widgets[control]);
        int count = 0;
        for (int index = 0; index < control; ++index) count += is_control_with(index, key);
        return count;
    }
    /// Whether `group` holds `index`, at any depth. `none` stands for the screen, which holds all.
    bool holds(int group, int index) const { return group == none || (group < index && index < widgets[group].end); }

    bool operator==(const WidgetTree&) const = default;
};

/// What a scene's screen functions share, until it is reconciled or the `WidgetUsed` has been handled. It is `scratch`.
struct PendingWidgets {
    WidgetTree tree{};
    int rich_text_count = 0; ///< Those after it in the tree are kept for their memory, until it is reconciled.
    EventId use = 0;         ///< The `WidgetUsed` that is being handled...
    int same_text_count = 0; ///< ...and how many controls with its key have been described for it.
    bool found = false;      ///< Whether the one that was used is among them.

    /// Drops the widgets, and keeps their memory.
    void clear() {
        tree.widgets.clear();
        tree.letters.clear();
        tree.drag_roles.clear();
        rich_text_count = 0;
    }
};

/// The direction that repeats while it is held.
struct KeyRepeat {
    Action action{};
    int player = 0;
    Tick due = 0;
};

/// The focus among one player's widgets, or among the shared ones, and all that goes with it.
struct FocusState {
    int player = everyone;
    int focus = none;
    Tick focus_moved = 0;
    bool on_shared = false; ///< The player has left these widgets for the shared ones.
    int last_player = 0;    ///< Who last moved the focus or the caret.
    KeyRepeat repeat{};
    int covered = none; ///< Where the focus was before a modal group took it.

    bool editing = false; ///< The focus is a text field, and takes all keys.
    int caret = 0;        ///< In bytes.
    int selected = 0;     ///< From the caret to the selection's other end, in bytes.
    Tick caret_moved = 0;
    float text_scroll = 0; ///< How far the field's text has slid out of the start of its box.

    bool pointing = false; ///< A pointer was used more lately than the keys...
    int pointed_by = 0;    ///< ...and whose it was.

    int pressed = none;
    Tick pressed_until = 0;
    int explained = none; ///< The widget whose tooltip is up, or will be.
    Tick tooltip_due = 0;
};

/// A pointer, as the widgets last saw it, and what it holds.
struct PointerState {
    int player = 0; ///< Whose it is.
    Vec2 pointer{};
    int dragged = none;      ///< A slider, a list, a text field, or a slot whose item is yet to be picked up.
    int dragging_player = 0; ///< Whose `click` holds it.
    double grip = 0;         ///< How far below its top a list's thumb is held, or for a finger its content.

    bool swiping = false; ///< A finger holds the list by its content.
    int touched = none;   ///< What that finger presses, if it is lifted before it has moved.
    Vec2 touched_at{};
    EventId touch = 0; ///< The cause of that press.
    Tick touched_since = 0;

    void let_go() { *this = {player, pointer}; }
};

/// An item that a player has picked up.
struct Carry {
    int player = 0;
    int source = none; ///< Its slot.
    bool by_pointer = false;
    Vec2 grip{};       ///< For a pointer: where it holds the item, from the top left.
    EventId press = 0; ///< For a pointer: the click that holds it.
    Tick followed = 0; ///< For a pointer: the last tick on which it was seen to be held.
    Vec2 beyond{};     ///< For keys: the direction in which it has left the widgets, if it has.
};

/// A scene's widgets. Ticks are the run's.
struct UiState {
    WidgetTree shown{};
    // Older saves have the fields of these two directly in this struct; `save/deserializer.cpp` knows their names.
    FocusState shared_focus{};
    PointerState shared_pointer{};            ///< Player 0's, and that of all who have none.
    std::vector<FocusState> own_focuses{};    ///< Of the players who have widgets.
    std::vector<PointerState> own_pointers{}; ///< Of the other players who have a pointer.

    std::vector<WidgetUsed> later_presses{}; ///< They came on a tick that had one, and take their turns.
    std::vector<Carry> carries{};

    /// Waiting for the events of their presses.
    Cache<std::vector<WidgetUsed>> uses{};
};

/// The theme that is declared for this scene, or else the default.
inline const Theme& theme_of(const World& world) {
    static constexpr Theme standard{};
    const Theme* declared = world.try_get<Theme>();
    return declared ? *declared : standard;
}

inline bool is_game_wide(const World& world) { return &world == &world.game_wide(); }

inline void play_sound(World& world, Sound sound) {
    if (sound) world.send(PlaySound{sound});
}

// The systems and listeners that rules.cpp registers.

/// At `Stage::input`: applies this tick's input to the widgets that are shown, and hides what they take from the game.
void take_input(World& world);
/// Sends the `WidgetUsed` that `take_input` kept for this press, which thus becomes its cause.
void send_uses(World& world, const detail::ActionSwallowed& press);

/// Shows the scene's pending widgets in place of what was shown, and carries the focus, scrolling and the rest over to
/// them.
void reconcile(World& world);

/// Lays the shown widgets out again, if they are laid out for another language.
void follow_language(World& world);
/// The shown widgets; or, if `follow_language` has yet to run, a copy in `spare` that is as it would leave them.
const WidgetTree& current_widgets(const World& world, WidgetTree& spare);

/// Empties the pending widgets that the screens have made for a use. If they did not find its control because a number
/// in the text has changed since it was shown, sends the use again with the new text.
void finish_use(World& world, const WidgetUsed& used);

/// Draws the widgets that a scene shows.
void draw_widgets(const World& world, Canvas& canvas);
/// A game-wide draw callback: draws the pointers of all players but the first.
void draw_pointers(const World& world, Canvas& canvas);

} // namespace reprise::widgets
