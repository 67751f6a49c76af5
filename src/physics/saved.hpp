#pragma once

#include "physics/ledger.hpp"
#include "physics/placement.hpp"
#include "physics/terrain.hpp"

#include <reprise/core/name.hpp>
#include <reprise/physics/body.hpp>
#include <reprise/physics/collider.hpp>
#include <reprise/physics/joint.hpp>

#include <cstdint>
#include <vector>

namespace reprise::physics {

/// Changes with Box2D's version, with the structs in workings.hpp, and with how a shape is cut into pieces.
inline constexpr Name saved_format{"box2d-2.4.1/2"};
/// Release 0.1's, which is still read.
inline constexpr Name first_saved_format{"box2d-2.4.1/1"};

/// Such a collider is never shared between bodies, or a short file could have a long chain built a million times.
inline bool has_points(const Collider& collider) {
    return std::holds_alternative<Polygon>(collider.shape) || std::holds_alternative<Chain>(collider.shape);
}

/// Equal to the bit: 0 and -0 are equal numbers, but hash differently.
bool is_identical(const Collider& a, const Collider& b);

struct SavedTerrain {
    Entity entity{};
    Terrain terrain{};
};

struct SavedPlacement {
    Entity entity{};
    Placement placement{};
};

/// The solver as plain data, for hashes, snapshots and saves. Fields are only ever added, so that
/// a save can always be placed.
struct SavedSolver {
    Name format{};          ///< Empty for a scene that has had no physics.
    bool set_aside = false; ///< It has just been loaded from something of which only `touching` could be used.
    /// These are kept whatever the format, so that each contact still gets its end.
    std::vector<Pair> touching{};

    // The components as the solver last saw them.
    Physics laws{};
    std::vector<Body> bodies{};
    detail::Shared<std::vector<Collider>> colliders{}; ///< Bodies that are alike share theirs.
    std::vector<Joint> joints{};
    std::vector<SavedTerrain> terrains{};
    std::vector<SavedPlacement> placements{}; ///< those that are not the default

    /// Packed `Workings`. They mean something only in their own `format`.
    std::vector<std::uint32_t> words{};
};

} // namespace reprise::physics
