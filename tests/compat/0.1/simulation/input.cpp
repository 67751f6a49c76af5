// Input, scripts, the monkey and recordings.
#include "stage.hpp"

#include <reprise/replay/recorder.hpp>
#include <reprise/replay/replay.hpp>
#include <reprise/sim/monkey.hpp>
#include <reprise/sim/script.hpp>

namespace compat {

constexpr rp::Action attack{.name = "attack"}, steer{"steer"}, aim{"aim"};

rp::Rulebook game_of_attacks() {
    rp::Rulebook rules;
    rules.action(attack).action(steer, rp::ActionKind::axis).action(aim, rp::ActionKind::vector).first_scene<Play>();
    rules.scene<Play>().on([](rp::World& world, const rp::ActionPressed& pressed) {
        if (pressed.action == attack) world.get<Play>().score += 1 + pressed.player;
    });
    return rules;
}

CASE(buttons_go_down_and_up) {
    Stage stage{game_of_attacks()};
    const auto& presses = stage.sim.log<rp::ActionPressed>();
    const auto& releases = stage.sim.log<rp::ActionReleased>();
    const std::span<const rp::ActionInfo> declared = stage.sim.rules().actions();
    CHECK(declared.back().action == aim && declared.front().kind == rp::ActionKind::button && aim < attack);

    stage.sim.press(attack, rp::max_players - 1);
    stage.sim.tap(rp::actions::left);
    stage.sim.step();
    const rp::Input last = stage.world().input(rp::max_players - 1);
    CHECK(last.held(attack) && last.pressed(attack) && last.press_of(attack) == presses.at(0).id);
    CHECK(stage.world().input().direction() == rp::Vec2{-1, 0} && !stage.world().input().held(attack));
    stage.sim.release(attack, rp::max_players - 1);
    stage.sim.step();
    CHECK(stage.world().input(rp::max_players - 1).released(attack) && releases.size() == 2);

    using namespace rp::actions;
    std::string names;
    for (const rp::Action action : {left, right, up, down, confirm, cancel, rp::actions::pause, click}) {
        if (!stage.world().input().held(action)) names += action.name.view();
    }
    CHECK(names == "leftrightupdownconfirmcancelpauseclick");
}

CASE(a_frame_holds_all_that_enters) {
    Stage stage{game_of_attacks()};
    const auto& typed = stage.sim.log<rp::TextTyped>();
    const auto& joined = stage.sim.log<rp::DeviceJoined>();
    const auto& left = stage.sim.log<rp::DeviceLeft>();
    using Kind = rp::Injection::Kind;
    rp::InputFrame frame{
        .actions = {rp::ActionChange{.action = steer, .value = {-0.5f, 0}, .player = 0}, {aim, {0, 1}}},
        .pointer = rp::Vec2{3, 4},
        .scroll = {0, 2},
        .text = "hi",
        .devices = {rp::DeviceChange{.player = 1, .joined = true}},
        .injections = {{.kind = Kind::state, .type = "Play", .json = R"({"score": 40})", .entity = {}}}};
    stage.sim.step(frame);
    const rp::Input input = stage.world().input();
    CHECK(input.axis(steer) == -0.5f && input.vector(aim) == rp::Vec2{0, 1} && input.pointer() == rp::Vec2{3, 4});
    CHECK(input.scroll().y == 2 && input.text() == "hi" && stage.world().input(1).has_gamepad());
    CHECK(typed.at(0).event.text == "hi" && joined.at(0).event.player == 1 && stage.world().get<Play>().score == 40);
    frame.clear();
    CHECK(frame.empty());

    stage.sim.next_input().devices.push_back({1, false});
    stage.sim.next_input().injections.push_back({Kind::event, "QuitRequested"});
    stage.sim.step();
    CHECK(left.at(0).event.player == 1 && stage.sim.quit_requested());
}

CASE(scripts_are_input_as_text) {
    const rp::Rulebook rules = game_of_attacks();
    const rp::Script script = rp::parse_script("seed 7\nflag wave 3\nignore quit\nevent QuitRequested\n"
                                               "2 tap attack\n5 press attack player 1\n",
                                               "a script", rules);
    CHECK(script.seed == 7U && script.flags == std::vector{rp::GameFlag{.name = "wave", .value = "3"}});
    CHECK(script.ignores_quit && script.injections.size() == 1 && script.frames.contains(2) && script.end() == 6);
    const Scratch scratch;
    CHECK(rp::load_script(scratch.write("run.txt", rp::format_script(script)), rules) == script);
    CHECK(rp::Script::max_size >= 64 << 20);

    rp::Simulation sim{rules};
    script.play(sim, 4);
    CHECK(sim.world().get<Play>().score == 1);
    script.play(sim);
    CHECK(sim.world().get<Play>().score == 3 && sim.tick() == 6);
}

CASE(a_recording_plays_again_exactly) {
    const Scratch scratch;
    const rp::Rulebook rules = game_of_attacks();
    const rp::Assets assets;
    rp::Simulation sim{rules, assets, {.seed = 3}};
    const rp::RunLabel label{.game = "Attacks", .build = "one", .flags = {}, .ignores_quit = true};
    rp::RunRecorder recorder{sim, scratch.path("run.rec"), label};
    sim.start();
    recorder.note_reload("tiles.png");
    while (sim.tick() < 200) {
        rp::InputFrame frame;
        rp::add_monkey_input(sim, frame, 2);
        recorder.record(frame);
        sim.step(frame);
    }
    recorder.finish();

    const rp::Recording recording = rp::load_recording(scratch.path("run.rec"));
    CHECK(recording.label.game == "Attacks" && !recording.engine.empty() && recording.options.seed == 3);
    CHECK(recording.begin == 0 && recording.end == 200 && recording.final_hash == sim.hash());
    CHECK(!recording.frames.empty() && recording.script().seed == 3U);

    rp::Replay replay{rules, assets, recording};
    replay.start();
    replay.simulation().step(replay.next_input());
    replay.check();
    rp::RunRecorder{replay.simulation(), scratch.path("cut.rec"), replay.recording()}.finish();
    CHECK(rp::load_recording(scratch.path("cut.rec")).end == 1);
    while (!replay.ended()) replay.step();
    CHECK(!replay.diverged() && replay.simulation().hash() == sim.hash());
    CHECK(contains(replay.warnings().at(0), "tiles.png"));

    rp::Replay changed{rules, assets, recording};
    changed.step();
    changed.simulation().world().get<Play>().score += 1000;
    while (!changed.ended()) changed.step();
    CHECK(changed.diverged());
}

} // namespace compat
