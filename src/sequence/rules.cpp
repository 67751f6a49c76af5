#include "sequence/rules.hpp"

#include "sequence/interpreter.hpp"
#include "sequence/wait_index.hpp"
#include "world/internal.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

/// The instances that a system has found work for. Steps run after its query has ended.
struct DueInstances {
    std::vector<WaitIndex::Match> list{};
};

void offer_event(World& world, const WaitIndex::Match& match, ValueRef event) {
    const auto is_it = [&](const ActiveStep& step) {
        // A step that a patch has put around it has the same `began`.
        return step.began == match.order && step.kind == StepKind::until && step.phase == ActiveStep::Phase::waits;
    };
    // An instance before it may have cancelled it, or another of its branches have won the race.
    const auto* state = world.try_get<const Sequence>(match.instance);
    if (!state || !is_runnable(world, *state) || world_of(world, match.instance) != &world) return;
    const auto waiting = std::ranges::find_if(state->steps, is_it);
    if (waiting == state->steps.end()) return;

    const int index = waiting->index;
    const StepCaller caller{world, match.instance, state->owner, SequenceLibrary::of(world).of(*state)};
    const StepFunction& filter = caller.program[*waiting].function;
    bool accepted = true;
    caller.in_step(index, [&] {
        Name target;
        const bool names_step = filter.returns == StepResult::name;
        if (filter) caller.call(filter, names_step ? static_cast<void*>(&target) : &accepted, event);
        if (names_step) accepted = !target.empty();
        const std::optional instance = accepted ? SequenceInstance::find(world, match.instance) : std::nullopt;
        if (instance) SequenceInterpreter::end_wait(*instance, *instance->active(index), target);
    });
    if (accepted) SequenceInterpreter::of(world).advance(world, match.instance);
}

/// The listener to each type of event that a step waits for. The game-wide one serves the game-wide instances.
events::Listener* hear_event(events::Listener& listener, const void* argument, events::Serial limit) {
    const BoundListener& bound = bound_of(listener);
    World& world = bound.game_wide ? world_at(argument).game_wide() : world_at(argument);
    // A question may have been asked by a step.
    if (!bound.dispatch.answers && world.count<Sequence>() > 0) {
        const ValueRef event{bound.rule.event, const_cast<void*>(bound.dispatch.event)};
        for (const WaitIndex::Match& match : WaitIndex::of(world).waiting_for(world, *event.type, world.event().to)) {
            offer_event(world, match, event);
        }
    }
    return finish_listener(listener, argument, limit);
}

void add_event_listeners(RuleSet& set, const SequenceLibrary& library) {
    std::vector<const TypeInfo*> events;
    for (const SequenceProgram& program : library.programs()) {
        if (program.scene() && program.scene() != set.scene) continue;
        for (const SequenceStep& step : program.steps()) {
            if (step.kind != StepKind::until || std::ranges::count(events, step.value.type) > 0) continue;
            events.push_back(step.value.type);
            set.rules.push_back({.call_listener = &hear_event,
                                 .event = step.value.type,
                                 .options = {.priority = after_the_game},
                                 .source = step.source});
        }
    }
}

void take_first_steps(World& world, const SequenceStarted&) {
    SequenceInterpreter::of(world).advance(world, world.event().to);
}

void end_timed_wait(World& world, const WaitEnded&) {
    const EventInfo event = world.event();
    const std::optional instance = SequenceInstance::find(world, event.to);
    if (!instance || (instance->owner && !world.alive(instance->owner))) return;
    std::vector<ActiveStep>& steps = instance->state.steps;
    const auto step = std::ranges::find(steps, event.id, [](const ActiveStep& one) { return one.timer.id(); });
    if (step == steps.end()) return;
    SequenceInterpreter::end_wait(*instance, *step);
    if (is_runnable(world, instance->state)) SequenceInterpreter::of(world).advance(world, event.to);
}

