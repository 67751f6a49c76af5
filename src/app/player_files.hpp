#pragma once

#include "app/run.hpp"
#include "app/slot_folder.hpp"
#include "app/stored_values.hpp"
#include "platform/internal.hpp"
#include "sim/internal.hpp"

#include <reprise/save/saving.hpp>

namespace reprise {

/// The settings, stored values and save slots in the player's folder. What it reads is a source of input, and so is
/// recorded; as a consumer, it writes what the game has changed.
///
/// In a browser, the run waits after a tick that changes a slot or asks for one, until the storage has answered.
class PlayerFiles final : public InputSource, public TickConsumer {
public:
    /// `game` must outlive it.
    PlayerFiles(const Game& game, const std::filesystem::path& folder)
        : values(game, folder), slots(folder / "saves"), mirror_(mirror_of(folder)) {
        values.describes_changes = is_mirrored();
    }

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
        // Reading may have set a damaged file aside, or inherited a folder.
        if (mirror_) mirror_->store();
        simulation.start();
        // The first scene may save as it is entered.
        write_slots(simulation);
    }

    /// Call it instead when the simulation has loaded `file`. The next tick gets what the player has stored since.
    void resume(const Simulation& simulation, const std::filesystem::path& file) {
        // In a browser, a player has no other way to put a file in the folder.
        if (mirror_) slots.adopt(file);
        const World& world = simulation.world();
        values.note(world);
        loaded_tick_ = simulation.tick();
        after_load_ = read(world.assets(), world.get<Saves>().slots);
        if (auto outdated = slots.outdated(simulation)) after_load_.push_back(std::move(*outdated));
        if (mirror_) mirror_->store();
    }

    /// Writes the values that have changed, unless the simulation is in the past or has yet to get them.
    void store_values(Run& run) {
        if (world_has_values_ && !run.in_past()) write_values(run);
    }
    bool is_mirrored() const { return mirror_ != nullptr; }

    void fill(Run& run, InputFrame& frame) override {
        world_has_values_ = true;
        // Again if the run is taken over at that tick, or the save's old values would be stored over the player's.
        if (run.simulation().tick() == loaded_tick_) append_all(frame.injections, after_load_);
        if (mirror_ && slots.has_written()) {
            if (const std::string failure = mirror_->failure(); !failure.empty()) slots.undo(run.simulation(), failure);
        }
        slots.before_tick(run.simulation(), frame);
    }
    bool waiting() const override { return mirror_ && mirror_->busy(); }
    bool take_over(Run&) override { return true; }
    void after_tick(Run& run) override { write_slots(run.simulation()); }
    void finish(Run& run) override { write_values(run); }

    StoredValues values;
    SlotFolder slots;

private:
    void write_values(Run& run) {
        values.write_changes(run.simulation().world());
        if (mirror_) mirror_->store();
    }

    void write_slots(Simulation& simulation) {
        slots.after_tick(simulation);
        if (!mirror_) return;
        if (slots.has_written()) mirror_->store_or_undo();
        if (SlotFolder::is_awaited(simulation)) mirror_->fetch();
    }

    std::unique_ptr<FolderMirror> mirror_;
    std::vector<Injection> after_load_;
    Tick loaded_tick_ = 0;
    /// Until then the world may lack the player's values, and must not be written over them.
    bool world_has_values_ = false;
};

} // namespace reprise
