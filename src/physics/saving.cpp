#include "core/internal.hpp"
#include "physics/box2d_private.hpp"
#include "physics/solver.hpp"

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

/// Lists the colliders, leaving out one that is among the last few, so that a crowd of alike bodies shares one entry.
/// While the list comes out as it was, it stays shared with the snapshots that have it.
void save_colliders(const PhysicsSpace& space, detail::Shared<std::vector<Collider>>& list, SolverState& state) {
    std::uint32_t size = 0;
    const auto index_of = [&](const Collider& collider) {
        const std::vector<Collider>& listed = *list;
        const std::uint32_t remembered = points_of(collider).empty() ? 8 : 0;
        for (std::uint32_t place = size; place > 0 && size - place < remembered; --place) {
            if (is_identical(listed[place - 1], collider)) return place - 1;
        }
        if (size == listed.size()) {
            list.edit().push_back(collider);
        } else if (!is_identical(listed[size], collider)) {
            list.edit()[size] = collider;
        }
        return size++;
    };
    state.collider_indices.clear();
    for (const BodyRecord& record : space.bodies) {
        for (int index = 0; index < record.collider_count(); ++index) {
            state.collider_indices.push_back(index_of(record.collider(index)));
        }
    }
    if (size != list->size()) list.edit().resize(size);
}

SavedMotion save_motion(b2Body& body) {
    const b2Transform& transform = body.GetTransform();
    const b2Sweep& sweep = body_sweep(body);
    return {.origin = to_vec2(transform.p),
            .heading = {transform.q.c, transform.q.s},
            .center = to_vec2(sweep.c),
            .center_before = to_vec2(sweep.c0),
            .angle = sweep.a,
            .angle_before = sweep.a0,
            .velocity = to_vec2(body.GetLinearVelocity()),
            .angular_velocity = body.GetAngularVelocity(),
            .seconds_at_rest = body_rest(body),
            .awake = body.IsAwake() ? 1U : 0U};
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
    save_colliders(space, saved.colliders, state);
    save_order(space.box2d.GetBodyList(), space.bodies, state.body_order);
    space.colliders_changed = false;
}

void save_joints(PhysicsSpace& space, SavedSolver& saved, SolverState& state) {
    saved.joints.clear();
    state.joints.clear();
    for (const JointRecord& record : space.joints) {
        saved.joints.push_back(record.joint);
        SavedJoint& joint = state.joints.emplace_back(SavedJoint{record.entity});
        std::ranges::transform(impulses_of(*record.box2d_joint), joint.impulses.begin(),
                               [](const float* impulse) { return impulse ? *impulse : 0; });
    }
    save_order(space.box2d.GetJointList(), space.joints, state.joint_order);
}

void save_tree(b2World& world, SavedTree& saved) {
    b2BroadPhase& phase = broad_phase_of(world);
    b2DynamicTree& tree = phase_tree(phase);
    const b2TreeNode* nodes = tree_nodes(tree);
    saved.leaves.clear();
    each_fixture(world, [&](b2Fixture& fixture) {
        for (int child = 0; child < fixture_proxy_count(fixture); ++child) {
            const int32 id = fixture_proxies(fixture)[child].proxyId;
            const b2TreeNode& leaf = nodes[id];
            saved.leaves.push_back(
                {id, to_vec2(leaf.aabb.lowerBound), to_vec2(leaf.aabb.upperBound), leaf.moved ? 1U : 0U});
        }
    });
    saved.branches.clear();
    const auto add_if_branch = [&](int32 id) {
        if (id != b2_nullNode && !nodes[id].IsLeaf())
            saved.branches.push_back({id, nodes[id].child1, nodes[id].child2});
    };
    add_if_branch(tree_root(tree));
    for (std::size_t done = 0; done < saved.branches.size();) {
        const SavedBranch branch = saved.branches[done++];
        add_if_branch(branch.first);
        add_if_branch(branch.second);
    }
    saved.free_nodes.clear();
    for (int32 id = tree_first_free(tree); id != b2_nullNode; id = nodes[id].next) saved.free_nodes.push_back(id);
    saved.moved_nodes.assign(phase_moves(phase), phase_moves(phase) + phase_move_count(phase));
}

void save_contacts(b2World& world, SolverStateWriter& writer, std::vector<SavedEdge>& edges) {
    edges.clear();
    for (b2Contact* contact = world.GetContactList(); contact; contact = contact->GetNext()) {
        // A crowd's contacts do not fit the cache, and waiting for them is most of a save.
        if (const b2Contact* next = contact->GetNext()) {
            REPRISE_PREFETCH(next->GetNext());
            REPRISE_PREFETCH(next->GetManifold());
            REPRISE_PREFETCH(&next->GetManifold()->pointCount);
        }
        // Beyond its live points, a manifold is uninitialised.
        const b2Manifold& manifold = *contact->GetManifold();
        const SavedContact saved{.node_a = fixture_proxies(*contact->GetFixtureA())[contact->GetChildIndexA()].proxyId,
                                 .node_b = fixture_proxies(*contact->GetFixtureB())[contact->GetChildIndexB()].proxyId,
                                 .point_count = static_cast<std::uint8_t>(manifold.pointCount),
                                 .type = static_cast<std::uint8_t>(manifold.pointCount > 0 ? manifold.type : 0),
                                 .enabled = contact->IsEnabled(),
                                 .needs_filtering = (contact_flags(*contact) & filter_flag) != 0};
        writer.add(saved);
        if (saved.node_a == saved.node_b) {
            const Edge& edge = static_cast<EdgeFixture*>(contact->GetFixtureA())->edge();
            const auto index = static_cast<std::uint32_t>(contact->GetFixtureA()->GetBody()->GetUserData().pointer);
            edges.push_back({index, edge.before, edge.from, edge.to, edge.after, edge.one_way ? 1U : 0U});
        }
        if (manifold.pointCount == 0) continue;
        writer.add(to_vec2(manifold.localPoint), to_vec2(manifold.localNormal));
        for (const b2ManifoldPoint& point : std::span{manifold.points, saved.point_count}) {
            writer.add(SavedPoint{to_vec2(point.localPoint), point.normalImpulse, point.tangentImpulse, point.id.key});
        }
    }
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
    state.stepping = {world_last_rate(space.box2d), world_has_new_pieces(space.box2d) ? 1U : 0U};
    SolverStateWriter writer{state, static_cast<std::size_t>(space.box2d.GetContactCount()), saved.words};
    save_contacts(space.box2d, writer, state.edges);
    writer.finish(state);
}

} // namespace reprise::physics
