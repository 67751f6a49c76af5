#pragma once

#include <reprise/save/saving.hpp>
#include <reprise/world/input_frame.hpp>
#include <reprise/world/rules.hpp>

#include <span>
#include <variant>

// Requests for slots and checkpoints are queued during a tick, and handled at its end.
namespace reprise::detail {

class Universe;

/// Injected by the player's folder in answer to `ListSlots`.
struct SlotsRead {
    struct File {
        std::int64_t time = 0;
        std::string summary{};
        bool has_picture = false;
    };
    /// The slots and their backups, by name.
    std::map<std::string, File> files{};
};

/// Injected if the folder has newer files of these slots than the save that the run began from.
struct SlotsOutdated {
    std::set<std::string> slots{};
};

/// The slot was saved or deleted in memory. `GameSaved` or `SlotDeleted` follows, unless `SaveFailed` is injected
/// first.
struct SlotChanged {
    std::string slot{};
    bool deleted = false;
};

struct SaveRequest {
    std::variant<SaveGame, LoadGame, TakeCheckpoint, RestoreCheckpoint, ClearCheckpoints, DeleteSlot, ListSlots,
                 SlotsRead, SlotsOutdated>
        what{};
    EventId cause = 0;
};

/// Kept game-wide state.
struct SaveRequestQueue {
    std::vector<SaveRequest> requests{};
    /// The slots whose files the next `InputFrame` should hold, with the id of the `LoadGame` for each.
    std::map<std::string, EventId> awaited{};
    /// The `GameSaved` and `SlotDeleted` events of this tick, which a `SaveFailed` cancels.
    std::map<std::string, Ticket> notices{};
    /// The `ListSlots` that the next tick is to answer.
    std::optional<EventId> list_request{};
    /// Whether the game has ever sent one. Its list of slots is then kept up to date.
    bool has_listed = false;
};

/// Adds the listeners that fill the queue.
void add_save_rules(Rulebook& book);

struct SaveResults {
    bool world_restored = false;
    /// The slots that were saved, if they are now in the save store, or else deleted.
    std::vector<std::string> changed_slots{};
};

/// Between two ticks, loads `files`, handles the queued requests and sends the replies.
SaveResults handle_save_requests(Universe& universe, std::span<const SlotFile> files);

/// Between the extra ticks of a skip, so that each checkpoint is of its own tick. False if a request of another kind
/// waits, which needs the tick of the run to end.
bool take_checkpoints_in_skip(Universe& universe);

/// Makes `Saves` agree with the save store.
void list_saves(Universe& universe);

bool is_slot_name(std::string_view name);
/// The slot "auto" for the backup "auto.backup-1"; nothing if `name` is not that of a backup.
std::optional<std::string> slot_of_backup(std::string_view name);
std::string backup_name(const std::string& slot, int number);

} // namespace reprise::detail
