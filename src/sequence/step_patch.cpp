#include "sequence/step_patch.hpp"

#include "core/internal.hpp"
#include "world/internal.hpp"

#include <algorithm>

namespace reprise::detail {

StepPatch::StepPatch(const SequenceOutline& saved, const SequenceProgram& program,
                     std::span<const StepMigration> migrations)
    : program_(program), current_(program.outline().steps), old_(migrated(saved, migrations)),
      matching_(old_, current_) {}

std::vector<OutlineStep> StepPatch::migrated(const SequenceOutline& saved, std::span<const StepMigration> migrations) {
    std::vector<OutlineStep> steps = saved.steps;
    int number = 0;
    for (const StepMigration& migration : migrations) {
        if (migration.locals != &program_.locals()) continue;
        // If the save's build had this migration, the name has been given to another step since.
        if (number++ < saved.migrations && current_.find(migration.old_name) >= 0) continue;
        for (auto& [dropped, target] : redirects_) {
            if (target == migration.old_name) target = migration.new_name;
        }
        const auto step = std::ranges::find(steps, migration.old_name, &OutlineStep::name);
        if (migration.old_name.empty() || step == steps.end()) continue;
        const int index = static_cast<int>(step - steps.begin());
        if (migration.dropped) redirects_[index] = migration.new_name;
        // A dropped step stays the anchor of those after it, under a name that no step of this build has.
        step->name = migration.dropped ? Name{std::string_view{"\0", 1}} : migration.new_name;
    }
    return steps;
}

StepPatch::Place StepPatch::place_of(const ActiveStep& step) const {
    const int anchor = old_.anchor(step.index);
    if (const auto redirect = redirects_.find(anchor); redirect != redirects_.end()) {
        const int target = current_.find(redirect->second);
        if (target < 0) return {.doubtful = !redirect->second.empty()};
        return {Place::Kind::redirected, target};
    }
    const bool lost_anchor = anchor >= 0 && current_.find(old_[anchor].name) < 0;
    const int same = matching_.current_of(step.index);
    if (lost_anchor && same < 0) return {.doubtful = true};
    Place place = same >= 0 ? Place{Place::Kind::same, same, step.phase} : place_near(step.index);
    // A name settles where a step is, whatever holds it.
    for (int i = step.index; i > anchor && i > 0; i = old_.parent(i)) {
        place.doubtful = place.doubtful || matching_.is_doubtful(i);
    }
    place.doubtful = place.doubtful || lost_anchor;
    return place;
}

StepPatch::Place StepPatch::place_near(int gone) const {
    const auto matched_sibling = [&](bool forwards) {
        int i = gone;
        do i = forwards ? old_.next(i) : old_.previous(i);
        while (i >= 0 && matching_.current_of(i) < 0);
        return i >= 0 ? matching_.current_of(i) : -1;
    };
    // The outermost block always matches, so this ends.
    for (;; gone = old_.parent(gone)) {
        const int outer = matching_.current_of(old_.parent(gone));
        if (old_[gone].kind == StepKind::block) {
            if (outer < 0) continue;
            if (is_parallel(current_[outer].kind)) return {Place::Kind::dropped, outer, ActiveStep::Phase::waits};
            return {Place::Kind::near, outer, ActiveStep::Phase::ends};
        }
        const int before = matched_sibling(false);
        if (before < 0 && outer < 0) continue;
        // The gap is certain only if the same steps are on both of its sides.
        int after = before >= 0 ? current_.next(before) : current_[outer].size > 1 ? outer + 1 : -1;
        while (after >= 0 && matching_.old_of(after) < 0) after = current_.next(after);
        const bool doubtful =
            after != matched_sibling(true) || (before >= 0 && matching_.is_doubtful(matching_.old_of(before)));
        if (before >= 0) return {Place::Kind::near, before, ActiveStep::Phase::ends, doubtful};
        const bool is_empty = current_[outer].size == 1;
        return {Place::Kind::near, is_empty ? outer : outer + 1,
                is_empty ? ActiveStep::Phase::ends : ActiveStep::Phase::begins, doubtful};
    }
}

/// Whether what a step waits for is still what its counterpart would.
bool StepPatch::can_keep(const World& world, const ActiveStep& step, int index) const {
    if (step.phase != ActiveStep::Phase::waits) return true;
    if (step.kind != current_[index].kind) return false;
    if (step.kind == StepKind::call) return find_component(world, step.child, *program_[index].value.type) != nullptr;
    return !is_dialogue(step.kind) || old_[step.index].detail == current_[index].detail;
}

/// Whether they are in different branches of one `together` or `race`.
bool StepPatch::runs_beside(int a, int b) const {
    int outer = a;
    while (!current_.holds(outer, b)) outer = current_.parent(outer);
    return outer != a && outer != b && is_parallel(current_[outer].kind);
}

std::string StepPatch::describe_loss(const ActiveStep& step, std::string_view outcome) const {
    const int anchor = old_.anchor(step.index);
    if (anchor >= 0 && current_.find(old_[anchor].name) < 0 && !redirects_.contains(anchor)) {
        return fmt::format(R"(the sequence {} was at the step "{}", and has no step "{}" any more, so {}; declare )"
                           "renamed_step or dropped_step",
                           program_.locals().short_name, step.step.view(), old_[anchor].name.view(), outcome);
    }
    return fmt::format(R"(the sequence {} was at the step "{}", whose place is in doubt after a change, so {})",
                       program_.locals().short_name, step.step.view(), outcome);
}

bool StepPatch::apply(const SequenceInstance& instance, std::vector<std::string>& losses) const {
    std::vector<ActiveStep>& steps = instance.state.steps;
    const std::vector<ActiveStep> before = std::exchange(steps, {});
    std::vector<std::pair<Place, const ActiveStep*>> moves;
    for (const ActiveStep& step : before) {
        if (step.index < 0 || step.index >= old_.size() || old_[step.index].kind != step.kind) {
            losses.push_back(fmt::format("the sequence {} was at no step of its own", program_.locals().short_name));
            return false;
        }
        if (step.phase != ActiveStep::Phase::waits || !encloses(step.kind)) moves.emplace_back(place_of(step), &step);
    }
    // Like a jump, a redirection overrules the other branches; and a branch that has gone yields to all.
    std::ranges::stable_sort(moves, {}, [](const auto& move) {
        return move.first.kind == Place::Kind::redirected ? 0 : move.first.kind == Place::Kind::dropped ? 2 : 1;
    });
    const bool is_redirected = !moves.empty() && moves.front().first.kind == Place::Kind::redirected;

    for (const auto& [place, step] : moves) {
        if (place.kind == Place::Kind::nowhere) {
            if (place.doubtful) losses.push_back(describe_loss(*step, "it was cancelled"));
            return false;
        }
        const int index = place.index;
        const auto rival =
            std::ranges::find_if(steps, [&](const auto& other) { return !runs_beside(other.index, index); });
        if (rival != steps.end()) {
            const bool is_expected = is_redirected || place.kind == Place::Kind::dropped || rival->index == index;
            if (!is_expected) losses.push_back(describe_loss(*step, "that branch was stopped"));
            continue;
        }
        const bool is_kept = place.kind == Place::Kind::same && can_keep(instance.world, *step, index);
        const bool restarts = place.kind == Place::Kind::same && !is_kept;
        ActiveStep& added = instance.add(index, restarts ? ActiveStep::Phase::begins : place.phase, step->began);
        if (is_kept)
            added = {added.step, added.kind, step->phase, index, step->count, step->began, step->timer, step->child};
        if (!place.doubtful) continue;
        const std::string_view side = added.phase == ActiveStep::Phase::ends ? "after" : "at";
        losses.push_back(describe_loss(*step, fmt::format("it goes on {} \"{}\"", side, added.step.view())));
    }
    add_enclosing_steps(instance, before);
    add_new_branches(instance, before);
    return true;
}

void StepPatch::add_enclosing_steps(const SequenceInstance& instance, std::span<const ActiveStep> before) const {
    for (const ActiveStep& inner : std::vector{instance.state.steps}) {
        for (int outer = current_.parent(inner.index); outer > 0; outer = current_.parent(outer)) {
            if (!encloses(current_[outer].kind) || instance.active(outer)) continue;
            const auto old = std::ranges::find(before, matching_.old_of(outer), &ActiveStep::index);
            const bool was_active = old != before.end();
            ActiveStep& added = instance.add(outer, ActiveStep::Phase::waits, was_active ? old->began : inner.began);
            added.count = was_active ? old->count : static_cast<std::uint32_t>(program_[outer].amount);
        }
    }
}

void StepPatch::add_new_branches(const SequenceInstance& instance, std::span<const ActiveStep> before) const {
    for (const ActiveStep& outer : std::vector{instance.state.steps}) {
        if (!is_parallel(outer.kind) || outer.phase != ActiveStep::Phase::waits) continue;
        const bool was_active = std::ranges::count(before, matching_.old_of(outer.index), &ActiveStep::index) > 0;
        bool any = false;
        for (const int branch : current_.children(outer.index)) {
            const auto is_inside = [&](const ActiveStep& step) { return current_.holds(branch, step.index); };
            const bool runs = std::ranges::any_of(instance.state.steps, is_inside);
            const bool has_ended = outer.kind == StepKind::together && was_active && matching_.old_of(branch) >= 0;
            if (!runs && !has_ended) instance.add(branch, ActiveStep::Phase::begins, outer.began);
            any = any || runs || !has_ended;
        }
        if (!any) instance.active(outer.index)->phase = ActiveStep::Phase::ends;
    }
}

} // namespace reprise::detail
