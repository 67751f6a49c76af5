// Each light is drawn through a mask of the rock, which casts its shadows. The sum of the lights multiplies the scene.
#include "caverns.hpp"

#include <cmath>

namespace caverns {
namespace {

constexpr rp::RenderTarget rock_picture{"rock"}, light_picture{"light"};
constexpr rp::Color gloom = rp::Color::rgb(0x6c6c98);
constexpr int light_layer = 100;

void draw_rock(const rp::MapView& map, rp::Canvas& canvas) {
    const rp::Rect view = canvas.visible();
    const rp::Vec2i first = map.cell_at(view.position()), last = map.cell_at(view.position() + view.size());
    for (rp::Vec2i cell = first; cell.y <= last.y; ++cell.y) {
        for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
            const rp::Rect box = rp::Rect::around(map.center_of(cell), {16, 16});
            const rp::Vec2 slope[] = {{box.x, box.bottom()},
                                      {map.has(cell, "rise") ? box.right() : box.x, box.y},
                                      {box.right(), box.bottom()}};
            if (map.has(cell, "rock")) canvas.rect(box, {});
            if (map.has(cell, "rise") || map.has(cell, "descent")) canvas.polygon(slope, {});
        }
    }
}

void shine(rp::Canvas& canvas, const Light& light, rp::Vec2 on_screen, double phase) {
    const auto waver = static_cast<float>(std::sin(canvas.time() * 7 + phase) * std::sin(canvas.time() * 11.3));
    const float radius = light.radius * (1 + light.flicker * waver);
    const rp::Rect reach = rp::Rect::around(on_screen, {2 * radius, 2 * radius});
    if (radius < 1 || !reach.overlaps(canvas.visible())) return;
    const rp::Canvas::Scope scope{canvas};
    canvas.clip(reach);
    canvas.set_effect({assets::lamp, {on_screen.x, on_screen.y, radius}});
    canvas.image(rock_picture.image(), {}, {.origin = {}, .tint = light.color});
}

void draw_light(const rp::World& world, rp::Canvas& canvas) {
    const rp::Camera camera = canvas.camera();
    canvas.draw_to(rock_picture, rp::Color{0, 0, 0}, [&] { draw_rock(rp::MapView{world}, canvas); });
    canvas.draw_to(light_picture, gloom, [&] {
        canvas.set_space(rp::Space::screen);
        canvas.set_blend(rp::Blend::add);
        world.each([&](rp::Entity entity, const Light& light, const rp::Transform& at) {
            shine(canvas, light, camera.to_screen(canvas.interpolated(entity, at).position, world.screen_size()),
                  entity.index);
        });
    });
    canvas.set_space(rp::Space::screen);
    canvas.set_layer(light_layer);
    canvas.set_blend(rp::Blend::multiply);
    canvas.image(light_picture.image(), {}, {.origin = {}});
    // Add a little of the light on top, as dust in the air.
    canvas.set_blend(rp::Blend::add);
    canvas.set_effect({assets::haze});
    canvas.image(light_picture.image(), {}, {.origin = {}});
}

} // namespace

void add_lighting(rp::Rules& scene) { scene.draw(draw_light); }

} // namespace caverns
