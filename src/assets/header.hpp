#pragma once

#include <string>

namespace reprise {

/// A C++ header with a typed handle for each asset in `folder`, within the namespace `scope`.
/// Throws an `Error` if a file can have no name of its own.
std::string asset_header(const std::string& folder, const std::string& scope);

/// Writes that header to `file`, unless it is there already: a needless write would rebuild the game.
void update_asset_header(const std::string& folder, const std::string& scope, const std::string& file);

} // namespace reprise
