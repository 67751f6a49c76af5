#include "core/internal.hpp"
#include "physics/box2d_state.hpp"
#include "physics/solver.hpp"
#include "physics/space.hpp"

#include <algorithm>

namespace reprise::physics {
namespace {

/// Box2D lists its bodies and joints newest first.
template <class Item, class Record>
void save_order(Item* newest, const SparseSet<Record>& records, std::vector<std::uint32_t>& order) {
    order.resize(records.size());
    for (auto place = order.rbegin(); place != order.rend(); ++place, newest = newest->GetNext()) {
        *place = records.slot_of(newest->GetUserData().pointer);
    }
}

/// Lists colliders, leaving out one that is among the last few, so that a crowd of alike bodies shares one entry. While
/// the list comes out as it was, it stays shared with the snapshots that have it.
class ColliderList {
public:
    explicit ColliderList(detail::Shared<std::vector<Collider>>& list) : list_(list) {}

    std::uint32_t index_of(const Collider& collider) {
        const std::vector<Collider>& listed = *list_;
        const std::uint32_t remembered = has_points(collider) ? 0 : 8;
        for (std::uint32_t place = size_; place > 0 && size_ - place < remembered; --place) {
            if (is_identical(listed[place - 1], collider)) return place - 1;
        }
        if (size_ == listed.size()) {
            list_.edit().push_back(collider);
        } else if (!is_identical(listed[size_], collider)) {
            list_.edit()[size_] = collider;
        }
        return size_++;
    }
    void finish() {
        if (size_ != list_->size()) list_.edit().resize(size_);
    }

private:
    detail::Shared<std::vector<Collider>>& list_;
    std::uint32_t size_ = 0;
};

void save_colliders(const PhysicsSpace& space, SavedSolver& saved, SolverState& state) {
    state.collider_indices.clear();
    ColliderList colliders{saved.colliders};
    for (const BodyRecord& record : space.bodies) {
        for (int index = 0; index < record.collider_count(); ++index) {
            state.collider_indices.push_back(colliders.index_of(record.collider(index)));
        }
    }
    colliders.finish();
}

void save_bodies(PhysicsSpace& space, SavedSolver& saved, SolverState& state) {
    saved.bodies.clear();
    saved.move_states.clear();
    state.bodies.clear();
    for (const BodyRecord& record : space.bodies) {
        saved.bodies.push_back(record.body);
        if (record.move_state != MoveState{}) saved.move_states.push_back({record.entity, record.move_state});
        // A fixed body is found gliding only after a tick that threw.
        const bool glides = record.glides && record.body.type == BodyType::kinematic;
        state.bodies.push_back({record.entity, record.position, record.rotation, glides, record.single.has_value(),
                                static_cast<std::uint32_t>(record.collider_count()), save_motion(*record.box2d_body)});
    }
    saved.tile_colliders.clear();
    for (const TileColliderRecord& record : space.tile_colliders)
        saved.tile_colliders.push_back({record.entity, record.tiles});
    if (!space.colliders_changed) return;
    save_colliders(space, saved, state);
    save_order(space.box2d.GetBodyList(), space.bodies, state.body_order);
    space.colliders_changed = false;
}

void save_joints(PhysicsSpace& space, SavedSolver& saved, SolverState& state) {
    saved.joints.clear();
    state.joints.clear();
    for (const JointRecord& record : space.joints) {
        saved.joints.push_back(record.joint);
        state.joints.push_back({record.entity, save_impulses(*record.box2d_joint)});
    }
    save_order(space.box2d.GetJointList(), space.joints, state.joint_order);
}

SavedEdge saved_edge_of(EdgeFixture& fixture) {
    const auto index = static_cast<std::uint32_t>(fixture.GetBody()->GetUserData().pointer);
    const Edge& edge = fixture.edge();
    return {index, edge.before, edge.from, edge.to, edge.after, edge.one_way ? 1U : 0U};
}

std::span<const Vec2> points_of(const Collider& collider) {
    if (const auto* polygon = std::get_if<Polygon>(&collider.shape)) return polygon->points;
    if (const auto* chain = std::get_if<Chain>(&collider.shape)) return chain->points;
    return {};
}

} // namespace

bool is_identical(const Collider& a, const Collider& b) {
    using detail::same_bits;
    // A size is never 0.
    return a == b && same_bits(a.offset, b.offset) && same_bits(a.rotation, b.rotation) &&
           same_bits(a.friction, b.friction) && same_bits(a.bounce, b.bounce) &&
           std::ranges::equal(points_of(a), points_of(b), same_bits<Vec2>);
}

void save_space(PhysicsSpace& space, SavedSolver& saved, SolverState& state) {
    saved.format = saved_format;
    saved.set_aside = space.needs_rebuild;
    saved.touching.resize(space.tracker.entries().size());
    std::ranges::transform(space.tracker.entries(), saved.touching.begin(), &ContactTracker::Entry::pair);
    saved.laws = space.settings;
    save_bodies(space, saved, state);
    save_joints(space, saved, state);
    save_tree(space.box2d, state.tree);
    state.stepping = save_stepping(space.box2d);
    SolverStateWriter writer{state, static_cast<std::size_t>(space.box2d.GetContactCount()), saved.words};
    state.edges.clear();
    save_contacts(space.box2d, writer,
                  [&](b2Fixture& edge) { state.edges.push_back(saved_edge_of(static_cast<EdgeFixture&>(edge))); });
    writer.finish(state);
}

} // namespace reprise::physics
