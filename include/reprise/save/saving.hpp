#pragma once

#include <reprise/components/rich_text.hpp>
#include <reprise/core/asset.hpp>
#include <reprise/core/name.hpp>

#include <map>
#include <set>
#include <string>
#include <vector>

// Slots and checkpoints. A request is an event, handled when its tick has ended; the answer is a game-wide event of
// the next tick. A load moves only the world: the run's tick, live input and kept state stay as they are.
namespace reprise {

/// Saves to a slot in the player's folder, or in memory if the run has none. A slot's name has from 1 to 64 lower-case
/// ASCII letters, digits, `_` and `-`. The answer is `GameSaved` or `SaveFailed`.
struct SaveGame {
    std::string slot = "quick";
    /// For a menu of slots, up to 65,536 bytes: "The mine, 12 gems", or `to_json` of a struct.
    std::string summary{};
};

/// Loads a slot, or one of `Saves::backups`. The answer is `GameLoaded` or `LoadFailed`. It takes a tick longer if the
/// slot is one of an earlier run.
struct LoadGame {
    std::string slot = "quick";
};

/// Deletes a slot, or one of `Saves::backups`. The answer is `SlotDeleted` or `SaveFailed`.
struct DeleteSlot {
    std::string slot = "quick";
};

/// Fills `Saves::details` and `Saves::backups`, without loading anything. The answer is `SlotsListed`. From then on
/// both are kept up to date.
struct ListSlots {};

/// The slot has been written, and this build has read it back to the same state.
struct GameSaved {
    std::string slot{};
};

/// The world is now the slot's.
struct GameLoaded {
    std::string slot{};
    /// A line for each kind of data in the file that this build could not load. The file is then kept as a backup.
    std::vector<std::string> losses{};
    /// Empty, unless the slot's previous version was loaded; then it says what is wrong with the newest.
    std::string fell_back{};

    /// Whether there is nothing to tell the player.
    bool whole() const { return losses.empty() && fell_back.empty(); }
};

/// The slot is gone.
struct SlotDeleted {
    std::string slot{};
};

/// `Saves::details` and `Saves::backups` are as the player's folder has them.
struct SlotsListed {};

/// The slot's file is as it was. What was to be saved can still be loaded until the run ends.
struct SaveFailed {
    std::string slot{};
    std::string reason{}; ///< in English, with the details that a developer needs
    RichText message{};   ///< a sentence for the player, which catalogs translate
};

/// The world is as it was. The file is kept as a backup if the slot is saved over.
struct LoadFailed {
    std::string slot{};
    std::string reason{}; ///< in English, with the details that a developer needs
    RichText message{};   ///< a sentence for the player, which catalogs translate
};

/// Sent game-wide as the game starts, if the file of a stored value is damaged or has fields or list entries that this
/// build cannot read. The rest was read, and the file is kept as `NAME.json.damaged`.
struct StoredValueDamaged {
    std::string type{}; ///< without its namespaces
    std::string reason{};
};

/// Adds the world to a list of checkpoints in memory, which keeps the newest `keep`.
struct TakeCheckpoint {
    Name list{};
    int keep = 256;
};

/// Drops the newest `drop` checkpoints, but never the last one, and restores the newest that is left. With one taken
/// after each move, a `drop` of 1 is undo. The answer is `CheckpointRestored`; an empty list gives none.
struct RestoreCheckpoint {
    Name list{};
    int drop = 0;
};

/// Empties a list.
struct ClearCheckpoints {
    Name list{};
};

/// The world is now the list's newest checkpoint.
struct CheckpointRestored {
    Name list{};
};

/// What a menu shows of a slot.
struct SlotInfo {
    /// The slot, or the one that this is a backup of.
    std::string slot{};
    /// When it was saved, in seconds since 1970 UTC; 0 if it is only in memory.
    std::int64_t time = 0;
    /// `SaveGame::summary`
    std::string summary{};
    /// The screen at that moment, shrunk by a whole factor to 160 pixels or fewer on each side; empty if nothing was
    /// being drawn. It is for drawing only: in a replay it is blank.
    Image picture{};
};

/// Kept game-wide state, for reading: what there is to load.
struct Saves {
    std::set<std::string> slots{};
    /// How many each list holds.
    std::map<Name, int> lists{};
    /// By slot. Those of earlier runs are there after `ListSlots`.
    std::map<std::string, SlotInfo> details{};
    /// The files that were kept because this or another build could not load them whole, or migrated them. Their names,
    /// such as "auto.backup-1", are for `LoadGame` and `DeleteSlot`. They are there after `ListSlots`.
    std::map<std::string, SlotInfo> backups{};

    /// Whether there is such a slot.
    bool has(const std::string& slot = "quick") const { return slots.contains(slot); }
    /// How many a list holds.
    int checkpoints(Name list = {}) const {
        const auto found = lists.find(list);
        return found == lists.end() ? 0 : found->second;
    }
};

} // namespace reprise
