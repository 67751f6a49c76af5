#include "sequence/interpreter.hpp"

#include "core/internal.hpp"
#include "sequence/wait_index.hpp"
#include "world/internal.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::detail {
namespace {

using Phase = ActiveStep::Phase;

constexpr int max_steps_without_wait = 100'000;
constexpr double max_wait_ticks = 1e9;

void clean_up(const SequenceInstance& instance, int block, bool cancelled) {
    const std::vector<StepCleanup>& cleanups = instance.program[block].cleanups;
    for (auto cleanup = cleanups.rbegin(); cleanup != cleanups.rend(); ++cleanup) {
        if (!(cancelled || cleanup->always) || !instance.can_call(cleanup->function)) continue;
        try {
            instance.call(cleanup->function);
        } catch (...) {
            rethrow_from(fmt::format("the clean-up of {} at {}:{}", instance.program.locals().short_name,
                                     cleanup->source.file, cleanup->source.line));
        }
    }
}

/// Lets go of what a step was waiting for.
void release(const SequenceInstance& instance, const ActiveStep& step) {
    World& world = instance.world;
    if (step.timer) world.cancel(step.timer);
    if (is_dialogue(step.kind)) world.destroy(step.child);
    const std::optional callee = step.kind == StepKind::call ? SequenceInstance::find(world, step.child) : std::nullopt;
    if (!callee || callee->state.started <= instance.state.started) return;
    // At once, so that its clean-up cannot undo what the caller does next.
    callee->state.status = Sequence::Status::cancelled;
    SequenceInterpreter::unwind(*callee);
    world.send(SequenceCancelled{callee->state.name, callee->owner}, {.to = step.child, .from = callee->owner},
               instance.program[step.index].source);
}

/// Cancels `outer` and all that is active in it, innermost and last first.
void cancel_steps(const SequenceInstance& instance, int outer) {
    const SequenceProgram& program = instance.program;
    const auto last_inside = [&]() -> ActiveStep* {
        std::vector<ActiveStep>& steps = instance.state.steps;
        const auto after = std::ranges::lower_bound(steps, program.end(outer), {}, &ActiveStep::index);
        return after != steps.begin() && (after - 1)->index >= outer ? &*(after - 1) : nullptr;
    };
    while (ActiveStep* last = last_inside()) {
        const ActiveStep step = instance.take(*last);
        release(instance, step);
        // A block that also holds an earlier step is cleaned up after that one.
        const ActiveStep* earlier = last_inside();
        const int first = earlier ? earlier->index + 1 : outer;
        const int innermost = step.phase == Phase::ends ? step.index : program[step.index].parent;
        for (int block = innermost; block >= first; block = program[block].parent) clean_up(instance, block, true);
    }
}

/// Leaves the blocks that do not hold `to`. A jump to 0, the outermost block, ends the sequence.
void jump(const SequenceInstance& instance, int from, int to, EventId cause) {
    const SequenceProgram& program = instance.program;
    for (int outer = program[from].parent; outer > 0 && !program.holds(outer, to); outer = program[outer].parent) {
        if (program[outer].kind == StepKind::block) {
            clean_up(instance, outer, false);
        } else {
            cancel_steps(instance, outer);
        }
    }
    instance.add(to, to == 0 ? Phase::ends : Phase::begins, cause);
}

void go_on(const SequenceInstance& instance, int from, Name target, EventId cause) {
    if (target.empty()) {
        instance.add(from, Phase::ends, cause);
    } else {
        jump(instance, from, instance.program.find_jump(from, target), cause);
    }
}

AnyValue constant_of(World& world, const StateRule& constant) {
    AnyValue value{*constant.type, nullptr, &WorldData::of(world).universe.memory};
    std::span<const std::uint8_t> bytes = constant.first_value;
    if (!bytes.empty()) decode(*constant.type, value.get(), 1, bytes);
    return value;
}

void begin_wait(const SequenceInstance& instance, int index, EventId id) {
    const SequenceStep& step = instance.program[index];
    const int rate = WorldData::of(instance.world).universe.ticks_per_second;
    const double ticks = step.kind == StepKind::wait
                             ? double{instance.compute(step.function, static_cast<float>(step.amount))} * rate
                             : instance.compute(step.function, static_cast<int>(step.amount));
    if (!(ticks <= max_wait_ticks)) fail("cannot wait for {} ticks; the most is {}", ticks, max_wait_ticks);
    const Delivery delivery{.after = std::llround(std::max(ticks, 1.0)), .to = instance.entity};
    const Ticket timer = instance.world.send(WaitEnded{}, delivery, step.source);
    instance.add(index, Phase::waits, id).timer = timer;
}

void begin_until(const SequenceInstance& instance, int index, EventId id) {
    const SequenceStep& step = instance.program[index];
    ActiveStep& active = instance.add(index, Phase::waits, id);
    if (step.addressee_in) {
        const void* locals = find_component(std::as_const(instance.world), instance.entity, *step.addressee_in);
        if (locals) active.child = as<Entity>(advanced(locals, step.addressee_offset));
        if (!active.child) fail("the field that names the event's target is empty, so this would wait for ever");
    }
    WaitIndex::of(instance.world).add_wait(instance.entity, instance.state, active, step);
}

void begin_repeat(const SequenceInstance& instance, int index, EventId id) {
    const SequenceStep& step = instance.program[index];
    const int rounds = instance.compute(step.function, static_cast<int>(step.amount));
    instance.add(index, rounds > 0 ? Phase::waits : Phase::ends, id).count =
        static_cast<std::uint32_t>(std::max(rounds, 0));
    if (rounds > 0) instance.add(index + 1, Phase::begins, id);
}

/// One of the blocks of `outer` has ended.
void end_block_of(const SequenceInstance& instance, int outer, EventId cause) {
    const SequenceProgram& program = instance.program;
    const StepKind kind = program[outer].kind;
    if (kind == StepKind::loop) {
        instance.add(outer, Phase::begins, cause);
        return;
    }
    ActiveStep* active = instance.active(outer);
    if (kind == StepKind::repeat && active && active->count > 1) {
        --active->count;
        instance.add(outer + 1, Phase::begins, cause);
        return;
    }
    const auto is_inside = [&](const ActiveStep& step) {
        return step.index != outer && program.holds(outer, step.index);
    };
    if (kind == StepKind::together && std::ranges::any_of(instance.state.steps, is_inside)) return;
    cancel_steps(instance, outer);
    instance.add(outer, Phase::ends, cause);
}

} // namespace

