// Drawing under Scaling::smooth: anti-aliased shapes, joins and caps, mipmaps, a mesh, masks and a shader with two
// images.
#include <reprise/reprise.hpp>

#include "assets.hpp"

#include <array>

namespace rp = reprise;

namespace {

struct Gallery {};

constexpr rp::Color gold = rp::Color::rgb(0xffd659), sky = rp::Color::rgb(0x62b8f0), rose = rp::Color::rgb(0xf0627c);
constexpr rp::RenderTarget rings{"rings", {256, 256}}, pixel_art{"pixel art", {12, 12}};

float seconds(const rp::Canvas& canvas) { return static_cast<float>(canvas.time()); }

void draw_textures(const rp::World& /*world*/, rp::Canvas& canvas) {
    canvas.set_space(rp::Space::screen);
    canvas.draw_to(rings, rp::Color::rgb(0x303a66), [&] {
        for (int ring = 1; ring < 24; ++ring) canvas.circle_outline({128, 128}, static_cast<float>(ring * 8), gold, 3);
    });
    canvas.draw_to(pixel_art, sky, [&] {
        for (const rp::Rect part : {rp::Rect{3, 3, 2, 2}, {7, 3, 2, 2}, {2, 7, 1, 1}, {9, 7, 1, 1}, {3, 8, 6, 1}})
            canvas.rect(part, rp::Color::rgb(0x1c2033));
    });
}

void draw_shapes(const rp::World& /*world*/, rp::Canvas& canvas) {
    canvas.rounded_rect({20, 20, 130, 80}, 18, sky.faded(0.4f));
    canvas.rounded_rect_outline({20, 20, 130, 80}, 18, sky, 3);
    canvas.ellipse_outline({85, 60}, {48, 20}, gold, 5.5f + 5 * rp::sin(seconds(canvas)));

    std::array<rp::Vec2, 10> star;
    for (std::size_t i = 0; i < star.size(); ++i) {
        const float angle = static_cast<float>(i) * rp::pi / 5 + seconds(canvas) / 4;
        star[i] = rp::Vec2{215, 62} + rp::from_angle(angle) * (i % 2 == 0 ? 46.0f : 18.0f);
    }
    canvas.polygon(star, rose);

    float x = 290;
    for (const rp::LineStyle& style : {rp::LineStyle{12, rp::LineJoin::mitre, rp::LineCap::butt},
                                       {12, rp::LineJoin::bevel, rp::LineCap::square},
                                       {12, rp::LineJoin::round, rp::LineCap::round}}) {
        const std::array<rp::Vec2, 4> loop{{{x, 95}, {x + 70, 30}, {x + 15, 30}, {x + 80, 95}}};
        canvas.polyline(loop, gold.faded(0.6f), style);
        x += 118;
    }
}

void draw_small_images(const rp::World& /*world*/, rp::Canvas& canvas) {
    float x = 20;
    for (const float side : {100.0f, 60.0f, 36.0f, 20.0f}) {
        canvas.image(rings.image(), {x, 230}, {.size = {side, side}, .origin = {0, 1}});
        x += side + 10;
    }
    canvas.set_effect(
        {.shader = assets::wipe, .values = {0.5f + 0.3f * rp::sin(seconds(canvas))}, .images = {pixel_art.image()}});
    canvas.image(rings.image(), {70, 295}, {.size = {100, 100}});
}

void draw_flag(const rp::World& /*world*/, rp::Canvas& canvas) {
    constexpr int columns = 24;
    std::array<rp::MeshVertex, 2 * columns + 2> vertices;
    std::array<int, 6 * std::size_t{columns}> indices{};
    for (int i = 0; i < std::ssize(vertices); ++i) {
        const rp::Vec2 uv = rp::Vec2(rp::Vec2i{i / 2, i % 2}) / rp::Vec2{columns, 1};
        const float phase = uv.x * 9 - seconds(canvas) * 4;
        vertices[i] = {uv * rp::Vec2{170, 170} + rp::Vec2{0, rp::sin(phase) * uv.x * 12}, uv,
                       rp::Color{}.faded(0.8f + 0.2f * rp::cos(phase))};
    }
    for (int i = 0; i < std::ssize(indices); ++i) indices[i] = i / 3 + i % 3;
    canvas.mesh({.vertices = vertices, .indices = indices, .image = rings.image(), .transform = {{280, 150}}});
}

void draw_masked(const rp::World& /*world*/, rp::Canvas& canvas) {
    const rp::Vec2 center{545, 235};
    const std::array<rp::MeshVertex, 3> fade{{{{300, 150}}, {{790, 150}}, {{545, 350}, {}, {.a = 0}}}};
    canvas.clip(rp::Rect::around(center, {164, 164}));
    canvas.mask([&] { canvas.circle(center, 80, {}); });
    canvas.mask([&] { canvas.mesh({fade}); });
    canvas.mask([&] { canvas.text("MASK", center - rp::Vec2{0, 20}, {.size = 32, .align = rp::Align::center}); },
                rp::MaskMode::outside);
    canvas.rect(canvas.visible(), rose);
}

} // namespace

int main(int argc, char** argv) {
    rp::Game game{{.title = "Smooth",
                   .size = {640, 360},
                   .scaling = rp::Scaling::smooth,
                   .background = rp::Color::rgb(0x1c2033),
                   .image_filters = {{pixel_art.image(), rp::TextureFilter::nearest}}}};
    game.scene<Gallery>()
        .draw(draw_textures)
        .draw(draw_shapes)
        .draw(draw_small_images)
        .draw(draw_flag)
        .draw(draw_masked);
    return game.run<Gallery>(argc, argv);
}
