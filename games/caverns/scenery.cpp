// Pillars in the distance, crystals that glow, and signs that show their text when the hero is near.
#include "caverns.hpp"

#include <algorithm>

namespace caverns {

struct Sign {
    std::string words{}; ///< an action in braces shows as its button
};

namespace {

/// A parallax layer: fills the view with an image that scrolls `nearness` times as fast as the rock.
void draw_distant(rp::Canvas& canvas, rp::Image image, float nearness, rp::Color tint) {
    const rp::Rect view = canvas.visible().grown(4);
    const rp::Vec2 corner = view.position() + (canvas.camera().center * (nearness - 1));
    canvas.quad(
        {.image = image,
         .source = rp::Rect::at(corner, view.size()),
         .corners =
             {{{view.x, view.y}, {view.right(), view.y}, {view.right(), view.bottom()}, {view.x, view.bottom()}}},
         .tint = tint,
         .repeat = true});
}

void draw_signs(const rp::World& world, rp::Canvas& canvas) {
    const rp::Transform* hero = world.try_get<rp::Transform>(world.single<Hero>());
    if (!hero) return;
    canvas.set_space(rp::Space::screen);
    world.each([&](const Sign& sign, const rp::Transform& at) {
        const float opacity = std::clamp((64 - rp::distance(hero->position, at.position)) / 16, 0.0f, 1.0f);
        rp::TextStyle style = caption;
        style.color = style.color.faded(opacity);
        if (opacity > 0) rp::draw_prompt_text(world, canvas, sign.words, {160, 20}, style);
    });
}

} // namespace

void draw_depths(const rp::World&, rp::Canvas& canvas) {
    canvas.set_layer(-10);
    draw_distant(canvas, assets::far_pillars, 0.3f, {.a = 150});
    draw_distant(canvas, assets::near_pillars, 0.6f, rp::Color::rgb(0xb8b8d0));
}

rp::ObjectPrefabs scenery_objects() {
    return {{"Crystal", rp::Sprite{assets::crystal}, rp::Unlit{}, rp::PointLight{72, rp::Color::rgb(0x4fa6d6)},
             Flicker{0.7f, 0.08f}},
            {"Sign", Sign{}, rp::Sprite{assets::sign}}};
}

void add_scenery(rp::Rules& cave) { cave.draw(draw_depths).draw(draw_signs); }

} // namespace caverns
