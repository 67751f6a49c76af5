#include "sequence/instance.hpp"
#include "sequence/rules.hpp"
#include "world/internal.hpp"

#include <reprise/ui/ui.hpp>

namespace reprise::detail {
namespace {

constexpr int max_idle_seconds = 30;
constexpr int max_skipped_seconds = 600;

bool is_input(const TypeInfo* event) {
    return event == &type_of<ActionPressed>() || event == &type_of<ActionReleased>() ||
           event == &type_of<TextTyped>() || event == &type_of<TouchStarted>() || event == &type_of<TouchEnded>() ||
           event == &type_of<WidgetUsed>();
}

/// What the steps of an instance wait for.
struct Awaited {
    bool choice = false;
    bool progress = false; ///< what is sure to end, or a callee, which answers for itself
    bool outside = false;  ///< an event or a condition that may come without the player
};

Awaited awaited_by(const Sequence& state, const SequenceProgram& program) {
    Awaited awaited;
    for (const ActiveStep& step : state.steps) {
        const bool waits = step.phase == ActiveStep::Phase::waits;
        if (waits && encloses(step.kind)) continue;
        if (waits && step.kind == StepKind::choose && step.count != 0) {
            awaited.choice = true;
        } else if (waits && (step.kind == StepKind::until || step.kind == StepKind::wait_until)) {
            awaited.outside = awaited.outside || !is_input(program[step.index].value.type);
        } else {
            awaited.progress = true;
        }
    }
    return awaited;
}

/// False if the skip must stop.
bool count_skipped_tick(World& world, Sequence& state) {
    const Awaited awaited = awaited_by(state, SequenceLibrary::of(world).of(state));
    if (awaited.choice || !(awaited.progress || awaited.outside) || !is_runnable(world, state)) return false;
    const int rate = WorldData::of(world).universe.ticks_per_second;
    state.idle_ticks = awaited.progress ? 0 : state.idle_ticks + 1;
    return ++state.skipped_ticks <= max_skipped_seconds * rate && state.idle_ticks <= max_idle_seconds * rate;
}

bool is_skipping(const Sequence& state) { return state.skipping && state.status == Sequence::Status::running; }

} // namespace

void continue_skips(World& world) {
    bool any = false;
    world.each([&](Entity instance, const Sequence& state) {
        if (!is_skipping(state)) return;
        any = true;
        if (!count_skipped_tick(world, world.get<Sequence>(instance))) stop_skip(world, instance);
    });
    if (!any) return;
    // Only now, for a callee may have stopped the skip of a caller that came before it.
    world.each([&](const Sequence& state) {
        if (!is_skipping(state)) return;
        WorldData::of(world).universe.wants_extra_tick = true;
        for (const ActiveStep& step : state.steps) {
            if (is_dialogue(step.kind)) end_line(world, {step.child});
        }
    });
}

void stop_skips_on_push(World& world, const SceneChangeRequested& request) {
    if (request.change != SceneChange::push) return;
    Universe& universe = WorldData::of(world).universe;
    universe.wants_extra_tick = false;
    for (const auto& world_data : universe.scenes.all()) {
        world_data->world.each([&](Entity instance, const Sequence& state) {
            if (state.skipping) stop_skip(world, instance);
        });
    }
}

} // namespace reprise::detail
