// Three ways to keep state: a checkpoint for undo, a slot that lasts from run to run, and a stored record.
#include <reprise/reprise.hpp>

namespace rp = reprise;

struct Table {
    int pot = 0;
    int last_roll = 0;
};

/// No load or undo takes this back.
struct Record {
    int best = 0;
};

void remember(rp::World& world) { world.send(rp::TakeCheckpoint{.list = "undo", .keep = 100}); }

// The random stream is saved too, so a roll that is undone comes up the same again.
void roll(rp::World& world) {
    Table& table = world.get<Table>();
    table.last_roll = world.random().between(1, 6);
    table.pot = table.last_roll == 1 ? 0 : table.pot + table.last_roll;
    int& best = world.get<Record>().best;
    best = std::max(best, table.pot);
    remember(world);
}

void show(rp::World& world, rp::Ui& ui) {
    const Table& table = world.get<Table>();
    const rp::Saves& saves = world.get<rp::Saves>();
    ui.panel({.width = 170}, [&] {
        ui.title("A one empties the pot");
        ui.label({"Rolled ", table.last_roll, ", pot ", table.pot, ", best ", world.get<Record>().best});
        if (ui.button("Roll")) roll(world);
        ui.button("Undo", rp::RestoreCheckpoint{.list = "undo", .drop = 1}, {.enabled = saves.checkpoints("undo") > 1});
        ui.button("Save", rp::SaveGame{"table"});
        ui.button("Load", rp::LoadGame{"table"}, {.enabled = saves.has("table")});
    });
}

int main(int argc, char** argv) {
    rp::Game game{{.title = "Saves", .background = rp::Color::rgb(0x1a1c2c)}};
    game.stored<Record>();
    game.scene<Table>().on_enter(remember).ui(show).on(
        [](rp::World& world, const rp::GameLoaded&) { remember(world); });
    return game.run<Table>(argc, argv);
}
