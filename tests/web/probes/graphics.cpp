// A still picture under Scaling::smooth, with one thing for each of the renderer's programs and buffers: lights,
// shadows and a normal map on the left, and shapes, mipmaps, a mesh, a mask and rich text on the right.
#include <reprise/reprise.hpp>

#include "assets.hpp"

#include <array>
#include <cstdio>

namespace rp = reprise;

struct Still {};

namespace {

constexpr rp::Color gold = rp::Color::rgb(0xffd659), rose = rp::Color::rgb(0xf0627c);
constexpr rp::RenderTarget stripes{"stripes", {64, 64}};

void set_up(rp::World& world) {
    world.spawn(rp::Transform{{12, 12}}, rp::PointLight{.radius = 90, .color = gold, .softness = 4});
    world.spawn(rp::Transform{{6, 80}}, rp::SpotLight{.radius = 70, .color = rose, .spread = 0.6f});
    world.spawn(rp::Transform{{32, 32}}, rp::Sprite{assets::bump}, rp::NormalMap{assets::bump}, rp::ShadowCaster{});
    world.spawn(rp::Transform{{60, 12}}, rp::Sprite{assets::bump}, rp::Unlit{});
}

void draw_picture(const rp::World& /*world*/, rp::Canvas& canvas) {
    canvas.set_space(rp::Space::screen);
    canvas.draw_to(stripes, rose, [&] {
        for (int x = 0; x < 64; x += 4) canvas.rect({static_cast<float>(x), 0, 1, 64}, gold);
    });
    canvas.image(stripes.image(), {144, 4}, {.size = {12, 12}, .origin = {}});
    canvas.rounded_rect_outline({84, 4, 30, 20}, 8, gold, 2);
    const std::array<rp::Vec2, 3> bend{{{120, 22}, {128, 6}, {138, 22}}};
    canvas.polyline(bend, rose.faded(0.6f), {4, rp::LineJoin::round, rp::LineCap::round});
    canvas.text(rp::rich("[color=#6bf]Rich[/color] [b]text[/b]"), {84, 72}, {.outline = rose});

    canvas.mask([&] { canvas.circle({120, 48}, 18, {}); });
    canvas.mask([&] { canvas.circle({120, 48}, 6, {}); }, rp::MaskMode::outside);
    const std::array<rp::MeshVertex, 3> corners{{{{90, 30}, {}, gold}, {{150, 30}, {}, rose}, {{120, 80}}}};
    canvas.mesh({corners});
}

} // namespace

int main(int argc, char** argv) {
    rp::Game game{{.size = {160, 90}, .scaling = rp::Scaling::smooth, .background = rp::Color::rgb(0x8090a0)}};
    game.scene<Still>()
        .state(rp::Lighting{.ambient = rp::Color::rgb(0x303050)})
        .on_enter(set_up)
        .draw(draw_picture)
        .draw([](const rp::World&, rp::Canvas&) { std::puts("drawn"); });
    return game.run<Still>(argc, argv);
}
