#pragma once
// What other modules may use of `ui`. Its state is private.

namespace reprise {

class Rulebook;
class World;

namespace detail {
/// For sim: gives every scene the state and the systems behind `Rules::ui`.
void add_ui_rules(Rulebook& book);
} // namespace detail

namespace widgets {
/// For app: whether typed text would go into a text field of this scene.
bool has_focused_text_field(const World& world);
} // namespace widgets

} // namespace reprise
