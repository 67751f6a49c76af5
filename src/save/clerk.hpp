#pragma once

#include "save/byte_reader.hpp"

#include <string>

namespace reprise::detail {

class Universe;

/// What came of one tick's requests.
struct ClerkReport {
    bool world_jumped = false;
    std::vector<std::string> slots_saved{};
};

/// Carries out the requests at the `SaveDesk`, between two ticks, and sends the answers.
ClerkReport serve_save_requests(Universe& universe);

/// Makes `Saves` agree with the vault.
void list_saves(Universe& universe);

/// The file of a slot that is in memory.
Bytes pack_slot(const Universe& universe, const std::string& slot, std::string game);

} // namespace reprise::detail
