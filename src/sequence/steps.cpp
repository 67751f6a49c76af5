#include <reprise/sequence/steps.hpp>

#include "core/internal.hpp"
#include "sequence/rules.hpp"
#include "sequence/step.hpp"

#include <algorithm>
#include <array>

namespace reprise {

using detail::SequenceStep;
using detail::StepFunction;
using detail::StepList;

namespace {

void check_new_names(std::span<const SequenceStep> known, std::span<const SequenceStep> added) {
    for (const SequenceStep& step : added) {
        if (step.name.empty()) continue;
        const auto first = std::ranges::find(known, step.name, &SequenceStep::name);
        if (first == known.end()) continue;
        fail("{}:{}: a sequence has two steps named \"{}\"; the first is at {}:{}", step.source.file, step.source.line,
             step.name.view(), first->source.file, first->source.line);
    }
}

/// Takes a copy, for a block may be appended to itself.
void append_nodes(std::vector<SequenceStep>& nodes, std::vector<SequenceStep> added) {
    check_new_names(nodes, added);
    nodes.insert(nodes.end(), std::make_move_iterator(added.begin()), std::make_move_iterator(added.end()));
    nodes.front().size = static_cast<int>(nodes.size());
}

template <class Number>
SequenceStep step_with_amount(StepKind kind, const Computed<Number>& amount, SourceLine source) {
    if (!(amount.value >= 0)) {
        fail("{}:{}: a step cannot take {} seconds, ticks or rounds", source.file, source.line, amount.value);
    }
    return {.kind = kind, .source = source, .function = amount.function, .amount = static_cast<double>(amount.value)};
}

Steps& append_parallel(Steps& steps, StepKind kind, std::initializer_list<Steps> branches, SourceLine source) {
    if (branches.size() == 0) fail("{}:{}: `together` and `race` need a branch", source.file, source.line);
    std::vector<const Steps*> blocks;
    for (const Steps& branch : branches) blocks.push_back(&branch);
    return StepList::append(steps, {.kind = kind, .source = source}, blocks);
}

} // namespace

Steps& StepList::append(Steps& steps, SequenceStep step, std::span<const Steps* const> blocks) {
    std::vector<SequenceStep> added{std::move(step)};
    for (const Steps* block : blocks) append_nodes(added, block->steps_);
    append_nodes(steps.steps_, std::move(added));
    return steps;
}

void StepList::set_addressee(SequenceStep& step, const Addressee& to) {
    step.addressee_in = to.locals_;
    step.addressee_offset = to.offset_;
    step.hears_anyone = to.anyone_;
}

Steps::Steps() : steps_(1) {}
Steps::Steps(const Steps&) = default;
Steps::Steps(Steps&&) noexcept = default;
Steps& Steps::operator=(const Steps&) = default;
Steps& Steps::operator=(Steps&&) noexcept = default;
Steps::~Steps() = default;

Steps& Steps::declare(detail::RuleSet& set, const detail::TypeInfo& locals, SourceLine source) {
    const auto first = std::ranges::find(set.sequences, &locals, &detail::SequenceRule::locals);
    if (first != set.sequences.end()) {
        fail("{}:{}: the sequence {} is declared already, at {}:{}; give each its own struct", source.file, source.line,
             locals.short_name, first->source.file, first->source.line);
    }
    if (!set.sequence_hooks.add_rules) set.sequence_hooks.add_rules = &detail::add_sequence_rules;
    set.sequences.push_back({&locals, std::make_shared<Steps>(), source});
    return *set.sequences.back().steps;
}

Steps& Steps::add_run(Name name, StepFunction function, SourceLine source) {
    return StepList::append(*this, {.kind = StepKind::run, .source = source, .name = name, .function = function});
}

Steps& Steps::add_send(detail::StateRule event, SourceLine source) {
    return StepList::append(*this, {.kind = StepKind::send, .source = source, .value = std::move(event)});
}

Steps& Steps::label(Name name, SourceLine source) {
    if (name.empty()) fail("{}:{}: a label needs a name", source.file, source.line);
    return StepList::append(*this, {.kind = StepKind::label, .source = source, .name = name});
}

Steps& Steps::wait(const Computed<float>& seconds, SourceLine source) {
    return StepList::append(*this, step_with_amount(StepKind::wait, seconds, source));
}

Steps& Steps::wait_ticks(const Computed<int>& ticks, SourceLine source) {
    return StepList::append(*this, step_with_amount(StepKind::wait_ticks, ticks, source));
}

Steps& Steps::add_condition(StepFunction condition, SourceLine source) {
    return StepList::append(*this, {.kind = StepKind::wait_until, .source = source, .function = condition});
}

Steps& Steps::add_until(const detail::TypeInfo* event, StepFunction filter, Addressee to, SourceLine source) {
    SequenceStep step{.kind = StepKind::until, .source = source, .function = filter, .value = {.type = event}};
    StepList::set_addressee(step, to);
    return StepList::append(*this, std::move(step));
}

Steps& Steps::add_call(detail::StateRule locals, StepFunction make, StepFunction after, SourceLine source) {
    return StepList::append(
        *this,
        {.kind = StepKind::call, .source = source, .function = make, .after = after, .value = std::move(locals)});
}

Steps& Steps::go_to(Name step, SourceLine source) {
    return StepList::append(*this, {.kind = StepKind::go_to, .source = source, .target = step});
}

Steps& Steps::end(SourceLine source) { return StepList::append(*this, {.kind = StepKind::end, .source = source}); }

Steps& Steps::add_when(StepFunction condition, const Steps& then, const Steps& otherwise, SourceLine source) {
    return StepList::append(*this, {.kind = StepKind::when, .source = source, .function = condition},
                            std::array{&then, &otherwise});
}

Steps& Steps::repeat(const Computed<int>& times, const Steps& body, SourceLine source) {
    return StepList::append(*this, step_with_amount(StepKind::repeat, times, source), std::array{&body});
}

Steps& Steps::loop(const Steps& body, SourceLine source) { return add_loop({}, body, source); }

Steps& Steps::add_loop(StepFunction condition, const Steps& body, SourceLine source) {
    return StepList::append(*this, {.kind = StepKind::loop, .source = source, .function = condition},
                            std::array{&body});
}

Steps& Steps::together(std::initializer_list<Steps> branches, SourceLine source) {
    return append_parallel(*this, StepKind::together, branches, source);
}

Steps& Steps::race(std::initializer_list<Steps> branches, SourceLine source) {
    return append_parallel(*this, StepKind::race, branches, source);
}

Steps& Steps::then(const Steps& block, SourceLine source) {
    // Its clean-up must end with it, so such a block stays one: a single round.
    if (!block.steps_.front().cleanups.empty()) return repeat(1, block, source);
    append_nodes(steps_, {block.steps_.begin() + 1, block.steps_.end()});
    return *this;
}

Steps& Steps::stop_skipping(SourceLine source) {
    return StepList::append(*this, {.kind = StepKind::stop_skipping, .source = source});
}

Steps& Steps::add_cleanup(StepFunction function, bool always, SourceLine source) {
    steps_.front().cleanups.push_back({function, always, source});
    return *this;
}

} // namespace reprise
