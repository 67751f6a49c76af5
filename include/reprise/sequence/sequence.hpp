#pragma once

#include <reprise/world/world.hpp>

#include <vector>

// Starts, cancels and skips sequences; steps.hpp declares them. Their events are addressed to the instance, so a
// listener picks a kind by its locals: `scene.on([](rp::World&, const rp::SequenceEnded&, const Greeting& it) {})`.
namespace reprise {

/// What a step does. Each is named after its function in `Steps`.
enum class StepKind : std::uint8_t {
    block, ///< a list of steps, such as a branch
    run,
    send,
    label,
    wait,
    wait_ticks,
    wait_until,
    until,
    call,
    go_to,
    end,
    when,
    repeat,
    loop,
    together,
    race,
    say,
    choose,
    stop_skipping,
};

/// A step that a sequence is in.
struct ActiveStep {
    /// What it does next.
    enum class Phase : std::uint8_t { waits, begins, ends };

    Name step{}; ///< As in `StepBegan`.
    StepKind kind = StepKind::block;

    // Internal state
    Phase phase = Phase::waits;
    int index = 0;
    std::uint32_t count = 0; ///< the rounds that a `repeat` has left, or a bit for each choice that is offered
    EventId began = 0;
    Ticket timer{};
    Entity child{}; ///< a sequence that it called, its line of dialogue, or the target of its event
};

/// A running instance of a sequence. It is an entity of its own, which also has the struct of locals.
struct Sequence {
    /// Once it is not `running`, it is destroyed within the tick.
    enum class Status : std::uint8_t { running, ended, cancelled };

    Name name{};                     ///< Of its struct.
    Entity owner{};                  ///< Empty if it runs on the scene.
    Entity caller{};                 ///< The instance that waits for it in a `call`.
    std::vector<ActiveStep> steps{}; ///< Several inside `repeat`, `together` and `race`; in the order of the code.
    Status status = Status::running;
    bool skipping = false;

    // Internal state
    int program = 0;
    EventId started = 0;
    int skipped_ticks = 0;
    int idle_ticks = 0; ///< of those, how many since a step began
};

/// The first event of a sequence. Its first steps run after the listeners; after a `call`, they have run already.
struct SequenceStarted {
    Name sequence{};
    Entity owner{};
};

/// A sequence reached its end. Its locals can still be read.
struct SequenceEnded {
    Name sequence{};
    Entity owner{};
};

/// A sequence was cancelled, or its owner or its scene has gone. Its clean-up has run, and its locals can still be
/// read.
struct SequenceCancelled {
    Name sequence{};
    Entity owner{};
};

/// A step began. It is delivered immediately, like a question, and is the cause of all that the step sends.
struct StepBegan {
    Name sequence{};
    Name step{}; ///< One with no name is counted from the last that has one: "ask+2".
    StepKind kind = StepKind::block;
};

namespace detail {
Entity start_sequence(World& world, ValueRef locals, std::optional<Entity> owner, SourceLine source);
} // namespace detail

/// Starts the sequence that was declared for this struct, on the scene. Its first steps run later in this tick.
template <class Locals>
Handle<Locals> start_sequence(World& world, Locals locals, SourceLine source = SourceLine::here()) {
    return {detail::start_sequence(world, {&detail::component_type<Locals>(), &locals}, std::nullopt, source)};
}

/// Starts it on an entity. It waits while that is inactive, and is cancelled when that dies. If it is dead already,
/// nothing starts, and the handle is empty.
template <class Locals>
Handle<Locals> start_sequence(World& world, Locals locals, Entity owner, SourceLine source = SourceLine::here()) {
    return {detail::start_sequence(world, {&detail::component_type<Locals>(), &locals}, owner, source)};
}

/// Cancels an instance, or all that an entity owns. No further step runs, and the clean-up follows later in this tick.
/// A stale or empty handle is harmless.
void cancel_sequence(World& world, Entity instance_or_owner, SourceLine source = SourceLine::here());

/// Skips an instance, or all that an entity owns: the game runs on unseen and unheard, at up to 600 ticks of its clocks
/// in one tick of the run, until the sequence ends or needs the player. A stale or empty handle is harmless.
void skip_sequence(World& world, Entity instance_or_owner);

} // namespace reprise
