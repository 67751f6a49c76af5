#include "core/internal.hpp"
#include "os/internal.hpp"
#include "physics/internal.hpp"
#include "save/internal.hpp"
#include "sim/simulation_state.hpp"

#include <algorithm>

namespace reprise {
namespace detail {

Bytes SimulationState::save() {
    SaveFile file = make_save(universe, tree(), game);
    file.label = {.game_id = game_id, .slot_times = slot_times};
    file.contents.next_actions = next_input.actions;
    file.contents.taps = taps;
    return pack_checked_save(universe, file);
}

std::vector<std::string> SimulationState::load(ByteView bytes, std::string_view origin) {
    const SaveFile file = unpack_save(bytes, origin);
    expect_game(file.label, game_id, origin);
    // A game may change its title, so another one only explains what does not fit.
    const std::string& saver = file.contents.game;
    const bool is_other = !game.empty() && !saver.empty() && saver != game;
    const std::string label = is_other ? fmt::format(R"({}, a save of "{}")", origin, saver) : std::string{origin};
    const AdoptedState state = adopt_save(universe, file, LoadAs::run, label);
    std::vector<std::string> warnings;
    warnings.reserve(state.losses.size());
    for (const std::string& loss : state.losses) warnings.push_back(fmt::format("{}: {}", label, loss));
    restore(state.tree);
    slot_times = file.label.slot_times;
    const auto is_declared = [&](const ActionChange& change) {
        return std::ranges::count(universe.rules.book().actions(), change.action, &ActionInfo::action) > 0;
    };
    std::ranges::copy_if(file.contents.next_actions, std::back_inserter(next_input.actions), is_declared);
    std::ranges::copy_if(file.contents.taps, std::back_inserter(taps), is_declared);
    // A slot's file has the counts of checkpoints, but not the checkpoints.
    list_saves(universe);
    for (const auto& world_data : universe.scenes.all()) {
        if (!world_data->world.get<physics::Solver>().was_set_aside()) continue;
        warnings.push_back(fmt::format("{}: the physics solver of {} is of another version, or damaged; its bodies "
                                       "go on from their components",
                                       origin, world_data->name()));
    }
    return warnings;
}

} // namespace detail

void Simulation::save(const std::string& file) const { write_file_atomically(file, detail::text_of(state_->save())); }

std::vector<std::string> Simulation::load(const std::string& file) {
    return state_->load(detail::bytes_of(detail::read_stored_file(file)), file);
}

} // namespace reprise
