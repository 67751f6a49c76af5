#pragma once

#include "world/image.hpp"
#include "world/rule_index.hpp"
#include "world/table.hpp"

#include <reprise/events/queue.hpp>

#include <list>
#include <vector>

namespace reprise::detail {

class Universe;

/// A world's event as its queue holds it. The queue's envelope has the rest.
struct Parcel {
    AnyValue event;
    SourceLine source;
    Tick ticket_due; ///< differs from the envelope's if the event followed its target to another scene
};

/// What one scene on the stack owns, or the game-wide world. `World` is its public face.
class Scope {
public:
    /// Where a list of parts goes.
    struct Recipe {
        std::vector<const TypeInfo*> types;
        std::vector<std::size_t> used_parts; ///< the last of each type
        Table* table;
    };

    /// `own_struct` is empty for the game-wide world.
    Scope(Universe& owner, const SceneRules& kind, AnyValue own_struct);

    static Scope& of(const World& world) { return world.scope_; }

    /// The scene's name, or "game-wide".
    std::string_view name() const { return scene ? scene.type().short_name : "game-wide"; }
    /// Its struct or its declared state; null if it has neither of that type.
    void* find_state(const TypeInfo& type) const;

    /// Makes it if need be. `types` must be in the order of `Table::sort_types`.
    Table& table_for(std::span<const TypeInfo* const> types);
    const Recipe& recipe_for(std::span<const Part> parts);

    Universe& universe;
    const SceneRules& rules;
    World world;
    AnyValue scene;
    std::vector<AnyValue> state; ///< one for each of `rules.state`
    std::list<Table> tables;     ///< in order of first use, which is the order of queries
    EventQueue queue;
    std::vector<Name> paused; ///< sorted
    Below lets_below{};
    Below allowed{true, true, true}; ///< by the scenes above
    Clock clock{};
    Pace pace{};

private:
    std::vector<Recipe> recipes_;
    Subscription delivering_, refusing_;
};

} // namespace reprise::detail
