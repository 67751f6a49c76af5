#include "save/world_migrator.hpp"

#include "core/internal.hpp"
#include "save/soundness.hpp"
#include "world/internal.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

/// Queries pass over inactive entities, and a migration must not.
void run_on_all_entities(WorldData& world_data, const WorldMigration& migration) {
    std::vector<Entity> inactive;
    for (const Table* table : world_data.tables()) {
        for (std::size_t row = 0; row < table->size(); ++row) {
            if (table->absent(row) && world_data.world.alive(table->entity(row)))
                inactive.push_back(table->entity(row));
        }
    }
    for (const Entity entity : inactive) world_data.world.set_active(entity, true);
    migration.run(world_data.world);
    for (const Entity entity : inactive) world_data.world.set_active(entity, false);
}

void run_migration(Universe& universe, const WorldMigration& migration) {
    using enum WorldMigration::Where;
    for (const auto& world_data : universe.scenes.all()) {
        if (migration.where == everywhere) run_on_all_entities(*world_data, migration);
        if (migration.where == scene && world_data->rules.scene == migration.scene) migration.run(world_data->world);
    }
    if (migration.where == top) migration.run(universe.scenes.top().world);
}

} // namespace

WorldMigrator::WorldMigrator(const Universe& running, int version) : running_(running) {
    const std::vector<WorldMigration>& all = running.rules.book().migrations().list().worlds;
    migrations_ = {std::ranges::upper_bound(all, version, {}, &WorldMigration::version), all.end()};
}

WorldMigrator::~WorldMigrator() = default;

Universe& WorldMigrator::restored(const StateTree& tree) {
    if (!own_) {
        own_ = std::make_unique<Universe>(running_.rules.book(), running_.assets);
        own_->screen_size = running_.screen_size;
        own_->ticks_per_second = running_.ticks_per_second;
    }
    if (tree.unchecked.value) check_tree(tree);
    restore(*own_, tree);
    return *own_;
}

StateTree WorldMigrator::migrate(const StateTree& tree) {
    Universe& universe = restored(tree);
    for (const WorldMigration& migration : migrations_) {
        try {
            run_migration(universe, migration);
        } catch (const std::exception& error) {
            fail("its migration to version {} failed: {}", migration.version, error.what());
        }
    }
    return capture(universe, Use::kept);
}

void WorldMigrator::try_out(const StateTree& tree, std::string_view loss) {
    try {
        Universe& universe = restored(tree);
        constexpr int ticks = 3;
        for (int i = 0; i < ticks; ++i) universe.run_tick({});
    } catch (const std::exception& error) {
        fail("{}; the game cannot go on so: {}", loss, error.what());
    }
}

} // namespace reprise::detail
