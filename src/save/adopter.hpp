#pragma once

#include "save/adoption.hpp"
#include "save/engine_values.hpp"
#include "world/internal.hpp"

namespace reprise::detail {

/// Turns the worlds of a save into this program's types. A node that they share is turned once, and stays shared.
class Adopter {
public:
    /// With no `purpose` the save is this build's own, and any value that comes out changed is an `Error`.
    Adopter(const Universe& universe, const SaveFile& save, std::optional<LoadAs> purpose);

    StateTree adopt(StateTree tree);
    /// For a checkpoint or a slot, which is not worth the whole save: nothing, and a note, if a scene of it is gone.
    std::optional<Shared<StateTree>> adopt_kept(const Shared<StateTree>& world, std::string_view what);

    const std::vector<std::string>& notes() const { return placer_.notes(); }
    bool used_renames() const { return placer_.renames.used(); }
    std::shared_ptr<const std::set<std::string>> source_files() const { return source_files_; }

private:
    using EventBranch = SharedMap<EventNode>::Node;
    using Key = std::tuple<const void*, const void*, std::size_t>;
    template <class T>
    using Made = std::map<Key, std::pair<Shared<T>, std::uint64_t>>; ///< with the memory that it takes

    /// What `make` gives for a node of `count` values in a `context`, the first time that it is asked.
    template <class T, class Make>
    Shared<T> once(const Shared<T>& node, const void* context, const Make& make, std::size_t count = 1);

    void find_assets();
    void adopt_scene(SceneNode& scene);
    void adopt_state(SceneNode& scene, const SceneRules& rules, const std::string& saved_scene);
    void adopt_paused(SceneNode& scene, const SceneRules& rules);
    void rescale_delays(SceneNode& scene) const;
    TableNode adopt_table(const TableNode& old);
    Shared<EventBranch> adopt_events(const Shared<EventBranch>& old);
    EventNode adopt_event(EventNode tree, const TypeInfo& type);
    /// It has no type if that is gone.
    Shared<ValueNode> adopt_value(const Shared<ValueNode>& old, std::string_view role,
                                  const StateRule* declared = nullptr, const ValueNode* first = nullptr);
    /// `first` is the first value that `declared` had in the game that saved, if it is configuration.
    Encoded convert(const std::string& name, const Encoded& old, const TypeInfo& type, std::size_t count,
                    const StateRule* declared = nullptr, const ValueNode* first = nullptr);

    /// False, and noted, if another saved type has become this one.
    bool take(const std::string& name, const TypeInfo& type, std::vector<const TypeInfo*>& taken);
    const SceneRules* find_rules(const std::string& scene);
    const SceneRules& scene_rules(const std::string& scene);
    /// Null if it is gone. That is noted if it has a `role`, unless the game has dropped it.
    const TypeInfo* type_for(const std::string& name, std::string_view role = {});

    const Universe& universe_;
    const RuleIndex& rules_;
    const SaveFile& save_;
    std::optional<LoadAs> purpose_;
    Placer placer_;
    EngineValues engine_values_;
    std::map<std::string, std::optional<const TypeInfo*>> types_;
    std::tuple<Made<StateTree>, Made<ValueNode>, Made<std::vector<Shared<TableNode>>>, Made<TableNode>, Made<PageNode>,
               Made<Encoded>, Made<EventBranch>, Made<EventNode>>
        made_;
    std::shared_ptr<std::set<std::string>> source_files_ = std::make_shared<std::set<std::string>>();
};

} // namespace reprise::detail
