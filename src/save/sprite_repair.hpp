#pragma once

#include "world/internal.hpp"

namespace reprise::detail {

/// Finds the sprites and animations on a page whose frames or tags their assets lack, which would throw in play. Calls
/// `accept` with what is wrong with each; if that returns true, it is repaired. The problem is empty if the repair
/// loses nothing. The page has this program's types.
void repair_sprites(const Assets& assets, std::span<const NamedType> types, PageNode& page,
                    FunctionRef<bool(const std::string& problem)> accept);

} // namespace reprise::detail
