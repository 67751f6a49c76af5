#include "save/adoption.hpp"

#include "assets/inside.hpp"
#include "core/fail.hpp"
#include "core/spelling.hpp"
#include "save/placer.hpp"
#include "world/universe.hpp"

#include <reprise/assets/assets.hpp>

#include <algorithm>
#include <unordered_map>

namespace reprise::detail {
namespace {

/// Turns the worlds of a save into this program's types. A node that they share is turned once, and stays shared.
class Adopter {
public:
    Adopter(const Universe& universe, const SaveFile& save)
        : rules_(universe.rules), schema_(save.schema),
          placer_(rules_.book().migrations(), save.contents.game_version) {
        const int version = rules_.book().migrations().version();
        if (save.contents.game_version > version) {
            fail("a newer version of the game wrote it: its saves have the version {}, and this game's {}",
                 save.contents.game_version, version);
        }
        std::set<std::string_view> present;
        for (const AssetInfo& asset : universe.assets.list()) present.insert(asset.path);
        for (const std::string& path : save.contents.assets) {
            if (!present.contains(path)) placer_.lose_asset(path);
        }
    }

    StateImage adopt(StateImage image) {
        image.vault = {};
        for (SceneImage& scene : image.scenes) adopt_scene(scene);
        if (auto& request = image.request; request && !request->value->type.name.empty()) {
            if (request->change != SceneChange::pop) scene_rules(request->value->type.name);
            request->value = adopt_value(request->value, "the result of a scene");
        }
        std::erase_if(image.input.actions, [&](const HeldAction& held) {
            if (std::ranges::count(rules_.book().actions(), held.action, &ActionInfo::action) > 0) return false;
            placer_.note(
                fmt::format("the action \"{}\" was held, and the game no longer has it", held.action.name.view()));
            return true;
        });
        return image;
    }

    /// For a checkpoint or a slot, which is not worth the whole save: nothing, and a note, if a scene of it is gone.
    std::optional<Shared<StateImage>> adopt_kept(const Shared<StateImage>& world, std::string_view what) {
        for (const SceneImage& scene : std::span{world->scenes}.subspan(1)) {
            const std::string& name = scene.scene->type.name;
            if (find_rules(name)) continue;
            placer_.note(fmt::format("{} was not loaded: the game no longer has the scene {}", what, name));
            return std::nullopt;
        }
        return once(world, nullptr, [&] {
            StateImage image = adopt(*world);
            image.unchecked.value = true;
            return image;
        });
    }

    const std::vector<std::string>& notes() const { return placer_.notes(); }
    std::shared_ptr<const std::set<std::string>> source_files() const { return source_files_; }

private:
    using EventNode = SharedMap<EventImage>::Node;
    using Key = std::tuple<const void*, const void*, std::size_t>;
    template <class T>
    using Made = std::map<Key, Shared<T>>;

    /// What `make` gives for a node of `count` values in a `context`, the first time that it is asked.
    template <class T, class Make>
    Shared<T> once(const Shared<T>& node, const void* context, const Make& make, std::size_t count = 1) {
        auto& made = std::get<Made<T>>(made_);
        const Key key{&*node, context, count};
        const auto found = made.find(key);
        return found != made.end() ? found->second : made[key] = Shared<T>{make()};
    }

    void adopt_scene(SceneImage& scene) {
        const bool is_game_wide = scene.scene->type.name.empty();
        const SceneRules& rules = is_game_wide ? rules_.game_wide() : scene_rules(scene.scene->type.name);
        scene.scene = is_game_wide ? Shared<ValueImage>{} : adopt_value(scene.scene, "the scene");

        std::vector<const TypeInfo*> taken;
        for (const Shared<ValueImage>& state : std::exchange(scene.state, {})) {
            const std::string& name = state->type.name;
            const auto declared = std::ranges::find(rules.state, type_for(name), &StateRule::type);
            if (declared == rules.state.end()) {
                placer_.note(fmt::format("the state {} was not loaded: {} no longer has it", without_scopes(name),
                                         rules.scene ? rules.scene->short_name : "the game"));
            } else if (take(name, *(*declared)->type, taken)) {
                scene.state.push_back(adopt_value(state, "the state", *declared));
            }
        }
        scene.tables = once(scene.tables, nullptr, [&] {
            std::vector<Shared<TableImage>> tables = *scene.tables;
            for (Shared<TableImage>& table : tables) table = once(table, nullptr, [&] { return adopt_table(*table); });
            return tables;
        });
        scene.events.root = adopt_events(scene.events.root);
        scene.events.lower();
    }

    /// False, and noted, if another saved type has become this one.
    bool take(const std::string& name, const TypeInfo& type, std::vector<const TypeInfo*>& taken) {
        if (std::ranges::count(taken, &type) > 0) {
            placer_.note(
                fmt::format("{} was not loaded where there is another {}", without_scopes(name), type.short_name));
            return false;
        }
        taken.push_back(&type);
        return true;
    }

    TableImage adopt_table(const TableImage& old) {
        std::vector<const TypeInfo*> types;
        std::unordered_map<const TypeInfo*, std::size_t> old_column;
        for (std::size_t i = 0; i < old.types->size(); ++i) {
            const std::string& name = (*old.types)[i].name;
            const TypeInfo* type = old.pages.empty() ? type_for(name) : type_for(name, "the component");
            if (type && take(name, *type, types)) old_column[type] = i;
        }
        Table::sort_types(types);

        TableImage table;
        for (const TypeInfo* type : types) table.types.edit().emplace_back().set(type);
        for (const Shared<PageImage>& old_page : old.pages) {
            table.pages.push_back(once(old_page, &*old.types, [&] {
                PageImage page{old_page->rows};
                for (const TypeInfo* type : types) {
                    const NamedType& saved = (*old.types)[old_column[type]];
                    const Shared<Encoded>& column = old_page->columns[old_column[type]];
                    const std::size_t count = page.rows->entities.size();
                    const auto make = [&] { return convert(saved.name, *column, *type, count); };
                    page.columns.push_back(once(column, &schema_[schema_.named(saved.name)], make, count));
                }
                return page;
            }));
        }
        return table;
    }

