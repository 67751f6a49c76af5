// The hero's death ends the game. The best score is kept from one run to the next.
#include "horde.hpp"

namespace horde {

struct Mourned {};

namespace {

constexpr rp::Tick mourning_ticks = 80;

void end_game(rp::World& world, const Mourned&) {
    world.push(GameOver{.new_high_score = world.get<HighScore>().offer(world.get<Play>().score)});
}

void show_game_over(rp::World& world, rp::Ui& ui) {
    const Play& play = world.get<const Play>();
    ui.panel({.width = 160}, [&] {
        ui.title("Overrun", {.color = blood});
        ui.label({"You fell in wave ", play.wave, "."});
        ui.label({"Score ", play.score});
        const bool beaten = world.get<const GameOver>().new_high_score;
        ui.label({beaten ? "A new high score: " : "High score ", world.get<const HighScore>().points}, {.color = gold});
        ui.space(3);
        if (ui.button("Fight again")) world.reset_to(Play{});
        if (ui.button("Menu")) world.reset_to(Menu{});
    });
}

} // namespace

void add_game_over(rp::Game& game) {
    game.scene<Play>().on(end_game).on(
        [](rp::World& world, const Died&, const Hero&) { world.send(Mourned{}, {.after = mourning_ticks}); });
    game.scene<GameOver>().draw(dim).ui(show_game_over);
}

} // namespace horde
