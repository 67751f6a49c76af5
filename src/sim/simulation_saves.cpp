#include "core/atomic_file.hpp"
#include "core/fail.hpp"
#include "physics/solver.hpp"
#include "save/adoption.hpp"
#include "save/clerk.hpp"
#include "save/file_kind.hpp"
#include "sim/simulation_state.hpp"

namespace reprise {
namespace detail {

Bytes SimulationState::save() { return pack_save(make_save(universe, image(), game)); }

std::vector<std::string> SimulationState::load(ByteView bytes, std::string_view origin) {
    const SaveFile file = unpack_save(bytes, origin);
    // A game may change its title, so another one only explains what does not fit.
    const std::string& saver = file.contents.game;
    const bool is_other = !game.empty() && !saver.empty() && saver != game;
    const std::string label = is_other ? fmt::format(R"({}, a save of "{}")", origin, saver) : std::string{origin};
    AdoptedState state = adopt_save(universe, file, label);
    restore(state.image);
    // A slot's file has the counts of checkpoints, but not the checkpoints.
    list_saves(universe);
    for (const auto& scope : universe.scenes.all()) {
        if (!scope->world.get<physics::Solver>().was_set_aside()) continue;
        state.warnings.push_back(
            fmt::format("{}: the physics solver of {} is of another version, or damaged; its bodies "
                        "go on from their components",
                        origin, scope->name()));
    }
    return std::move(state.warnings);
}

} // namespace detail

void Simulation::save(const std::string& file) const { write_file_atomically(file, detail::text_of(state_->save())); }

std::vector<std::string> Simulation::load(const std::string& file) {
    return state_->load(detail::bytes_of(detail::read_stored_file(file)), file);
}

} // namespace reprise
