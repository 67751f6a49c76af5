#pragma once

#include <reprise/save/saving.hpp>
#include <reprise/world/rules.hpp>

#include <variant>

// Where a game's requests for slots and checkpoints wait for the end of the tick.
namespace reprise::detail {

// These three come through the door, from the player's folder.

/// The file of a slot that the game asked for.
struct SlotRead {
    std::string slot{};
    std::string hex{};
    std::string fell_back{}; ///< as in `GameLoaded`
};

/// The answer to `ListSlots`.
struct SlotsRead {
    struct File {
        std::int64_t time = 0;
        std::string summary{};
        bool has_picture = false;
    };
    /// The slots and their backups, by name.
    std::map<std::string, File> files{};
};

/// The folder has newer files of these slots than the save that the run began from.
struct SlotsOutdated {
    std::set<std::string> slots{};
};

/// The slot is in memory, or has gone from there. The answer follows, unless `SaveFailed` comes through the door first.
struct SlotKept {
    std::string slot{};
    bool deleted = false;
};

struct SaveRequest {
    std::variant<SaveGame, LoadGame, SlotRead, TakeCheckpoint, RestoreCheckpoint, ClearCheckpoints, DeleteSlot,
                 ListSlots, SlotsRead, SlotsOutdated>
        what{};
    EventId cause = 0;
};

/// Kept game-wide state.
struct SaveDesk {
    std::vector<SaveRequest> requests{};
    /// The slots whose files the next tick is to bring, with the requests for them.
    std::map<std::string, EventId> awaited{};
    /// The `GameSaved` and `SlotDeleted` events of this tick.
    std::map<std::string, Ticket> notices{};
    /// The `ListSlots` that the next tick is to answer.
    std::optional<EventId> listing{};
    /// Whether the game has ever asked for one.
    bool lists = false;
};

void add_save_rules(Rulebook& book);

bool is_slot_name(std::string_view name);
/// The slot "auto" for the backup "auto.backup-1"; nothing if `name` is not that of a backup.
std::optional<std::string> slot_of_backup(std::string_view name);
std::string backup_name(const std::string& slot, int number);

} // namespace reprise::detail
