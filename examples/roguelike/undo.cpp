// Each turn ends in a checkpoint, and `undo` restores the previous one, even across stairs or death, RNG included.
#include "roguelike.hpp"

void add_undo(rp::Game& game) {
    game.scene<Dungeon>()
        .on_enter([](rp::World& world) {
            if (world.get<Dungeon>().depth == 1) world.send(rp::ClearCheckpoints{});
            world.send(rp::TakeCheckpoint{});
        })
        .on([](rp::World& world, const TurnTaken&) { world.send(rp::TakeCheckpoint{}); });

    game.on([](rp::World& world, const rp::ActionPressed& pressed) {
        if (pressed.action == undo) world.send(rp::RestoreCheckpoint{.drop = 1});
    });
}
