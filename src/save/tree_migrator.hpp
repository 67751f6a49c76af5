#pragma once

#include "save/deserializer.hpp"
#include "save/load.hpp"
#include "world/internal.hpp"

namespace reprise::detail {

/// Converts the state trees of a save to this program's types. A node that they share is converted once, and stays
/// shared.
class TreeMigrator {
public:
    /// With no `purpose` the save is this build's own, and any value that comes out changed is an `Error`.
    TreeMigrator(const Universe& universe, const SaveFile& save, std::optional<LoadAs> purpose);

    StateTree migrate(StateTree tree);
    /// For a checkpoint or a slot inside a save. If a scene of it is gone, that is a loss and not an error, and it
    /// gives nothing.
    std::optional<Shared<StateTree>> migrate_checkpoint(const Shared<StateTree>& world, std::string_view what);

    const std::vector<std::string>& losses() const { return deserializer_.losses(); }
    bool used_renames() const { return deserializer_.renames.used(); }
    std::shared_ptr<const std::set<std::string>> source_files() const { return source_files_; }

private:
    using EventBranch = SharedMap<EventNode>::Node;
    using Key = std::tuple<const void*, const void*, std::size_t>;
    template <class T>
    using Memo = std::map<Key, std::pair<Shared<T>, std::uint64_t>>; ///< with the memory that it takes

    /// What `make` gives for a node of `count` values in a `context`, which is computed once.
    template <class T, class Make>
    Shared<T> memoized(const Shared<T>& node, const void* context, const Make& make, std::size_t count = 1);

    void find_assets();
    void migrate_scene(SceneNode& scene);
    void migrate_state(SceneNode& scene, const SceneRules& rules, const std::string& saved_scene);
    void migrate_paused(SceneNode& scene, const SceneRules& rules);
    TableNode migrate_table(const TableNode& old);
    Shared<EventBranch> migrate_events(const Shared<EventBranch>& old);
    EventNode migrate_event(EventNode pending, const TypeInfo& type);
    /// It has no type if that is gone.
    Shared<ValueNode> migrate_value(const Shared<ValueNode>& old, std::string_view role,
                                    const StateRule* declared = nullptr, const ValueNode* first = nullptr);
    /// `first` is the first value that `declared` had in the game that saved, if it is configuration.
    Encoded reserialize(const std::string& name, const Encoded& old, const TypeInfo& type, std::size_t count,
                        const StateRule* declared = nullptr, const ValueNode* first = nullptr);

    /// False, and a loss, if another saved type has become this one.
    bool claim_type(const std::string& name, const TypeInfo& type, std::vector<const TypeInfo*>& taken);
    const SceneRules* find_rules(const std::string& scene);
    const SceneRules& scene_rules(const std::string& scene);
    /// Null if it is gone. That is a loss if it has a `role`, unless the game has dropped it.
    const TypeInfo* type_for(const std::string& name, std::string_view role = {});

    const Universe& universe_;
    const RuleIndex& rules_;
    const SaveFile& save_;
    std::optional<LoadAs> purpose_;
    Deserializer deserializer_;
    std::map<std::string, std::optional<const TypeInfo*>> types_;
    std::tuple<Memo<StateTree>, Memo<ValueNode>, Memo<std::vector<Shared<TableNode>>>, Memo<TableNode>, Memo<PageNode>,
               Memo<Encoded>, Memo<EventBranch>, Memo<EventNode>>
        memos_;
    std::shared_ptr<std::set<std::string>> source_files_ = std::make_shared<std::set<std::string>>();
};

} // namespace reprise::detail
