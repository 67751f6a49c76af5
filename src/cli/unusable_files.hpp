#pragma once

#include <reprise/assets/assets.hpp>

#include <string>
#include <vector>

namespace reprise::cli {

/// A message for each file in `folder` that the engine cannot use, with what to do. All its `assets` have been loaded.
std::vector<std::string> unusable_files(const std::string& folder, const Assets& assets);

} // namespace reprise::cli
