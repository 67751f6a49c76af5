#include "sequence/step_matching.hpp"

#include "sequence/step.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace reprise::detail {
namespace {

constexpr std::size_t max_alignment_cells = 4'000'000;

using Signature = std::pair<StepKind, std::uint64_t>;

Signature signature_of(const OutlineStep& step) { return {step.kind, step.detail}; }

/// Whether its detail tells it from others wherever it stands. A duration does not, for those are tuned.
bool is_distinctive(const OutlineStep& step) {
    return is_dialogue(step.kind) || step.kind == StepKind::until || step.kind == StepKind::call || step.size > 1;
}

Name anchor_name(const OutlineTree& tree, int index) {
    return tree.anchor(index) >= 0 ? tree[tree.anchor(index)].name : Name{};
}

/// For each pair of lengths, the best sum of weights that aligns so many of two lists.
class AlignmentTable {
public:
    AlignmentTable(std::size_t rows, std::size_t columns, FunctionRef<int(std::size_t, std::size_t)> weight)
        : width_(columns + 1), cells_((rows + 1) * width_) {
        for (std::size_t row = 1; row <= rows; ++row) {
            for (std::size_t column = 1; column <= columns; ++column) {
                cells_[row * width_ + column] = std::max(
                    {at(row - 1, column), at(row, column - 1), at(row - 1, column - 1) + weight(row - 1, column - 1)});
            }
        }
    }
    int at(std::size_t row, std::size_t column) const { return cells_[row * width_ + column]; }

private:
    std::size_t width_;
    std::vector<int> cells_;
};

} // namespace

StepMatching::StepMatching(const OutlineTree& old, const OutlineTree& current)
    : old_(old), current_(current), current_of_(old.size(), -1), old_of_(current.size(), -1), doubtful_(old.size()) {
    link(0, 0);
    match_names();
    for (int i = 0; i < old_.size(); ++i) {
        if (old_[i].kind == StepKind::block) {
            match_children(i);
            if (current_of_[i] >= 0) match_wrapped(i);
        } else if (current_of_[i] >= 0) {
            match_blocks(i);
        }
    }
}

void StepMatching::link(int old, int current) {
    current_of_[old] = current;
    old_of_[current] = old;
}

void StepMatching::match_names() {
    std::map<Name, int> named;
    for (int i = 0; i < current_.size(); ++i) {
        if (!current_[i].name.empty()) named[current_[i].name] = i;
    }
    for (int i = 0; i < old_.size(); ++i) {
        const auto found = named.find(old_[i].name);
        if (found == named.end() || old_[i].size > 1 || old_[i].kind == StepKind::block) continue;
        link(i, found->second);
        // A name also tells which block is which, and which step holds that.
        for (int from = old_.parent(i), to = current_.parent(found->second);
             current_of_[from] < 0 && old_of_[to] < 0;) {
            const int old_outer = old_.parent(from), outer = current_.parent(to);
            const bool are_free = current_of_[old_outer] < 0 && old_of_[outer] < 0;
            if (old_[old_outer].kind != current_[outer].kind || !(are_free || current_of_[old_outer] == outer)) break;
            link(from, to);
            link(old_outer, outer);
            from = old_.parent(old_outer);
            to = current_.parent(outer);
        }
    }
}

int StepMatching::likeness(int old_block, int current_block) const {
    std::set<Signature> signatures;
    std::set<StepKind> kinds;
    for (int i = current_block + 1; i < current_.end(current_block); ++i) {
        signatures.insert(signature_of(current_[i]));
        kinds.insert(current_[i].kind);
    }
    // The detail of a block is the text of its choice.
    const bool same_choice = old_[old_block].detail != 0 && old_[old_block].detail == current_[current_block].detail;
    int score = same_choice ? 4 * max_sequence_steps : 0;
    for (int i = old_block + 1; i < old_.end(old_block); ++i) {
        score += signatures.contains(signature_of(old_[i])) ? 3 : kinds.contains(old_[i].kind) ? 1 : 0;
    }
    return score > 0 ? 2 * score + (old_[old_block].size == current_[current_block].size ? 1 : 0) : 0;
}

