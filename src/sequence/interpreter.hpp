#pragma once

#include "sequence/instance.hpp"

#include <vector>

namespace reprise::detail {

/// The timer of a `wait`, addressed to the instance.
struct WaitEnded {};

/// Moves instances from step to step. All that it knows between two steps is in `Sequence::steps`: a step that is to
/// begin or end is put there, and taken out in its turn. So nothing recurses, and an instance can stop anywhere.
/// It is `scratch`. No step can enter it again, for a game's calls only set flags and send events.
class SequenceInterpreter {
public:
    static SequenceInterpreter& of(World& world);

    /// Runs an instance, what it calls and what it returns to, until they all wait.
    /// `passed` is the `wait_until` that has just held, if that is why.
    void advance(World& world, Entity first, const SequenceStep* passed = nullptr);
    /// Ends a step that waits. The instance goes on at `target`, or if that is empty at the next step.
    static void end_wait(const SequenceInstance& instance, ActiveStep& step, Name target = {});
    /// Runs the clean-up of an instance that was cancelled, and cancels what it has called.
    static void unwind(const SequenceInstance& instance);

    /// The listener to `StepBegan`, which does the step's work and so becomes the cause of that.
    static void perform_step(World& world, const StepBegan& began);

private:
    void begin(const SequenceInstance& instance, int index, EventId cause);
    void perform(const SequenceInstance& instance, int index, EventId id);
    void begin_call(const SequenceInstance& instance, int index, EventId id);
    void begin_condition(const SequenceInstance& instance, int index, EventId id);
    void end(const SequenceInstance& instance, int index, EventId cause);
    void finish(const SequenceInstance& instance, EventId cause);

    std::vector<Entity> agenda_;              ///< the instances that may have a step to take; the next is the last
    std::vector<const SequenceStep*> passed_; ///< the conditions that have held in this `advance`
    const SequenceInstance* performer_ = nullptr;
    int performed_ = 0;
};

/// Spawns the line of a `say` or a `choose`, and notes it in `active`.
void show_line(const SequenceInstance& instance, const LineTemplate& line, ActiveStep& active, SourceLine source);

} // namespace reprise::detail
