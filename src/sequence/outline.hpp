#pragma once

#include <reprise/sequence/sequence.hpp>

#include <cstdint>
#include <vector>

namespace reprise::detail {

/// What a save keeps of a step, so that another build can tell which of its own that is.
struct OutlineStep {
    Name name{};
    StepKind kind = StepKind::block;
    int size = 1;
    std::uint64_t detail = 0; ///< a hash of its duration, event, text or content

    bool operator==(const OutlineStep&) const = default;
};

struct SequenceOutline {
    int program = 0;
    Name name{};
    int migrations = 0; ///< how many step migrations its build had for it
    std::vector<OutlineStep> steps{};

    bool operator==(const SequenceOutline&) const = default;
};

/// Game-wide state: the outline of each sequence that has been started, by `program`. The others are left out, so that
/// editing them changes no hash.
struct SequenceOutlines {
    std::vector<SequenceOutline> started{};
};

inline constexpr int max_sequence_steps = 100'000;

/// The links within an outline's steps.
class OutlineTree {
public:
    /// Whether the sizes make a tree of blocks and steps by turns, as they do unless a save is corrupt.
    static bool is_valid(std::span<const OutlineStep> steps);

    explicit OutlineTree(std::vector<OutlineStep> steps);

    int size() const { return static_cast<int>(steps_.size()); }
    const OutlineStep& operator[](int index) const { return steps_[index]; }
    /// Each of these is -1 if there is none.
    int parent(int index) const { return parents_[index]; }
    int previous(int index) const { return previous_[index]; }
    int next(int index) const;
    /// The step itself if it has a name; else the nearest named one before it, or before what holds it.
    int anchor(int index) const { return anchors_[index]; }
    int find(Name name) const;

    int end(int index) const { return index + steps_[index].size; }
    /// Whether `inner` is `outer`, or lies in it.
    bool holds(int outer, int inner) const { return outer <= inner && inner < end(outer); }
    std::vector<int> children(int index) const;

private:
    std::vector<OutlineStep> steps_;
    std::vector<int> parents_, previous_, anchors_;
};

} // namespace reprise::detail
