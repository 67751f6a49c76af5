#include "save/adoption.hpp"

#include "core/internal.hpp"
#include "save/adopter.hpp"
#include "save/world_migrator.hpp"
#include "world/internal.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

void adopt_store(const SaveContents& contents, Adopter& adopter, WorldMigrator& migrator, SaveStore& save_store) {
    const auto adopt = [&](const Shared<StateTree>& saved, std::string_view what) {
        std::optional<Shared<StateTree>> world = adopter.adopt_kept(saved, what);
        if (world && migrator.has_work()) world = Shared{migrator.migrate(**world)};
        return world;
    };
    for (const auto& [name, saved] : contents.checkpoints) {
        Checkpoints list{saved.first, saved.first};
        for (const Shared<StateTree>& world : saved.worlds) {
            if (const auto kept = adopt(world, "a checkpoint")) list.worlds.set(list.end++, *kept);
        }
        if (list.size() > 0) save_store.checkpoints[name] = list;
    }
    for (const auto& [slot, world] : contents.slots) {
        if (const auto kept = adopt(world, fmt::format("the slot \"{}\"", slot))) save_store.slots[slot] = *kept;
    }
}

} // namespace

AdoptedState adopt_save(const Universe& universe, const SaveFile& save, LoadAs purpose, std::string_view origin) {
    try {
        Adopter adopter{universe, save, purpose};
        WorldMigrator migrator{universe, save.contents.game_version};
        AdoptedState adopted{adopter.adopt(save.contents.world)};
        StateTree& tree = adopted.tree;
        if (purpose == LoadAs::slot) {
            if (tree.scenes.size() < 2) fail("it holds no scene");
            take_kept_state(universe, tree);
        }
        if (migrator.has_work()) tree = migrator.migrate(tree);
        if (purpose == LoadAs::slot && !adopter.notes().empty()) migrator.try_out(tree, adopter.notes().front());

        SaveStore& save_store = tree.save_store.edit();
        save_store.source_files.value = {adopter.source_files()};
        if (purpose == LoadAs::run) adopt_store(save.contents, adopter, migrator, save_store);
        adopted.losses = adopter.notes();
        adopted.migrated = save.format < SaveFile{}.format || adopter.used_renames() ||
                           save.contents.game_version < universe.rules.book().migrations().version();
        return adopted;
    } catch (const std::exception& error) {
        // Migrations and `Describe` hooks are the game's code, and may throw anything.
        fail("{}: {}", origin, error.what());
    }
}

Bytes pack_checked_save(const Universe& universe, const SaveFile& save) {
    Bytes bytes = pack_save(save);
    const SaveFile read = unpack_save(bytes, "cannot save");
    try {
        Adopter adopter{universe, read, std::nullopt};
        WorldMigrator none{universe, read.contents.game_version};
        SaveStore save_store;
        adopter.adopt(read.contents.world);
        adopt_store(read.contents, adopter, none, save_store);
        if (!adopter.notes().empty()) throw Error(adopter.notes().front());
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
