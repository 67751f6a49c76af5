#include "core/internal.hpp"
#include "os/internal.hpp"
#include "physics/internal.hpp"
#include "save/internal.hpp"
#include "sim/simulation_state.hpp"
#include "ui/internal.hpp"

#include <algorithm>

namespace reprise {
namespace detail {

Bytes save_to_bytes(const Simulation& simulation) {
    const SimulationState& state = SimulationState::of(simulation);
    SaveFile file = make_save(state.universe, tree_of(simulation), state.metadata.title);
    file.label = {.game_id = state.metadata.game_id, .slot_times = state.metadata.slot_times};
    file.contents.next_actions = state.next_input.actions;
    file.contents.taps = state.taps;
    return pack_checked_save(state.universe, file);
}

std::vector<std::string> load_from_bytes(Simulation& simulation, ByteView bytes, std::string_view origin) {
    SimulationState& state = SimulationState::of(simulation);
    Universe& universe = state.universe;
    const SaveFile file = unpack_save(bytes, origin);
    expect_game(file.label, state.metadata.game_id, origin);
    // A game may change its title, so another one only explains what does not fit.
    const std::string& saver = file.contents.game;
    const bool is_other = !state.metadata.title.empty() && !saver.empty() && saver != state.metadata.title;
    const std::string label = is_other ? fmt::format(R"({}, a save of "{}")", origin, saver) : std::string{origin};
    const LoadedState loaded = load_state(universe, file, LoadAs::run, label);
    std::vector<std::string> warnings;
    warnings.reserve(loaded.losses.size());
    for (const std::string& loss : loaded.losses) warnings.push_back(fmt::format("{}: {}", label, loss));
    state.restore(loaded.tree);
    state.metadata.slot_times = file.label.slot_times;
    const auto is_declared = [&](const ActionChange& change) {
        return std::ranges::count(universe.rules.book().actions(), change.action, &ActionInfo::action) > 0;
    };
    std::ranges::copy_if(file.contents.next_actions, std::back_inserter(state.next_input.actions), is_declared);
    std::ranges::copy_if(file.contents.taps, std::back_inserter(state.taps), is_declared);
    // A slot's file has the counts of checkpoints, but not the checkpoints.
    list_saves(universe);
    for (const auto& world_data : universe.scenes.all()) {
        if (widgets::discard_damaged_widgets(world_data->world)) {
            warnings.push_back(
                fmt::format("{}: the widgets of {} are damaged, and start anew", label, world_data->name()));
        }
        if (!physics::needs_rebuild(world_data->world)) continue;
        warnings.push_back(fmt::format("{}: the physics solver of {} is of another version, or damaged; its bodies "
                                       "go on from their components",
                                       origin, world_data->name()));
    }
    return warnings;
}

} // namespace detail

void Simulation::save(const std::string& file) const {
    write_file_atomically(file, detail::text_of(detail::save_to_bytes(*this)));
}

std::vector<std::string> Simulation::load(const std::string& file) {
    return detail::load_from_bytes(*this, detail::bytes_of(detail::read_stored_file(file)), file);
}

} // namespace reprise
