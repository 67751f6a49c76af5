#include "save/tree_migrator.hpp"

#include "core/internal.hpp"
#include "save/engine_fixups.hpp"
#include "save/placeholders.hpp"
#include <reprise/events/detail/spelling.hpp>

#include <reprise/physics/body.hpp>

#include <algorithm>
#include <unordered_map>

namespace reprise::detail {
namespace {

bool is_same_value(const TypeInfo& type, const void* one, const void* other) {
    Bytes a, b;
    encode(type, one, 1, a);
    encode(type, other, 1, b);
    return a == b;
}

/// Copies to `value` the fields in which `first` differs from `plain`.
void overlay_changes(const TypeInfo& type, const void* plain, const void* first, void* value) {
    if (merges_by_field(type)) {
        for (const Field& field : type.fields) {
            const std::size_t at = field.offset;
            overlay_changes(*field.type, advanced(plain, at), advanced(first, at), advanced(value, at));
        }
    } else if (!is_same_value(type, plain, first)) {
        Bytes bytes;
        encode(type, first, 1, bytes);
        ByteView unread = bytes;
        decode(type, value, 1, unread);
    }
}

/// A `Describe` hook may list an unordered container, whose entries come back in another order.
bool reads_back_alike(const TypeInfo& type, Bytes written, Bytes read) {
    if (written == read) return true;
    if (!type.untracked) return false;
    std::ranges::sort(written);
    std::ranges::sort(read);
    return written == read;
}

} // namespace

TreeMigrator::TreeMigrator(const Universe& universe, const SaveFile& save, std::optional<LoadAs> purpose)
    : universe_(universe), rules_(universe.rules), save_(save), purpose_(purpose),
      deserializer_(rules_.book().migrations(), save.contents.game_version, save.contents.renamed) {
    const int version = rules_.book().migrations().version();
    if (save.contents.game_version > version) {
        fail("a newer version of the game wrote it: its saves have the version {}, and this game's {}",
             save.contents.game_version, version);
    }
    if (!purpose_) return;
    find_assets();
    deserializer_.after_read = [this](const TypeInfo& type, void* value) {
        fix_up_value(universe_, save_, deserializer_, type, value);
    };
}

void TreeMigrator::find_assets() {
    const Assets& assets = universe_.assets;
    std::set<AssetId> saved, present;
    for (const std::string& path : save_.contents.assets) saved.insert(asset_id(path));
    for (const AssetInfo& asset : assets.list()) present.insert(asset.id);
    for (const std::string& path : save_.contents.assets) {
        if (present.contains(asset_id(path)) || provide_placeholder(assets, path, universe_.screen_size)) continue;
        deserializer_.changed_assets[asset_id(path)].loss =
            fmt::format("the game no longer has the asset \"{}\"", path);
    }
    for (const Rename* pending : deserializer_.renames.pending()) {
        if (pending->of != Rename::Of::asset) continue;
        const AssetId id = asset_id(pending->old_name);
        const Rename* rename = deserializer_.renames.asset(pending->old_name, present.contains(id),
                                                           [&](AssetId other) { return saved.contains(other); });
        if (rename) deserializer_.changed_assets[id] = {rename->asset};
    }
    for (const OpenedFile& file : save_.contents.opened) {
        try {
            for (const auto& [old, now] : internals(assets).reopen(file)) deserializer_.changed_assets[old] = {now};
        } catch (const Error& error) {
            // It may be on a drive that is not mounted, and the world is unusable without it.
            const std::string loss =
                fmt::format("its run had opened {}; if it has moved, give the game's flag for it again", error.what());
            const std::string name = file.file.substr(file.file.rfind('/') + 1);
            for (const std::string& path : file.assets) {
                const AssetChange change{.loss = loss, .is_needed = true};
                if (path.substr(path.find('/') + 1) == name) deserializer_.changed_assets[asset_id(path)] = change;
                deserializer_.changed_assets.try_emplace(asset_id(path), change);
            }
        }
    }
}

template <class T, class Make>
Shared<T> TreeMigrator::memoized(const Shared<T>& node, const void* context, const Make& make, std::size_t count) {
    auto& memo = std::get<Memo<T>>(memos_);
    const Key key{&*node, context, count};
    if (const auto found = memo.find(key); found != memo.end()) {
        deserializer_.use_memory(found->second.second);
        return found->second.first;
    }
    const std::uint64_t before = deserializer_.memory_used;
    const Shared<T> result{make()};
    memo[key] = {result, deserializer_.memory_used - std::min(before, deserializer_.memory_used)};
    return result;
}

StateTree TreeMigrator::migrate(StateTree tree) {
    deserializer_.memory_used = 0;
    tree.save_store = {};
    for (SceneNode& scene : tree.scenes) migrate_scene(scene);
    for (SceneRequestNode& request : tree.requests) {
        if (request.value->type.name.empty()) continue;
        if (request.change != SceneChange::pop) scene_rules(request.value->type.name);
        request.value = migrate_value(request.value, "the result of a scene");
    }
    std::erase_if(tree.input.actions, [&](const HeldAction& held) {
        if (std::ranges::count(rules_.book().actions(), held.action, &ActionInfo::action) > 0) return false;
        if (purpose_ == LoadAs::run)
            deserializer_.add_loss(
                fmt::format("the action \"{}\" was held, and the game no longer has it", held.action.name.view()));
        return true;
    });
    for (const std::string& loss : deserializer_.renames.reused_later()) deserializer_.add_loss(loss);
    return tree;
}

std::optional<Shared<StateTree>> TreeMigrator::migrate_checkpoint(const Shared<StateTree>& world,
                                                                  std::string_view what) {
    for (const SceneNode& scene : std::span{world->scenes}.subspan(1)) {
        const std::string& name = scene.scene->type.name;
        if (find_rules(name)) continue;
        deserializer_.add_loss(fmt::format("{} was not loaded: the game no longer has the scene {}", what, name));
        return std::nullopt;
    }
    deserializer_.memory_used = 0;
    return memoized(world, nullptr, [&] {
        StateTree tree = migrate(*world);
        tree.unchecked.value = true;
        return tree;
    });
}

void TreeMigrator::migrate_scene(SceneNode& scene) {
    const std::string name = scene.scene->type.name;
    const SceneRules& rules = name.empty() ? rules_.game_wide() : scene_rules(name);
    scene.scene = name.empty() ? Shared<ValueNode>{} : migrate_value(scene.scene, "the scene");
    migrate_state(scene, rules, name);
    migrate_paused(scene, rules);
    scene.tables = memoized(scene.tables, nullptr, [&] {
        std::vector<Shared<TableNode>> tables = *scene.tables;
        for (Shared<TableNode>& table : tables) table = memoized(table, nullptr, [&] { return migrate_table(*table); });
        return tables;
    });
    scene.events.root = migrate_events(scene.events.root);
    scene.events.lower();
    rescale_delays(universe_, save_, scene);
}

void TreeMigrator::migrate_state(SceneNode& scene, const SceneRules& rules, const std::string& saved_scene) {
    const auto first_value = [&](const std::string& type) -> const ValueNode* {
        const auto values = save_.contents.first_values.find(saved_scene);
        if (values == save_.contents.first_values.end()) return nullptr;
        const auto found = std::ranges::find(values->second, type, [](const auto& one) { return one->type.name; });
        return found != values->second.end() ? &**found : nullptr;
    };
    std::vector<const TypeInfo*> taken;
    for (const Shared<ValueNode>& state : std::exchange(scene.state, {})) {
        const std::string& name = state->type.name;
        const auto found = std::ranges::find(rules.state, type_for(name), &StateRule::type);
        const StateRule* declared = found != rules.state.end() ? *found : nullptr;
        const bool was_kept = saved_scene.empty() && save_.contents.kept.contains(name);
        const bool is_dropped = types_.at(name) == std::optional<const TypeInfo*>{nullptr};
        if (is_dropped || (purpose_ == LoadAs::slot && was_kept && (!declared || declared->kept))) continue;

        if (!declared) {
            deserializer_.add_loss(fmt::format("the state {} was not loaded: {} no longer has it", without_scopes(name),
                                               rules.scene ? rules.scene->short_name : "the game"));
        } else if (purpose_ == LoadAs::slot && declared->kept) {
            if (save_.format > 1)
                deserializer_.add_loss(
                    fmt::format("the state {} was not loaded: it is now kept or stored", without_scopes(name)));
        } else if (claim_type(name, *declared->type, taken)) {
            scene.state.push_back(migrate_value(state, "the state", declared, first_value(name)));
        }
    }
}

void TreeMigrator::migrate_paused(SceneNode& scene, const SceneRules& rules) {
    for (const Name& old : std::exchange(scene.paused, {})) {
        const Rename* rename = deserializer_.renames.rule(old.view());
        const std::string_view name = rename ? rename->new_name : old.view();
        const auto rule = std::ranges::find_if(rules.named, [&](const ActiveRule& one) {
            return one.rule->options.name.view() == name && (!one.game_wide || !rules.scene);
        });
        if (rule != rules.named.end()) {
            scene.paused.push_back(rule->rule->options.name);
        } else if (!rename || !name.empty()) {
            deserializer_.add_loss(fmt::format("the rule \"{}\" was paused, and {} no longer has it", name,
                                               rules.scene ? rules.scene->short_name : "the game"));
        }
    }
    std::ranges::sort(scene.paused, std::less{});
    scene.paused.erase(std::unique(scene.paused.begin(), scene.paused.end()), scene.paused.end());
}

bool TreeMigrator::claim_type(const std::string& name, const TypeInfo& type, std::vector<const TypeInfo*>& taken) {
    if (std::ranges::count(taken, &type) > 0) {
        deserializer_.add_loss(
            fmt::format("{} was not loaded where there is another {}", without_scopes(name), type.short_name));
        return false;
    }
    taken.push_back(&type);
    return true;
}

TableNode TreeMigrator::migrate_table(const TableNode& old) {
    std::vector<const TypeInfo*> types;
    std::unordered_map<const TypeInfo*, std::size_t> old_column;
    for (std::size_t i = 0; i < old.types->size(); ++i) {
        const std::string& name = (*old.types)[i].name;
        const TypeInfo* type = type_for(name, old.pages.empty() ? "" : "the component");
        if (type && claim_type(name, *type, types)) old_column[type] = i;
    }
    Table::sort_types(types);

    TableNode table;
    for (const TypeInfo* type : types) table.types.edit().emplace_back().set(type);
    const auto accept_repair = [&](const std::string& problem) {
        if (save_.contents.sprite_problems.contains(problem)) return false;
        if (!problem.empty()) deserializer_.add_loss(problem);
        return true;
    };
    for (const Shared<PageNode>& old_page : old.pages) {
        table.pages.push_back(memoized(old_page, &*old.types, [&] {
            PageNode page{old_page->rows};
            for (const TypeInfo* type : types) {
                const NamedType& saved = (*old.types)[old_column[type]];
                const Shared<Encoded>& column = old_page->columns[old_column[type]];
                const std::size_t count = page.rows->entities.size();
                const auto make = [&] { return reserialize(saved.name, *column, *type, count); };
                page.columns.push_back(memoized(column, &save_.schema[save_.schema.named(saved.name)], make, count));
            }
            if (purpose_) repair_sprites(universe_.assets, *table.types, page, accept_repair);
            return page;
        }));
    }
    return table;
}

Shared<TreeMigrator::EventBranch> TreeMigrator::migrate_events(const Shared<EventBranch>& old) {
    return memoized(old, nullptr, [&] {
        EventBranch node;
        for (const auto& branch : old->branches) {
            const Shared<EventBranch> below = migrate_events(branch.node);
            if (!below->empty()) node.branches.push_back({branch.digit, below});
        }
        for (const auto& leaf : old->leaves) {
            const TypeInfo* type = type_for(leaf.value->event.type.name, "the pending event");
            if (!type) continue;
            const auto make = [&] { return migrate_event(*leaf.value, *type); };
            node.leaves.push_back({leaf.digit, memoized(leaf.value, nullptr, make)});
        }
        return node;
    });
}

EventNode TreeMigrator::migrate_event(EventNode pending, const TypeInfo& type) {
    pending.event.data = reserialize(pending.event.type.name, pending.event.data, type, 1);
    pending.event.type.set(&type);
    const SourceLine source = pending.site.source;
    pending.site = {{source.file ? source_files_->insert(source.file).first->c_str() : nullptr, source.line}};
    return pending;
}

Shared<ValueNode> TreeMigrator::migrate_value(const Shared<ValueNode>& old, std::string_view role,
                                              const StateRule* declared, const ValueNode* first) {
    return memoized(old, declared, [&] {
        ValueNode value;
        value.type.set(type_for(old->type.name, role));
        if (const TypeInfo* type = value.type.info.value)
            value.data = reserialize(old->type.name, old->data, *type, 1, declared, first);
        return value;
    });
}

Encoded TreeMigrator::reserialize(const std::string& name, const Encoded& old, const TypeInfo& type, std::size_t count,
                                  const StateRule* declared, const ValueNode* first) try {
    const TypeNumber saved = save_.schema.named(name);
    ValueReader in{save_.schema, old.bytes};
    Encoded encoded;
    for (std::size_t i = 0; i < count; ++i) {
        const AnyValue value = declared ? first_value_of(*declared) : AnyValue{type};
        if (first && type.configuration) {
            ValueReader first_in{save_.schema, first->data.bytes};
            deserializer_.read_changes(in, first_in, saved, type, value.get());
        } else {
            deserializer_.read(in, saved, type, value.get());
        }
        // A save of 0.1 does not say which fields the game changed in play, so those that the program sets win.
        // `Physics` is an exception, for games do change gravity.
        if (declared && type.configuration && !first && &type != &type_of<Physics>())
            overlay_changes(type, AnyValue{type}.get(), first_value_of(*declared).get(), value.get());
        encode(type, value.get(), 1, encoded);
    }
    in.expect_end();
    if (!purpose_ && !reads_back_alike(type, old.bytes, encoded.bytes))
        fail("it would be loaded as another value; a Describe's load must undo its save");
    return encoded;
} catch (const Error& error) {
    if (purpose_) throw;
    fail("a {}: {}", type.short_name, error.what());
}

const SceneRules* TreeMigrator::find_rules(const std::string& scene) {
    const TypeInfo* type = type_for(scene);
    return type ? rules_.find(*type) : nullptr;
}

const SceneRules& TreeMigrator::scene_rules(const std::string& scene) {
    if (const SceneRules* rules = find_rules(scene)) return *rules;
    fail("it is of another game, or of a version that had the scene {}; for a scene that was renamed, "
         "declare migrations().renamed",
         scene);
}

const TypeInfo* TreeMigrator::type_for(const std::string& name, std::string_view role) {
    auto known = types_.find(name);
    if (known == types_.end()) known = types_.emplace(name, deserializer_.type_for(save_.schema, name)).first;
    if (!known->second && !role.empty())
        deserializer_.add_loss(fmt::format("{} {} was not loaded: the game no longer has that type", role, name));
    return known->second.value_or(nullptr);
}

} // namespace reprise::detail
