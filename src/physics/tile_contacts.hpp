#pragma once

#include "core/internal.hpp"
#include "physics/shapes.hpp"

#include <cstdint>
#include <deque>
#include <vector>

namespace reprise::physics {

struct PhysicsSpace;
struct TileColliderRecord;

/// The user data of the fixture of a tile collider's edge.
std::uintptr_t bits_of(const TileColliderRecord& tiles, const Edge& edge);

/// Visits the edges that the volume may reach, if the tile collider is fixed.
void each_edge_of(const TileColliderRecord& record, UnitScale scale, const QueryVolume& volume,
                  FunctionRef<void(const Edge&)> visit);

/// An edge of a fixed tile collider as a fixture of its body. It is neither in that body's list nor in the broad phase.
class EdgeFixture : public b2Fixture, NonCopyable {
public:
    EdgeFixture();

    /// False if the solver cannot take the edge.
    bool set_edge(const TileColliderRecord& tiles, const Edge& edge, UnitScale scale);
    const Edge& edge() const { return edge_; }

private:
    friend class TileContacts;

    Edge edge_;
    b2EdgeShape shape_;
    /// Its id is that of the piece that it has a contact with, so Box2D never finds the two apart.
    b2FixtureProxy proxy_{};
    bool in_use_ = false;
};

/// The broad phase of fixed tile colliders. Each piece of a dynamic body has a contact with each edge that reaches into
/// its bounds in Box2D's tree, once for either side, just as if the edges were in that tree. Each such contact has an
/// `EdgeFixture` of its own. The contacts are the only state.
class TileContacts {
public:
    explicit TileContacts(PhysicsSpace& space) : space_(space) {}

    /// A tile collider has come, moved or been edited. The sync, or the step of a glide, ends with `apply_changes`.
    void mark_changed() { has_changed_ = true; }
    /// Drops the contacts of edges that are gone and adds those of new ones, and wakes the bodies concerned.
    void apply_changes();
    /// Brings the bounds of each tile collider up to date, as `apply_changes` does.
    void update_bounds();

    /// Drops the contacts of edges that a piece's bounds have left.
    void drop_far_edges();
    /// Adds the contacts of each piece whose bounds have changed, and may `wake` the bodies that get one.
    void cover_bodies(bool wake = false);
    /// Adds those that a body needs for the rest of its step, while its bounds are not yet brought up to date.
    void cover_sweep(b2Body& body);
    /// Pieces may lack contacts though their bounds are the same: all, or those of a new body.
    void forget_cover() { covered_.clear(); }
    void forget_cover(b2Body& body);

    /// Adds a contact that the piece does not have. False if they cannot have one.
    bool add(const TileColliderRecord& tiles, const Edge& edge, b2FixtureProxy& piece);
    /// For when all contacts have been destroyed.
    void reset();

private:
    void cover(b2FixtureProxy& piece, const b2AABB& bounds, bool wake);
    void drop_unless(FunctionRef<bool(const TileColliderRecord&, const EdgeFixture&)> keep);

    PhysicsSpace& space_;
    bool has_changed_ = false;
    /// By proxy id: the bounds for which a piece has all its contacts. This only spares searches that would add none.
    std::vector<b2AABB> covered_;
    std::deque<EdgeFixture> fixtures_;
    std::vector<EdgeFixture*> taken_, spare_;
};

} // namespace reprise::physics
