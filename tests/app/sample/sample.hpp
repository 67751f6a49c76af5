#pragma once

#include <reprise/reprise.hpp>

#include <unistd.h>

/// A game with a little of everything that the app serves.
namespace reprise::test::sample {

inline constexpr Action jump{"jump"}, steer{"steer"}, aim{"aim"};

enum class Difficulty { easy, hard };

enum class Bug { none, invariant, error, crash, hang };

struct Flags {
    int start_wave = 1;
    std::optional<float> speed{};
    bool god = false;
    std::string name{};
    Difficulty level = Difficulty::easy;
    Image picture{};
    Sound beep{};
    Bug bug = Bug::none;
};

struct Record {
    int best = 0;
    int runs = 0;
};

struct Play {
    int jumps = 0;
    std::string typed{};
    bool spoilt = false;
};

struct Clicked {
    Vec2 at{};
};

/// A bug for the tools to find. It takes a rare chord: a jump while `pause` and `left` are held.
inline void go_wrong(World& world, const ActionPressed& pressed) {
    if (pressed.action != jump || !world.input().held(actions::pause) || !world.input().held(actions::left)) return;
    const Bug bug = world.get<Flags>().bug;
    if (bug == Bug::invariant) world.get<Play>().spoilt = true;
    const std::string jumps = std::to_string(world.get<Play>().jumps);
    if (bug == Bug::error)
        throw Error("jump " + jumps + (world.input().held(actions::up) ? " went up" : " went wrong"));
    if (bug == Bug::crash) std::abort();
    while (bug == Bug::hang) pause();
}

inline void react(World& world, const ActionPressed& pressed) {
    if (pressed.action == jump) {
        const int jumps = ++world.get<Play>().jumps;
        if (jumps > world.get<Record>().best) world.get<Record>().best = jumps;
        world.send(PlaySound{world.get<Flags>().beep});
    }
    if (pressed.action == actions::click) world.send(Clicked{world.input().pointer()});
    if (pressed.action == actions::cancel) world.send(QuitRequested{});
}

inline Game make_game(int players = 1) {
    Game game{{.title = "Sample", .size = {64, 32}, .background = Color::rgb(0x0000ff), .players = players}};
    game.bind(jump, {Control::j, Control::pad_x});
    game.bind_axis(steer, Control::q, Control::e).bind_vector(aim, right_stick);
    game.flags<Flags>({{"start_wave", "the first wave"}}).stored<Record>().first_scene<Play>();
    game.on([](World& world, const GameStarted&) { ++world.get<Record>().runs; });
    game.scene<Play>()
        .on_enter([](World& world) {
            if (const Image picture = world.get<Flags>().picture) world.spawn(Transform{{32, 16}}, Sprite{picture});
        })
        .on(react)
        .on(go_wrong)
        .invariant("nothing is spoilt", [](const World& world) { return !world.get<Play>().spoilt; })
        .on([](World& world, const TextTyped& typed) { world.get<Play>().typed += typed.text; });
    return game;
}

} // namespace reprise::test::sample
