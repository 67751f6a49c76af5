// The title waits for `confirm`.
#include "cliffs.hpp"

#include <cmath>

namespace cliffs {

void add_title(rp::Game& game) {
    rp::Rules& title = game.scene<Title>();

    title.on_enter([](rp::World& world) {
        world.spawn(rp::Transform{{160, 90}}, rp::Sprite{.image = assets::dusk, .layer = -1});
        world.spawn(rp::Transform{{104, 110}}, rp::Sprite{.sheet = assets::hero}, rp::Animation{"idle_right"});
        world.send(rp::PlayMusic{.music = assets::music::island, .volume = 0.7f, .fade_seconds = 1});
    });

    title.system([](rp::World& world) {
        if (!world.input().pressed(rp::actions::confirm)) return;
        world.send(rp::FadeIn{.color = ink});
        world.go_to(Play{});
    });

    title.draw([](const rp::World& world, rp::Canvas& canvas) {
        canvas.image(assets::logo, {118, 18}, {.origin = {}});
        canvas.text("Five stars have fallen on the island.", {197, 60}, caption);
        if (std::fmod(canvas.time(), 1.2) < 0.85)
            rp::draw_prompt_text(world, canvas, "Press {confirm}", {197, 81}, caption);
    });
}

} // namespace cliffs
