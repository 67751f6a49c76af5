// Gathers what a save holds: the state, and what a later build needs to know what it meant.
#include "core/internal.hpp"
#include "save/engine_fixups.hpp"
#include "save/file_kind.hpp"
#include "save/placeholders.hpp"
#include "save/validation.hpp"
#include "world/internal.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

/// Describes the types of the game's values and the assets that they depend on.
class SchemaCollector {
public:
    SchemaCollector(const Assets& assets, SaveFile& save)
        : assets_(assets), schema_(save.schema), contents_(save.contents) {}

    void describe(const SharedPart& part) {
        if (const auto* value = part.get_if<ValueNode>()) describe(value->type, value->data, 1);
        if (const auto* pending = part.get_if<EventNode>()) describe(pending->event.type, pending->event.data, 1);
        const auto* table = part.get_if<TableNode>();
        if (!table) return;
        for (const NamedType& type : *table->types) describe(type, {}, 0);
        for (const Shared<PageNode>& page : table->pages) {
            if (!pages_.insert(&*page).second) continue;
            for (std::size_t i = 0; i < page->columns.size(); ++i) {
                describe((*table->types)[i], *page->columns[i], page->rows->entities.size());
            }
            PageNode copy = *page;
            repair_sprites(assets_, *table->types, copy, [&](const std::string& problem) {
                contents_.sprite_problems.insert(problem);
                return false;
            });
        }
    }

private:
    void describe(const NamedType& named, const Encoded& values, std::size_t count) {
        const TypeInfo* type = named.info.value;
        if (!type) return;
        const std::size_t known = schema_.types().size();
        const TypeNumber number = schema_.add(*type);
        // This throws if two types have the name.
        if (schema_.types().size() > known || schema_.named(named.name) != number) find_type(named.name);

        EncodedView unread{values};
        for (std::size_t i = 0; i < count && may_hold_maps(*type); ++i) {
            const AnyValue value{*type};
            decode(*type, value.get(), 1, unread);
            describe_maps(*type, value.get());
        }
    }

    bool may_hold_maps(const TypeInfo& type) {
        const auto [known, is_new] = may_hold_maps_.try_emplace(type.index);
        if (!is_new) return known->second;
        Schema parts;
        parts.add(type);
        return known->second = parts.has(type_of<TileMap>().name);
    }

    void describe_maps(const TypeInfo& type, const void* value) {
        if (&type != &type_of<TileMap>()) {
            return each_part(type, value, [&](const TypeInfo& part, const void* at) {
                if (may_hold_maps(part)) describe_maps(part, at);
            });
        }
        const auto& map = as<TileMap>(value);
        const auto is_its = [&](const MapLayout& layout) { return layout.map == map.map && layout.level == map.level; };
        if (std::ranges::any_of(contents_.maps, is_its)) return;
        if (std::optional<MapLayout> layout = layout_of(assets_, map)) contents_.maps.push_back(std::move(*layout));
    }

    const Assets& assets_;
    Schema& schema_;
    SaveContents& contents_;
    std::set<const PageNode*> pages_;
    std::map<std::uint32_t, bool> may_hold_maps_; ///< by `TypeInfo::index`
};

void add_first_values(const RuleIndex& rules, const StateTree& tree, SaveContents& contents) {
    for (const SceneNode& scene : tree.scenes) {
        const auto [values, is_new] = contents.first_values.try_emplace(scene.scene->type.name);
        if (!is_new) continue;
        const TypeInfo* type = scene.scene->type.info.value;
        for (const StateRule* state : (type ? rules.of(*type) : rules.game_wide()).state) {
            if (state->kept) contents.kept.emplace(state->type->name);
            if (state->type->configuration)
                values->second.emplace_back().edit().store(*state->type, first_value_of(*state).get());
        }
    }
}

} // namespace

SaveFile make_save(const Universe& universe, const StateTree& tree, std::string game) {
    try {
        validate_size(tree);
    } catch (const Error& error) {
        fail("cannot save: {}", error.what());
    }
    SaveFile save;
    SaveContents& contents = save.contents;
    contents.engine = engine_version();
    contents.game = std::move(game);
    contents.game_version = universe.rules.book().migrations().version();
    contents.renamed = Renames::list(universe.rules.book().migrations());
    contents.ticks_per_second = universe.ticks_per_second;
    contents.assets = placeholders_in(universe.assets);
    for (const AssetInfo& asset : universe.assets.list()) contents.assets.push_back(asset.path);

    contents.world = tree;
    contents.world.save_store = {};
    add_first_values(universe.rules, tree, contents);
    contents.slots = tree.save_store->slots;
    for (const auto& [slot, world] : contents.slots) add_first_values(universe.rules, *world, contents);
    for (const auto& [name, list] : tree.save_store->checkpoints) {
        SavedCheckpoints& saved = contents.checkpoints[name] = {list.first};
        list.worlds.each([&](std::uint64_t, const Shared<StateTree>& world) {
            saved.worlds.push_back(world);
            add_first_values(universe.rules, *world, contents);
        });
    }

    SchemaCollector collector{universe.assets, save};
    std::set<std::pair<std::uint64_t, std::uint32_t>> seen;
    each_shared(type_of<SaveContents>(), &contents, [&](const SharedPart& part, auto bytes) {
        if (!seen.emplace(part.node().hash, part.type->index).second) return false;
        collector.describe(part);
        save.schema.pieces.edit().try_emplace(part.node().hash, bytes());
        return true;
    });
    contents.opened = internals(universe.assets).opened_files();
    return save;
}

} // namespace reprise::detail
