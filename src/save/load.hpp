#pragma once

#include "save/save_file.hpp"

namespace reprise::detail {

/// What a save is loaded for.
enum class LoadAs : std::uint8_t {
    run,  ///< all of it, to go on with the run that saved it
    slot, ///< its world alone: kept state is the running game's
};

struct LoadedState {
    StateTree tree{}; ///< valid, and with a save store
    /// A line for each kind of data that could not be loaded.
    std::vector<std::string> losses{};
    /// Whether it is of an earlier format, or a migration applied to it.
    bool migrated = false;
};

/// A save's state in the types of the running game, after its migrations. The files that the saved run had opened are
/// opened again. The `Error` for a save that cannot be used starts with `origin`.
LoadedState load_state(const Universe& universe, const SaveFile& save, LoadAs purpose, std::string_view origin);

/// The bytes of a save, once they have been read back to the same state. Throws an `Error` if they cannot be.
Bytes pack_checked_save(const Universe& universe, const SaveFile& save);

/// Throws an `Error` if the save is marked with another `GameOptions::id`.
void expect_game(const SaveLabel& label, std::string_view game_id, std::string_view origin);

/// Puts the running game's kept state into `tree`.
void take_kept_state(const Universe& universe, StateTree& tree);

} // namespace reprise::detail
