#include "sequence/instance.hpp"

#include "core/internal.hpp"
#include "sequence/wait_index.hpp"
#include "world/internal.hpp"

#include <algorithm>

namespace reprise {
namespace detail {
namespace {

constexpr int max_call_depth = 200;

World& home_of(World& world, Entity entity) { return WorldData::of(*world_of(world, entity)).world; }

/// Only a parameter that can write marks its component dirty.
void* component_for(World& world, Entity entity, const Term& term) {
    if (term.writes) return find_component(world, entity, *term.type);
    return const_cast<void*>(find_component(std::as_const(world), entity, *term.type));
}

void* value_for(const StepCaller& caller, const Term& term) {
    if (term.type == &caller.program.locals()) return component_for(caller.world, caller.entity, term);
    if (void* component = component_for(caller.world, caller.owner, term)) return component;
    void* state = WorldData::of(caller.world).find_state(*term.type);
    if (state && term.writes) DirtyFlags{state}.touch();
    return state;
}

[[noreturn]] void fail_for_missing(const StepCaller& caller, const TypeInfo& type) {
    if (!caller.owner) {
        fail("{} is neither the locals nor state, and this sequence has no owner whose component it could be",
             type.short_name);
    }
    fail("{} is neither the locals, nor state, nor a component of the owner, {}", type.short_name,
         describe_entity(caller.world, caller.owner));
}

void note_outline(World& world, const SequenceProgram& program) {
    const std::vector<SequenceOutline>& known = world.get<const SequenceOutlines>().started;
    const auto place = std::ranges::lower_bound(known, program.number(), {}, &SequenceOutline::program);
    if (place != known.end() && place->program == program.number()) return;
    world.get<SequenceOutlines>().started.insert(place, program.outline());
}

int call_depth(const World& world, Entity instance) {
    int depth = 0;
    for (; instance && depth < max_call_depth; ++depth) {
        const auto* state = world.try_get<Sequence>(instance);
        instance = state ? state->caller : Entity{};
    }
    return depth;
}

} // namespace

void StepCaller::call(const StepFunction& function, void* result, ValueRef extra) const {
    void* arguments[max_terms];
    Entity entities[max_terms];
    for (std::size_t i = 0; i < function.terms.size(); ++i) {
        const Term& term = function.terms[i];
        if (term.kind == TermKind::world) {
            arguments[i] = &world;
        } else if (term.kind == TermKind::entity || term.kind == TermKind::handle) {
            entities[i] = term.type == &program.locals() ? entity : owner;
            arguments[i] = &entities[i];
        } else if (term.type == extra.type) {
            // Of two parameters of this type, as after a call of itself, the second is its own.
            arguments[i] = std::exchange(extra, {}).value;
        } else {
            arguments[i] = value_for(*this, term);
            if (!arguments[i] && term.kind == TermKind::required) fail_for_missing(*this, *term.type);
        }
    }
    function.call(function.function, arguments, result);
}

bool StepCaller::can_call(const StepFunction& function) const {
    if (!world.alive(entity)) return false;
    if (!owner || world.alive(owner)) return true;
    return std::ranges::all_of(
        function.terms, [&](const Term& term) { return term.kind != TermKind::required || value_for(*this, term); });
}

void StepCaller::in_step(int index, FunctionRef<void()> action) const {
    try {
        action();
    } catch (...) {
        rethrow_from(program.describe(index));
    }
}

std::optional<SequenceInstance> SequenceInstance::find(World& any_world, Entity entity) {
    auto* found = any_world.try_get<Sequence>(entity);
    if (!found) return std::nullopt;
    const SequenceProgram& steps = SequenceLibrary::of(any_world).of(*found);
    return SequenceInstance{{home_of(any_world, entity), entity, found->owner, steps}, *found};
}

ActiveStep& SequenceInstance::add(int index, ActiveStep::Phase phase, EventId cause) const {
    const SequenceStep& step = program[index];
    const auto place = std::ranges::lower_bound(state.steps, index, {}, &ActiveStep::index);
    return *state.steps.insert(place, {step.label, step.kind, phase, index, 0, cause});
}

ActiveStep* SequenceInstance::active(int index) const {
    const auto found = std::ranges::find(state.steps, index, &ActiveStep::index);
    return found != state.steps.end() ? &*found : nullptr;
}

ActiveStep* SequenceInstance::waiting_for(Entity child) const {
    const auto found = std::ranges::find_if(
        state.steps, [&](const ActiveStep& step) { return step.child == child && step.kind != StepKind::until; });
    return found != state.steps.end() ? &*found : nullptr;
}

ActiveStep SequenceInstance::take(ActiveStep& step) const {
    const ActiveStep taken = step;
    state.steps.erase(state.steps.begin() + (&step - state.steps.data()));
    return taken;
}

bool is_runnable(const World& world, const Sequence& state) {
    return state.status == Sequence::Status::running && (!state.owner || world.active(state.owner));
}

Entity spawn_instance(World& world, ValueRef locals, Entity owner, Entity caller, SourceLine source) {
    WorldData& home = WorldData::of(world);
    const SequenceProgram& program = SequenceLibrary::of(world).get(*locals.type, home.rules.scene, source);
    if (call_depth(world, caller) == max_call_depth) {
        fail("sequences call each other over {} deep; to repeat one, use `loop` or `go_to`", max_call_depth);
    }
    note_outline(world, program);
    Sequence state{.name = program.name(), .owner = owner, .caller = caller, .program = program.number()};
    state.skipping = caller && world.get<const Sequence>(caller).skipping;
    state.steps.reserve(program.width());
    const ValueRef parts[] = {locals, {&component_type<Sequence>(), &state}};
    const Entity entity = home.universe.entities.spawn(home, parts);

    auto& spawned = world.get<Sequence>(entity);
    spawned.started = world.send(SequenceStarted{program.name(), owner}, {.to = entity, .from = owner}, source).id();
    spawned.steps.push_back({.phase = ActiveStep::Phase::begins, .began = spawned.started});
    WaitIndex::of(world).add_instance(entity, spawned);
    return entity;
}

Entity start_sequence(World& world, ValueRef locals, std::optional<Entity> owner, SourceLine source) {
    // A listener may well have destroyed the entity a line earlier.
    if (owner && !world.alive(*owner)) return {};
    return spawn_instance(owner ? home_of(world, *owner) : world, locals, owner.value_or(Entity{}), {}, source);
}

void for_each_callee(World& world, Entity instance, FunctionRef<void(Sequence&)> visit) {
    auto* state = world.try_get<Sequence>(instance);
    if (!state) return;
    visit(*state);
    for (const ActiveStep& step : state->steps) {
        const auto* callee = step.kind == StepKind::call ? world.try_get<const Sequence>(step.child) : nullptr;
        if (callee && callee->started > state->started) for_each_callee(world, step.child, visit);
    }
}

Entity outermost_caller(const World& world, Entity instance) {
    for (int depth = 0; depth < max_call_depth; ++depth) {
        const Entity caller = world.get<Sequence>(instance).caller;
        if (!world.has<Sequence>(caller)) break;
        instance = caller;
    }
    return instance;
}

void for_each_instance_of(World& world, Entity instance_or_owner, FunctionRef<void(Entity)> visit) {
    if (world.has<Sequence>(instance_or_owner)) return visit(instance_or_owner);
    if (!instance_or_owner || !world.try_get<const SequenceOutlines>()) return;
    for (const WaitIndex::Match& owned : WaitIndex::of(world).owned_by(world, instance_or_owner)) visit(owned.instance);
}

void stop_skip(World& world, Entity instance) {
    if (!world.has<Sequence>(instance)) return;
    for_each_callee(world, outermost_caller(world, instance), [](Sequence& state) {
        state.skipping = false;
        state.skipped_ticks = state.idle_ticks = 0;
    });
}

} // namespace detail

void cancel_sequence(World& world, Entity instance_or_owner, SourceLine source) {
    detail::for_each_instance_of(world, instance_or_owner, [&](Entity instance) {
        if (world.get<const Sequence>(instance).status != Sequence::Status::running) return;
        const Entity outermost = detail::outermost_caller(world, instance);
        detail::for_each_callee(world, outermost, [](Sequence& state) { state.status = Sequence::Status::cancelled; });
        const Sequence& state = world.get<const Sequence>(outermost);
        world.send(SequenceCancelled{state.name, state.owner}, {.to = outermost, .from = state.owner}, source);
    });
}

void skip_sequence(World& world, Entity instance_or_owner) {
    detail::for_each_instance_of(world, instance_or_owner, [&](Entity instance) {
        detail::for_each_callee(world, instance, [](Sequence& state) { state.skipping = true; });
    });
}

} // namespace reprise