/// The block of the choice that was the `picked`th of those offered; the step itself if none was.
int block_of_choice(const SequenceProgram& program, const ActiveStep& step, std::optional<int> picked) {
    std::uint32_t offered = picked ? step.count : 0;
    int before = picked.value_or(0);
    for (int block = step.index + 1; block < program.end(step.index); block = program.end(block), offered >>= 1) {
        if ((offered & 1) != 0 && before-- == 0) return block;
    }
    return step.index;
}

void end_dialogue_step(World& world, const LineEnded& ended) {
    const EventInfo event = world.event();
    const auto* line = world.try_get<const DialogueLine>(event.to);
    const std::optional instance = line ? SequenceInstance::find(world, line->sequence) : std::nullopt;
    ActiveStep* step = instance ? instance->waiting_for(event.to) : nullptr;
    if (!step) return;
    const int block = block_of_choice(instance->program, *step, ended.choice);
    const bool chosen = block != instance->take(*step).index;
    instance->add(block, chosen ? ActiveStep::Phase::begins : ActiveStep::Phase::ends, event.id);
    if (is_runnable(world, instance->state)) SequenceInterpreter::of(world).advance(world, instance->entity);
}

void unwind_cancelled(World& world, const SequenceCancelled&) {
    const std::optional instance = SequenceInstance::find(world, world.event().to);
    if (instance && instance->state.status == Sequence::Status::cancelled) SequenceInterpreter::unwind(*instance);
}

template <class Event>
void destroy_instance(World& world, const Event&) {
    const auto* state = world.try_get<const Sequence>(world.event().to);
    if (state && state->status != Sequence::Status::running) world.destroy(world.event().to);
}

void cancel_with_scene(World& world, const SceneLeft&) {
    world.each([&](Entity instance, const Sequence&) { cancel_sequence(world, instance); });
}

/// Whether it has something to do that no event announces.
bool needs_polling(const World& world, const ActiveStep& step) {
    if (step.phase != ActiveStep::Phase::waits || step.kind == StepKind::wait_until) return true;
    return is_dialogue(step.kind) && !world.alive(step.child);
}

/// Of the waits that need polling and began after `from` and up to `last`, the one that began first, if any.
const ActiveStep* next_polled_wait(const World& world, const Sequence& state, EventId from, EventId last) {
    const ActiveStep* first = nullptr;
    for (const ActiveStep& step : state.steps) {
        if (step.began <= from || step.began > last || step.phase != ActiveStep::Phase::waits) continue;
        if (needs_polling(world, step) && (!first || step.began < first->began)) first = &step;
    }
    return first;
}

/// Ends the first of those waits that is over, and moves `from` up to it. Null if none is.
const SequenceStep* end_polled_wait(World& world, Entity entity, EventId& from, EventId last) {
    const auto* state = world.try_get<const Sequence>(entity);
    if (!state || !is_runnable(world, *state)) return nullptr;
    const StepCaller caller{world, entity, state->owner, SequenceLibrary::of(world).of(*state)};
    while (const ActiveStep* step = next_polled_wait(world, *state, from, last)) {
        from = step->began;
        const SequenceStep& polled = caller.program[*step];
        bool is_over = true;
        if (polled.kind == StepKind::wait_until) {
            caller.in_step(step->index, [&] { is_over = caller.compute<bool>(polled.function); });
        }
        if (!world.alive(entity)) return nullptr;
        if (!is_over) continue;
        const SequenceInstance instance{caller, world.get<Sequence>(entity)};
        const ActiveStep ended = instance.take(*instance.active(step->index));
        // A choice whose line the game has destroyed is still to be made.
        const bool asks_again = ended.kind == StepKind::choose && ended.count != 0;
        instance.add(ended.index, asks_again ? ActiveStep::Phase::begins : ActiveStep::Phase::ends, ended.began);
        return &polled;
    }
    return nullptr;
}

