#include <reprise/components/devices.hpp>

#include "ui/internal.hpp"
#include "ui/metrics.hpp"
#include "ui/players.hpp"
#include "world/internal.hpp"

#include <cmath>

namespace reprise::widgets {
namespace {

/// '#' is the outline, and 'o' has the player's colour. Its tip is at the top left.
constexpr std::string_view pointer_arrow[] = {
    "##",       //
    "#o#",      //
    "#oo#",     //
    "#ooo#",    //
    "#oooo#",   //
    "#ooooo#",  //
    "#oooooo#", //
    "#ooo####", //
    "#o##",     //
    "##",
};

void draw_arrow(Canvas& canvas, Vec2 tip, float pixel, Color fill, Color outline) {
    for (float y = tip.y; const std::string_view row : pointer_arrow) {
        for (float x = tip.x; const char cell : row) {
            canvas.rect({x, y, pixel, pixel}, cell == 'o' ? fill : outline);
            x += pixel;
        }
        y += pixel;
    }
}

void draw_pointer(const World& world, Canvas& canvas, int player) {
    const Cursor* cursor = detail::state_with_input<Cursor>(world);
    if (cursor && (cursor->shape == CursorShape::hidden || cursor->relative)) return;
    const Theme* declared = detail::state_with_input<Theme>(world);
    const Theme& theme = declared ? *declared : theme_of(world);
    const Color color = color_of_player(theme, player);
    const Vec2 pointer = detail::raw_input(world, player).pointer();
    const Vec2 tip{std::floor(pointer.x), std::floor(pointer.y)};

    canvas.set_space(Space::screen);
    canvas.set_layer(ui_layer + 1);
    if (cursor && cursor->image) {
        canvas.image(cursor->image, tip - Vec2(cursor->hotspot), {.origin = {}, .tint = color});
    } else {
        draw_arrow(canvas, tip, Metrics{world, theme}.scaled(1), color, theme.well.fill);
    }
}

} // namespace

void draw_pointers(const World& world, Canvas& canvas) {
    for (int player = 1; player < max_players; ++player) {
        const Input input = detail::raw_input(world, player);
        if (input.has_own_pointer() && input.device() != InputDevice::touch) draw_pointer(world, canvas, player);
    }
}

void draw_stick_pointer(const World& world, Canvas& canvas) {
    if (is_gamepad(detail::raw_input(world).device())) draw_pointer(world, canvas, 0);
}

} // namespace reprise::widgets
