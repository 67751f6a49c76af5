#pragma once
// What other modules may use of `level`.

#include "level/map_edges.hpp"    // light
#include "level/map_renderer.hpp" // cli: `map view`
#include "level/recompress.hpp"   // cli: `pack --target`
#include "level/summary.hpp"      // cli: `map info` and `map render`

namespace reprise {
class Rulebook;
}

namespace reprise::detail {

/// For sim: draws each scene's tile maps, and keeps their colliders up to date.
void add_level_rules(Rulebook& book);

/// Folds whole numbers into a digest. Save uses it for `TileMap::revision`.
template <class... Values>
void mix_into(std::uint64_t& digest, Values... values) {
    ((digest = (digest ^ static_cast<std::uint64_t>(values)) * 0x9e3779b97f4a7c15 + 1, digest ^= digest >> 32), ...);
}

} // namespace reprise::detail
