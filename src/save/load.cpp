#include "save/load.hpp"

#include "core/internal.hpp"
#include "save/tree_migrator.hpp"
#include "save/validation.hpp"
#include "world/internal.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

/// Queries skip inactive entities, and a migration must not.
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

/// Runs the game's code on a world from a save, in a universe of its own, so that a failure changes nothing.
class WorldMigrator {
public:
    /// `version` is the save's.
    WorldMigrator(const Universe& running, int version) : running_(running) {
        const std::vector<WorldMigration>& all = running.rules.book().migrations().list().worlds;
        migrations_ = {std::ranges::upper_bound(all, version, {}, &WorldMigration::version), all.end()};
    }

    /// Whether the game has a migration of whole worlds that is later than the save.
    bool has_work() const { return !migrations_.empty(); }

    StateTree migrate(const StateTree& tree) {
        Universe& universe = restored(tree);
        for (const WorldMigration& migration : migrations_) {
            try {
                run_migration(universe, migration);
            } catch (const std::exception& error) {
                fail("its migration to version {} failed: {}", migration.version, error.what());
            }
        }
        return capture(universe, CaptureMode::kept);
    }

    /// Fits the sequences that run in a world to this build's steps. Nothing if they fit already.
    std::optional<StateTree> fit_sequences(const StateTree& tree) {
        const auto after_load = running_.rules.sequence_hooks().after_load;
        if (!after_load) return std::nullopt;
        Universe& universe = restored(tree);
        std::vector<std::string> losses;
        if (!after_load(universe.scenes.game_wide().world, losses)) return std::nullopt;
        for (std::string& loss : losses) {
            if (std::ranges::count(losses_, loss) == 0) losses_.push_back(std::move(loss));
        }
        return capture(universe, CaptureMode::kept);
    }

    /// Those of `trees`, and then the sequences'.
    std::vector<std::string> losses(const TreeMigrator& trees) const {
        std::vector<std::string> all = trees.losses();
        all.insert(all.end(), losses_.begin(), losses_.end());
        return all;
    }

    /// Throws an `Error` if a world that was loaded with a `loss` throws within its first ticks. A game that continues
    /// from a slot could otherwise never be started again.
    void trial_run(const StateTree& tree, std::string_view loss) {
        try {
            Universe& universe = restored(tree);
            constexpr int ticks = 3;
            for (int i = 0; i < ticks; ++i) universe.run_tick({});
        } catch (const std::exception& error) {
            fail("{}; the game cannot go on so: {}", loss, error.what());
        }
    }

private:
    Universe& restored(const StateTree& tree) {
        if (!sandbox_) {
            sandbox_ = std::make_unique<Universe>(running_.rules.book(), running_.assets);
            sandbox_->screen_size = running_.screen_size;
            sandbox_->ticks_per_second = running_.ticks_per_second;
            sandbox_->after_spawns = running_.after_spawns;
        }
        if (tree.unchecked.value) validate_tree(tree);
        restore(*sandbox_, tree);
        return *sandbox_;
    }

    const Universe& running_;
    std::span<const WorldMigration> migrations_;
    std::unique_ptr<Universe> sandbox_;
    std::vector<std::string> losses_;
};

/// `worlds` is null for a save of this very build.
void migrate_store(const SaveContents& contents, TreeMigrator& trees, WorldMigrator* worlds, SaveStore& save_store) {
    const auto migrate = [&](const Shared<StateTree>& saved, std::string_view what) {
        std::optional<Shared<StateTree>> world = trees.migrate_checkpoint(saved, what);
        if (!world || !worlds) return world;
        if (std::optional fitted = worlds->fit_sequences(**world)) world = Shared{std::move(*fitted)};
        if (worlds->has_work()) world = Shared{worlds->migrate(**world)};
        return world;
    };
    for (const auto& [name, saved] : contents.checkpoints) {
        Checkpoints list{saved.first, saved.first};
        for (const Shared<StateTree>& world : saved.worlds) {
            if (const auto kept = migrate(world, "a checkpoint")) list.worlds.set(list.end++, *kept);
        }
        if (list.size() > 0) save_store.checkpoints[name] = list;
    }
    for (const auto& [slot, world] : contents.slots) {
        if (const auto kept = migrate(world, fmt::format("the slot \"{}\"", slot))) save_store.slots[slot] = *kept;
    }
}

} // namespace

LoadedState load_state(const Universe& universe, const SaveFile& save, LoadAs purpose, std::string_view origin) {
    try {
        TreeMigrator trees{universe, save, purpose};
        WorldMigrator worlds{universe, save.contents.game_version};
        LoadedState loaded{trees.migrate(save.contents.world)};
        StateTree& tree = loaded.tree;
        if (purpose == LoadAs::slot) {
            if (tree.scenes.size() < 2) fail("it holds no scene");
            take_kept_state(universe, tree);
        }
        std::optional fitted = worlds.fit_sequences(tree);
        if (fitted) tree = std::move(*fitted);
        if (worlds.has_work()) tree = worlds.migrate(tree);
        const std::vector<std::string> losses = worlds.losses(trees);
        if (purpose == LoadAs::slot && !losses.empty()) worlds.trial_run(tree, losses.front());

        SaveStore& save_store = tree.save_store.edit();
        save_store.source_files.value = {trees.source_files()};
        if (purpose == LoadAs::run) migrate_store(save.contents, trees, &worlds, save_store);
        loaded.losses = worlds.losses(trees);
        loaded.migrated = save.format < SaveFile{}.format || trees.used_renames() || fitted ||
                          save.contents.game_version < universe.rules.book().migrations().version();
        return loaded;
    } catch (const std::exception& error) {
        // Migrations and `Describe` hooks are the game's code, and may throw anything.
        fail("{}: {}", origin, error.what());
    }
}

Bytes pack_checked_save(const Universe& universe, const SaveFile& save) {
    Bytes bytes = pack_save(save);
    const SaveFile read = unpack_save(bytes, "cannot save");
    try {
        TreeMigrator trees{universe, read, std::nullopt};
        SaveStore save_store;
        trees.migrate(read.contents.world);
        migrate_store(read.contents, trees, nullptr, save_store);
        if (!trees.losses().empty()) throw Error(trees.losses().front());
    } catch (const std::exception& error) {
        fail("cannot save: {}", error.what());
    }
    return bytes;
}

void expect_game(const SaveLabel& label, std::string_view game_id, std::string_view origin) {
    if (game_id.empty() || label.game_id.empty() || label.game_id == game_id) return;
    fail(R"({}: it is of another game: its id is "{}", and this game's "{}")", origin, label.game_id, game_id);
}

void take_kept_state(const Universe& universe, StateTree& tree) {
    const WorldData& present = universe.scenes.game_wide();
    std::vector<Shared<ValueNode>>& state = tree.scenes.front().state;
    for (std::size_t i = 0; i < present.state.size(); ++i) {
        if (!present.rules.state[i]->kept) continue;
        const TypeInfo& type = present.state[i].type();
        const auto old = std::ranges::find(state, &type, [](const auto& one) { return one->type.info.value; });
        (old != state.end() ? *old : state.emplace_back()).overwrite().store(type, present.state[i].get());
    }
}

} // namespace reprise::detail