void poll_sequences(World& world) {
    std::vector<WaitIndex::Match>& due = scratch<DueInstances>(world).list;
    due.clear();
    world.each([&](Entity instance, const Sequence& state) {
        const auto is_due = [&](const ActiveStep& step) { return needs_polling(world, step); };
        if (std::ranges::none_of(state.steps, is_due)) return;
        due.push_back({std::ranges::max(state.steps, {}, &ActiveStep::began).began, instance});
    });
    SequenceInterpreter& interpreter = SequenceInterpreter::of(world);
    const auto is_ready = [](const ActiveStep& step) { return step.phase != ActiveStep::Phase::waits; };
    for (const auto [last, instance] : due) {
        const auto* state = world.try_get<const Sequence>(instance);
        if (!state || !is_runnable(world, *state)) continue;
        if (std::ranges::any_of(state->steps, is_ready)) interpreter.advance(world, instance);
        EventId from = 0;
        while (const SequenceStep* ended = end_polled_wait(world, instance, from, last)) {
            interpreter.advance(world, instance, ended);
        }
    }
}

/// Cancels the instances that have lost their owner, their caller or their callee, and has the others follow their
/// owner.
void follow_owners(World& world) {
    const auto has_lost_callee = [&](const ActiveStep& step) {
        return step.kind == StepKind::call && step.phase == ActiveStep::Phase::waits && !world.alive(step.child);
    };
    world.each([&](Entity instance, const Sequence& state) {
        if (state.status != Sequence::Status::running) return;
        const World* home = state.owner ? world_of(world, state.owner) : &world;
        const bool is_cut_off =
            (state.caller && !world.alive(state.caller)) || std::ranges::any_of(state.steps, has_lost_callee);
        if (home == &world && !is_cut_off) return;
        if (is_cut_off || !home || SequenceLibrary::of(world).of(state).scene())
            return cancel_sequence(world, instance);
        World& destination = WorldData::of(*home).world;
        world.move(instance, destination);
        for (const ActiveStep& step : state.steps) {
            if (is_dialogue(step.kind)) world.move(step.child, destination);
        }
    });
}

/// An owner may leave for another world on the very tick on which its scene ends.
void leave_scene(World& world, const SceneLeft&) { follow_owners(world); }

} // namespace

void add_sequence_rules(Rulebook& book) {
    const auto library = std::make_shared<const SequenceLibrary>(book);
    const std::vector<RuleSet*> sets = RuleIndex::sets_of(book);
    sets.front()->sequence_hooks.library = library;
    sets.front()->sequence_hooks.after_load = &fit_loaded_sequences;
    for (RuleSet* set : sets) {
        if (set->scene || set == sets.front()) add_event_listeners(*set, *library);
    }

    constexpr RuleOptions after{.priority = after_the_game}, last{.priority = after_the_game - 1};
    book.state<SequenceOutlines>()
        .on(&SequenceInterpreter::perform_step, {.priority = -after_the_game})
        .on(&take_first_steps, after)
        .on(&end_timed_wait)
        .on(&end_dialogue_step, after)
        .on(&unwind_cancelled, {.priority = -after_the_game})
        .on(&destroy_instance<SequenceEnded>, last)
        .on(&destroy_instance<SequenceCancelled>, last)
        .on(&leave_scene, after)
        .on(&cancel_with_scene, last)
        .on(&stop_skips_on_push);
    book.everywhere()
        .system(RunIfAny<poll_sequences, Sequence>{}, after)
        .system(RunIfAny<continue_skips, Sequence>{}, {.stage = Stage::late})
        .system(RunIfAny<follow_owners, Sequence>{}, {.stage = Stage::settle});

    for (const SequenceProgram& program : library->programs()) {
        const auto spoken =
            std::ranges::find_if(program.steps(), [](const auto& step) { return step.line != nullptr; });
        if (spoken != program.steps().end()) return spoken->line->add_box(book);
    }
}

} // namespace reprise::detail
