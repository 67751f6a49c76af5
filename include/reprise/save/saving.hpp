#pragma once

#include <reprise/core/name.hpp>

#include <map>
#include <set>
#include <string>

// Slots and checkpoints. A request is an event, carried out when its tick has ended; the answer is a game-wide event of
// the next tick. A load moves only the world: the run's tick, live input and kept state stay as they are.
namespace reprise {

/// Saves to a slot in the player's folder, or in memory if the run has none. A slot's name has from 1 to 64 lower-case
/// ASCII letters, digits, `_` and `-`. The answer is `GameSaved` or `SaveFailed`.
struct SaveGame {
    std::string slot = "quick";
};

/// The answer is `GameLoaded` or `LoadFailed`. It takes a tick longer if the slot is one of an earlier run.
struct LoadGame {
    std::string slot = "quick";
};

/// The slot has been written.
struct GameSaved {
    std::string slot{};
};

/// The world is now the slot's.
struct GameLoaded {
    std::string slot{};
};

/// The slot's file is as it was. The slot can still be loaded until the run ends.
struct SaveFailed {
    std::string slot{};
    std::string reason{};
};

/// The world is as it was.
struct LoadFailed {
    std::string slot{};
    std::string reason{};
};

/// Adds the world to a list of checkpoints in memory, which keeps the newest `keep`.
struct TakeCheckpoint {
    Name list{};
    int keep = 256;
};

/// Drops the newest `drop` checkpoints, but never the last one, and puts back the newest that is left. With one taken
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

/// Kept game-wide state, for reading: what there is to load.
struct Saves {
    std::set<std::string> slots{};
    /// How many each list holds.
    std::map<Name, int> lists{};

    /// Whether there is such a slot.
    bool has(const std::string& slot = "quick") const { return slots.contains(slot); }
    /// How many a list holds.
    int checkpoints(Name list = {}) const {
        const auto found = lists.find(list);
        return found == lists.end() ? 0 : found->second;
    }
};

} // namespace reprise
