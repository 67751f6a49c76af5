#pragma once

#include <reprise/save/saving.hpp>
#include <reprise/world/rules.hpp>

#include <variant>

// Where a game's requests for slots and checkpoints wait for the end of the tick.
namespace reprise::detail {

/// Comes through the door with the file of a slot that the game asked for.
struct SlotRead {
    std::string slot{};
    std::string hex{};
};

/// The slot is in memory. `GameSaved` follows, unless `SaveFailed` comes through the door first.
struct SlotKept {
    std::string slot{};
};

struct SaveRequest {
    std::variant<SaveGame, LoadGame, SlotRead, TakeCheckpoint, RestoreCheckpoint, ClearCheckpoints> what{};
    EventId cause = 0;
};

/// Kept game-wide state.
struct SaveDesk {
    std::vector<SaveRequest> requests{};
    /// The slots whose files the next tick is to bring, with the requests for them.
    std::map<std::string, EventId> awaited{};
    /// The `GameSaved` events of this tick.
    std::map<std::string, Ticket> notices{};
};

void add_save_rules(Rulebook& book);

bool is_slot_name(std::string_view name);

} // namespace reprise::detail
