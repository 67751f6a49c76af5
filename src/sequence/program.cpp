#include "sequence/program.hpp"

#include "core/internal.hpp"
#include "world/internal.hpp"

#include <reprise/core/hash.hpp>

#include <algorithm>
#include <array>
#include <bit>

namespace reprise::detail {
namespace {

/// As much of a name as leaves room for `suffix`, cut between two characters.
Name name_with(std::string_view text, std::string_view suffix = {}) {
    std::size_t size = std::min(text.size(), Name::max_size - suffix.size());
    while (size < text.size() && size > 0 && (static_cast<unsigned char>(text[size]) & 0xc0) == 0x80) --size;
    return Name{std::string_view{fmt::format("{}{}", text.substr(0, size), suffix)}};
}

std::uint64_t mixed(std::uint64_t a, std::uint64_t b) { return reprise::stable_hash(std::array{a, b}); }

std::uint64_t hash_of(const Computed<RichText>& text) { return reprise::stable_hash(text.value); }

/// What tells a step from others of its kind, apart from what it holds.
std::uint64_t detail_of(const SequenceStep& step) {
    if (step.line) return hash_of(step.line->text);
    if (!step.value.type) return std::bit_cast<std::uint64_t>(step.amount);
    return mixed(reprise::stable_hash(step.value.type->name), step.addressee_in ? 2 : step.hears_anyone ? 1 : 0);
}

bool is_declared_state(Rulebook& book, const TypeInfo& type) {
    return std::ranges::any_of(RuleIndex::sets_of(book), [&](const RuleSet* set) {
        return set->scene == &type || std::ranges::count(set->state, &type, &StateRule::type) > 0;
    });
}

std::pair<std::uint32_t, std::uint32_t> key_of(const TypeInfo& locals, const TypeInfo* scene) {
    return {locals.index, scene ? scene->index : 0};
}

} // namespace

SequenceProgram::SequenceProgram(const SequenceRule& rule, const TypeInfo* scene, int number, Rulebook& book)
    : locals_(rule.locals), scene_(scene), steps_(StepList::of(*rule.steps)) {
    outline_.program = number;
    outline_.name = name_with(locals_->short_name);
    outline_.migrations =
        static_cast<int>(std::ranges::count(book.migrations().list().steps, locals_, &StepMigration::locals));
    steps_.front().source = rule.source;
    if (steps_.size() > max_sequence_steps) {
        fail("{}:{}: {} has over {} steps; split it with `call`", rule.source.file, rule.source.line,
             locals_->short_name, max_sequence_steps);
    }
    link();
    for (int i = 0; i < std::ssize(steps_); ++i) {
        if (steps_[i].kind == StepKind::until) find_event(i, book);
        if (steps_[i].kind != StepKind::go_to) continue;
        try {
            steps_[i].jump = find_jump(i, steps_[i].target);
        } catch (const Error& error) {
            fail("{} (in {})", error.what(), describe(i));
        }
    }
    check_loops();
    make_outline();
}

void SequenceProgram::link() {
    Name last_name;
    int since = 0;
    for (int i = 0; i < std::ssize(steps_); ++i) {
        SequenceStep& step = steps_[i];
        for (int child = i + 1; child < end(i); child = end(child)) steps_[child].parent = i;
        if (step.kind == StepKind::block) {
            if (i == 0) continue;
            step.source = steps_[step.parent].source;
            step.label = steps_[step.parent].label;
        } else if (step.name.empty()) {
            step.label = name_with(last_name.view(), fmt::format("+{}", ++since));
        } else {
            step.label = last_name = step.name;
            since = 0;
            names_[step.name] = i;
        }
    }
    std::vector<std::size_t> widths(steps_.size(), 1);
    for (int i = static_cast<int>(steps_.size()) - 1; i >= 0; --i) {
        std::size_t inner = 0;
        for (int child = i + 1; child < end(i); child = end(child)) {
            inner = is_parallel(steps_[i].kind) ? inner + widths[child] : std::max(inner, widths[child]);
        }
        widths[i] = std::max<std::size_t>(inner + (encloses(steps_[i].kind) ? 1 : 0), 1);
    }
    width_ = widths.front();
}

void SequenceProgram::find_event(int index, Rulebook& book) {
    SequenceStep& step = steps_[index];
    if (step.addressee_in && step.addressee_in != locals_) {
        fail("{} names a field of {}, which is not its locals", describe(index), step.addressee_in->short_name);
    }
    if (!step.value.type) {
        const Terms terms = step.function.terms;
        const auto first = std::ranges::find_if(
            terms, [&](const Term& term) { return term.kind == TermKind::required && term.type != locals_; });
        if (first == terms.end()) fail("{} takes no event; for a condition, use wait_until", describe(index));
        if (*first->is_component || is_declared_state(book, *first->type)) {
            fail("{0} waits for {1}, which is a component or state. For a condition, use wait_until; else take the "
                 "event first, or write until<{1}>(...) if it is one",
                 describe(index), first->type->short_name);
        }
        step.value.type = first->type;
    }
    if (step.value.type == &type_of<StepBegan>()) {
        fail("{} waits for StepBegan, which no sequence hears; have the other step send an event", describe(index));
    }
}

int SequenceProgram::find_jump(int from, Name target) const {
    const auto found = names_.find(target);
    if (found == names_.end()) {
        fail("{} has no step named \"{}\"{}", locals_->short_name, target.view(),
             nearest_hint(target.view(), names_, [](const auto& entry) { return entry.first.view(); }));
    }
    for (int block = steps_[found->second].parent; !holds(block, from); block = steps_[steps_[block].parent].parent) {
        if (!encloses(steps_[steps_[block].parent].kind)) continue;
        fail("cannot jump to \"{}\" from outside its block of `race`, `together` or `repeat`; put a label before that",
             target.view());
    }
    return found->second;
}

/// Finds the steps from which every path goes round for ever, and meets neither a wait nor the end.
void SequenceProgram::check_loops() const {
    // Whether a path gets out from where a step begins, and from where it ends.
    std::vector<bool> from_begin(steps_.size()), from_end(steps_.size());
    const auto begin_gets_out = [&](int i) -> bool {
        const SequenceStep& step = steps_[i];
        switch (step.kind) {
        case StepKind::block: return step.size > 1 ? from_begin[i + 1] : from_end[i];
        case StepKind::run: return step.function.returns == StepResult::name || from_end[i];
        case StepKind::send:
        case StepKind::label:
        case StepKind::stop_skipping: return from_end[i];
        case StepKind::go_to: return from_begin[step.jump];
        case StepKind::loop: return from_begin[i + 1] || (step.function && from_end[i]);
        case StepKind::repeat: return from_begin[i + 1] || from_end[i];
        case StepKind::when:
        case StepKind::together:
        case StepKind::race:
            for (int block = i + 1; block < end(i); block = end(block)) {
                if (from_begin[block]) return true;
            }
            return false;
        default: return true;
        }
    };
    const auto end_gets_out = [&](int i) -> bool {
        const int outer = steps_[i].parent;
        if (outer < 0) return true;
        if (steps_[i].kind != StepKind::block) return next(i) >= 0 ? from_begin[next(i)] : from_end[outer];
        if (steps_[outer].kind == StepKind::loop) return from_begin[outer];
        return from_end[outer] || (encloses(steps_[outer].kind) && from_begin[outer]);
    };
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = static_cast<int>(steps_.size()) - 1; i >= 0; --i) {
            if (!from_end[i] && end_gets_out(i)) from_end[i] = changed = true;
            if (!from_begin[i] && begin_gets_out(i)) from_begin[i] = changed = true;
        }
    }
    for (int i = 0; i < std::ssize(steps_); ++i) {
        const bool goes_back = steps_[i].kind == StepKind::loop || (steps_[i].jump >= 0 && steps_[i].jump < i);
        if (goes_back && !from_begin[i]) fail("{} makes a loop that never waits; add a wait to it", describe(i));
    }
}

