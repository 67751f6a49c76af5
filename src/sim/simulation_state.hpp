#pragma once

#include "sim/simulation_access.hpp"
#include "world/internal.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/sim/simulation.hpp>

namespace reprise::detail {

/// A game's rules, followed by those of the engine's modules.
Rulebook with_engine_rules(Rulebook book);

/// What a `Snapshot` holds.
struct SnapshotData {
    StateTree tree;
    InputFrame next_input;
    std::vector<ActionChange> taps;
    bool quit_requested;
};

/// The inside of a `Simulation`. Other modules reach it only through simulation_access.hpp.
struct SimulationState final : DeliveryWatcher {
    /// With no `assets`, it has an empty set of its own.
    SimulationState(const Rulebook& rules, const Assets* assets, SimulationOptions run_options);

    static SimulationState& of(const Simulation& simulation) { return *simulation.state_; }
    static const SnapshotData& of(const Snapshot& snapshot) { return *snapshot.data_; }

    /// Puts everything back from a valid state tree.
    void restore(const StateTree& from);
    /// Handles the requests to save and load, after a tick or the start.
    void end_tick(std::span<const SlotFile> slot_files);
    void list_visible_worlds();

    bool watches(const TypeInfo& type) const override;
    void before(const World& world, ValueRef event) override;
    void after(const World& world, ValueRef event, int listeners) override;

    struct ObserverEntry {
        const TypeInfo* type; ///< null for all
        std::weak_ptr<Observer> observer;
    };

    std::unique_ptr<Assets> own_assets;
    SimulationOptions options;
    Universe universe;
    SaveMetadata metadata;
    InputFrame next_input;
    std::vector<ActionChange> taps;
    std::vector<const World*> visible_worlds;
    std::vector<ObserverEntry> observers;
    std::vector<Observation> logs;
    std::vector<std::string> changed_slots; ///< on the last tick
    std::uint32_t restores = 0;
    bool quit_requested = false;

private:
    void notify(const TypeInfo* watched, const World& world, const AnyEvent& event);
};

} // namespace reprise::detail
