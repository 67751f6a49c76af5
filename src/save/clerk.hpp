#pragma once

#include <string>
#include <vector>

namespace reprise::detail {

class Universe;

/// What came of one tick's requests.
struct ClerkReport {
    bool world_jumped = false;
    /// The slots that were saved, if they are now in the save store, or else deleted.
    std::vector<std::string> slots_changed{};
};

/// Carries out the requests at the `SaveDesk`, between two ticks, and sends the answers.
ClerkReport serve_save_requests(Universe& universe);

/// Makes `Saves` agree with the save store.
void list_saves(Universe& universe);

} // namespace reprise::detail