void SequenceProgram::make_outline() {
    std::vector<OutlineStep>& outline = outline_.steps;
    for (const SequenceStep& step : steps_) outline.push_back({step.name, step.kind, step.size, detail_of(step)});
    std::vector<std::uint64_t> contents(steps_.size());
    for (int i = static_cast<int>(steps_.size()) - 1; i >= 0; --i) {
        std::size_t option = 0;
        contents[i] = mixed(outline[i].detail, static_cast<std::uint64_t>(steps_[i].kind));
        for (int child = i + 1; child < end(i); child = end(child)) {
            if (steps_[i].line) outline[child].detail = hash_of(steps_[i].line->options[option++].text);
            const std::uint64_t part = mixed(contents[child], outline[child].detail);
            // Branches may change places.
            contents[i] = is_parallel(steps_[i].kind) ? contents[i] + part : mixed(contents[i], part);
        }
        if (steps_[i].kind != StepKind::block && steps_[i].size > 1) outline[i].detail = contents[i];
    }
}

const SequenceStep& SequenceProgram::operator[](int index) const {
    if (index < 0 || index >= std::ssize(steps_)) fail("{} has no step number {}", locals_->short_name, index);
    return steps_[index];
}

bool SequenceProgram::has(const ActiveStep& step) const {
    return step.index >= 0 && step.index < std::ssize(steps_) && steps_[step.index].kind == step.kind;
}

