#pragma once

#include <reprise/core/math.hpp>
#include <reprise/world/entity.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

// Box2D's internal state: everything that affects the next step and cannot be recomputed. Its numbers are in metres.
// These structs are copied as words, so they have no padding, and no `bool`, for which not all bits are valid.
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
    std::uint32_t colliders = 0; ///< how many of `SolverState::collider_indices` are its own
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

/// Two pieces whose bounds overlap, whether or not they touch. With a tile collider's edge, both nodes are the other
/// piece's.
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

struct SolverState {
    std::vector<SavedBody> bodies{};               ///< one for each of `SavedSolver::bodies`
    std::vector<std::uint32_t> collider_indices{}; ///< in `SavedSolver::colliders`
    std::vector<SavedJoint> joints{};              ///< one for each of `SavedSolver::joints`
    /// Places in `bodies` and `joints`, in the order in which Box2D got them.
    std::vector<std::uint32_t> body_order{}, joint_order{};
    SavedTree tree{};
    std::vector<SavedContact> contacts{};   ///< newest first
    std::vector<SavedManifold> manifolds{}; ///< one for each contact that has points
    std::vector<SavedEdge> edges{};         ///< one for each contact with a tile collider's edge
    SavedStepping stepping{};
};

/// Overwrites `words` with each list, after its count, and then the stepping. Contacts are most of it, so they are not
/// taken from the state but written as they come, each followed by as much of its manifold as is live.
class SolverStateWriter {
public:
    /// Writes the lists that come before the contacts.
    SolverStateWriter(const SolverState& state, std::size_t contacts, std::vector<std::uint32_t>& words);

    void add(const SavedContact& contact) {
        // Copying the struct would stall, for its last word has just been stored byte by byte.
        static_assert(std::endian::native == std::endian::little);
        std::uint32_t* words = room(3);
        words[0] = static_cast<std::uint32_t>(contact.node_a);
        words[1] = static_cast<std::uint32_t>(contact.node_b);
        words[2] = static_cast<std::uint32_t>(contact.point_count | contact.type << 8 | contact.enabled << 16 |
                                              contact.needs_filtering << 24);
    }
    /// After a contact that has points: where its manifold is, and then each point.
    void add(Vec2 point, Vec2 normal) {
        put(&point, sizeof point);
        put(&normal, sizeof normal);
    }
    void add(const SavedPoint& point) { put(&point, sizeof point); }

    /// Writes the edges and the stepping.
    void finish(const SolverState& state);

private:
    std::uint32_t* room(std::size_t count) {
        if (count > static_cast<std::size_t>(limit_ - next_)) grow(count);
        return std::exchange(next_, next_ + count);
    }
    void put(const void* bytes, std::size_t size) { std::memcpy(room(size / sizeof(std::uint32_t)), bytes, size); }
    template <class Item>
    void put_list(const std::vector<Item>& list);
    void grow(std::size_t count);

    std::vector<std::uint32_t>& words_;
    std::uint32_t *next_, *limit_;
};

/// Overwrites `state`. Throws an `Error` unless the counts add up to the words. It checks nothing else.
void unpack(std::span<const std::uint32_t> words, bool is_first_format, SolverState& state);

} // namespace reprise::physics
