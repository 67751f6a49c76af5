#pragma once

#include <filesystem>
#include <string>

namespace reprise {

/// Makes and returns the folder in which this user keeps the data of the game `name`. Throws an `Error` if it cannot.
std::filesystem::path make_player_folder(const std::string& name);

} // namespace reprise
