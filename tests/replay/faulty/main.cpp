// A game for the tests of what recordings hold and outlive. It goes wrong to order, and takes text in each way.
#include <reprise/reprise.hpp>

#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace rp = reprise;

enum class Fault { none, error, odd_exception, terminate, abort, bad_page, overflow, fpe, bus, ill, kill, invariant };
enum class Taker { none, field, listener, poller };

struct Flags {
    Fault fault{};
    Taker taker{};
    rp::Data notes{};
    std::string level{};
};
struct Progress {
    int ticks = 0;
    std::string last_file{};
};
struct Level {
    int width = 0;
};
struct Yard {
    int width = 0;
};
template <Taker>
struct Typing {
    std::string text{};
};

constexpr rp::Tick fatal_tick = 5;

int recurse(int depth) {
    volatile char frame[1024] = {};
    return depth < 0 ? 0 : recurse(depth + 1) + frame[0];
}

void go_wrong(rp::World& world) {
    ++world.get<Progress>().ticks;
    if (world.run_tick() != fatal_tick) return;
    switch (world.get<Flags>().fault) {
    case Fault::error: throw rp::Error("the roof fell in");
    case Fault::odd_exception: throw Level{};
    case Fault::terminate: std::terminate();
    case Fault::abort: std::abort();
    case Fault::bad_page: *const_cast<volatile char*>("read-only") = 0; break;
    case Fault::overflow: recurse(0); break;
    case Fault::fpe: std::raise(SIGFPE); break;
    case Fault::bus: std::raise(SIGBUS); break;
    case Fault::ill: std::raise(SIGILL); break;
    case Fault::kill: std::raise(SIGKILL); break;
    default: break;
    }
}

void enter_yard(rp::World& world) {
    const std::string& level = world.get<Flags>().level;
    if (level.empty()) return;
    world.get<Yard>().width = world.assets().data<Level>(world.assets().open<rp::DataFile>(level)).width;
}

/// Enter begins the typing and Escape ends it.
void press(rp::World& world, const rp::ActionPressed& pressed) {
    if (pressed.action == rp::actions::left) world.send(rp::SaveGame{});
    if (pressed.action != rp::actions::confirm) return;
    const Taker taker = world.get<Flags>().taker;
    if (taker == Taker::field) world.push(Typing<Taker::field>{});
    if (taker == Taker::listener) world.push(Typing<Taker::listener>{});
    if (taker == Taker::poller) world.push(Typing<Taker::poller>{});
}

template <Taker taker>
rp::Rules& typing_scene(rp::Game& game) {
    return game.scene<Typing<taker>>().on([](rp::World& world, const rp::ActionPressed& pressed) {
        if (pressed.action != rp::actions::cancel) return;
        std::printf("typed: %s\n", world.get<Typing<taker>>().text.c_str());
        world.pop();
    });
}

int main(int argc, char** argv) {
    if (std::getenv("OWN_HANDLER")) std::signal(SIGSEGV, [](int) { _exit(77); });
    rp::Game game{{.title = "Faulty"}};
    game.flags<Flags>().stored<Progress>().system(go_wrong);
    game.scene<Yard>()
        .on_enter(enter_yard)
        .on(press)
        .ui([](rp::World&, rp::Ui& ui) { ui.label("A widget that takes no text"); })
        .invariant("the roof holds", [](const rp::World& world) {
            return world.get<Flags>().fault != Fault::invariant || world.get<Progress>().ticks <= int{fatal_tick};
        });
    typing_scene<Taker::field>(game).ui(
        [](rp::World& world, rp::Ui& ui) { ui.text_field("Name", world.get<Typing<Taker::field>>().text); });
    typing_scene<Taker::listener>(game).on(
        [](rp::World& world, const rp::TextTyped& typed) { world.get<Typing<Taker::listener>>().text += typed.text; });
    typing_scene<Taker::poller>(game).system(
        [](rp::World& world) { world.get<Typing<Taker::poller>>().text += world.input().text(); });
    return game.run<Yard>(argc, argv);
}
