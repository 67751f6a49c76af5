// The stars go back to the sky, and the journey is counted up.
#include "cliffs.hpp"

#include <string>

namespace cliffs {
namespace {

constexpr rp::Vec2 constellation[] = {{132, 22}, {166, 42}, {198, 24}, {232, 40}, {270, 14}};

void send_stars_home(rp::World& world) {
    float delay = 0;
    for (const rp::Vec2 home : constellation) {
        const auto star = world.spawn(rp::Transform{{104, 92}}, rp::Sprite{assets::star_found});
        delay += 0.4f;
        rp::tween(world, star, world.get(star).position, home, {.seconds = 1.5f, .delay = delay});
    }
}

void draw_farewell(const rp::World& world, rp::Canvas& canvas) {
    const Ending& journey = world.get<Ending>();
    canvas.text("The stars are home again.", {200, 58}, caption);
    canvas.text("Steps " + std::to_string(journey.steps) + "   Leaps " + std::to_string(journey.falls), {200, 70},
                caption);
    rp::draw_prompt_text(world, canvas, "Press {confirm}", {200, 87}, caption);
}

} // namespace

void add_ending(rp::Game& game) {
    game.scene<Play>()
        .on([](rp::World& world, const rp::grid::MoveEnded&) { ++world.get<Play>().steps; })
        .on([](rp::World& world, const FallEnded&) { ++world.get<Play>().falls; })
        .on([](rp::World& world, const JourneyEnded&) {
            world.go_to(Ending{.steps = world.get<Play>().steps, .falls = world.get<Play>().falls});
        });

    rp::Rules& ending = game.scene<Ending>();

    ending.on_enter([](rp::World& world) {
        world.spawn(rp::Transform{{160, 90}}, rp::Sprite{.image = assets::night, .layer = -1});
        world.spawn(rp::Transform{{104, 110}}, rp::Sprite{.sheet = assets::hero}, rp::Animation{"cheer"});
        send_stars_home(world);
        world.send(rp::PlayMusic{.music = assets::music::island, .volume = 0.5f, .fade_seconds = 3});
        world.send(rp::FadeIn{.seconds = 1, .color = ink});
    });

    ending.system([](rp::World& world) {
        if (world.input().pressed(rp::actions::confirm)) world.go_to(Title{});
    });

    ending.draw(draw_farewell);
}

} // namespace cliffs
