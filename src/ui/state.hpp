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
};

/// A part of `WidgetTree::letters`.
struct TextSpan {
    std::uint32_t start = 0, size = 0;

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

/// All that there is to know about a widget between two ticks.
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
    Align align = Align::left;
    float gap = 0;
    float padding = 0;
    float content_length = 0; ///< Of a group: its widgets and gaps, end to end.
    float scroll = 0;

    bool enabled = true;
    bool focusable = false;
    bool first_focus = false;

    TextSpan text{};
    TextSpan tooltip{};
    TextSpan value{};       ///< Of a text field.
    TextSpan placeholder{}; ///< Of a text field.
    TextStyle style{};
    float amount = 0; ///< From 0 to 1: how far a bar, a slider or a checkbox is filled.
    Color color{};    ///< Of a bar or a picture.
    Image image{};    ///< A picture or an icon.
    Rect source{};    ///< The part of `image`.

    bool is_control() const { return kind >= WidgetKind::button; }
    /// Whether it stops the pointer.
    bool is_solid() const { return is_control() || kind == WidgetKind::panel || kind == WidgetKind::list; }

    bool operator==(const UiWidget&) const = default;
};

/// Widgets in the order in which they were described, which is the order of drawing. Their texts share one string, so
/// that describing them again allocates nothing.
struct WidgetTree {
    std::vector<UiWidget> widgets{};
    std::string letters{};

    int size() const { return static_cast<int>(widgets.size()); }
    UiWidget& operator[](int index) { return widgets[index]; }
    const UiWidget& operator[](int index) const { return widgets[index]; }
    std::string_view text(TextSpan span) const { return std::string_view{letters}.substr(span.start, span.size); }
    bool is_control_named(int index, std::string_view name, int player) const {
        return widgets[index].is_control() && widgets[index].player == player && text(widgets[index].text) == name;
    }
    /// How many controls before this one have the same text and owner.
    int occurrence_of(int control) const {
        int count = 0;
        for (int index = 0; index < control; ++index) {
            count += is_control_named(index, text(widgets[control].text), widgets[control].player);
        }
        return count;
    }
    /// Whether `group` holds `index`, at any depth. `none` stands for the screen, which holds all.
    bool holds(int group, int index) const { return group == none || (group < index && index < widgets[group].end); }

    bool operator==(const WidgetTree&) const = default;
};

/// What a scene's screen functions share, until it is reconciled or the `WidgetUsed` has been handled. It is `scratch`.
struct PendingWidgets {
    WidgetTree tree{};
    float loose_height = 0;  ///< Of the widgets outside any group.
    EventId use = 0;         ///< The `WidgetUsed` that is being handled...
    int same_text_count = 0; ///< ...and how many controls with its text and owner have been described for it.
    bool found = false;      ///< Whether the one that was used is among them.

    /// Drops the widgets, and keeps their memory.
    void clear() {
        tree.widgets.clear();
        tree.letters.clear();
        loose_height = 0;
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

    bool editing = false; ///< The focus is a text field, and takes all keys.
    int caret = 0;        ///< In bytes.
    int selected = 0;     ///< From the caret to the selection's other end, in bytes.
    Tick caret_moved = 0;
    float text_scroll = 0; ///< How far the field's text has slid to the left.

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
    int dragged = none;      ///< A slider, a list or a text field.
    int dragging_player = 0; ///< Whose `click` holds it.
    float grip = 0;          ///< How far below its top a list's thumb is held, or for a finger its content.

    bool swiping = false; ///< A finger holds the list by its content.
    int touched = none;   ///< What that finger presses, if it is lifted before it has moved.
    Vec2 touched_at{};
    EventId touch = 0; ///< The cause of that press.

    void let_go() { *this = {player, pointer}; }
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

/// Empties the pending widgets that the screens have made for a use. If they did not find its control because a number
/// in the text has changed since it was shown, sends the use again with the new text.
void finish_use(World& world, const WidgetUsed& used);

/// Draws the widgets that a scene shows.
void draw_widgets(const World& world, Canvas& canvas);
/// A game-wide draw callback: draws the pointers of all players but the first.
void draw_pointers(const World& world, Canvas& canvas);

} // namespace reprise::widgets
