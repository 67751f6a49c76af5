#pragma once

#include "physics/ledger.hpp"

#include <reprise/core/name.hpp>
#include <reprise/physics/body.hpp>
#include <reprise/physics/collider.hpp>
#include <reprise/physics/joint.hpp>

#include <array>
#include <cstdint>
#include <vector>

// The solver as plain data, for hashes, snapshots and saves: all that decides the next step, and nothing that can be
// worked out from the rest. Box2D's numbers are in metres.
namespace reprise::physics {

/// Changes with Box2D's version, and with anything that changes the meaning of these structs or the pieces of a shape.
inline constexpr Name saved_format{"box2d-2.4.1/1"};

/// Box2D's own state of a body.
struct SavedMotion {
    Vec2 origin{};
    Vec2 heading{}; ///< the cosine and sine of its angle
    Vec2 center{}, center_before{};
    float angle = 0, angle_before = 0;
    Vec2 velocity{};
    float angular_velocity = 0;
    float seconds_at_rest = 0;
    bool awake = false;
};

struct SavedBody {
    Entity entity{};
    Vec2 position{};
    float rotation = 0;
    Body body{};
    bool glides = false;
    bool has_single = false;
    std::uint32_t colliders = 0; ///< how many of `SavedSolver::colliders` are its own
    SavedMotion motion{};
};

struct SavedJoint {
    Entity entity{};
    Joint joint{};
    std::array<float, 5> impulses{};
};

/// A piece's node in the broad phase's tree.
struct SavedLeaf {
    std::int32_t node = 0;
    Vec2 lower{}, upper{};
    bool moved = false;
};

struct SavedBranch {
    std::int32_t node = 0, first = 0, second = 0;
};

struct SavedTree {
    std::vector<SavedLeaf> leaves{};     ///< in the order of Box2D's lists of bodies, fixtures and children
    std::vector<SavedBranch> branches{}; ///< each before its children
    std::vector<std::int32_t> free_nodes{};
    std::vector<std::int32_t> moved_nodes{};
};

struct SavedPoint {
    Vec2 point{};
    float normal_impulse = 0, tangent_impulse = 0;
    std::uint32_t features = 0;
};

/// Two pieces whose leaves overlap, whether or not they touch.
struct SavedContact {
    std::int32_t node_a = 0, node_b = 0;
    Vec2 point{}, normal{};
    std::array<SavedPoint, 2> points{};
    std::uint8_t point_count = 0, type = 0;
    bool enabled = false, needs_filtering = false;
};

struct SavedSolver {
    Name format{}; ///< Empty for a scene that has had no physics.
    /// These are kept whatever the format, so that each contact still gets its end.
    std::vector<Pair> touching{};

    Physics laws{};
    std::vector<SavedBody> bodies{};
    std::vector<Collider> colliders{};
    std::vector<SavedJoint> joints{};
    /// Places in `bodies` and `joints`, in the order in which Box2D got them.
    std::vector<std::uint32_t> body_order{}, joint_order{};
    SavedTree tree{};
    std::vector<SavedContact> contacts{}; ///< newest first
    float last_steps_a_second = 0;
    bool has_new_pieces = false;
};

} // namespace reprise::physics