    Shared<EventNode> adopt_events(const Shared<EventNode>& old) {
        return once(old, nullptr, [&] {
            EventNode node;
            for (const auto& branch : old->branches) {
                const Shared<EventNode> below = adopt_events(branch.node);
                if (!below->empty()) node.branches.push_back({branch.digit, below});
            }
            for (const auto& leaf : old->leaves) {
                const TypeInfo* type = type_for(leaf.value->event.type.name, "the pending event");
                if (!type) continue;
                const auto make = [&] { return adopt_event(*leaf.value, *type); };
                node.leaves.push_back({leaf.digit, once(leaf.value, nullptr, make)});
            }
            return node;
        });
    }

    EventImage adopt_event(EventImage image, const TypeInfo& type) {
        image.event.data = convert(image.event.type.name, image.event.data, type, 1);
        image.event.type.set(&type);
        const SourceLine source = image.site.source;
        image.site = {{source.file ? source_files_->insert(source.file).first->c_str() : nullptr, source.line}};
        return image;
    }

    /// It has no type if that is gone.
    Shared<ValueImage> adopt_value(const Shared<ValueImage>& old, std::string_view role,
                                   const StateRule* declared = nullptr) {
        return once(old, declared, [&] {
            ValueImage value;
            value.type.set(type_for(old->type.name, role));
            if (value.type.info.value)
                value.data = convert(old->type.name, old->data, *value.type.info.value, 1, declared);
            return value;
        });
    }

    Encoded convert(const std::string& name, const Encoded& old, const TypeInfo& type, std::size_t count,
                    const StateRule* declared = nullptr) {
        const TypeNumber saved = schema_.named(name);
        ValueReader in{schema_, old.bytes};
        Encoded encoded;
        for (std::size_t i = 0; i < count; ++i) {
            const AnyValue value = declared ? first_value_of(*declared) : AnyValue{type};
            placer_.place(in, saved, type, value.get());
            encode(type, value.get(), 1, encoded);
        }
        in.expect_end();
        return encoded;
    }

    const SceneRules* find_rules(const std::string& scene) {
        const TypeInfo* type = type_for(scene);
        return type ? rules_.find(*type) : nullptr;
    }

    const SceneRules& scene_rules(const std::string& scene) {
        if (const SceneRules* rules = find_rules(scene)) return *rules;
        fail("it is of another game, or of a version that had the scene {}; for a scene that was renamed, "
             "declare migrations().renamed",
             scene);
    }

    /// Notes it if the type is gone.
    const TypeInfo* type_for(const std::string& name, std::string_view role) {
        const TypeInfo* type = type_for(name);
        if (!type) placer_.note(fmt::format("{} {} was not loaded: the game no longer has that type", role, name));
        return type;
    }

    const TypeInfo* type_for(const std::string& name) {
        const auto [known, is_new] = types_.emplace(name, nullptr);
        if (is_new) known->second = placer_.type_for(name);
        return known->second;
    }

    const RuleIndex& rules_;
    const Schema& schema_;
    Placer placer_;
    std::map<std::string, const TypeInfo*> types_;
    std::tuple<Made<StateImage>, Made<ValueImage>, Made<std::vector<Shared<TableImage>>>, Made<TableImage>,
               Made<PageImage>, Made<Encoded>, Made<EventNode>, Made<EventImage>>
        made_;
    std::shared_ptr<std::set<std::string>> source_files_ = std::make_shared<std::set<std::string>>();
};

} // namespace

AdoptedState adopt_save(const Universe& universe, const SaveFile& save, std::string_view origin) {
    try {
        Adopter adopter{universe, save};
        AdoptedState adopted{adopter.adopt(save.contents.world)};
        Vault& vault = adopted.image.vault.edit();
        vault.source_files.value = {adopter.source_files()};
        for (const auto& [name, saved] : save.contents.checkpoints) {
            Checkpoints list{saved.first, saved.first};
            for (const Shared<StateImage>& world : saved.worlds) {
                if (const auto kept = adopter.adopt_kept(world, "a checkpoint")) list.worlds.set(list.end++, *kept);
            }
            if (list.size() > 0) vault.checkpoints[name] = list;
        }
        for (const auto& [slot, world] : save.contents.slots) {
            if (const auto kept = adopter.adopt_kept(world, fmt::format("the slot \"{}\"", slot)))
                vault.slots[slot] = *kept;
        }
        reopen_files(universe.assets, save.contents.opened);
        for (const std::string& note : adopter.notes()) adopted.warnings.push_back(fmt::format("{}: {}", origin, note));
        return adopted;
    } catch (const Error& error) {
        fail("{}: {}", origin, error.what());
    }
}

void reopen_files(const Assets& assets, std::span<const std::string> files) {
    for (std::size_t i = detail::inside(assets).opened().size(); i < files.size(); ++i) {
        try {
            detail::inside(assets).reopen(files[i]);
        } catch (const Error& error) {
            fail("its run had opened {}; if it has moved, give the game's flag for it again", error.what());
        }
    }
}

} // namespace reprise::detail
