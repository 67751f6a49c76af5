// The canvas, the presenter and insets.
#include "assets.hpp"
#include "stage.hpp"

#include <reprise/platform/offscreen.hpp>
#include <reprise/render/inset.hpp>
#include <reprise/render/presenter.hpp>

#include <algorithm>

namespace compat {

constexpr rp::Color black{0, 0, 0}, red{255, 0, 0}, green{0, 255, 0}, blue{0, 0, 255}, yellow{255, 255, 0};

/// A stage that can be looked at. tiles.png is a red square of 8 pixels, and a green one to its right.
struct Easel : Stage {
    using Drawer = std::function<void(const rp::World&, rp::Canvas&)>;

    static rp::Rulebook game_of(const Drawer& drawer) {
        rp::Rulebook rules;
        rules.scene<Play>().draw(drawer);
        return rules;
    }
    explicit Easel(const Drawer& drawer = [](const rp::World&, rp::Canvas&) {}) : Stage(game_of(drawer)) {}

    rp::Pixels picture(float fraction = 1) {
        presenter.compose(fraction);
        return presenter.capture();
    }
    int lit_pixels() {
        const rp::Pixels pixels = picture();
        return static_cast<int>(64 * 48 - std::ranges::count(pixels.colors, black));
    }

    rp::OffscreenContext context{{128, 96}};
    rp::Presenter presenter{sim,
                            rp::ScreenOptions{.size = {64, 48}, .scaling = rp::Scaling::pixels, .background = black}};
};

CASE(shapes_are_drawn) {
    Easel easel{[](const rp::World&, rp::Canvas& canvas) {
        canvas.rect({0, 0, 8, 8}, red);
        canvas.rect_outline({10, 0, 8, 8}, green, 2);
        canvas.circle({24, 4}, 4, blue);
        canvas.circle_outline({36, 6}, 6, red, 2);
        canvas.line({0, 20}, {20, 20}, green, 2);
        canvas.polygon(std::array<rp::Vec2, 3>{{{0, 30}, {16, 30}, {0, 46}}}, blue);
        canvas.polygon_outline(std::array<rp::Vec2, 3>{{{20, 30}, {36, 30}, {20, 46}}}, red, 2);
    }};
    const rp::Pixels p = easel.picture();
    CHECK(p.width == 64 && p.height == 48 && p.at(7, 7) == red && p.at(8, 8) == black);
    CHECK(p.at(11, 4) == green && p.at(14, 4) == black && p.at(24, 4) == blue && p.at(36, 6) == black);
    CHECK(p.at(36, 1) == red && p.at(10, 20) == green && p.at(3, 33) == blue && p.at(26, 30) == red);
    const rp::RenderStats stats = easel.presenter.stats();
    CHECK(stats.quads > 0 && stats.draw_calls > 0 && stats.textures > 0 && stats.texture_bytes > 0);
}

CASE(pictures_and_text_are_drawn) {
    Easel easel{[](const rp::World& world, rp::Canvas& canvas) {
        CHECK(canvas.size_of(assets::tiles) == rp::Vec2i{16, 8} && &canvas.assets() == &world.assets());
        canvas.image(assets::tiles, {0, 0},
                     rp::ImageStyle{.source = {0, 0, 16, 8},
                                    .size = {16, 4},
                                    .origin = {0, 0},
                                    .rotation = 0,
                                    .scale = {1, 2},
                                    .tint = {},
                                    .flash = {.a = 0},
                                    .flip_x = true,
                                    .flip_y = true});
        canvas.quad(rp::Quad{.image = assets::tiles,
                             .source = {0, 0, 32, 8},
                             .corners = {{{0, 10}, {32, 10}, {32, 18}, {0, 18}}},
                             .tint = {},
                             .repeat = true});
        canvas.nine_slice({assets::tiles, {}, 8, 2, 2, 2}, {0, 20, 40, 8});
        rp::draw_sprite(canvas, {.sheet = assets::hero, .frame = 1}, {{50, 10}});
        canvas.text("A", {0, 28}, {.font = assets::squares, .size = 20, .color = blue});
    }};
    const rp::Pixels p = easel.picture();
    CHECK(p.at(2, 6) == green && p.at(12, 6) == red && p.at(20, 14) == red && p.at(28, 14) == green);
    CHECK(p.at(6, 24) == red && p.at(12, 24) == green && p.at(50, 10) == green && p.at(5, 40) == blue);
}

CASE(the_canvas_has_a_pen) {
    static_assert(rp::lowest_layer < 0 && rp::overlay_layer < rp::ui_layer && rp::ui_layer < rp::highest_layer);
    Easel easel{[](const rp::World&, rp::Canvas& canvas) {
        CHECK(canvas.size() == rp::Vec2i{64, 48} && canvas.camera().center == rp::Vec2{132, 24});
        CHECK(canvas.visible().contains({101, 1}) && !canvas.shows({0, 0, 8, 8}) && canvas.time() >= 0);
        canvas.set_space(rp::Space::world);
        canvas.rect({100, 0, 8, 8}, red);
        canvas.set_space(rp::Space::viewport);
        {
            const rp::Canvas::Scope scope{canvas};
            canvas.clip({0, 0, 4, 8});
            canvas.set_blend(rp::Blend::add);
            canvas.rect({0, 0, 8, 8}, green);
        }
        canvas.set_space(rp::Space::screen);
        canvas.set_sort_y(2);
        canvas.rect({10, 0, 8, 8}, green);
        canvas.set_sort_y(1);
        canvas.rect({10, 0, 8, 8}, red);
        canvas.set_sort_y({});
        canvas.set_layer(0);
        canvas.rect({0, 0, 24, 8}, blue);
        canvas.set_effect({assets::paint, {1, 1, 0, 1}});
        canvas.rect({30, 0, 8, 8}, {});
    }};
    easel.world().spawn(rp::Camera{.center = {132, 24}});
    const rp::Pixels p = easel.picture();
    CHECK(p.at(2, 4) == yellow && p.at(6, 4) == red && p.at(14, 4) == green && p.at(20, 4) == blue);
    CHECK(p.at(34, 4) == yellow);
}

CASE(targets_and_filters_work_on_whole_pictures) {
    Easel easel{[](const rp::World&, rp::Canvas& canvas) {
        const rp::RenderTarget fog{.name = "fog", .size = {64, 48}};
        canvas.draw_to(fog, rp::Color{}, [&] {
            canvas.set_blend(rp::Blend::erase);
            canvas.rect({0, 0, 8, 8}, {});
        });
        canvas.image(fog.image(), {32, 24});
        canvas.set_layer(rp::overlay_layer + 1);
        canvas.filter({assets::paint, {0, 0, 1, 1}});
    }};
    const rp::Pixels p = easel.picture();
    CHECK(p.at(4, 4) == black && p.at(12, 4) == blue);
}

CASE(entities_are_drawn_between_ticks) {
    rp::Vec2 drawn_at;
    Easel easel{[&](const rp::World& world, rp::Canvas& canvas) {
        world.each([&](rp::Entity entity, const rp::Sprite&, const rp::Transform& transform) {
            drawn_at = canvas.interpolated(entity, transform).position;
        });
    }};
    const auto box = easel.world().spawn(rp::Transform{{10, 40}}, rp::Sprite{.size = {4, 4}, .tint = yellow});
    const auto map = easel.world().spawn(rp::TileMap{.size = {4, 4}, .tileset = assets::tiles, .tile_size = {8, 8}});
    easel.world().get(map).set({0, 0}, {1});
    easel.world().get(map).set({0, 0}, {2}, 1);
    easel.presenter.before_tick();
    easel.world().get(box).position.x = 30;
    easel.sim.step();
    const rp::Pixels p = easel.picture(0.5f);
    CHECK(near(drawn_at, {20, 40}) && p.at(20, 40) == yellow && p.at(4, 4) == green);
    easel.world().get(map).set_sprite_layer(1, -200);
    CHECK(easel.picture().at(4, 4) == red);
    easel.world().get(map).show(0, false);
    CHECK(easel.picture().at(4, 4) == green);
}

CASE(colliders_can_be_outlined) {
    bool by_hand = false;
    Easel easel{[&](const rp::World& world, rp::Canvas& canvas) {
        if (by_hand) rp::draw_physics(world, canvas);
    }};
    easel.world().spawn(rp::Transform{{32, 24}}, rp::Collider{});
    easel.sim.step();
    CHECK(easel.lit_pixels() == 0);
    easel.presenter.show_physics(true);
    CHECK(easel.presenter.shows_physics() && easel.lit_pixels() > 0);
    easel.presenter.show_physics(false);
    by_hand = true;
    CHECK(easel.lit_pixels() > 0);
}

CASE(an_inset_plays_a_second_simulation) {
    std::optional<rp::Simulation> demo;
    std::optional<rp::Inset> inset;
    Easel easel{[&](const rp::World&, rp::Canvas& canvas) {
        inset->draw(
            canvas, [&] { demo->step(); }, rp::InsetStyle{.area = {0, 0, 16, 12}, .tint = red, .background = yellow});
    }};
    demo.emplace(empty_game(), easel.assets).start(Play{});
    inset.emplace(*demo);
    easel.sim.step(10);
    const rp::Pixels p = easel.picture();
    CHECK(p.at(8, 6) == red && p.at(20, 6) == black && near(static_cast<double>(demo->tick()), 10, 1));
    inset.reset();
    demo.reset();
}

} // namespace compat