const SequenceStep& SequenceProgram::operator[](const ActiveStep& step) const {
    if (!has(step)) fail("{} has no step number {} of that kind", locals_->short_name, step.index);
    return steps_[step.index];
}

std::string SequenceProgram::describe(int index) const {
    const SequenceStep& step = (*this)[index];
    return fmt::format("the step \"{}\" of {} at {}:{}", step.label.view(), locals_->short_name, step.source.file,
                       step.source.line);
}

SequenceLibrary::SequenceLibrary(Rulebook& book) {
    for (const RuleSet* set : RuleIndex::sets_of(book)) {
        for (const SequenceRule& rule : set->sequences) {
            const int number = static_cast<int>(programs_.size());
            if (!by_types_.emplace(key_of(*rule.locals, set->scene), number).second) {
                fail("{}:{}: the sequence {} is declared twice for the whole game", rule.source.file, rule.source.line,
                     rule.locals->short_name);
            }
            programs_.emplace_back(rule, set->scene, number, book);
        }
    }
    for (const SequenceProgram& program : programs_) check_calls(program);
    check_migrations(book.migrations().list().steps);
}

void SequenceLibrary::check_calls(const SequenceProgram& program) const {
    for (const SequenceStep& step : program.steps()) {
        if (step.kind != StepKind::call) continue;
        // One of the whole game may call what each scene declares in its own way.
        const auto is_callee = [&](const SequenceProgram& other) { return &other.locals() == step.value.type; };
        if (program.scene() || std::ranges::none_of(programs_, is_callee)) {
            get(*step.value.type, program.scene(), step.source);
        }
    }
}

void SequenceLibrary::check_migrations(std::span<const StepMigration> migrations) const {
    for (std::size_t i = 0; i < migrations.size(); ++i) {
        const StepMigration& migration = migrations[i];
        if (migration.dropped && migration.new_name.empty()) continue;
        const auto has_step = [&](const SequenceProgram& program) {
            return &program.locals() == migration.locals && !migration.new_name.empty() &&
                   std::ranges::count(program.steps(), migration.new_name, &SequenceStep::name) > 0;
        };
        const auto moves_on = [&](const StepMigration& later) {
            return later.locals == migration.locals && later.old_name == migration.new_name;
        };
        if (std::ranges::any_of(programs_, has_step) || std::ranges::any_of(migrations.subspan(i + 1), moves_on))
            continue;
        fail(R"(cannot migrate the step "{}": no sequence {} has a step named "{}")", migration.old_name.view(),
             migration.locals->short_name, migration.new_name.view());
    }
}

const SequenceLibrary& SequenceLibrary::of(const World& world) {
    const auto& library = WorldData::of(world).universe.rules.sequence_hooks().library;
    if (!library) fail("this game has no sequence; declare one with sequence<Locals>()");
    return *library;
}

const SequenceProgram* SequenceLibrary::find(const TypeInfo& locals, const TypeInfo* scene) const {
    auto found = by_types_.find(key_of(locals, scene));
    if (found == by_types_.end()) found = by_types_.find(key_of(locals, nullptr));
    return found != by_types_.end() ? &programs_[found->second] : nullptr;
}

const SequenceProgram& SequenceLibrary::get(const TypeInfo& locals, const TypeInfo* scene, SourceLine source) const {
    if (const SequenceProgram* program = find(locals, scene)) return *program;
    for (const SequenceProgram& other : programs_) {
        if (&other.locals() != &locals) continue;
        fail("{}:{}: the sequence {} is declared for {}, and not for {}; declare it on the game to use it everywhere",
             source.file, source.line, locals.short_name, other.scene()->short_name,
             scene ? scene->short_name : "the game-wide world");
    }
    fail("{0}:{1}: {2} is not a sequence; declare its steps with sequence<{2}>()", source.file, source.line,
         locals.short_name);
}

const SequenceProgram& SequenceLibrary::of(const Sequence& instance) const {
    if (instance.program >= 0 && instance.program < std::ssize(programs_)) return programs_[instance.program];
    fail("the sequence {} has the number {}, which this game lacks", instance.name.view(), instance.program);
}

} // namespace reprise::detail
