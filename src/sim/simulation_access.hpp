#pragma once

#include "world/internal.hpp"

#include <reprise/sim/simulation.hpp>

#include <map>
#include <span>

// What the engine's upper modules may do with a `Simulation`, beyond its public interface.
namespace reprise::detail {

/// All its worlds, for reading. Changes enter through an `InputFrame`, so that they are recorded.
const Universe& universe_of(const Simulation& simulation);
/// Whether it has entered its first scene, or loaded one.
bool has_started(const Simulation& simulation);
/// Tells a profiler of each system and listener that runs; null for none.
void set_tick_observer(const Simulation& simulation, TickObserver* observer);
/// As `Simulation::observe`, for a type that is known only at run time. It lasts as long as `observer` does.
void observe(const Simulation& simulation, const TypeInfo& type, const std::shared_ptr<Observer>& observer);

/// The state now. It is valid until the next call, or the next hash.
const StateTree& tree_of(const Simulation& simulation);
const StateTree& tree_of(const Snapshot& snapshot);
/// The same, encoded from scratch. It differs from `tree_of` only if a write was not tracked.
StateTree full_capture(const Simulation& simulation);
/// Restores a state into new scenes, so that no cache of the old ones survives.
void rebuild_from(Simulation& simulation, const StateTree& tree);
/// What a recording compares at each tick: a hash of all but the physics solver, which costs as much as the rest and
/// shows in the bodies.
std::uint16_t tick_checksum(const Simulation& simulation);

/// What a simulation's saves say about the game, beside its state.
struct SaveMetadata {
    std::string title{};
    std::string game_id{};
    /// When each slot that is in memory was written to disk, as `SaveLabel::time`.
    std::map<std::string, std::int64_t> slot_times{};
};

SaveMetadata& save_metadata(Simulation& simulation);
const SaveMetadata& save_metadata(const Simulation& simulation);
/// The slots that the last tick saved, if they are now in the `SaveStore`, or else deleted.
const std::vector<std::string>& changed_slots(const Simulation& simulation);

/// As `Simulation::save`, to memory.
Bytes save_to_bytes(const Simulation& simulation);
/// As `Simulation::load`, from memory. Messages start with `origin`.
std::vector<std::string> load_from_bytes(Simulation& simulation, std::span<const std::uint8_t> bytes,
                                         std::string_view origin);

} // namespace reprise::detail
