// The files in stored/, which release 0.1 wrote: see stored.sh.
#include "game/garden.hpp"
#include "stage.hpp"

#include <reprise/replay/replay.hpp>
#include <reprise/sim/script.hpp>

namespace compat {

CASE(the_stored_save_opens_and_goes_on) {
    const rp::Game game = garden::make_game();
    const rp::Assets pack{"stored/assets.zip"};
    rp::Simulation sim{game, pack}, fresh{game, pack};
    fresh.start();
    sim.load("stored/run.save");
    const garden::Garden garden = sim.world().get<garden::Garden>();
    CHECK(sim.tick() == 60 && garden.seeds == 7 && garden.flowers == 2 && sim.world().input().held(rp::actions::right));
    CHECK(sim.world().get<garden::Flags>().owner == "Zoë" && sim.world().get<rp::Saves>().has());

    const auto stored = garden::describe_exhibits(sim.world(), garden.exhibits);
    const auto wanted = garden::describe_exhibits(fresh.world(), fresh.world().get<garden::Garden>().exhibits);
    for (std::size_t i = 0; i < wanted.size(); ++i)
        check(stored.at(i) == wanted[i], wanted[i].c_str(), __FILE__, __LINE__);

    const auto& sprouts = sim.log<garden::Sprouted>();
    sim.step(30);
    CHECK(sprouts.size() == 1 && sprouts[0].id == garden.sprouting.id() && sprouts[0].tick == 70);
    CHECK(near(sim.world().get<rp::Transform>(garden.crate).position, {4, 14}, 1));

    sim.tap(rp::actions::cancel);
    sim.step(2);
    CHECK(sim.world().get<garden::Garden>().seeds == 9);
    sim.tap(rp::actions::quick_load);
    sim.step(3);
    CHECK(sim.world().get<garden::Garden>().seeds == 8);
}

// A later engine may correct a result, and the replay then diverges. Its input must still be what it was.
CASE(the_stored_recording_plays) {
    const rp::Game game = garden::make_game();
    const rp::Assets files{"assets"};
    const rp::Demo demo = files.open<rp::Recording>("stored/run.rec");
    const rp::Recording& recording = files.get(demo);
    CHECK(recording.engine.starts_with("0.1") && recording.label.game == "Garden" && recording.options.seed == 7);
    const rp::Script played = recording.script(), typed = rp::load_script("scripts/dig.txt", game);
    for (const rp::Tick tick : {2, 10, 12, 20, 21, 22, 23, 24}) CHECK(played.frames.at(tick) == typed.frames.at(tick));

    rp::Replay replay{game, files, recording};
    while (!replay.ended()) replay.step();
    const rp::World& world = replay.simulation().world();
    CHECK(replay.simulation().tick() == 60 && world.get<garden::Garden>().seeds == 7);
    const auto& settings = world.get<rp::Settings>();
    CHECK(settings.master_volume == 0.75f && settings.music_volume == 0.5f && settings.effects_volume == 0.25f);
    CHECK(!settings.full_screen && rp::controls_of(world, garden::dig).front() == rp::Control::k);
}

} // namespace compat
