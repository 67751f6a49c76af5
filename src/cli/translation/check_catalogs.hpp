#pragma once

#include <reprise/assets/assets.hpp>

#include <string>
#include <vector>

namespace reprise::cli {

struct CatalogReport {
    std::size_t files = 0;
    std::vector<std::string> errors{}, warnings{}, notes{};
};

/// Checks the catalogs among the `assets` of `folder` against the texts of the C++ in `sources`. If that is empty, it
/// is the project around the folder, if there is one.
CatalogReport check_catalogs(const Assets& assets, const std::string& folder, std::string sources);

} // namespace reprise::cli
