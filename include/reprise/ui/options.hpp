#pragma once

#include <reprise/components/text.hpp>
#include <reprise/core/name.hpp>
#include <reprise/ui/caption.hpp>

#include <optional>

// Sizes are in pixels. A width or a height of zero fits the content. Left and right are those of a left-to-right
// language; see `GroupOptions::mirror`.
namespace reprise {

/// The part of the screen that a group is anchored to.
enum class Anchor : std::uint8_t { top_left, top, top_right, left, center, right, bottom_left, bottom, bottom_right };

/// For rows, columns, grids, panels, lists and tabs. The first three place a group that is in no other.
struct GroupOptions {
    Anchor anchor = Anchor::center;
    Vec2 offset{};
    Rect within{};    ///< Stands for the screen, if not empty: one player's half.
    float width = 0;  ///< Text in the group wraps to fit it.
    float height = 0; ///< A list scrolls if its content is taller.
    std::optional<float> gap{};
    std::optional<float> padding{};
    /// Of the text and the narrower widgets in it. By default that of the outer group, or the anchor's side.
    std::optional<Align> align{};
    /// Identifies a page: when the focused control's group is replaced by one with another id, the focus resets.
    Name id{};
    /// A list that overflows and holds no control takes the focus itself, so that keys can scroll it; false stops that.
    bool focusable = true;
    /// Gives the group to one player, who has a focus of their own in it. By default it belongs to the outer group's
    /// player, or else all players share it.
    std::optional<int> player{};
    /// Whether left and right swap in a right-to-left language. By default they do, unless the outer group says not to.
    std::optional<bool> mirror{};
    float min_height = 0; ///< For a group with no `height`.
    /// While it is shown, it has the focus, and the scene's other widgets take no input. With a `player`, it blocks
    /// only that player's. Of several, the last wins.
    bool modal = false;
};

/// The rows of a virtual list, which declares only those that are in view.
struct ListRows {
    int count = 0;
    float height = 0; ///< Of every row. Zero is that of a button with one line of text.
    /// Scrolls this row into view when the list appears, and whenever the number changes.
    std::optional<int> show{};
};

/// For labels and titles. What is left out comes from the theme and the group.
struct LabelOptions {
    std::optional<Color> color{};
    float size = 0;
    Font font{};
    std::optional<Align> align{};
    float width = 0; ///< The text wraps to fit it.
    Caption tooltip{};
    /// For a typewriter: only so many graphemes are drawn, each where it is in the whole text. Negative shows all.
    int visible_graphemes = -1;
    int first_line = 0; ///< For pages: the wrapped lines before this one are left out.
    int max_lines = 0;  ///< So are those after so many. Zero is no limit.
};

/// For `Ui::picture`.
struct PictureOptions {
    Rect source{}; ///< The part of the image; all of it if empty.
    float scale = 1;
    Color tint{};
    Caption tooltip{};
    Vec2 fit{}; ///< If not zero, replaces `scale`: the picture is as large as fits this size, and keeps its shape.
    bool flip_x = false;
};

/// For `Ui::bar`.
struct BarOptions {
    float width = 0;
    float height = 0;
    std::optional<Color> color{};
    Caption text{}; ///< Written across it.
    Caption tooltip{};
};

/// For buttons, cards, checkboxes, sliders, drop-downs and text fields.
struct ControlOptions {
    Image icon{}; ///< Before the text, or at the top of a card.
    float width = 0;
    /// A disabled control does nothing, but can have the focus, so that its tooltip can say why.
    bool enabled = true;
    Caption tooltip{};
    /// False leaves it to the pointer, and the keys to the game: for a button on a HUD.
    bool focusable = true;
    /// The focus starts here, in place of the first enabled control.
    bool first_focus = false;
};

/// The values of a slider.
struct SliderRange {
    float low = 0;
    float high = 1;
    float step = 0; ///< Zero is a twentieth of the range; for an `int`, at least 1.
};

/// What a text field holds.
struct TextFieldOptions {
    int max_length = 32;   ///< In graphemes.
    Caption placeholder{}; ///< Shown while it is empty.
};

/// Identifies a slot for drag and drop, in the game's own terms: `{"bag", 3}`.
struct ItemSlot {
    Name container{};
    int index = 0;

    friend bool operator==(const ItemSlot&, const ItemSlot&) = default;
};

/// For `Ui::item_slot`.
struct ItemSlotOptions {
    Image icon{}; ///< Above the content. It shrinks to fit a `width` and a `height`.
    float width = 0;
    float height = 0;
    bool draggable = true;   ///< False for an empty slot.
    Name kind{};             ///< Of the item in it, for other slots' `accepts`.
    bool takes_drops = true; ///< False for a slot that only gives.
    Name accepts{};          ///< The only kind that can be dropped on it; any, if empty.
    bool enabled = true;     ///< A disabled slot neither gives nor takes.
    Caption tooltip{};
    bool focusable = true;    ///< As in `ControlOptions`.
    bool first_focus = false; ///< As in `ControlOptions`.
};

/// For `Ui::hotspot`.
struct HotspotOptions {
    std::optional<ItemSlot> slot{}; ///< With this it takes drops, and `Dropped::to` names it.
    Name accepts{};                 ///< As in `ItemSlotOptions`.
    bool enabled = true;
    Caption tooltip{};
    bool focusable = true;    ///< As in `ControlOptions`.
    bool first_focus = false; ///< As in `ControlOptions`.
    bool feedback = true;     ///< False leaves out its outline and the sound of a press.
};

} // namespace reprise
