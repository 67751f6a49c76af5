#pragma once

#include "app/run.hpp"
#include "app/slot_folder.hpp"
#include "app/stored_values.hpp"
#include "sim/internal.hpp"

#include <reprise/save/saving.hpp>

namespace reprise {

/// The settings, stored values and save slots in the player's folder. What it reads is a source of input, and so is
/// recorded; as a consumer, it writes what the game has changed.
class PlayerFiles final : public InputSource, public TickConsumer {
public:
    /// `game` must outlive it.
    PlayerFiles(const Game& game, const std::filesystem::path& folder)
        : values(game, folder), slots(folder / "saves") {}

    /// What sets the stored values, and tells the game of the slots beside those that it knows.
    std::vector<Injection> read(const Assets& assets, const std::set<std::string>& known_slots = {}) {
        std::vector<Injection> injections = values.read(assets);
        if (auto listing = slots.listing(known_slots)) injections.push_back(std::move(*listing));
        return injections;
    }

    /// Starts a simulation whose options have the injections of `read`.
    void start(Simulation& simulation) {
        // Noted before the game's first listener, which may already change them.
        const Observation noting = simulation.observe<GameStarted>([this](const World& world, const GameStarted&) {
            values.note(world);
            world_has_values_ = true;
        });
        simulation.start();
        // The first scene may save as it is entered.
        slots.after_tick(simulation);
    }

    /// Call it instead when the simulation has loaded a save. The next tick gets what the player has stored since.
    void resume(const Simulation& simulation) {
        const World& world = simulation.world();
        values.note(world);
        loaded_tick_ = simulation.tick();
        after_load_ = read(world.assets(), world.get<Saves>().slots);
        if (auto outdated = slots.outdated(simulation)) after_load_.push_back(std::move(*outdated));
    }

    /// Writes the values that have changed, unless the simulation is in the past or has yet to get them.
    void store_values(Run& run) {
        if (world_has_values_ && !run.in_past()) values.write_changes(run.simulation().world());
    }

    void fill(Run& run, InputFrame& frame) override {
        world_has_values_ = true;
        // Again if the run is taken over at that tick, or the save's old values would be stored over the player's.
        if (run.simulation().tick() == loaded_tick_) append_all(frame.injections, after_load_);
        slots.before_tick(run.simulation(), frame);
    }
    bool take_over(Run&) override { return true; }
    void after_tick(Run& run) override { slots.after_tick(run.simulation()); }
    void finish(Run& run) override { values.write_changes(run.simulation().world()); }

    StoredValues values;
    SlotFolder slots;

private:
    std::vector<Injection> after_load_;
    Tick loaded_tick_ = 0;
    /// Until then the world may lack the player's values, and must not be written over them.
    bool world_has_values_ = false;
};

} // namespace reprise
