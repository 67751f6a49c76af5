#include "garden.hpp"

#include "assets.hpp"

namespace garden {
namespace {

void lay_out(rp::World& world) {
    const Flags& flags = world.get<Flags>();
    Garden& garden = world.get<Garden>();
    garden.seeds = flags.start_seeds;
    garden.pace = flags.pace.value_or(garden.pace);
    world.spawn(rp::TileMap{flags.map ? flags.map : assets::yard}, rp::MapCollider{});
    world.spawn(Gardener{}, rp::Transform{{8, 40}}, rp::Sprite{.sheet = assets::hero}, rp::Animation{"walk"});
    garden.crate = world.spawn(rp::Transform{{4, 0}}, rp::Body{}, rp::Collider{rp::Box{{4, 4}}});
    garden.exhibits = spawn_exhibits(world);
    world.send(rp::PlayMusic{.music = assets::music::theme, .volume = 0.25f});
}

void answer_press(rp::World& world, const rp::ActionPressed& pressed) {
    if (pressed.action == dig) world.send(Dug{}, {.to = world.single<Gardener>()});
    if (pressed.action == rp::actions::confirm) world.send(rp::TakeCheckpoint{"undo"});
    if (pressed.action == rp::actions::cancel) world.send(rp::RestoreCheckpoint{"undo"});
}

void sow(rp::World& world, const Dug&) {
    Garden& garden = world.get<Garden>();
    --garden.seeds;
    garden.sprouting = world.send(Sprouted{}, {.after = 20});
    world.send(rp::PlaySound{assets::beep});
}

void bloom(rp::World& world, const Sprouted&) {
    int& best = world.get<Best>().flowers;
    best = std::max(best, ++world.get<Garden>().flowers);
}

} // namespace

rp::Game make_game() {
    rp::Game game{rp::GameOptions{.title = "Garden",
                                  .size = {64, 48},
                                  .scaling = rp::Scaling::pixels,
                                  .background = {0, 0, 64},
                                  .ticks_per_second = 60,
                                  .players = 2,
                                  .preload = "",
                                  .voices = 8}};
    game.bind(dig, {rp::Control::x, rp::Control::pad_x})
        .bind(dig, {rp::Control::m}, 1)
        .bind_axis(steer, rp::Control::q, rp::Control::e)
        .bind_vector(aim, rp::right_stick)
        .unbind(rp::actions::pause)
        .flags<Flags>({rp::FlagHelp{.field = "fragile", .text = "digging breaks an invariant"}})
        .stored<Best>();
    rp::add_quick_save(game);

    game.scene<Garden>()
        .state(rp::Physics{.gravity = {0, 600}})
        .state(rp::SceneAssets{.folder = "music"})
        .on_enter(lay_out)
        .on(answer_press)
        .on(sow)
        .on(bloom)
        .each([](rp::World& world, const Gardener&, rp::Transform& transform) {
            transform.position += world.input().direction() * world.get<Garden>().pace;
        })
        .invariant("a fragile garden is not dug", [](const rp::World& world) {
            return !world.get<Flags>().fragile || !world.get<Garden>().sprouting;
        });
    game.first_scene<Garden>();
    return game;
}

} // namespace garden
