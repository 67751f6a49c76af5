// Scripts, recordings, saves and traces: all are of one small game.
#include "fuzz/readers.hpp"

#include "cli/trace/event_line.hpp"
#include "replay/recording_format.hpp"
#include "save/file_kind.hpp"
#include "save/save_file.hpp"
#include "sim/internal.hpp"
#include "support/files.hpp"

#include <reprise/components/transform.hpp>
#include <reprise/physics/body.hpp>
#include <reprise/physics/collider.hpp>
#include <reprise/physics/joint.hpp>
#include <reprise/replay/recorder.hpp>
#include <reprise/replay/replay.hpp>

namespace reprise::fuzz {

struct Alley {
    int pins = 2;
};
struct Tally {
    std::vector<std::string> names{};
};
struct Bowled {
    float force = 1;
    std::string by{};
};

namespace {

constexpr std::string_view alley_script = R"(# every kind of line
seed 7
flag level "the alley"
ignore quit
state Tally {"names": ["a"]}
0 press right
1 tap confirm
1 event Bowled {"force": 2.5, "by": "é"}
2 release right
2 pointer 10 20.5
2 scroll 0 -1
3 text "hi\n"
5 wait
)";

const Rulebook& alley() {
    static const Rulebook book = [] {
        Rulebook rules;
        rules.first_scene<Alley>().state<Tally>();
        rules.scene<Alley>()
            .state(Physics{.gravity = {0, 900}})
            .on_enter([](World& world) {
                world.spawn(Transform{{0, 16}}, Collider{Box{{200, 16}}});
                const Entity pin = world.spawn(Transform{}, Body{}, Collider{Box{}});
                world.spawn(Transform{{20, 0}}, Body{}, Collider{Circle{}}, Joint{.base = pin});
                world.send(Bowled{}, {.after = 8, .to = pin});
            })
            .on([](World& world, const Bowled& bowled) { world.get<Tally>().names.push_back(bowled.by); });
        return rules;
    }();
    return book;
}

Script sound_script() { return parse_script(alley_script, "script", alley()); }

} // namespace

Reader scripts() {
    return {{std::string(alley_script)}, [](std::string_view text) {
                const Script script = parse_script(text, "script", alley());
                const std::string written = format_script(script);
                if (test::error_of([&] { parse_script(written, "written", alley()); }) != "no error") std::abort();
                Simulation sim(alley(), {.injections = script.injections});
                script.play(sim, 4);
            }};
}

Reader recordings() {
    const test::TempDir folder;
    Simulation sim(alley());
    RunRecorder recorder(sim, folder / "run.rec");
    sim.start();
    for (const auto& [tick, frame] : sound_script().frames) {
        recorder.record(frame);
        sim.step(frame);
    }
    recorder.finish();
    // In this build the reader looks at no checksum.
    return {{test::read_text(folder / "run.rec")}, [](std::string_view bytes) {
                Assets assets;
                assets.collect_warnings();
                Replay replay(alley(), assets, detail::read_recording(detail::bytes_of(bytes), "recording"));
                format_script(replay.recording().script());
                for (int tick = 0; tick < 8; ++tick) replay.step();
            }};
}

/// An input is what a save holds once it is unpacked.
Reader saves() {
    Simulation sim(alley());
    sound_script().play(sim);
    const std::string seed{
        detail::text_of(detail::serialize_content(detail::make_save(detail::universe_of(sim), detail::tree_of(sim))))};

    return {{seed}, [](std::string_view plain) {
                Simulation loaded(alley());
                detail::load_from_bytes(loaded, detail::pack_content(detail::bytes_of(plain)), "save");
                loaded.step(4);
                loaded.hash();
            }};
}

Reader traces() {
    std::vector<std::string> lines;
    Simulation sim(alley());
    const Observation tracing = sim.trace([&](std::string_view line) { lines.emplace_back(line); });
    sound_script().play(sim, 10);
    return {lines, [](std::string_view line) {
                cli::TracedEvent event;
                cli::parse_event_line(line, event);
                cli::describe_event(event);
                cli::text_field(event, "by");
                cli::mentions_entity(event, [](Entity) { return false; });
            }};
}

} // namespace reprise::fuzz
