#pragma once

#include <string>
#include <vector>

namespace reprise {

/// A C++ header with a typed handle for each asset in `folder`, within the namespace `scope`.
/// Throws an `Error` if two files can only have the same name. A file that gives way to others, and is left with no
/// name, is told of in `warnings`.
std::string asset_header(const std::string& folder, const std::string& scope,
                         std::vector<std::string>* warnings = nullptr);

/// Writes that header to `file`, unless it is there already: a needless write would rebuild the game.
void update_asset_header(const std::string& folder, const std::string& scope, const std::string& file);

} // namespace reprise
