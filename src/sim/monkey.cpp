#include <reprise/sim/monkey.hpp>

#include "sim/input_helpers.hpp"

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

} // namespace

void add_monkey_input(const Simulation& simulation, InputFrame& frame, int players) {
    add_monkey_actions(simulation, frame, players);

    // No action can have this name.
    Random random = monkey_stream(simulation, "(devices)");
    if (random.chance(1.f / 15)) {
        // A pointer can also be beside the screen.
        const Vec2i size = simulation.options().screen_size;
        frame.pointer = Vec2(Vec2i{random.between(-8, size.x + 8), random.between(-8, size.y + 8)});
    }
    if (random.chance(1.f / 120)) frame.scroll += Vec2(Vec2i{random.between(-1, 1), random.between(-3, 3)});
    if (random.chance(1.f / 60)) {
        static constexpr const char* typed[] = {"a", "Z", "7", " ", "\b", "\b", "\"", "\\", "#", "é", "猫", "🙂"};
        frame.text += random.pick(typed);
    }
    if (random.chance(1.f / 1200)) frame.devices.push_back({random.between(0, players - 1), random.chance(0.5f)});
}

} // namespace reprise
