// Three ways to keep state: a checkpoint for undo, a save slot, and a stored value that persists between runs.
// Click a button, or choose it with the arrows and Enter.
#include <reprise/reprise.hpp>

namespace rp = reprise;

struct Table {
    int pot = 0;
    int last_roll = 0;
};

/// No load or undo reverts this.
struct Record {
    int best = 0;
};

/// The result of the last save or load. It is `kept` state, or a load would restore an old one.
struct Notice {
    std::string text{};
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
        if (const std::string& notice = world.get<Notice>().text; !notice.empty()) ui.label(notice);
    });
}

void go_on(rp::World& world, const rp::GameLoaded& loaded, Notice& notice) {
    notice.text = "Loaded";
    if (!loaded.losses.empty()) notice.text = "Loaded in part: " + loaded.losses.front();
    if (!loaded.fell_back.empty()) notice.text = "Loaded the save before: " + loaded.fell_back;
    remember(world);
}

int main(int argc, char** argv) {
    rp::Game game{{.title = "Saves", .background = rp::Color::rgb(0x1a1c2c), .id = "Saves"}};
    game.kept<Notice>().stored<Record>();
    game.scene<Table>().on_enter(remember).ui(show).on(go_on);
    game.on([](rp::World&, const rp::GameSaved&, Notice& notice) { notice.text = "Saved"; })
        .on([](rp::World&, const rp::SaveFailed& failed, Notice& notice) {
            notice.text = "Not saved: " + failed.reason;
        })
        .on([](rp::World&, const rp::LoadFailed& failed, Notice& notice) {
            notice.text = "Not loaded: " + failed.reason;
        });
    return game.run<Table>(argc, argv);
}
