#pragma once

#include "world/internal.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/sim/simulation.hpp>

namespace reprise::detail {

/// What a `Snapshot` holds.
struct SnapshotData {
    StateTree tree;
    InputFrame next_input;
    std::vector<ActionChange> taps;
    bool quit_requested;
};

/// The inside of a `Simulation`, for the modules above it.
struct SimulationState final : DeliveryWatcher {
    /// With no `assets`, it has an empty set of its own.
    SimulationState(const Rulebook& rules, const Assets* assets, SimulationOptions run_options);

    static SimulationState& of(const Simulation& simulation) { return *simulation.state_; }
    static const StateTree& tree_of(const Snapshot& snapshot) { return snapshot.data_->tree; }

    /// The state now. It is valid until the next call, or the next hash.
    const StateTree& tree();
    /// The hash of a state tree that is made from scratch. It is `Simulation::hash` unless a write has gone unseen.
    std::uint64_t hash_afresh();
    /// What a recording checks at each tick: a hash of all but the solver's workings, which cost as much as the rest
    /// and show in the bodies.
    std::uint16_t check();
    /// Puts everything back from a sound state tree.
    void restore(const StateTree& from);
    /// The bytes of a save.
    Bytes save();
    /// As `Simulation::load`. Messages start with `origin`.
    std::vector<std::string> load(std::span<const std::uint8_t> bytes, std::string_view origin);
    /// Does what waits for the end of a tick, or of the start.
    void end_tick();
    void list_visible_worlds();

    bool watches(const TypeInfo& type) const override;
    void before(const World& world, Part event) override;
    void after(const World& world, Part event, int listeners) override;

    struct Watch {
        const TypeInfo* type; ///< null for all
        std::weak_ptr<Observer> observer;
    };

    std::unique_ptr<Assets> own_assets;
    SimulationOptions options;
    Universe universe;
    std::string game, game_id; ///< the title and the id that its saves bear
    /// `SaveLabel::slot_times`, for the slots in the save store.
    std::map<std::string, std::int64_t> slot_times;
    InputFrame next_input;
    std::vector<ActionChange> taps;
    std::vector<const World*> visible_worlds;
    std::vector<Watch> observers;
    std::vector<Observation> logs;
    std::vector<std::string> slots_changed; ///< on the last tick; see `ClerkReport`
    std::uint32_t restores = 0;
    bool quit_requested = false;

private:
    void notify(const TypeInfo* watched, const World& world, const AnyEvent& event);
};

} // namespace reprise::detail
