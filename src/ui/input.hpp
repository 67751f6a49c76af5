#pragma once

namespace reprise {
class World;
namespace detail {
struct ActionSwallowed;
}
} // namespace reprise

namespace reprise::widgets {

/// Whether typed text would go into a text field of this scene.
bool has_focused_text_field(const World& world);

/// At `Stage::input`: applies this tick's input to the widgets that are shown, and hides what they take from the game.
void take_input(World& world);
/// Sends the `WidgetUsed` that `take_input` kept for this press, which thus becomes its cause.
void send_uses(World& world, const detail::ActionSwallowed& press);

} // namespace reprise::widgets
