// A lantern over a lake: shapes, a sprite with a tween and particles, a light map, a shader, a panel and text.
#include <reprise/reprise.hpp>

#include "assets.hpp"

#include <array>

namespace rp = reprise;

namespace {

struct Night {};
struct Lantern {};

constexpr rp::Rect lake{0, 120, 320, 60};
constexpr rp::Color flame = rp::Color::rgb(0xffd659);

void hang_lantern(rp::World& world) {
    const rp::Particles spark{.count = 1, .seconds = {1, 2}, .speed = {4, 16}, .color = flame, .gravity = {0, 40}};
    const auto lantern = world.spawn(Lantern{}, rp::Transform{.position = {60, 90}, .scale = {2, 2}},
                                     rp::Sprite{.image = assets::lantern, .cell = {7, 9}, .layer = 2}, rp::Animation{},
                                     rp::Emitter{spark});
    rp::tween(world, lantern, world.get<rp::Transform>(lantern).position.x, 260,
              {.seconds = 4, .ease = rp::Ease::in_out_sine, .repeats = rp::TweenOptions::forever, .ping_pong = true});
}

void draw_landscape(const rp::World& /*world*/, rp::Canvas& canvas) {
    constexpr std::array<rp::Vec2, 6> hills{{{0, 120}, {50, 70}, {110, 105}, {190, 55}, {320, 110}, {320, 120}}};
    canvas.set_layer(0);
    canvas.circle({270, 40}, 14, rp::Color::rgb(0xfff8ea));
    canvas.polygon(hills, rp::Color::rgb(0x479450));
    canvas.rect(lake, rp::Color::rgb(0x3274b5));
    canvas.line({270, 126}, {270, 172}, rp::Color::rgb(0xa3e0ea), 10);
    canvas.set_layer(3);
    canvas.clip(lake);
    canvas.filter({assets::ripple, {3}});
}

void draw_light(const rp::World& world, rp::Canvas& canvas) {
    const rp::RenderTarget light{"light"};
    canvas.draw_to(light, rp::Color::rgb(0x787cb4), [&] {
        canvas.set_blend(rp::Blend::add);
        world.each([&](rp::Entity entity, const Lantern&, const rp::Transform& transform) {
            for (const float radius : {24.0f, 40.0f, 56.0f}) {
                canvas.circle(canvas.interpolated(entity, transform).position, radius, flame.faded(0.2f));
            }
        });
    });
    canvas.set_blend(rp::Blend::multiply);
    canvas.image(light.image(), {}, {.origin = {}});
}

void draw_caption(const rp::World& /*world*/, rp::Canvas& canvas) {
    canvas.set_space(rp::Space::screen);
    canvas.nine_slice({.image = assets::frame, .left = 2, .top = 2, .right = 2, .bottom = 2}, {8, 8, 124, 32});
    canvas.text("On a desktop, edit ripple.glsl as this runs.", {70, 13},
                {.align = rp::Align::center, .wrap_width = 116});
}

} // namespace

int main(int argc, char** argv) {
    rp::Game game{{.title = "Drawing", .background = rp::Color::rgb(0x62457c)}};
    game.scene<Night>().on_enter(hang_lantern).draw(draw_landscape).draw(draw_light).draw(draw_caption);
    return game.run<Night>(argc, argv);
}
