#include "app/slot_folder.hpp"

#include "app/injection.hpp"
#include "app/warn.hpp"
#include "core/atomic_file.hpp"
#include "save/clerk.hpp"
#include "save/desk.hpp"
#include "save/file_kind.hpp"
#include "save/save_file.hpp"
#include "sim/simulation_state.hpp"

#include <fmt/format.h>

namespace reprise {

std::optional<Injection> SlotFolder::listing(std::set<std::string> knows) const {
    const std::size_t known = knows.size();
    std::error_code no_folder;
    for (const auto& entry : std::filesystem::directory_iterator{folder_, no_folder}) {
        const std::string slot = entry.path().stem();
        if (entry.path().extension() == ".save" && detail::is_slot_name(slot)) knows.insert(slot);
    }
    if (knows.size() == known) return std::nullopt;
    return state_injection(detail::type_of<Saves>(), fmt::format(R"({{"slots":{}}})", to_json(knows)));
}

void SlotFolder::before_tick(const Simulation& simulation, InputFrame& frame) {
    frame.injections.insert(frame.injections.end(), faults_.begin(), faults_.end());
    faults_.clear();
    for (const auto& [slot, request] : simulation.world().get<detail::SaveDesk>().awaited) {
        std::error_code unknown;
        if (!detail::is_slot_name(slot) || (!std::filesystem::exists(file_of(slot), unknown) && !unknown)) continue;
        try {
            const std::string bytes = detail::read_stored_file(file_of(slot));
            // So that the fault names the file, and only a save goes into the recording.
            detail::unpack_save(detail::bytes_of(bytes), file_of(slot));
            const std::string hex = fmt::format("{:02x}", fmt::join(detail::bytes_of(bytes), ""));
            frame.injections.push_back(event_injection(detail::SlotRead{slot, hex}));
        } catch (const Error& error) {
            frame.injections.push_back(event_injection(LoadFailed{slot, error.what()}));
        }
    }
}

void SlotFolder::after_tick(const Simulation& simulation) {
    const detail::SimulationState& state = detail::SimulationState::of(simulation);
    for (const std::string& slot : state.slots_saved) {
        try {
            // If there is no folder after this, the write says why.
            std::error_code ignored;
            std::filesystem::create_directories(folder_, ignored);
            write_file_atomically(file_of(slot), detail::text_of(detail::pack_slot(state.universe, slot, state.game)));
        } catch (const Error& error) {
            warn("{}", error.what());
            faults_.push_back(event_injection(SaveFailed{slot, error.what()}));
        }
    }
}

} // namespace reprise