void StepMatching::match_blocks(int old_step) {
    const Indices old = old_.children(old_step), current = current_.children(current_of_[old_step]);
    const bool by_place = !is_parallel(old_[old_step].kind) && old_[old_step].kind != StepKind::choose;
    std::multimap<int, std::pair<int, int>, std::greater<>> pairs;
    for (std::size_t i = 0; i < old.size(); ++i) {
        for (std::size_t j = 0; j < current.size(); ++j) {
            const int score = by_place ? (i == j ? 1 : 0) : likeness(old[i], current[j]);
            if (score > 0) pairs.emplace(score, std::pair{old[i], current[j]});
        }
    }
    for (const auto& [score, pair] : pairs) {
        if (current_of_[pair.first] < 0 && old_of_[pair.second] < 0) link(pair.first, pair.second);
    }
}

StepMatching::Indices StepMatching::current_run(int first, bool forwards) const {
    Indices run;
    for (int i = first; i >= 0; i = forwards ? current_.next(i) : current_.previous(i)) {
        if (old_of_[i] >= 0 && !current_[i].name.empty() && old_[old_of_[i]].name == current_[i].name) break;
        run.push_back(i);
    }
    if (!forwards) std::ranges::reverse(run);
    return run;
}

void StepMatching::match_children(int old_block) {
    /// The steps between two names that both builds have; -1 is an end of the block.
    struct Run {
        int after = -1, before = -1;
        Indices steps{};
    };
    std::vector<Run> runs(1);
    for (const int child : old_.children(old_block)) {
        if (current_of_[child] >= 0 && !old_[child].name.empty()) {
            runs.back().before = child;
            runs.push_back({.after = child});
        } else {
            runs.back().steps.push_back(child);
        }
    }
    const int block = current_of_[old_block];
    const Indices children = block >= 0 ? current_.children(block) : Indices{};
    const int first = children.empty() ? -1 : children.front(), last = children.empty() ? -1 : children.back();
    for (const Run& run : runs) {
        const Indices following = current_run(run.after >= 0 ? current_.next(current_of_[run.after]) : first, true);
        match_unique(run.steps, following);
        align(run.steps, following, false);
    }
    // Where a named step has moved away alone, those that followed it still come before the next name.
    for (const Run& run : runs) {
        align(run.steps, current_run(run.before >= 0 ? current_.previous(current_of_[run.before]) : last, false), true);
    }
}

/// Unlike an alignment, this follows steps that have changed places.
void StepMatching::match_unique(const Indices& old, const Indices& current) {
    std::map<Signature, std::pair<Indices, Indices>> alike;
    for (const int i : old) alike[signature_of(old_[i])].first.push_back(i);
    for (const int i : current) alike[signature_of(current_[i])].second.push_back(i);
    for (const auto& [signature, both] : alike) {
        if (both.first.size() != 1 || both.second.size() != 1) continue;
        const int from = both.first.front(), to = both.second.front();
        if (is_distinctive(old_[from]) && current_of_[from] < 0 && old_of_[to] < 0) link(from, to);
    }
}

/// Follows the steps that a patch has put into a new block, or taken out of one. They would otherwise run again.
void StepMatching::match_wrapped(int old_block) {
    // The steps that are left over, at any depth, by the step of this build that they follow.
    std::map<int, std::pair<Indices, Indices>> gaps;
    const auto add_steps = [](const OutlineTree& tree, const Indices& partners, int outer, Indices& steps) {
        for (int i = outer; i < tree.end(outer); i = partners[i] >= 0 ? tree.end(i) : i + 1) {
            if (partners[i] < 0 && tree[i].kind != StepKind::block && tree[i].name.empty()) steps.push_back(i);
        }
    };
    // All unnamed `run` steps look alike, so they tell no place.
    const auto is_landmark = [&](int old) {
        if (old < 0 || current_of_[old] < 0 || doubtful_[old]) return false;
        return old_[old].kind != StepKind::run || !old_[old].name.empty();
    };
    int before = -1;
    for (const int child : old_.children(old_block)) {
        if (is_landmark(child)) before = current_of_[child];
        add_steps(old_, current_of_, child, gaps[before].first);
    }
    before = -1;
    for (const int child : current_.children(current_of_[old_block])) {
        if (is_landmark(old_of_[child])) before = child;
        add_steps(current_, old_of_, child, gaps[before].second);
    }
    for (const auto& [step, gap] : gaps) match_in_order(gap.first, gap.second);
}

