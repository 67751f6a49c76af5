#pragma once
// What other modules may use of `ui`. Its state is private.

#include <reprise/core/math.hpp>

#include <optional>

namespace reprise {

class Rulebook;
class World;

namespace detail {
/// For sim: gives every scene the state and the systems behind `Rules::ui`.
void add_ui_rules(Rulebook& book);
} // namespace detail

namespace widgets {

/// A text field that has a player's focus.
struct FocusedField {
    int player = 0;
    Rect area{};
};

/// For app: the text field of this scene that the keyboard would type into.
std::optional<FocusedField> focused_text_field(const World& world);
/// For app: whether this scene shows an enabled text field.
bool has_text_field(const World& world);
/// For app: whether a click at this point would land on a widget of this scene.
bool widget_at(const World& world, Vec2 point);

} // namespace widgets

} // namespace reprise
