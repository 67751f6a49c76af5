#include "app/player_files.hpp"

#include "sim/internal.hpp"

#include <reprise/save/saving.hpp>

namespace reprise {

std::vector<Injection> PlayerFiles::read(const Assets& assets, const std::set<std::string>& known_slots) {
    std::vector<Injection> injections = values.read(assets);
    if (auto listing = slots.listing(known_slots)) injections.push_back(std::move(*listing));
    return injections;
}

void PlayerFiles::start(Simulation& simulation) {
    // Noted before the game's first listener, which may already change them.
    const Observation noting = simulation.observe<GameStarted>([this](const World& world, const GameStarted&) {
        values.note(world);
        world_has_values_ = true;
    });
    simulation.start();
    // The first scene may save as it is entered.
    slots.after_tick(simulation);
}

void PlayerFiles::resume(const Simulation& simulation) {
    const World& world = simulation.world();
    values.note(world);
    loaded_tick_ = simulation.tick();
    after_load_ = read(world.assets(), world.get<Saves>().slots);
    if (auto outdated = slots.outdated(simulation)) after_load_.push_back(std::move(*outdated));
}

void PlayerFiles::store_values(Run& run) {
    if (world_has_values_ && !run.in_past()) values.write_changes(run.simulation().world());
}

void PlayerFiles::fill(Run& run, InputFrame& frame) {
    world_has_values_ = true;
    // Again if the run is taken over at that tick, or the save's old values would be stored over the player's.
    if (run.simulation().tick() == loaded_tick_) append_all(frame.injections, after_load_);
    slots.before_tick(run.simulation(), frame);
}

} // namespace reprise
