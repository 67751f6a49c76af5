#include "game.hpp"

#include "assets.hpp" // each build writes this, with a name for every file in assets/

#include <string>

namespace {

void set_up(rp::World& world) {
    world.spawn(Hero{}, rp::Transform{{120, 90}}, rp::Sprite{assets::hero});
    world.spawn(Coin{}, rp::Transform{{200, 90}}, rp::Sprite{assets::coin});
}

void walk(rp::World& world, const Hero& hero, rp::Transform& at) {
    at.position += world.input().direction() * hero.speed * world.dt();
}

void reach_coin(rp::World& world, rp::Handle<Coin> coin, const rp::Transform& at) {
    const rp::Vec2 hero = world.get<rp::Transform>(world.single<Hero>()).position;
    if (rp::distance(hero, at.position) < 10) world.send(CoinTaken{}, {.to = coin});
}

void take_coin(rp::World& world, const CoinTaken&, rp::Transform& at) {
    ++world.get<Play>().score;
    world.send(rp::PlaySound{assets::chime});
    at.position = world.random().point_in(rp::Rect::at({}, world.screen_size()).grown(-20));
}

void draw_score(const rp::World& world, rp::Canvas& canvas) {
    canvas.text("Coins: " + std::to_string(world.get<Play>().score), {4, 4});
    canvas.text("Arrow keys, WASD or a gamepad", {160, 168}, {.align = rp::Align::center});
}

} // namespace

rp::Game make_game() {
    // The id names the folder of each player's saves, so it must never change.
    rp::Game game{{.size = {320, 180}, .background = rp::Color::rgb(0x2c6b50), .id = "reprise.starter"}};
    rp::add_quick_save(game);                                         // F5 saves and F9 loads; each shows its result
    game.state(rp::TouchControls{.sticks = {{.center = {36, 144}}}}); // shown on a touch screen
    game.scene<Play>().on_enter(set_up).each(walk).each(reach_coin).on(take_coin).draw(draw_score);
    game.first_scene<Play>();
    return game;
}
