#include "sequence/outline.hpp"

#include <algorithm>

namespace reprise::detail {

bool OutlineTree::is_valid(std::span<const OutlineStep> steps) {
    if (steps.empty() || steps.size() > max_sequence_steps) return false;
    const int count = static_cast<int>(steps.size());
    if (steps[0].kind != StepKind::block || steps[0].size != count) return false;
    std::vector<int> open{0};
    for (int i = 1; i < count; ++i) {
        while (open.back() + steps[open.back()].size <= i) open.pop_back();
        const OutlineStep& outer = steps[open.back()];
        if (steps[i].size < 1 || steps[i].size > open.back() + outer.size - i) return false;
        if ((steps[i].kind == StepKind::block) == (outer.kind == StepKind::block)) return false;
        open.push_back(i);
    }
    return true;
}

OutlineTree::OutlineTree(std::vector<OutlineStep> steps)
    : steps_(std::move(steps)), parents_(steps_.size(), -1), previous_(parents_), anchors_(parents_) {
    for (int outer = 0; outer < size(); ++outer) {
        int last = -1;
        int anchor = anchors_[outer];
        for (int child = outer + 1; child < end(outer); last = child, child = end(child)) {
            if (!steps_[child].name.empty()) anchor = child;
            parents_[child] = outer;
            previous_[child] = last;
            anchors_[child] = anchor;
        }
    }
}

int OutlineTree::next(int index) const { return index > 0 && end(index) < end(parent(index)) ? end(index) : -1; }

int OutlineTree::find(Name name) const {
    const auto found = std::ranges::find(steps_, name, &OutlineStep::name);
    return name.empty() || found == steps_.end() ? -1 : static_cast<int>(found - steps_.begin());
}

std::vector<int> OutlineTree::children(int index) const {
    std::vector<int> indices;
    for (int child = index + 1; child < end(index); child = end(child)) indices.push_back(child);
    return indices;
}

} // namespace reprise::detail