SequenceInterpreter& SequenceInterpreter::of(World& world) { return scratch<SequenceInterpreter>(world); }

void SequenceInterpreter::advance(World& world, Entity first, const SequenceStep* passed) {
    agenda_.assign(1, first);
    passed_.assign(1, passed);
    for (int steps = 0; !agenda_.empty();) {
        // So that a step sees the components that the one before has added.
        WorldData::of(world).universe.entities.flush_early();
        const std::optional instance = SequenceInstance::find(world, agenda_.back());
        ActiveStep* ready = nullptr;
        if (instance && instance->state.status == Sequence::Status::running) {
            std::vector<ActiveStep>& active = instance->state.steps;
            const auto found =
                std::ranges::find_if(active, [](const auto& step) { return step.phase != Phase::waits; });
            // One whose last step has destroyed or disabled its owner still ends.
            const bool goes_on =
                found != active.end() && (found->phase == Phase::ends || is_runnable(world, instance->state));
            if (goes_on) ready = &*found;
        }
        if (!ready) {
            agenda_.pop_back();
            continue;
        }
        const ActiveStep step = instance->take(*ready);
        if (step.phase == Phase::ends) {
            end(*instance, step.index, step.began);
            continue;
        }
        // A round of `repeat` with nothing in it counts too.
        if ((step.kind != StepKind::block || instance->program[step.index].size == 1) &&
            ++steps > max_steps_without_wait) {
            fail("{} is in a loop that has taken {} steps without a wait; add a wait to it",
                 instance->program.describe(step.index), max_steps_without_wait);
        }
        begin(*instance, step.index, step.began);
    }
}

void SequenceInterpreter::begin(const SequenceInstance& instance, int index, EventId cause) {
    const SequenceStep& step = instance.program[index];
    if (step.kind == StepKind::block) {
        step.size > 1 ? instance.add(index + 1, Phase::begins, cause) : instance.add(index, Phase::ends, cause);
        return;
    }
    performer_ = &instance;
    performed_ = index;
    StepBegan began{instance.state.name, step.label, step.kind};
    const auto ignore = [](void*) { return true; };
    Answers answers{ignore};
    WorldData& home = WorldData::of(instance.world);
    home.universe.router.ask(home, {&type_of<StepBegan>(), &began},
                             {.to = instance.entity, .from = instance.owner, .cause = cause}, answers, step.source);
    performer_ = nullptr;
}

void SequenceInterpreter::perform_step(World& world, const StepBegan&) {
    SequenceInterpreter& interpreter = of(world);
    const SequenceInstance* instance = std::exchange(interpreter.performer_, nullptr);
    if (!instance) return;
    const int index = interpreter.performed_;
    instance->in_step(index, [&] { interpreter.perform(*instance, index, world.event().id); });
}

