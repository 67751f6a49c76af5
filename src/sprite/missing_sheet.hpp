#pragma once

#include <reprise/core/asset.hpp>

namespace reprise::detail {

/// Takes the place of a sheet that a save names and the game no longer has. Any frame or tag of it is its only one.
inline constexpr std::string_view missing_sheet_path = "reprise:missing.sheet";
inline constexpr Sheet missing_sheet{asset_id(missing_sheet_path)};

} // namespace reprise::detail
