// Draws the on-screen sticks and buttons. They show the values of their actions, so a replay shows them moving too.
#include "ui/internal.hpp"

#include <reprise/components/touch_controls.hpp>
#include <reprise/ui/theme.hpp>

#include "world/internal.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

constexpr Color touch_ink{16, 14, 28}, touch_fill{16, 14, 28, 110}, touch_rim{255, 255, 255, 130},
    touch_lit{255, 255, 255, 170};

void draw_touch_stick(const TouchStick& stick, const Input& input, Canvas& canvas) {
    const Vec2 tilt = stick.action.name.empty() ? input.direction() : input.vector(stick.action);
    const Vec2 knob = stick.center + tilt * stick.radius * 0.75f;
    canvas.circle(stick.center, stick.radius, touch_fill);
    canvas.circle_outline(stick.center, stick.radius, touch_rim);
    canvas.circle(knob, stick.radius * 0.45f, tilt == Vec2{} ? touch_rim.faded(0.6f) : touch_lit);
}

void draw_touch_button(const TouchButton& button, const Input& input, TextStyle style, Canvas& canvas) {
    const bool held = !button.action.name.empty() && input.held(button.action);
    canvas.circle(button.center, button.radius, held ? touch_lit : touch_fill);
    canvas.circle_outline(button.center, button.radius, held ? Color{} : touch_rim);
    if (button.icon) {
        const Vec2i size = canvas.size_of(button.icon);
        const float scale = std::min(1.f, 1.5f * button.radius / std::max({size.x, size.y, 1}));
        canvas.image(button.icon, button.center, {.scale = {scale, scale}});
    } else {
        style.color = held ? touch_ink : Color{.a = 220};
        canvas.text(button.label, button.center, style);
    }
}

/// The scene that declares the controls in force; for the game's own, the top one. So they lie under its widgets,
/// which a finger reaches first.
bool shows_touch_controls(const World& world, const TouchControls* controls) {
    const int depth = stack_depth(world);
    if (controls == world.game_wide().try_get<TouchControls>()) return depth == scene_count(world);
    return depth > 0 && controls == world.try_get<TouchControls>() &&
           controls != world_at_depth(world, depth - 1).try_get<TouchControls>();
}

void draw_touch_controls(const World& world, Canvas& canvas) {
    const auto* controls = state_with_input<TouchControls>(world);
    if (!controls || !controls->drawn || !shows_touch_controls(world, controls)) return;

    canvas.set_space(Space::screen);
    canvas.set_layer(ui_layer - 1);
    for (const TouchStick& stick : controls->sticks) {
        const Input input = raw_input(world, stick.player);
        if (input.device() == InputDevice::touch) draw_touch_stick(stick, input, canvas);
    }
    TextStyle style{.align = Align::center, .vertical_align = VerticalAlign::middle};
    if (const auto* theme = world.try_get<Theme>()) {
        style.font = theme->text.font;
        style.size = theme->text.size;
    }
    for (const TouchButton& button : controls->buttons) {
        const Input input = raw_input(world, button.player);
        if (input.device() == InputDevice::touch) draw_touch_button(button, input, style, canvas);
    }
}

} // namespace

void add_touch_control_rules(Rulebook& book) {
    const auto declares_controls = [](const RuleSet* set) {
        return std::ranges::count(set->state, &type_of<TouchControls>(), &StateRule::type) > 0;
    };
    if (std::ranges::any_of(RuleIndex::sets_of(book), declares_controls)) book.everywhere().draw(draw_touch_controls);
}

} // namespace reprise::detail
