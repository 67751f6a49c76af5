#pragma once

#include <reprise/core/math.hpp>
#include <reprise/world/entity.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

// All that decides the solver's next step, and nothing that can be worked out from the rest. Box2D's numbers are in
// metres. These structs are copied as words, so they have no padding, and no `bool`, for which not all bits are valid.
namespace reprise::physics {

/// Box2D's own state of a body.
struct SavedMotion {
    Vec2 origin{};
    Vec2 heading{}; ///< the cosine and sine of its angle
    Vec2 center{}, center_before{};
    float angle = 0, angle_before = 0;
    Vec2 velocity{};
    float angular_velocity = 0;
    float seconds_at_rest = 0;
    std::uint32_t awake = 0;
};

struct SavedBody {
    Entity entity{};
    Vec2 position{};
    float rotation = 0;
    std::uint16_t glides = 0, has_single = 0;
    std::uint32_t colliders = 0; ///< how many of `Workings::collider_places` are its own
    SavedMotion motion{};
};

struct SavedJoint {
    Entity entity{};
    std::array<float, 5> impulses{};
};

/// A piece's node in the broad phase's tree.
struct SavedLeaf {
    std::int32_t node = 0;
    Vec2 lower{}, upper{};
    std::uint32_t moved = 0;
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

/// Two pieces whose bounds overlap, whether or not they touch. With a terrain's edge, both nodes are the other piece's.
struct SavedContact {
    std::int32_t node_a = 0, node_b = 0;
    std::uint8_t point_count = 0, type = 0, enabled = 0, needs_filtering = 0;
};

struct SavedManifold {
    Vec2 point{}, normal{};
    std::array<SavedPoint, 2> points{};
};

/// An `Edge` that has a contact.
struct SavedEdge {
    std::uint32_t entity_index = 0;
    Vec2 before{}, from{}, to{}, after{};
    std::uint32_t one_way = 0;
};

struct SavedStepping {
    float last_steps_a_second = 0;
    std::uint32_t has_new_pieces = 0;
};

struct Workings {
    std::vector<SavedBody> bodies{};              ///< one for each of `SavedSolver::bodies`
    std::vector<std::uint32_t> collider_places{}; ///< in `SavedSolver::colliders`
    std::vector<SavedJoint> joints{};             ///< one for each of `SavedSolver::joints`
    /// Places in `bodies` and `joints`, in the order in which Box2D got them.
    std::vector<std::uint32_t> body_order{}, joint_order{};
    SavedTree tree{};
    std::vector<SavedContact> contacts{};   ///< newest first
    std::vector<SavedManifold> manifolds{}; ///< one for each contact that has points
    std::vector<SavedEdge> edges{};         ///< one for each contact with a terrain's edge
    SavedStepping stepping{};
};

/// Overwrites `words` with each list, after its count, and then the stepping.
void pack(const Workings& workings, std::vector<std::uint32_t>& words);
/// Overwrites `workings`. Throws an `Error` unless the counts add up to the words. It checks nothing else.
void unpack(std::span<const std::uint32_t> words, Workings& workings);
/// The same for the words of `first_saved_format`.
void unpack_first_format(std::span<const std::uint32_t> words, Workings& workings);

} // namespace reprise::physics
