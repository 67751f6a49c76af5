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
        const auto& [font, size, color, align, vertical_align, wrap_width, line_spacing, shadow, outline] = style;
        return std::tie(font, size, color, align, vertical_align, wrap_width, line_spacing, shadow, outline);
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
    /// How many controls before this one have the same text.
    int occurrence_of(int control) const {
        int count = 0;
        for (int index = 0; index < control; ++index) {
            count += widgets[index].is_control() && text(widgets[index].text) == text(widgets[control].text);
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
    int same_text_count = 0; ///< ...and how many controls with its text have been described for it.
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

/// A scene's widgets. Ticks are the run's.
struct UiState {
    WidgetTree shown{};
    int focus = none;
    bool editing = false; ///< The focus is a text field, and takes all keys.
    int caret = 0;        ///< In bytes.
    Tick caret_moved = 0;
    KeyRepeat repeat{};

    Vec2 pointer{};
    bool pointing = false; ///< The pointer was used more lately than the keys.
    int dragged = none;    ///< A slider or a list.
    int dragging_player = 0;
    float grip = 0; ///< How far below its top a list's thumb is held.

    int pressed = none;
    Tick pressed_until = 0;
    std::vector<WidgetUsed> later_presses{}; ///< They came on a tick that had one, and take their turns.
    int explained = none;                    ///< The widget whose tooltip is up, or will be.
    Tick tooltip_due = 0;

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

} // namespace reprise::widgets