void SequenceInterpreter::perform(const SequenceInstance& instance, int index, EventId id) {
    const SequenceProgram& program = instance.program;
    const SequenceStep& step = program[index];
    instance.state.idle_ticks = 0;
    switch (step.kind) {
    case StepKind::run: return go_on(instance, index, instance.compute<Name>(step.function), id);
    case StepKind::send: {
        const AnyValue event = constant_of(instance.world, step.value);
        WorldData& home = WorldData::of(instance.world);
        home.universe.router.send(home, {step.value.type, event.get()}, {.from = instance.owner}, step.source);
        break;
    }
    case StepKind::wait:
    case StepKind::wait_ticks: return begin_wait(instance, index, id);
    case StepKind::wait_until: return begin_condition(instance, index, id);
    case StepKind::until: return begin_until(instance, index, id);
    case StepKind::call: return begin_call(instance, index, id);
    case StepKind::go_to: return jump(instance, index, step.jump, id);
    case StepKind::end: return jump(instance, index, 0, id);
    case StepKind::when:
        instance.add(instance.compute<bool>(step.function) ? index + 1 : program.end(index + 1), Phase::begins, id);
        return;
    case StepKind::repeat: return begin_repeat(instance, index, id);
    case StepKind::loop:
        if (!instance.compute(step.function, true)) break;
        instance.add(index + 1, Phase::begins, id);
        return;
    case StepKind::together:
    case StepKind::race:
        instance.add(index, Phase::waits, id);
        for (int block = index + 1; block < program.end(index); block = program.end(block)) {
            instance.add(block, Phase::begins, id);
        }
        return;
    case StepKind::say:
    case StepKind::choose: return show_line(instance, *step.line, instance.add(index, Phase::waits, id), step.source);
    case StepKind::stop_skipping: stop_skip(instance.world, instance.entity); break;
    case StepKind::block:
    case StepKind::label: break;
    }
    instance.add(index, Phase::ends, id);
}

void SequenceInterpreter::begin_condition(const SequenceInstance& instance, int index, EventId id) {
    const SequenceStep& step = instance.program[index];
    // A loop around a condition that stays true goes round once a tick, where it would otherwise never stop.
    const bool holds = std::ranges::count(passed_, &step) == 0 && instance.compute<bool>(step.function);
    if (holds) passed_.push_back(&step);
    instance.add(index, holds ? Phase::ends : Phase::waits, id);
}

void SequenceInterpreter::begin_call(const SequenceInstance& instance, int index, EventId id) {
    const SequenceStep& step = instance.program[index];
    const AnyValue locals = constant_of(instance.world, step.value);
    if (step.function) instance.call(step.function, locals.get());
    if (!instance.world.alive(instance.entity)) return;
    const Entity callee =
        spawn_instance(instance.world, {step.value.type, locals.get()}, instance.owner, instance.entity, step.source);
    instance.world.get<Sequence>(callee).status = instance.state.status;
    instance.add(index, Phase::waits, id).child = callee;
    agenda_.push_back(callee);
}

void SequenceInterpreter::end(const SequenceInstance& instance, int index, EventId cause) {
    const SequenceStep& step = instance.program[index];
    if (step.kind != StepKind::block) {
        const int next = instance.program.next(index);
        next >= 0 ? instance.add(next, Phase::begins, cause) : instance.add(step.parent, Phase::ends, cause);
    } else if (index == 0) {
        finish(instance, cause);
    } else {
        clean_up(instance, index, false);
        end_block_of(instance, step.parent, cause);
    }
}

void SequenceInterpreter::finish(const SequenceInstance& instance, EventId cause) {
    instance.state.status = Sequence::Status::ended;
    clean_up(instance, 0, false);
    instance.world.send(SequenceEnded{instance.state.name, instance.owner},
                        {.to = instance.entity, .from = instance.owner, .cause = cause}, instance.program[0].source);

    const std::optional caller = SequenceInstance::find(instance.world, instance.state.caller);
    ActiveStep* waiting = caller ? caller->waiting_for(instance.entity) : nullptr;
    if (!waiting) return;
    const int call = caller->take(*waiting).index;
    caller->in_step(call, [&] {
        const StepFunction& after = caller->program[call].after;
        void* locals = find_component(instance.world, instance.entity, instance.program.locals());
        Name target;
        if (after && locals && is_runnable(caller->world, caller->state)) {
            caller->call(after, &target, {&instance.program.locals(), locals});
        }
        go_on(*caller, call, target, cause);
    });
    agenda_.back() = caller->entity;
}

void SequenceInterpreter::end_wait(const SequenceInstance& instance, ActiveStep& step, Name target) {
    const ActiveStep ended = instance.take(step);
    const EventId event = instance.world.event().id;
    go_on(instance, ended.index, target, event != 0 ? event : ended.began);
}

void SequenceInterpreter::unwind(const SequenceInstance& instance) { cancel_steps(instance, 0); }

} // namespace reprise::detail
