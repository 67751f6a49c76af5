#include "sim/simulation_access.hpp"

#include "physics/internal.hpp"
#include "sim/simulation_state.hpp"

namespace reprise::detail {

const Universe& universe_of(const Simulation& simulation) { return SimulationState::of(simulation).universe; }

bool has_started(const Simulation& simulation) { return universe_of(simulation).started(); }

void set_tick_observer(const Simulation& simulation, TickObserver* observer) {
    SimulationState::of(simulation).universe.router.set_observer(observer);
}

void observe(const Simulation& simulation, const TypeInfo& type, const std::shared_ptr<Observer>& observer) {
    SimulationState& state = SimulationState::of(simulation);
    state.observers.push_back({&type, observer});
    state.universe.router.update_watched();
}

const StateTree& tree_of(const Simulation& simulation) { return capture(SimulationState::of(simulation).universe); }

const StateTree& tree_of(const Snapshot& snapshot) { return SimulationState::of(snapshot).tree; }

StateTree full_capture(const Simulation& simulation) { return capture_full(SimulationState::of(simulation).universe); }

void rebuild_from(Simulation& simulation, const StateTree& tree) {
    SimulationState& state = SimulationState::of(simulation);
    state.universe.scenes.keep(0);
    state.restore(tree);
}

std::uint16_t tick_checksum(const Simulation& simulation) {
    Universe& universe = SimulationState::of(simulation).universe;
    return static_cast<std::uint16_t>(hash_without(universe, physics::solver_type()));
}

SaveMetadata& save_metadata(Simulation& simulation) { return SimulationState::of(simulation).metadata; }

const SaveMetadata& save_metadata(const Simulation& simulation) { return SimulationState::of(simulation).metadata; }

const std::vector<std::string>& changed_slots(const Simulation& simulation) {
    return SimulationState::of(simulation).changed_slots;
}

} // namespace reprise::detail
