#pragma once
// What other modules may use of `ui`. Its state is private.

#include <reprise/core/math.hpp>

#include <optional>

namespace reprise {

class Canvas;
class Rulebook;
class World;

namespace detail {
/// For sim: gives every scene the state and the systems behind `Rules::ui`.
void add_ui_rules(Rulebook& book);
/// For sim: draws `TouchControls`, if the game declares any.
void add_touch_control_rules(Rulebook& book);
} // namespace detail

namespace widgets {

/// A text field that has a player's focus.
struct FocusedField {
    int player = 0;
    Rect area{};
    bool editing = false; ///< whether the player has opened it
    bool owned = false;   ///< whether it is in a group of that player's own
};

/// For app: the text field of this scene that the keyboard types into, which is the one focused or edited last.
std::optional<FocusedField> focused_text_field(const World& world);
/// For sim, after a load: empties the scene's widgets if they are damaged, and returns whether. Its screens make them
/// anew.
bool discard_damaged_widgets(World& world);
/// For app: whether this scene shows an enabled text field.
bool has_text_field(const World& world);
/// For app: whether a click at this point would land on a widget of this scene.
bool widget_at(const World& world, Vec2 point);
/// For app: a game-wide draw callback for player 0's pointer, where a stick moves it and no mouse cursor shows it.
void draw_stick_pointer(const World& world, Canvas& canvas);

} // namespace widgets

} // namespace reprise
