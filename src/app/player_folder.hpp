#pragma once

#include "app/run_options.hpp"

#include <filesystem>

namespace reprise {

/// Throws an `Error` unless `id` can be a `GameOptions::id`.
void check_game_id(const std::string& id);

/// Makes and returns the folder of a run's settings, saves and recordings; nothing if it has none.
std::optional<std::filesystem::path> find_player_folder(const Game& game, const RunOptions& options);

} // namespace reprise
