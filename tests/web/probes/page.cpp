// Prints its flags and how often it has been played, and then ends in the way that a flag or a key asks for.
#include <reprise/platform/window.hpp>
#include <reprise/reprise.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace rp = reprise;

extern "C" void emscripten_set_main_loop_arg(void (*frame)(void*), void* argument, int rate, bool unwinds);

namespace {

enum class Ending { never, quit, error, trap, memory, exit, invariant };
enum class Loop { engine, own, parts, callback };

struct Flags {
    Ending ending = Ending::never;
    Loop loop = Loop::engine;
    std::string note{};
    rp::Map map{};
};

struct Visits {
    int count = 0;
};

struct Said {
    std::string line;
};

struct Play {};

void report(rp::World& world) {
    const Flags& flags = world.get<Flags>();
    world.send(Said{"visit " + std::to_string(++world.get<Visits>().count) + (flags.map ? " with a map" : "")});
    if (!flags.note.empty()) world.send(Said{"note " + flags.note});
}

void end_if_asked(rp::World& world) {
    if (world.input().pressed(rp::actions::confirm)) world.send(rp::QuitRequested{});
    if (world.run_tick() != 3) return;
    switch (world.get<Flags>().ending) {
    case Ending::quit: world.send(rp::QuitRequested{}); break;
    case Ending::error: throw rp::Error("the <b>door</b> is stuck");
    case Ending::trap: std::abort();
    case Ending::memory:
        for (;;) std::printf("%.0s", new char[1 << 30]);
    case Ending::exit: std::exit(7);
    default: break;
    }
}

void call_frame(void* given) {
    rp::App& app = *static_cast<rp::App*>(given);
    if (!app.frame()) app.finish();
}

} // namespace

int main(int argc, char** argv) {
    rp::Game game{
        {.title = R"(Zoë's <b>"Quest"</b> #1 & 100%</title></script>)", .size = {64, 36}, .id = "page-probe"}};
    game.flags<Flags>().stored<Visits>();
    game.scene<Play>().on_enter(report).system(end_if_asked).invariant("all is well", [](const rp::World& world) {
        return world.get<Flags>().ending != Ending::invariant || world.run_tick() < 3;
    });
    game.first_scene<Play>();
    game.on_live([](const Said& said) { std::puts(said.line.c_str()); });

    const auto given = [&](std::string_view flag) { return std::count(argv, argv + argc, flag) > 0; };
    if (given("--loop=own")) {
        rp::App app = game.start(argc, argv);
        while (app.frame()) {
        }
        return app.finish();
    }
    if (given("--loop=parts")) {
        for (rp::Window window{{}}; !window.closed();) window.present();
    }
    if (!given("--loop=callback")) return game.run(argc, argv);
    emscripten_set_main_loop_arg(call_frame, new rp::App{game.start(argc, argv)}, 0, false);
}
