#pragma once

#include "core/values.hpp"

#include <reprise/world/rules.hpp>

#include <array>
#include <list>
#include <vector>

namespace reprise::detail {

/// A rule as it applies in one kind of scene.
struct ActiveRule {
    const Rule* rule;
    bool game_wide;    ///< registered on the rulebook itself
    bool needs_entity; ///< a listener that selects by its target
};

/// All that applies in one kind of scene, or in the game-wide world, in the order in which it runs.
struct SceneRules {
    const TypeInfo* scene = nullptr;
    std::vector<std::vector<ActiveRule>> listeners{}; ///< by the event's `TypeInfo::index`
    std::array<std::vector<ActiveRule>, static_cast<std::size_t>(Stage::settle) + 1> systems{};
    std::vector<ActiveRule> named{};
    std::vector<const StateRule*> state{}; ///< by name
    std::vector<const Drawer*> drawers{};
    std::vector<const Invariant*> invariants{};
};

/// A copy of a rulebook, arranged for running.
class RuleIndex {
public:
    explicit RuleIndex(Rulebook book);
    RuleIndex(const RuleIndex&) = delete;
    RuleIndex& operator=(const RuleIndex&) = delete;

    const Rulebook& book() const { return book_; }
    const SceneRules& game_wide() const { return kinds_.front(); }
    /// Null if the rulebook has no such scene.
    const SceneRules* find(const TypeInfo& scene) const;
    /// Throws if the rulebook has no such scene.
    const SceneRules& of(const TypeInfo& scene) const;
    /// Its type is null if the rulebook names none.
    const StateRule& first_scene() const { return book_.first_scene_; }

private:
    void add_kind(const RuleSet* own);

    Rulebook book_;
    std::list<SceneRules> kinds_;
};

/// A new value of the declared state.
AnyValue first_value_of(const StateRule& state);

} // namespace reprise::detail
