#include "save/adoption.hpp"

#include "assets/inside.hpp"
#include "core/fail.hpp"
#include "core/spelling.hpp"
#include "save/placer.hpp"
#include "save/soundness.hpp"
#include "save/vault.hpp"
#include "world/universe.hpp"

#include <reprise/assets/assets.hpp>

#include <algorithm>

namespace reprise::detail {
namespace {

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

    StateImage adopt(SavedWorld world) {
        StateImage& image = world.image;
        check_image(image);
        auto source = world.sources.begin();
        for (SceneImage& scene : image.scenes) {
            for (auto event = scene.events.begin(); event != scene.events.end() && source != world.sources.end();) {
                (event++)->source.value = site_of(*source++);
            }
            adopt_scene(scene);
        }
        if (auto& request = image.request; request && !request->value.type.empty()) {
            request->change == SceneChange::pop ? void(convert(request->value, 1, "the result of a scene"))
                                                : void(convert_scene(request->value));
        }
        std::erase_if(image.input.actions, [&](const HeldAction& held) {
            if (std::ranges::count(rules_.book().actions(), held.action, &ActionInfo::action) > 0) return false;
            placer_.note(
                fmt::format("the action \"{}\" was held, and the game no longer has it", held.action.name.view()));
            return true;
        });
        return std::move(image);
    }

    /// For a checkpoint or a slot, which is not worth the whole save. False, and noted, if a scene of it is gone.
    bool has_scenes_of(const SavedWorld& world, std::string_view what) {
        return std::ranges::all_of(world.image.scenes, [&](const SceneImage& scene) {
            const std::string& name = scene.scene.type;
            if (name.empty() || rules_of(name)) return true;
            placer_.note(fmt::format("{} was not loaded: the game no longer has the scene {}", what, name));
            return false;
        });
    }

    const std::vector<std::string>& notes() const { return placer_.notes(); }
    std::shared_ptr<const std::set<std::string>> source_files() const { return source_files_; }

private:
    SourceLine site_of(const SavedSite& site) {
        return {site.file.empty() ? nullptr : source_files_->insert(site.file).first->c_str(), site.line};
    }

    void adopt_scene(SceneImage& scene) {
        const SceneRules& rules = scene.scene.type.empty() ? game_wide(scene.scene) : convert_scene(scene.scene);
        keep_placed(scene.state, [&](Values& state) { return convert_state(state, rules); });
        for (TableImage& table : scene.tables) {
            keep_placed(table.columns, [&](Values& column) {
                return convert(column, table.entities.size(), table.entities.empty() ? "" : "the component");
            });
        }
        for (EventImage& event : scene.events) convert(event.event, 1, "the pending event");
        std::erase_if(scene.events, [](const EventImage& event) { return !event.event.info.value; });
    }

    /// Drops those that `place` refuses, and all but the first that have become one type.
    void keep_placed(std::vector<Values>& list, FunctionRef<bool(Values&)> place) {
        std::vector<Values> kept;
        for (Values& values : list) {
            const std::string old_name = values.type;
            if (!place(values)) continue;
            if (std::ranges::count(kept, values.type, &Values::type) == 0) {
                kept.push_back(std::move(values));
            } else {
                placer_.note(fmt::format("{} was not loaded where there is another {}", without_scopes(old_name),
                                         values.info.value->short_name));
            }
        }
        list = std::move(kept);
    }

    const SceneRules& game_wide(Values& scene) const {
        scene.reset(nullptr);
        return rules_.game_wide();
    }

    const SceneRules* rules_of(const std::string& scene) {
        const TypeInfo* type = type_for(scene);
        return type ? rules_.find(*type) : nullptr;
    }

    const SceneRules& convert_scene(Values& scene) {
        const SceneRules* rules = rules_of(scene.type);
        if (!rules) {
            fail("it is of another game, or of a version that had the scene {}; for a scene that was renamed, "
                 "declare migrations().renamed",
                 scene.type);
        }
        convert(scene, 1, "the scene");
        return *rules;
    }

    bool convert_state(Values& state, const SceneRules& rules) {
        const auto declared = std::ranges::find(rules.state, type_for(state.type), &StateRule::type);
        if (declared != rules.state.end()) return convert(state, 1, "the state", *declared);
        placer_.note(fmt::format("the state {} was not loaded: {} no longer has it", without_scopes(state.type),
                                 rules.scene ? rules.scene->short_name : "the game"));
        return false;
    }

    /// False if the type is gone, which is noted unless it has no `role`.
    bool convert(Values& values, std::size_t count, std::string_view role, const StateRule* declared = nullptr) {
        const TypeInfo* type = type_for(values.type);
        if (!type) {
            if (!role.empty()) {
                placer_.note(fmt::format("{} {} was not loaded: the game no longer has that type", role, values.type));
            }
            return false;
        }
        const TypeNumber saved = schema_.named(values.type);
        const Bytes old = std::move(values.bytes);
        values.reset(type);
        ValueReader in{schema_, old};
        for (std::size_t i = 0; i < count; ++i) {
            const AnyValue value = declared ? first_value_of(*declared) : AnyValue{*type};
            // A million tags take no bytes, and their entities have paid for them.
            ValueReader empty{schema_, {}};
            placer_.place(old.empty() ? empty : in, saved, *type, value.get());
            encode(*type, value.get(), 1, values.bytes);
        }
        in.expect_end();
        return true;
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
    std::shared_ptr<std::set<std::string>> source_files_ = std::make_shared<std::set<std::string>>();
};

} // namespace

AdoptedState adopt_save(const Universe& universe, SaveFile save, std::string_view origin) {
    try {
        Adopter adopter{universe, save};
        AdoptedState adopted{adopter.adopt(std::move(save.contents.world))};
        Vault vault{.source_files = {adopter.source_files()}};
        for (auto& [list, worlds] : save.contents.checkpoints) {
            for (SavedWorld& world : worlds) {
                if (!adopter.has_scenes_of(world, "a checkpoint")) continue;
                vault.checkpoints[list].push_back(keep_world(adopter.adopt(std::move(world))));
            }
        }
        for (auto& [slot, world] : save.contents.slots) {
            if (!adopter.has_scenes_of(world, fmt::format("the slot \"{}\"", slot))) continue;
            vault.slots[slot] = keep_world(adopter.adopt(std::move(world)));
        }
        adopted.image.vault_hash = vault.hash();
        adopted.image.vault.value = std::make_shared<const Vault>(std::move(vault));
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
