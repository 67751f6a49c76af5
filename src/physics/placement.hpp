#pragma once

#include "physics/flip.hpp"

#include <reprise/world/entity.hpp>

#include <optional>

namespace reprise::physics {

/// In pixels.
struct Pose {
    Vec2 position{};
    float rotation = 0;

    friend bool operator==(const Pose&, const Pose&) = default;
};

/// What the solver keeps of an entity's `Transform` and `Parent`, beside its pose. For most it is the default.
struct Placement {
    Entity root{}; ///< its first ancestor, if it has a parent
    Flip flip{};
    bool teleported = false; ///< Up to the end of the next step, its moves are jumps.
    /// Where the last step left it, if `sync_physics` has moved it since. The next step takes it from there.
    std::optional<Pose> departure{};

    friend bool operator==(const Placement&, const Placement&) = default;
};

} // namespace reprise::physics
