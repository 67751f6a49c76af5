#pragma once

#include "sequence/outline.hpp"

#include <vector>

namespace reprise::detail {

/// Which step of this build each step of a save's outline is: a diff of two trees. Named steps match by name. Unnamed
/// ones are aligned between the names, by their kind and detail, and branches by what they hold.
class StepMatching {
public:
    /// Both must outlive it. `old` has the names that migrations have given its steps.
    StepMatching(const OutlineTree& old, const OutlineTree& current);

    /// Each is -1 for a step that the other build lacks.
    int current_of(int old) const { return current_of_[old]; }
    int old_of(int current) const { return old_of_[current]; }
    /// Whether another reading of the patch is just as good.
    bool is_doubtful(int old) const { return doubtful_[old]; }

private:
    using Indices = std::vector<int>;

    void link(int old, int current);
    void match_names();
    void match_blocks(int old_step);
    void match_children(int old_block);
    void match_unique(const Indices& old, const Indices& current);
    void align(const Indices& old, const Indices& current, bool exact_only);
    void match_wrapped(int old_block);
    void match_in_order(const Indices& old, const Indices& current);
    int weight(int old, int current, bool exact_only) const;
    int likeness(int old_block, int current_block) const;
    /// The siblings from `first` in one direction, up to a step that has matched by name. They are in their own order.
    Indices current_run(int first, bool forwards) const;

    const OutlineTree& old_;
    const OutlineTree& current_;
    Indices current_of_, old_of_;
    std::vector<bool> doubtful_;
};

} // namespace reprise::detail
