// Snapshots, saves, slots, checkpoints and migrations.
#include "assets.hpp"
#include "stage.hpp"

namespace compat {

struct Deaths {
    int count = 0;
};

CASE(a_snapshot_or_a_save_puts_everything_back) {
    Stage stage;
    stage.world().get<Play>().score = 41;
    stage.sim.step(3);
    const rp::Snapshot snapshot = stage.sim.snapshot();
    const std::uint64_t hash = stage.sim.hash();
    const Scratch scratch;
    stage.sim.save(scratch.path("run.save"));
    CHECK(snapshot.tick() == 3 && contains(stage.sim.dump(), "41"));

    stage.sim.step(3);
    const auto restores = stage.sim.restores();
    stage.sim.restore(snapshot);
    CHECK(stage.sim.hash() == hash && stage.sim.restores() > restores);
    rp::Simulation later{empty_game(), stage.assets, stage.sim.options()};
    CHECK(later.load(scratch.path("run.save")).empty() && later.hash() == hash);
}

CASE(slots_and_checkpoints_move_only_the_world) {
    rp::Rulebook rules = empty_game();
    rules.kept(Deaths{1});
    Stage stage{rules};
    const auto& saved = stage.sim.log<rp::GameSaved>();
    const auto& loaded = stage.sim.log<rp::GameLoaded>();
    const auto& not_saved = stage.sim.log<rp::SaveFailed>();
    const auto& not_loaded = stage.sim.log<rp::LoadFailed>();
    const auto& restored = stage.sim.log<rp::CheckpointRestored>();
    const auto request = [&](auto event) {
        ++stage.world().get<Play>().score;
        ++stage.world().get<Deaths>().count;
        stage.world().send(std::move(event));
        stage.sim.step(3);
        return stage.world().get<Play>().score;
    };
    request(rp::SaveGame{.slot = "one"});
    CHECK(request(rp::LoadGame{.slot = "one"}) == 1 && request(rp::LoadGame{"none"}) == 2);
    CHECK(saved.at(0).event.slot == "one" && loaded.at(0).event.slot == "one" && not_saved.empty());
    CHECK(not_loaded.at(0).event.slot == "none" && !not_loaded[0].event.reason.empty());

    for (int move = 0; move < 3; ++move) request(rp::TakeCheckpoint{.list = "undo", .keep = 2});
    const rp::Saves saves = stage.world().get<rp::Saves>();
    CHECK(saves.has("one") && saves.slots.size() == 1 && saves.checkpoints("undo") == 2 && saves.lists.size() == 1);
    CHECK(request(rp::RestoreCheckpoint{.list = "undo", .drop = 1}) == 4 && restored.at(0).event.list == "undo");
    request(rp::ClearCheckpoints{.list = "undo"});
    CHECK(stage.world().get<rp::Saves>().checkpoints("undo") == 0 && stage.world().get<Deaths>().count == 9);
}

// A later version of the game in game/, which has other names for its things.
struct Orchard {
    int pips = 0;
    float pixels_a_second = 0;
    rp::Image emblem{};
};
struct OldPace {
    float pace = 0;
};

CASE(a_later_game_opens_the_stored_save) {
    rp::Rulebook rules;
    rules.scene<Orchard>();
    rp::Migrations& migrations = rules.migrations();
    migrations.renamed<Orchard>("garden::Garden")
        .renamed<Orchard>("seeds", "pips")
        .moved("old/emblem.png", files::tiles)
        .changed<Orchard>(1, [](Orchard& orchard) { orchard.pips *= 10; })
        .changed<Orchard, OldPace>(2, [](const OldPace& old, Orchard& now) { now.pixels_a_second = old.pace * 60; });
    CHECK(migrations.version() == 2);

    const rp::Assets assets{"assets"};
    rp::Simulation sim{rules, assets};
    sim.load("stored/run.save");
    const Orchard& orchard = sim.world().get<Orchard>();
    CHECK(orchard.pips == 70 && orchard.pixels_a_second == 120 && orchard.emblem == files::tiles);
}

} // namespace compat
