#pragma once

#include <reprise/core/function_ref.hpp>
#include <reprise/ui/options.hpp>
#include <reprise/ui/theme.hpp>
#include <reprise/world/world.hpp>

#include <optional>
#include <string>
#include <vector>

namespace reprise {

namespace detail {
class UiBuilder;
} // namespace detail

/// What the player did to a text field.
struct TextFieldResult {
    bool changed = false;
    bool submitted = false; ///< with `confirm`
};

/// An immediate-mode UI: describes what a scene's screen shows now:
///
///     game.scene<Shop>().ui([](rp::World& world, rp::Ui& ui) {
///         ui.panel([&] {
///             ui.title({"Gold: ", world.get<Purse>().gold});
///             for (const Item& item : world.get<Shop>().items) ui.button(item.name, Buy{item.id});
///             if (ui.button("Leave")) world.pop();
///         });
///     });
///
/// The function runs when the scene is entered, late in each tick, and once more for each `WidgetUsed`. Only in that
/// run does a control return true, so change the game only where one does.
/// Widgets outside any group stack up at the top left.
class Ui {
public:
    using Content = FunctionRef<void()>;

    Ui(const Ui&) = delete;
    Ui& operator=(const Ui&) = delete;

    // Layout groups. Each contains the widgets that `content` declares.

    /// Widgets one below another.
    void column(const GroupOptions& options, Content content);
    /// Widgets side by side.
    void row(const GroupOptions& options, Content content);
    /// A column on a background, which clicks do not pass through.
    void panel(const GroupOptions& options, Content content);
    /// A column that scrolls, by the wheel, its bar or a finger, and to follow the focus. It needs a `height`.
    void list(const GroupOptions& options, Content content);
    /// A virtual list: its time and memory depend on the rows in view, whatever `rows.count` is. It calls `row` with
    /// the numbers of those, and of a few more, in ascending order. Each row is a column.
    void list(const GroupOptions& options, const ListRows& rows, FunctionRef<void(int)> row);
    /// Widgets in rows of `columns` cells, which are equally wide.
    void grid(int columns, const GroupOptions& options, Content content);
    /// A row of tabs above `page`, which declares the widgets of the `current` one. True when the player changed that.
    bool tabs(int& current, const Choices& names, const GroupOptions& options, Content page);
    /// `column` with the default options.
    void column(Content content) { column({}, content); }
    /// `row` with the default options.
    void row(Content content) { row({}, content); }
    /// `panel` with the default options.
    void panel(Content content) { panel({}, content); }
    /// `grid` with the default options.
    void grid(int columns, Content content) { grid(columns, {}, content); }
    /// `tabs` with the default options.
    bool tabs(int& current, const Choices& names, Content page) { return tabs(current, names, {}, page); }
    /// Leaves a gap in a group.
    void space(float pixels);
    /// Takes up what is left of a row or a column, pushing what follows to its far end.
    void stretch();

    // Display widgets. Clicks pass through.

    /// Text, which may have several lines.
    void label(const Caption& text, const LabelOptions& options = {});
    /// A label in the theme's `title` style.
    void title(const Caption& text, const LabelOptions& options = {});
    /// An image, or a part of one.
    void picture(Image image, const PictureOptions& options = {});
    /// A progress bar, filled by `value / max`. Any value above zero is visible.
    void bar(float value, float max, const BarOptions& options = {});

    // Controls

