#pragma once

#include <reprise/sequence/steps.hpp>

#include <memory>
#include <vector>

namespace reprise::detail {

struct StepCleanup {
    StepFunction function{};
    bool always = false; ///< `finally`, as against `on_cancel`
    SourceLine source{};
};

/// What a `say` or a `choose` shows.
struct LineTemplate {
    struct Option {
        Computed<RichText> text;
        StepFunction condition{};
    };

    Computed<Speaker> speaker;
    Computed<RichText> text;
    std::vector<Option> options{};
    /// `add_dialogue_rules`, which a game whose sequences have no dialogue does not link.
    void (*add_box)(Rulebook& book) = nullptr;
};

/// A node of the tree of steps, which lies in a vector in pre-order. A block holds steps; `when`, `repeat`, `loop`,
/// `together`, `race` and `choose` hold blocks.
struct SequenceStep {
    StepKind kind = StepKind::block;
    SourceLine source{};
    Name name{};
    int size = 1; ///< itself and all that it holds

    StepFunction function{}; ///< an action, a filter or a condition, or what computes `amount` or `value`
    StepFunction after{};    ///< of a `call`
    double amount = 0;       ///< seconds, ticks or rounds
    Name target{};           ///< of a `go_to`
    StateRule value{};       ///< an event to send, or locals to call with; for `until`, only the event's type
    std::shared_ptr<const LineTemplate> line{};
    std::vector<StepCleanup> cleanups{}; ///< of a block

    // An `until`'s `Addressee`.
    const TypeInfo* addressee_in = nullptr;
    std::size_t addressee_offset = 0;
    bool hears_anyone = false;

    // Set by `SequenceProgram`.
    int parent = -1;
    int jump = -1; ///< where `target` is
    Name label{};  ///< as in `StepBegan`
};

/// Builds and reads the vector of a `Steps`.
class StepList {
public:
    static const std::vector<SequenceStep>& of(const Steps& steps) { return steps.steps_; }
    /// Appends a step, and what it holds.
    static Steps& append(Steps& steps, SequenceStep step, std::span<const Steps* const> blocks = {});
    static void set_addressee(SequenceStep& step, const Addressee& to);
};

constexpr bool is_parallel(StepKind kind) { return kind == StepKind::together || kind == StepKind::race; }
/// Whether it stays among `Sequence::steps` while the steps that it holds run.
constexpr bool encloses(StepKind kind) { return is_parallel(kind) || kind == StepKind::repeat; }
constexpr bool is_timed(StepKind kind) { return kind == StepKind::wait || kind == StepKind::wait_ticks; }
constexpr bool is_dialogue(StepKind kind) { return kind == StepKind::say || kind == StepKind::choose; }

} // namespace reprise::detail
