#include "world/rule_index.hpp"

#include "world/rule_errors.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

ActiveRule activate(const Rule& rule, bool game_wide) {
    constexpr std::size_t size = events::Memory::block_size(sizeof(events::Listener) + sizeof(BoundListener));
    return {&rule, game_wide, {rule.call_listener, nullptr, [](events::Listener&) {}, size}};
}

/// Higher priorities first, and equals in the order in which they come.
void insert_by_priority(std::vector<ActiveRule>& rules, ActiveRule added) {
    const auto lower = [&](const ActiveRule& one) { return one.rule->options.priority < added.rule->options.priority; };
    rules.insert(std::ranges::find_if(rules, lower), added);
}

void add_rules(SceneRules& kind, const RuleSet& set, bool game_wide) {
    // A scene shares the game-wide listeners; the rest of what is game-wide runs once, in its own world.
    const bool listeners_only = game_wide && kind.scene;
    for (const Rule& rule : set.rules) {
        const ActiveRule active = activate(rule, game_wide);
        if (!rule.options.name.empty()) kind.named.push_back(active);
        if (rule.event) {
            kind.listeners.push_back(active);
        } else if (!listeners_only) {
            insert_by_priority(kind.systems.at(static_cast<std::size_t>(rule.options.stage)), active);
        }
    }
    if (listeners_only) return;
    for (const DrawCallback& callback : set.draw_callbacks) kind.draw_callbacks.push_back(&callback);
    for (const Invariant& invariant : set.invariants) kind.invariants.push_back(&invariant);
    for (const StateRule& state : set.state) {
        // The first set to declare a type decides its first value, so a scene can differ from `everywhere`.
        if (std::ranges::find(kind.state, state.type, &StateRule::type) == kind.state.end())
            kind.state.push_back(&state);
    }
}

} // namespace

bool SceneRules::has_listener(const TypeInfo& event) const {
    return std::ranges::any_of(listeners, [&](const ActiveRule& listener) {
        return listener.rule->event == &event && (!listener.game_wide || !scene);
    });
}

std::vector<RuleSet*> RuleIndex::sets_of(Rulebook& book) {
    std::vector sets{&book.set_, &book.everywhere_.set_};
    for (auto& scene : book.scenes_) sets.push_back(&scene.set_);
    return sets;
}

void RuleIndex::add_requirement(Rulebook& book, Requirement requirement) {
    book.requirements_.push_back(std::move(requirement));
}

RuleIndex::RuleIndex(Rulebook book)
    : book_(std::move(book)), any_scene_listens_(all_types().size() + 1), declared_(any_scene_listens_.size()) {
    add_kind(nullptr);
    for (const Rules& scene : book_.scenes_) add_kind(&scene.set_);
    for (const RuleSet* set : sets_) {
        // Only the game's rules can name state that was never declared.
        for (const Rule& rule : set->rules) {
            if (rule.of_game) check_state_terms(rule);
        }
    }
}

void RuleIndex::check_state_terms(const Rule& rule) const {
    for (const Term& term : rule.state_terms) {
        if (!term.type || declared_[term.type->index]) continue;
        fail("{0} takes {1}, which is not state; declare it with state<{1}>(), or for a component use each",
             describe_rule(rule), term.type->short_name);
    }
}

TermMask RuleIndex::state_among(Terms terms) const {
    unsigned mask = 0;
    for (std::size_t i = 0; i < terms.size(); ++i) mask |= is_state(terms[i]) ? 1U << i : 0;
    return static_cast<TermMask>(mask);
}

std::vector<std::string> RuleIndex::unreachable_rule_warnings() const {
    std::vector<std::string> warnings;
    const auto check = [&](Terms terms, const auto& describe) {
        const auto unknown = std::ranges::find_if(terms, [&](const Term& term) {
            return term.kind == TermKind::required && !*term.is_component && !declared_[term.type->index];
        });
        if (unknown == terms.end()) return;
        warnings.push_back(fmt::format("{0} never runs: it takes {1}, which no code gives to an entity; if that is "
                                       "state, declare it with state<{1}>()",
                                       describe(), unknown->type->short_name));
    };
    for (const RuleSet* set : sets_) {
        for (const Rule& rule : set->rules) {
            if (rule.of_game) check(rule.terms, [&] { return describe_rule(rule); });
        }
        for (const Invariant& invariant : set->invariants) {
            check(invariant.terms, [&] { return describe_invariant(invariant); });
        }
    }
    return warnings;
}

void RuleIndex::add_kind(const RuleSet* own) {
    SceneRules& kind = kinds_.emplace_back();
    kind.scene = own ? own->scene : nullptr;
    add_rules(kind, own ? *own : book_.set_, !own);
    add_rules(kind, book_.everywhere_.set_, false);
    if (own) add_rules(kind, book_.set_, true);
    for (const ActiveRule& listener : kind.listeners) {
        if (own && !listener.game_wide) any_scene_listens_[listener.rule->event->index] = true;
    }
    if (kind.scene) declared_[kind.scene->index] = true;
    for (const StateRule* state : kind.state) declared_[state->type->index] = true;
    std::ranges::stable_sort(kind.state, {}, [](const StateRule* state) { return state->type->name; });
}

const SceneRules* RuleIndex::find(const TypeInfo& scene) const {
    const auto found = std::ranges::find(kinds_, &scene, &SceneRules::scene);
    return found != kinds_.end() ? &*found : nullptr;
}

const SceneRules& RuleIndex::of(const TypeInfo& scene) const {
    if (const SceneRules* rules = find(scene)) return *rules;
    fail("{0} is not a scene of this game; give it rules with scene<{0}>()", scene.short_name);
}

bool selects_entities(Terms terms, TermMask state) {
    for (std::size_t i = 0; i < terms.size(); ++i) {
        if (terms[i].selects() && (state >> i & 1) == 0) return true;
    }
    return false;
}

AnyValue first_value_of(const StateRule& state) {
    AnyValue value{*state.type};
    std::span<const std::uint8_t> bytes = state.first_value;
    if (!bytes.empty()) decode(*state.type, value.get(), 1, bytes);
    return value;
}

} // namespace reprise::detail
