#pragma once

#include "app/run.hpp"
#include "app/slot_folder.hpp"
#include "app/stored_values.hpp"

namespace reprise {

/// The settings, stored values and save slots in the player's folder. What it reads is a source of input, and so is
/// recorded; as a consumer, it writes what the game has changed.
class PlayerFiles final : public InputSource, public TickConsumer {
public:
    /// `game` must outlive it.
    PlayerFiles(const Game& game, const std::filesystem::path& folder)
        : values(game, folder), slots(folder / "saves") {}

    /// What sets the stored values, and tells the game of the slots beside those that it knows.
    std::vector<Injection> read(const Assets& assets, const std::set<std::string>& known_slots = {});
    /// Starts a simulation whose options have the injections of `read`.
    void start(Simulation& simulation);
    /// Call it instead when the simulation has loaded a save. The next tick gets what the player has stored since.
    void resume(const Simulation& simulation);
    /// Writes the values that have changed, unless the simulation is in the past or has yet to get them.
    void store_values(Run& run);

    void fill(Run& run, InputFrame& frame) override;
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
