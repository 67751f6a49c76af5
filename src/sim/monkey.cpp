#include <reprise/sim/monkey.hpp>

#include "sim/input_helpers.hpp"

#include <reprise/components/devices.hpp>
#include <reprise/core/json.hpp>

namespace reprise {
namespace {

/// A stream that is new on each tick. With one for each action, a new action leaves the others' input as it was.
Random monkey_stream(const Simulation& simulation, std::string_view name) {
    return Random::seeded(simulation.options().seed ^ Random{simulation.tick()}.bits(), name);
}

/// How often, on average, the monkey pushes an action.
float ticks_between_pushes(Action action) {
    // These leave the game for a menu, where it should spend little time.
    if (action == actions::pause) return 600;
    if (action == actions::cancel) return 200;
    // These undo its progress.
    if (action == Action{"quick_load"}) return 1200;
    if (action == Action{"quick_save"}) return 600;
    if (action == Action{"undo"}) return 300;
    return 40;
}

Vec2 pushed_value(ActionKind kind, Random& random) {
    const float strength = random.chance(0.8f) ? 1 : random.uniform();
    if (kind == ActionKind::vector) return random.direction() * strength;
    return {kind == ActionKind::axis && random.chance(0.5f) ? -strength : strength, 0};
}

void add_monkey_actions(const Simulation& simulation, InputFrame& frame, int players) {
    for (const auto& [action, kind] : simulation.rules().actions()) {
        Random random = monkey_stream(simulation, action.name.view());
        for (int player = 0; player < players; ++player) {
            if (random.chance(1 / ticks_between_pushes(action))) {
                frame.actions.push_back({action, in_steps(pushed_value(kind, random), action_steps), player});
            } else if (random.chance(1.f / 20)) {
                frame.actions.push_back({action, {}, player});
            }
        }
    }
}

/// It can also be beside the screen.
Vec2 monkey_point(const Simulation& simulation, Random& random) {
    const Vec2i size = simulation.options().screen_size;
    return Vec2(Vec2i{random.between(-8, size.x + 8), random.between(-8, size.y + 8)});
}

PlayerInput monkey_pointing(const Simulation& simulation, Random& random, int player) {
    PlayerInput input{player};
    if (random.chance(1.f / 15)) input.pointer = monkey_point(simulation, random);
    if (random.chance(1.f / 120)) input.scroll = Vec2(Vec2i{random.between(-1, 1), random.between(-3, 3)});
    if (random.chance(1.f / 60)) {
        static constexpr const char* typed[] = {"a", "Z", "7", " ", "\b", "\b", "\"", "\\", "#", "é", "猫", "🙂"};
        input.text = random.pick(typed);
    }
    return input;
}

template <class Enum>
Enum any_up_to(Enum last, Random& random) {
    return static_cast<Enum>(random.between(0, static_cast<int>(last)));
}

void add_monkey_players(const Simulation& simulation, InputFrame& frame, int players) {
    Random random = monkey_stream(simulation, "(players)");
    for (int player = 0; player < players; ++player) {
        PlayerInput input = player == 0 ? PlayerInput{} : monkey_pointing(simulation, random, player);
        if (random.chance(1.f / 120)) input.edits = {any_up_to(TextEdit::cut, random)};
        if (random.chance(1.f / 200)) {
            static constexpr const char* composed[] = {"", "", "", "n", "ねこ"};
            input.composition = random.pick(composed);
        }
        if (random.chance(1.f / 600)) input.device = any_up_to(InputDevice::nintendo, random);
        append_input(frame, input);
    }
}

void add_monkey_window(const Simulation& simulation, InputFrame& frame) {
    Random random = monkey_stream(simulation, "(window)");
    if (random.chance(1.f / 30)) frame.touches.push_back({random.between(0, 2), monkey_point(simulation, random)});
    if (random.chance(1.f / 30)) frame.touches.push_back({random.between(0, 2)});
    if (random.chance(1.f / 30)) frame.motion += Vec2(Vec2i{random.between(-40, 40), random.between(-40, 40)});
    // Most games pause or ask on these, so they are rare.
    if (random.chance(1.f / 1500)) frame.window.push_back(any_up_to(WindowChange::close, random));
    if (random.chance(1.f / 1500)) {
        static constexpr const char* copied[] = {"", "two\nlines", "ねこ"};
        frame.injections.push_back({.type = std::string{detail::type_of<ClipboardRead>().name},
                                    .json = to_json(ClipboardRead{random.pick(copied)})});
    }
}

} // namespace

void add_monkey_input(const Simulation& simulation, InputFrame& frame, int players) {
    add_monkey_actions(simulation, frame, players);
    // No action can have the name of this stream, or of those above.
    Random random = monkey_stream(simulation, "(devices)");
    append_input(frame, monkey_pointing(simulation, random, 0));
    if (random.chance(1.f / 1200)) frame.devices.push_back({random.between(0, players - 1), random.chance(0.5f)});
    add_monkey_players(simulation, frame, players);
    add_monkey_window(simulation, frame);
}

} // namespace reprise
