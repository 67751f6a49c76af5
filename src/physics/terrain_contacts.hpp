#pragma once

#include "physics/shapes.hpp"

#include <box2d/box2d.h>

#include <cstdint>
#include <deque>
#include <vector>

namespace reprise::physics {

struct Mirror;
struct TerrainRecord;

/// The user data of the fixture of a terrain's edge.
std::uintptr_t bits_of(const TerrainRecord& terrain, const Edge& edge);

/// Visits the edges that the probe may reach, if the terrain is fixed.
void each_edge_of(const TerrainRecord& record, Scale scale, const Probe& probe, FunctionRef<void(const Edge&)> visit);

/// An edge of a fixed terrain as a fixture of its body. It is neither in that body's list nor in the broad phase.
class EdgeFixture : public b2Fixture {
public:
    EdgeFixture();
    EdgeFixture(const EdgeFixture&) = delete;
    EdgeFixture& operator=(const EdgeFixture&) = delete;

    /// False if the solver cannot take the edge.
    bool lay(const TerrainRecord& terrain, const Edge& edge, Scale scale);
    const Edge& edge() const { return edge_; }

private:
    friend class TerrainContacts;

    Edge edge_;
    b2EdgeShape shape_;
    /// Its id is that of the piece that it has a contact with, so Box2D never finds the two apart.
    b2FixtureProxy proxy_{};
    bool in_use_ = false;
};

/// The broad phase of fixed terrains. Each piece of a dynamic body has a contact with each edge that reaches into its
/// bounds in Box2D's tree, once for either side, just as if the edges were in that tree. Each such contact has an
/// `EdgeFixture` of its own. The contacts are the only state.
class TerrainContacts {
public:
    explicit TerrainContacts(Mirror& mirror) : mirror_(mirror) {}

    /// A terrain has come, moved or been edited. The sync, or the step of a glide, ends with `follow_changes`.
    void note_change() { has_changed_ = true; }
    /// Drops the contacts of edges that are gone and adds those of new ones, and wakes the bodies concerned.
    void follow_changes();
    /// Brings the bounds of each terrain up to date, as `follow_changes` does.
    void measure_terrains();

    /// Drops the contacts of edges that a piece's bounds have left.
    void drop_far_edges();
    /// Adds the contacts of each piece whose bounds have changed.
    void cover_bodies() { cover_all(false); }
    /// Adds those that a body needs for the rest of its step, while its bounds are not yet brought up to date.
    void cover_sweep(b2Body& body);
    /// Pieces may lack contacts though their bounds are the same: all, or those of a new body.
    void forget_cover() { covered_.clear(); }
    void forget_cover(b2Body& body);

    /// Adds a contact that the piece does not have. False if they cannot have one.
    bool add(const TerrainRecord& terrain, const Edge& edge, b2FixtureProxy& piece);
    /// For when all contacts have been destroyed.
    void reset();

private:
    void cover_all(bool wake);
    void cover(b2FixtureProxy& piece, const b2AABB& bounds, bool wake);
    void drop_unless(FunctionRef<bool(const TerrainRecord&, const EdgeFixture&)> keep);

    Mirror& mirror_;
    bool has_changed_ = false;
    /// By proxy id: the bounds for which a piece has all its contacts. This only spares searches that would add none.
    std::vector<b2AABB> covered_;
    std::deque<EdgeFixture> fixtures_;
    std::vector<EdgeFixture*> taken_, spare_;
};

} // namespace reprise::physics
