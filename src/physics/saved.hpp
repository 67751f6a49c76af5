#pragma once

#include "physics/contact_tracker.hpp"
#include "physics/move_state.hpp"
#include "physics/tile_collider.hpp"

#include <reprise/core/name.hpp>
#include <reprise/physics/body.hpp>
#include <reprise/physics/collider.hpp>
#include <reprise/physics/joint.hpp>

#include <cstdint>
#include <vector>

namespace reprise::physics {

/// Changes with Box2D's version, with the structs in solver_state.hpp, and with how a shape is cut into pieces.
inline constexpr Name saved_format{"box2d-2.4.1/2"};
/// Release 0.1's, which is still read.
inline constexpr Name first_saved_format{"box2d-2.4.1/1"};

/// Equal to the bit: 0 and -0 are equal numbers, but hash differently.
bool is_identical(const Collider& a, const Collider& b);

struct SavedTileCollider {
    Entity entity{};
    TileCollider tiles{};
};

struct SavedMoveState {
    Entity entity{};
    MoveState move_state{};
};

/// The solver as plain data, for hashes, snapshots and saves. Fields are never renamed or removed, so that every save
/// loads.
struct SavedSolver {
    Name format{};          ///< Empty for a scene that has had no physics.
    bool set_aside = false; ///< It was just loaded, and only `touching` could be used.
    /// These are kept whatever the format, so that each contact still gets its end.
    std::vector<Pair> touching{};

    // The components as the solver last saw them.
    Physics laws{};
    std::vector<Body> bodies{};
    detail::Shared<std::vector<Collider>> colliders{}; ///< Bodies that are alike share theirs, but never points.
    std::vector<Joint> joints{};
    std::vector<SavedTileCollider> tile_colliders{};
    std::vector<SavedMoveState> move_states{}; ///< those that are not the default

    /// A packed `SolverState`, which only its own `format` can read.
    std::vector<std::uint32_t> words{};
};

} // namespace reprise::physics