/// Pairs the steps that are alike, if both builds have as many of them.
void StepMatching::match_in_order(const Indices& old, const Indices& current) {
    std::map<Signature, std::pair<Indices, Indices>> alike;
    for (const int i : old) alike[signature_of(old_[i])].first.push_back(i);
    for (const int i : current) alike[signature_of(current_[i])].second.push_back(i);
    int next = 0;
    for (const int i : old) {
        if (i < next) continue;
        const auto& [from, to] = alike[signature_of(old_[i])];
        if (from.size() != to.size()) {
            if (!to.empty()) doubtful_[i] = true;
            continue;
        }
        const int partner = to[std::ranges::lower_bound(from, i) - from.begin()];
        if (old_of_[partner] >= 0) continue;
        link(i, partner);
        // What it holds is matched in its turn.
        next = old_.end(i);
    }
}

/// Zero if they cannot be the same step.
int StepMatching::weight(int old, int current, bool exact_only) const {
    if (current_of_[old] >= 0 || old_of_[current] >= 0) return current_of_[old] == current ? 100 : 0;
    const OutlineStep &from = old_[old], &to = current_[current];
    if (from.kind != to.kind) return 0;
    const int same_anchor = anchor_name(old_, old) == anchor_name(current_, current) ? 1 : 0;
    if (from.detail == to.detail) return (is_distinctive(from) ? 10 : 6) + same_anchor;
    if (exact_only || from.kind == StepKind::until) return 0;
    return (is_distinctive(from) ? 2 : 4) + same_anchor;
}

void StepMatching::align(const Indices& old, const Indices& current, bool exact_only) {
    const std::size_t rows = old.size(), columns = current.size();
    const auto is_matched = [&](int i) { return current_of_[i] >= 0; };
    if (columns == 0 || std::ranges::all_of(old, is_matched)) return;
    if (rows > max_alignment_cells / columns) {
        for (const int i : old) doubtful_[i] = doubtful_[i] || !is_matched(i);
        return;
    }
    const auto forwards = [&](std::size_t i, std::size_t j) { return weight(old[i], current[j], exact_only); };
    const auto backwards = [&](std::size_t i, std::size_t j) { return forwards(rows - 1 - i, columns - 1 - j); };
    const AlignmentTable heads{rows, columns, forwards}, tails{rows, columns, backwards};
    const auto rest = [&](std::size_t i, std::size_t j) { return tails.at(rows - i, columns - j); };
    const int best = rest(0, 0);

    // A step is in doubt unless all of the best alignments do the same with it.
    for (std::size_t i = 0; i < rows; ++i) {
        if (is_matched(old[i])) continue;
        int partners = 0;
        bool may_be_gone = false;
        for (std::size_t j = 0; j <= columns; ++j) {
            may_be_gone = may_be_gone || heads.at(i, j) + rest(i + 1, j) == best;
            const int paired = j < columns ? forwards(i, j) : 0;
            if (paired > 0 && heads.at(i, j) + paired + rest(i + 1, j + 1) == best) ++partners;
        }
        if (partners + (may_be_gone ? 1 : 0) > 1) doubtful_[old[i]] = true;
    }
    for (std::size_t i = 0, j = 0; i < rows && j < columns;) {
        const int paired = forwards(i, j);
        if (paired > 0 && paired + rest(i + 1, j + 1) == rest(i, j)) {
            link(old[i++], current[j++]);
        } else {
            rest(i, j + 1) == rest(i, j) ? ++j : ++i;
        }
    }
}

} // namespace reprise::detail
