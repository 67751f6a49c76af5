#pragma once

#include "core/internal.hpp"

#include <reprise/world/rules.hpp>

#include <array>
#include <list>
#include <vector>

namespace reprise::detail {

inline constexpr std::size_t stage_count = static_cast<std::size_t>(Stage::settle) + 1;

/// A rule as it applies in one kind of scene.
struct ActiveRule {
    const Rule* rule;
    bool game_wide;           ///< registered on the rulebook itself
    events::HandlerKind kind; ///< a listener's
};

/// All that applies in one kind of scene, or in the game-wide world, in the order in which it runs.
struct SceneRules {
    const TypeInfo* scene = nullptr;
    std::vector<ActiveRule> listeners{}; ///< in order of registration
    std::array<std::vector<ActiveRule>, stage_count> systems{};
    std::vector<ActiveRule> named{};
    std::vector<const StateRule*> state{}; ///< by name
    std::vector<const DrawCallback*> draw_callbacks{};
    std::vector<const Invariant*> invariants{};

    /// Whether it has a listener to this type beside the game-wide ones; for the game-wide world, those count.
    bool has_listener(const TypeInfo& event) const;
};

/// A copy of a rulebook, arranged for running.
class RuleIndex : NonCopyable {
public:
    explicit RuleIndex(Rulebook book);

    /// The rules of the game-wide world, of `Rulebook::everywhere` and of each scene.
    static std::vector<RuleSet*> sets_of(Rulebook& book);
    /// Has entities reported that have a component without any of those that it requires.
    static void add_requirement(Rulebook& book, Requirement requirement);
    static void set_language_rule(Rulebook& book, LanguageRule rule) { book.language_ = std::move(rule); }

    const LanguageRule& language_rule() const { return book_.language_; }
    const Rulebook& book() const { return book_; }
    const SequenceHooks& sequence_hooks() const { return book_.set_.sequence_hooks; }
    const SceneRules& game_wide() const { return kinds_.front(); }
    /// Null if the rulebook has no such scene.
    const SceneRules* find(const TypeInfo& scene) const;
    /// Throws if the rulebook has no such scene.
    const SceneRules& of(const TypeInfo& scene) const;
    /// Whether any scene has a listener to this type beside the game-wide ones.
    bool any_scene_listens(const TypeInfo& event) const { return any_scene_listens_[event.index]; }
    /// Whether a parameter is given state: its type is a scene or declared state, and is not also a component.
    bool is_state(const Term& term) const {
        return term.is_component && !*term.is_component && declared_[term.type->index];
    }
    TermMask state_among(Terms terms) const;
    std::span<const Requirement> requirements() const { return book_.requirements_; }
    /// A warning for each of the game's rules that takes what neither state nor any entity can ever be.
    std::vector<std::string> unreachable_rule_warnings() const;
    /// Its type is null if the rulebook names none.
    const StateRule& first_scene() const { return book_.first_scene_; }

private:
    void add_kind(const RuleSet* own);
    void check_state_terms(const Rule& rule) const;

    Rulebook book_;
    std::vector<RuleSet*> sets_ = sets_of(book_);
    std::list<SceneRules> kinds_;
    std::vector<bool> any_scene_listens_; ///< by `TypeInfo::index`
    std::vector<bool> declared_;          ///< by `TypeInfo::index`: whether it is a scene, or state of any
};

/// Whether a rule runs for entities, and not just once. `state` says which of its terms are state.
bool selects_entities(Terms terms, TermMask state);

/// A new value of the declared state.
AnyValue first_value_of(const StateRule& state);

} // namespace reprise::detail
