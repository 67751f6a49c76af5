#pragma once

#include "world/rule_index.hpp"
#include "world/scene_queue.hpp"
#include "world/state_tree.hpp"
#include "world/table.hpp"

#include <array>
#include <deque>
#include <map>
#include <vector>

namespace reprise::detail {

class Universe;

/// What one scene on the stack owns, or the game-wide world. `World` is its public interface.
class WorldData {
public:
    /// Where a list of parts goes.
    struct SpawnPlan {
        std::vector<const TypeInfo*> types;
        std::vector<std::size_t> used_parts; ///< the last of each type
        Table* table;
    };

    struct Incomplete {
        const Table* table;
        const Requirement* lacks;
    };

    /// `own_struct` is empty, and `below` null, for the game-wide world.
    WorldData(Universe& owner, const SceneRules& kind, const AnyValue& own_struct, const WorldData* below);

    static WorldData& of(const World& world) { return world.data_; }

    /// The scene's name, or "game-wide".
    std::string_view name() const { return scene ? scene.type().short_name : "game-wide"; }
    /// Its own state of that type, or else the nearest below; null if there is none. Whoever writes must mark it dirty.
    void* find_state(const TypeInfo& type) const { return states_[type.index]; }
    /// Throws the `Error` for state that is not there.
    [[noreturn]] void fail_for_state(const TypeInfo& type) const;

    /// In order of first use, which is the order of queries.
    std::span<Table* const> tables() const { return tables_; }
    std::span<Table* const> tables_with(const TypeInfo& type) const { return tables_with_[type.index]; }
    /// Makes it if need be. `types` must be in the order of `Table::sort_types`.
    Table& table_for(std::span<const TypeInfo* const> types);
    /// Makes it in any case: a migration can leave two tables with the same types, and each keeps its place.
    Table& add_table(std::span<const TypeInfo* const> types);
    /// Drops all but the first tables, whatever their rows.
    void keep_tables(std::size_t count);
    const SpawnPlan& plan_for(std::span<const ValueRef> parts);

    /// Brings listeners and `active_systems` up to date with the paused rules.
    void update_paused();
    /// Call it before `active_systems` is read, if `active_systems_stale`.
    void update_active_systems();

    Universe& universe;
    const SceneRules& rules;
    World world;
    AnyValue scene;              ///< has dirty flags
    std::vector<AnyValue> state; ///< one for each of `rules.state`; they have dirty flags
    std::vector<Name> paused;    ///< sorted
    SceneQueue queue;
    Below lets_below{};
    Below allowed{true, true, true}; ///< by the scenes above
    Clock clock{};
    ClockState clock_state{};
    /// For each stage, in order: the systems that are not paused, and for which the scene has had entities.
    std::array<std::vector<const ActiveRule*>, stage_count> active_systems;
    bool active_systems_stale = true;
    std::uint64_t seen_revision = 0; ///< `Entities::revision` at this scene's last `Universe::after_spawns`
    bool captured = false;           ///< whether the scene at its place in `Universe::captured` is this one
    /// The tables that have a component without one that it requires, until that has been reported. This is not state.
    std::vector<Incomplete> incomplete;

private:
    using TypeIndices = std::vector<std::uint32_t>;

    static TypeIndices indices_of(std::span<const TypeInfo* const> types);
    SpawnPlan make_plan(std::span<const ValueRef> parts);

    std::vector<std::byte*> states_; ///< by `TypeInfo::index`
    std::deque<Table> owned_tables_;
    std::vector<Table*> tables_;
    std::vector<std::vector<Table*>> tables_with_; ///< by `TypeInfo::index`
    std::map<TypeIndices, Table*> by_types_;
    std::array<std::vector<SpawnPlan>, 64> plans_; ///< by the sum of their types' indices
};

} // namespace reprise::detail