    /// True when it is pressed.
    bool button(const Caption& text, const ControlOptions& options = {});
    /// Sends `event` when it is pressed.
    template <class Event>
    bool button(const Caption& text, Event event, const ControlOptions& options = {},
                SourceLine source = SourceLine::here()) {
        const bool pressed = button(text, options);
        if (pressed) world_.send(std::move(event), {}, source);
        return pressed;
    }
    /// A button whose face is a column of labels, pictures and bars. `name` is for traces and tests, and is not shown.
    bool card(const Caption& name, const ControlOptions& options, Content content);
    /// A control over a part of the screen, which shows only an outline while it has the focus: a door in a room. It
    /// takes no room in its group, and is never mirrored. True when it is pressed.
    bool hotspot(const Caption& name, Rect area, const HotspotOptions& options = {});
    /// Toggles `value`. True when the player changed it.
    bool checkbox(const Caption& text, bool& value, const ControlOptions& options = {});
    /// Edits a number within `range`. True when the player changed it.
    bool slider(const Caption& text, float& value, SliderRange range = {}, const ControlOptions& options = {});
    /// The same for an `int`.
    bool slider(const Caption& text, int& value, SliderRange range, const ControlOptions& options = {});
    /// Edits one line of UTF-8. While it does, the keys of those who edit it do not reach the game.
    TextFieldResult text_field(const Caption& text, std::string& value, const TextFieldOptions& field = {},
                               const ControlOptions& options = {});
    /// Shows the choice with the number `chosen`, and opens a list of all. True when the player changed it.
    bool dropdown(const Caption& text, int& chosen, const Choices& choices, const ControlOptions& options = {});
    /// A card for drag and drop, which sends `Dropped` when its item is dropped. True when it is pressed without a
    /// drag. `name` is for traces and tests, and is not shown.
    bool item_slot(const Caption& name, ItemSlot slot, const ItemSlotOptions& options, Content content);
    /// An `item_slot` that shows only its icon.
    bool item_slot(const Caption& name, ItemSlot slot, const ItemSlotOptions& options = {});

private:
    friend class detail::UiBuilder;
    Ui(World& world, detail::UiBuilder& builder) : world_(world), builder_(builder) {}

    World& world_;
    detail::UiBuilder& builder_;
};

/// A player dropped the item of an `Ui::item_slot`. The widgets move nothing: a listener changes the game's state.
struct Dropped {
    ItemSlot from{};
    std::optional<ItemSlot> to{}; ///< Empty unless it is a slot that takes the item.
    Vec2 position{};              ///< On the screen.
    bool on_world = false;        ///< It was dropped clear of all controls, lists and panels.
    int player = 0;               ///< Whose input it was.
};

/// What a `WidgetUsed` does to the item of a slot.
enum class DragStep : std::uint8_t { none, pick_up, drop, drop_on_world, cancel };

/// The player used a control. It replaces the `ActionPressed` that the widget consumed, and is the cause of all that
/// the control then does.
struct WidgetUsed {
    std::string widget{}; ///< its text, untranslated and without markup
    Action action{};      ///< `click`, `confirm`, `cancel` or a direction; empty for typing
    int player = 0;       ///< whose input it was
    std::string typed{};
    float along = 0;        ///< where the pointer is on a slider, from 0 to 1
    int occurrence = 0;     ///< how many controls before it have the same text, owner, row and slot
    bool game_wide = false; ///< whether it is on the game's screen rather than a scene's
    /// The `GroupOptions::player` of its group. It differs from `player` where one mouse serves several players.
    std::optional<int> owner{};
    std::vector<TextEdit> edits{};  ///< for a text field; they follow `typed`
    std::optional<int> row{};       ///< of the virtual list that it is in
    int list = 0;                   ///< with a `row`: how many virtual lists come before that one
    std::optional<ItemSlot> slot{}; ///< of an `item_slot`
    DragStep drag = DragStep::none;
    std::optional<ItemSlot> onto{}; ///< for a drop: the slot that takes it
    Vec2 position{};                ///< for a drop
};

// For tests, and for drawing around widgets. They tell of the screen as it was last described. A widget's text
// is untranslated, with its values and without its markup.

/// Where the first widget with this text is, among the groups of `player` if one is given; nothing if there is none.
std::optional<Rect> widget_area(const World& world, std::string_view text, std::optional<int> player = {});
/// The text of the control that this player's `confirm` would press; empty if there is none.
std::string_view focused_widget(const World& world, int player = 0);
/// Whether a control, a list or a panel would take this player's click.
bool pointer_on_widget(const World& world, int player = 0);
/// The slot whose item this player is dragging, if any.
std::optional<ItemSlot> dragged_item(const World& world, int player = 0);

} // namespace reprise
