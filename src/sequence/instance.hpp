#pragma once

#include "sequence/program.hpp"

#include <optional>

namespace reprise::detail {

/// Calls the functions of one instance's steps. It only reads the `Sequence`, so polling leaves that clean.
struct StepCaller {
    World& world;
    Entity entity;
    Entity owner;
    const SequenceProgram& program;

    /// `extra` is the event of an `until`, or the locals of a sequence that was called. Throws an `Error` if something
    /// that the function takes is missing.
    void call(const StepFunction& function, void* result = nullptr, ValueRef extra = {}) const;
    /// Whether nothing that the function takes has died.
    bool can_call(const StepFunction& function) const;

    template <class Value>
    Value compute(const StepFunction& function, Value constant = {}) const {
        if (function) call(function, &constant);
        return constant;
    }
    /// Runs `action`, and names the step in what that throws.
    void in_step(int index, FunctionRef<void()> action) const;
};

/// An instance, for changing it. It is valid until rows next move.
struct SequenceInstance : StepCaller {
    Sequence& state;

    /// Nothing if the entity is dead, or no sequence.
    static std::optional<SequenceInstance> find(World& any_world, Entity entity);

    /// Adds an active step, and keeps them in order.
    ActiveStep& add(int index, ActiveStep::Phase phase, EventId cause) const;
    /// Null if it is not in that step.
    ActiveStep* active(int index) const;
    ActiveStep* waiting_for(Entity child) const;
    ActiveStep take(ActiveStep& step) const;
};

/// Whether it may take a step now.
bool is_runnable(const World& world, const Sequence& state);

/// Spawns an instance that is about to begin, and sends `SequenceStarted`.
Entity spawn_instance(World& world, ValueRef locals, Entity owner, Entity caller, SourceLine source);

/// Calls `visit` for an instance, and for those that it has called, at any depth.
void for_each_callee(World& world, Entity instance, FunctionRef<void(Sequence&)> visit);
/// The instance that called it, or called that, and so on; itself if none did.
Entity outermost_caller(const World& world, Entity instance);
/// The entity itself if it is an instance, or else the outermost ones that it owns.
void for_each_instance_of(World& world, Entity instance_or_owner, FunctionRef<void(Entity)> visit);

/// Ends the skip of an instance, of its callers and of what they have called.
void stop_skip(World& world, Entity instance);

} // namespace reprise::detail
