// A restore works on the existing space, which for a load is empty. Bodies that have the saved colliders are reused,
// and the tree, the contacts and the joints are rebuilt. Data that could not have come from a save throws an `Error`.
#include "core/internal.hpp"
#include "physics/box2d_private.hpp"
#include "physics/checks.hpp"
#include "physics/solver.hpp"
#include "world/internal.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace reprise::physics {
namespace {

constexpr float max_saved_value = 1e15f, max_saved_speed = 1e8f;

float checked(float number, float max = max_saved_value) {
    if (!(std::abs(number) <= max)) check_size("a saved number", number, max);
    return number;
}

b2Vec2 checked(Vec2 vector, float max = max_saved_value) { return {checked(vector.x, max), checked(vector.y, max)}; }

void expect_valid(bool valid) {
    if (!valid) fail("the saved solver is inconsistent");
}

template <class Record>
Record& add_saved(SparseSet<Record>& records, Record record) {
    const std::size_t index = record.entity.index;
    if (index >= detail::Entities::max_count || records.at_index(index)) fail("a saved entity is invalid");
    return records.add(std::move(record));
}

/// Calls `visit` once for each slot of a sparse set, in the saved order.
template <class Visit>
void each_in_order(std::span<const std::uint32_t> order, std::size_t count, const Visit& visit) {
    if (order.size() != count) fail("a saved order has the wrong length");
    std::vector<bool> visited(count);
    for (const std::uint32_t slot : order) {
        if (slot >= count || visited[slot]) fail("a saved order does not list each place once");
        visited[slot] = true;
        visit(slot);
    }
}

/// Destroys the contacts and joints without callbacks, and forgets the proxies.
void empty_for_restore(b2World& world) {
    b2ContactManager& contacts = world_contacts(world);
    b2ContactListener* listener = std::exchange(contacts.m_contactListener, nullptr);
    while (contacts.m_contactList) contacts.Destroy(contacts.m_contactList);
    contacts.m_contactListener = listener;
    while (world.GetJointList()) world.DestroyJoint(world.GetJointList());
    each_fixture(world, [](b2Fixture& fixture) { fixture_proxy_count(fixture) = 0; });
}

/// Moves a body to the head of Box2D's list, whose order decides that of the islands.
void make_newest(b2World& world, b2Body& body) {
    b2Body*& newest = world_bodies(world);
    if (newest == &body) return;
    body_older(*body_newer(body)) = body_older(body);
    if (body_older(body)) body_newer(*body_older(body)) = body_newer(body);
    body_newer(body) = nullptr;
    body_older(body) = newest;
    body_newer(*newest) = &body;
    newest = &body;
}

/// Restores the bodies slot by slot. The records after the current slot are what is left of the old ones.
class BodyRestorer {
public:
    BodyRestorer(PhysicsSpace& space, const SavedSolver& saved, const SolverState& state)
        : space_(space), saved_(saved), state_(state), colliders_(*saved.colliders), places_(state.collider_indices) {}

    void restore() {
        if (saved_.bodies.size() != state_.bodies.size()) fail("the saved bodies are not all there");
        for (const SavedTileCollider& tiles : saved_.tile_colliders) tiles_.emplace(tiles.entity, &tiles.tiles);
        const std::size_t count = saved_.bodies.size();
        for (std::size_t slot = 0; slot < count; ++slot) restore_slot(slot);
        while (space_.bodies.size() > count) remove_body(space_, space_.bodies[space_.bodies.size() - 1]);
        each_in_order(state_.body_order, count,
                      [&](std::size_t slot) { make_newest(space_.box2d, *space_.bodies[slot].box2d_body); });
        restore_tile_colliders();
        restore_move_states();
    }

private:
    const TileCollider* tiles_of(Entity entity) const { return tiles_.contains(entity) ? tiles_.at(entity) : nullptr; }

    std::span<const std::uint32_t> take_places(const SavedBody& body) {
        if (body.colliders > places_.size()) fail("a saved body lacks its colliders");
        const std::span<const std::uint32_t> own = places_.first(body.colliders);
        places_ = places_.subspan(body.colliders);
        for (const std::uint32_t place : own) {
            if (place >= colliders_.size()) fail("a saved collider is not there");
            // Or a short file could have a long chain built a million times.
            if (place < unused_ && !points_of(colliders_[place]).empty()) fail("a saved outline is used twice");
            unused_ = std::max(unused_, place + 1);
        }
        return own;
    }

    bool has_colliders(const BodyRecord& record, const SavedBody& body, std::span<const std::uint32_t> places) const {
        if (record.single.has_value() != (body.has_single != 0) || record.collider_count() != std::ssize(places)) {
            return false;
        }
        int index = 0;
        return std::ranges::all_of(
            places, [&](std::uint32_t place) { return is_identical(record.collider(index++), colliders_[place]); });
    }

    BodyRecord& build(const SavedBody& body, const Body& component, std::span<const std::uint32_t> places) {
        BodyRecord record{body.entity, body.position, body.rotation, component};
        for (const std::uint32_t place : places) {
            if (body.has_single != 0 && !record.single) {
                record.single = colliders_[place];
            } else {
                record.several.push_back(colliders_[place]);
            }
        }
        BodyRecord& added = add_saved(space_.bodies, std::move(record));
        build_body(space_, added, tiles_of(body.entity), false);
        return added;
    }

    void restore_slot(std::size_t slot) {
        const SavedBody& body = state_.bodies[slot];
        const Body& component = saved_.bodies[slot];
        if (body.glides != 0 && component.type != BodyType::kinematic) fail("a saved body cannot glide");
        const std::span<const std::uint32_t> places = take_places(body);
        BodyRecord* record = space_.bodies.at_index(body.entity.index);
        if (record && space_.bodies.slot_of(body.entity.index) < slot) fail("a saved entity has two bodies");
        if (record && record->entity == body.entity && same_build(record->body, component) &&
            has_colliders(*record, body, places) && tiles_match(space_, *record, tiles_of(body.entity))) {
            check_pose(body.position, body.rotation);
            check(component);
            record->position = body.position;
            record->rotation = body.rotation;
            record->body = component;
            record->move_state = {};
            // A tick that threw may have left it gliding.
            if (component.type == BodyType::fixed) set_type_in_place(*record->box2d_body, b2_staticBody);
            set_options(*record->box2d_body, component);
        } else {
            if (record) remove_body(space_, *record);
            record = &build(body, component, places);
        }
        record->glides = body.glides != 0;
        space_.bodies.move_to(*record, slot);
    }

    void restore_tile_colliders() {
        if (space_.tile_colliders.size() != saved_.tile_colliders.size()) fail("a saved tile collider has no body");
        for (std::size_t slot = 0; slot < saved_.tile_colliders.size(); ++slot) {
            const SavedTileCollider& saved = saved_.tile_colliders[slot];
            TileColliderRecord* record = space_.tile_colliders.at_index(saved.entity.index);
            if (!record) fail("a saved tile collider has no body");
            record->tiles = saved.tiles;
            space_.tile_colliders.move_to(*record, slot);
        }
    }

    void restore_move_states() {
        for (const auto& [entity, move_state] : saved_.move_states) {
            BodyRecord* record = space_.bodies.at_index(entity.index);
            if (!record) fail("a saved move state has no body");
            if (move_state.departure) check_pose(move_state.departure->position, move_state.departure->rotation);
            check_pose(move_state.last_glide.velocity, move_state.last_glide.spin);
            record->move_state = move_state;
        }
    }

    PhysicsSpace& space_;
    const SavedSolver& saved_;
    const SolverState& state_;
    const std::vector<Collider>& colliders_;
    std::span<const std::uint32_t> places_;
    std::uint32_t unused_ = 0;
    std::map<Entity, const TileCollider*> tiles_;
};

b2TreeNode& node_at(b2DynamicTree& tree, std::int32_t id) {
    expect_valid(id >= 0 && id < tree_capacity(tree));
    return tree_nodes(tree)[id];
}

/// The piece at a leaf of the tree.
b2FixtureProxy& proxy_at(b2World& world, std::int32_t id) {
    const b2TreeNode& node = node_at(phase_tree(broad_phase_of(world)), id);
    expect_valid(node.height == 0);
    return *static_cast<b2FixtureProxy*>(node.userData);
}

/// The height of a node that has not been restored yet.
constexpr int32 unclaimed = -2;

/// Sees that each node is used once.
b2TreeNode& claim_node(b2DynamicTree& tree, std::int32_t id, int32 height) {
    b2TreeNode& node = node_at(tree, id);
    expect_valid(node.height == unclaimed);
    node.height = height;
    return node;
}

void allocate_nodes(b2DynamicTree& tree, const SavedTree& saved) {
    const std::size_t capacity = saved.leaves.size() + saved.branches.size() + saved.free_nodes.size();
    expect_valid(capacity > 0 && capacity <= INT32_MAX / sizeof(b2TreeNode));
    expect_valid(saved.branches.size() + 1 == std::max<std::size_t>(saved.leaves.size(), 1));
    if (capacity != static_cast<std::size_t>(tree_capacity(tree))) {
        b2Free(tree_nodes(tree));
        tree_nodes(tree) = static_cast<b2TreeNode*>(b2Alloc(static_cast<int32>(capacity * sizeof(b2TreeNode))));
    }
    tree_capacity(tree) = static_cast<int32>(capacity);
    tree_node_count(tree) = static_cast<int32>(saved.leaves.size() + saved.branches.size());
    tree_root(tree) = tree_first_free(tree) = b2_nullNode;
    const b2TreeNode blank{
        {b2Vec2_zero, b2Vec2_zero}, nullptr, {b2_nullNode}, b2_nullNode, b2_nullNode, unclaimed, false};
    std::fill_n(tree_nodes(tree), capacity, blank);
}

/// The branch's children must have been restored.
void restore_branch(b2DynamicTree& tree, const SavedBranch& branch) {
    b2TreeNode &first = node_at(tree, branch.first), &second = node_at(tree, branch.second);
    for (b2TreeNode* child : {&first, &second}) {
        expect_valid(child->height >= 0 && child->parent == b2_nullNode);
        child->parent = branch.node;
    }
    b2TreeNode& node = claim_node(tree, branch.node, 1 + std::max(first.height, second.height));
    node.aabb.Combine(first.aabb, second.aabb);
    node.child1 = branch.first;
    node.child2 = branch.second;
    tree_root(tree) = branch.node;
}

/// Only release 0.1's tree has sensors, and `unlist_sensors` takes them out.
void restore_tree(b2World& world, const SavedTree& saved, bool with_sensors) {
    b2BroadPhase& phase = broad_phase_of(world);
    b2DynamicTree& tree = phase_tree(phase);
    allocate_nodes(tree, saved);
    std::size_t leaves = 0;
    each_fixture(world, [&](b2Fixture& fixture) {
        if (fixture.IsSensor() && !with_sensors) return;
        fixture_proxy_count(fixture) = fixture.GetShape()->GetChildCount();
        for (int child = 0; child < fixture_proxy_count(fixture); ++child) {
            expect_valid(leaves < saved.leaves.size());
            const SavedLeaf& leaf = saved.leaves[leaves++];
            b2TreeNode& node = claim_node(tree, leaf.node, 0);
            node.aabb = {checked(leaf.lower), checked(leaf.upper)};
            expect_valid(node.aabb.IsValid());
            node.moved = leaf.moved != 0;
            fixture_proxies(fixture)[child] = {node.aabb, &fixture, child, leaf.node};
            node.userData = &fixture_proxies(fixture)[child];
            tree_root(tree) = leaf.node;
        }
    });
    expect_valid(leaves == saved.leaves.size());
    phase_proxy_count(phase) = static_cast<int32>(leaves);
    for (auto it = saved.branches.rbegin(); it != saved.branches.rend(); ++it) restore_branch(tree, *it);
    for (auto id = saved.free_nodes.rbegin(); id != saved.free_nodes.rend(); ++id) {
        claim_node(tree, *id, -1).next = tree_first_free(tree);
        tree_first_free(tree) = *id;
    }
    phase_move_count(phase) = 0;
    for (const std::int32_t id : saved.moved_nodes) {
        expect_valid(id == b2BroadPhase::e_nullProxy || node_at(tree, id).height == 0);
        phase.TouchProxy(id);
    }
}

void unlist_sensors(b2World& world) {
    each_fixture(world, [&](b2Fixture& fixture) {
        if (!fixture.IsSensor()) return;
        for (int child = 0; child < fixture_proxy_count(fixture); ++child) {
            broad_phase_of(world).DestroyProxy(fixture_proxies(fixture)[child].proxyId);
        }
        fixture_proxy_count(fixture) = 0;
    });
}

/// Makes the contacts, oldest first. The tree must be there, and no joint yet.
void restore_pairs(PhysicsSpace& space, const SolverState& state) {
    auto edge = state.edges.rbegin();
    for (auto contact = state.contacts.rbegin(); contact != state.contacts.rend(); ++contact) {
        b2FixtureProxy& second = proxy_at(space.box2d, contact->node_b);
        if (contact->node_a != contact->node_b) {
            add_new_contact(space.box2d, proxy_at(space.box2d, contact->node_a), second);
            continue;
        }
        const TileColliderRecord* tiles =
            edge == state.edges.rend() ? nullptr : space.tile_colliders.at_index(edge->entity_index);
        if (!tiles || !tiles->fixed) fail("a saved contact has no edge");
        space.tile_contacts.add(*tiles, {edge->before, edge->from, edge->to, edge->after, edge->one_way != 0}, second);
        ++edge;
    }
}

void restore_joints(PhysicsSpace& space, const SavedSolver& saved, const SolverState& state) {
    if (saved.joints.size() != state.joints.size()) fail("the saved joints are not all there");
    for (const SavedJoint& joint : state.joints) {
        add_saved(space.joints, JointRecord{joint.entity, saved.joints[space.joints.size()]});
    }
    each_in_order(state.joint_order, space.joints.size(), [&](std::size_t slot) {
        build_joint(space, space.joints[slot]);
        const std::array<float*, 5> impulses = impulses_of(*space.joints[slot].box2d_joint);
        for (std::size_t i = 0; i < impulses.size() && impulses[i]; ++i) {
            *impulses[i] = checked(state.joints[slot].impulses[i]);
        }
    });
}

/// Fills in the contacts, once making joints can no longer disturb them.
void restore_contacts(b2World& world, std::span<const SavedContact> saved, std::span<const SavedManifold> manifolds) {
    expect_valid(static_cast<std::size_t>(world.GetContactCount()) == saved.size());
    b2Contact* next = world.GetContactList();
    for (const SavedContact& in : saved) {
        b2Contact& contact = *std::exchange(next, next->GetNext());
        contact_flags(contact) = (in.point_count > 0 ? touching_flag : 0) | (in.enabled != 0 ? enabled_flag : 0) |
                                 (in.needs_filtering != 0 ? filter_flag : 0);
        if (in.point_count == 0) continue;
        expect_valid(in.point_count <= b2_maxManifoldPoints && in.type <= b2Manifold::e_faceB && !manifolds.empty());
        const SavedManifold& from = manifolds.front();
        manifolds = manifolds.subspan(1);
        b2Manifold& manifold = *contact.GetManifold();
        manifold.localPoint = checked(from.point, 4 * max_shape_meters);
        manifold.localNormal = checked(from.normal, 2);
        manifold.type = static_cast<b2Manifold::Type>(in.type);
        manifold.pointCount = in.point_count;
        for (std::size_t i = 0; i < in.point_count; ++i) {
            const SavedPoint& point = from.points[i];
            expect_valid(point.normal_impulse >= 0);
            manifold.points[i].localPoint = checked(point.point, 4 * max_shape_meters);
            manifold.points[i].normalImpulse = checked(point.normal_impulse);
            manifold.points[i].tangentImpulse = checked(point.tangent_impulse);
            manifold.points[i].id.key = point.features;
        }
    }
    expect_valid(manifolds.empty());
}

void restore_motion(b2Body& body, const SavedMotion& saved) {
    expect_valid(std::abs(length(saved.heading) - 1) < 1e-3f);
    b2Transform& transform = body_transform(body);
    transform.p = checked(saved.origin);
    transform.q.c = saved.heading.x;
    transform.q.s = saved.heading.y;
    b2Sweep& sweep = body_sweep(body);
    sweep.c = checked(saved.center);
    sweep.c0 = checked(saved.center_before);
    expect_valid(b2Distance(sweep.c, b2Mul(transform, sweep.localCenter)) <= 1 + transform.p.Length() * 1e-5f);
    sweep.a = checked(saved.angle);
    sweep.a0 = checked(saved.angle_before);
    body_velocity(body) = checked(saved.velocity, max_saved_speed);
    body_spin(body) = checked(saved.angular_velocity, max_saved_speed);
    body_rest(body) = checked(saved.seconds_at_rest);
    body_force(body).SetZero();
    body_flags(body) &= static_cast<uint16>(~awake_flag);
    if (saved.awake != 0) body_flags(body) |= awake_flag;
}

void count_touching_pieces(PhysicsSpace& space) {
    for (b2Contact* contact = space.box2d.GetContactList(); contact; contact = contact->GetNext()) {
        if (!contact->IsTouching()) continue;
        const Pair pair = pair_of(space, *contact->GetFixtureA(), *contact->GetFixtureB());
        if (pair.kind == PairKind::solid && !space.tracker.count(pair, 1)) fail("a saved contact never began");
    }
}

} // namespace

void restore_space(PhysicsSpace& space, const SavedSolver& saved, SolverState& state) {
    const bool is_first_format = saved.format == first_saved_format;
    if ((saved.format != saved_format && !is_first_format) || saved.set_aside) {
        fail("the solver was saved in another format");
    }
    unpack(saved.words, is_first_format, state);
    space.set_settings(saved.laws);
    space.needs_rebuild = false;
    space.sensors.invalidate();
    space.tracker.reset(saved.touching);
    empty_for_restore(space.box2d);
    space.joints.clear();
    space.start_positions.clear();
    space.tile_contacts.reset();

    BodyRestorer{space, saved, state}.restore();
    restore_tree(space.box2d, state.tree, is_first_format);
    space.stepper.mark_touched_proxies();
    restore_pairs(space, state);
    if (is_first_format) unlist_sensors(space.box2d);
    restore_joints(space, saved, state);
    restore_contacts(space.box2d, state.contacts, state.manifolds);
    // Last, since making joints wakes bodies.
    for (std::size_t slot = 0; slot < state.bodies.size(); ++slot) {
        restore_motion(*space.bodies[slot].box2d_body, state.bodies[slot].motion);
    }
    space.tile_contacts.update_bounds();
    expect_valid(state.stepping.last_steps_a_second >= 0);
    world_last_rate(space.box2d) = checked(state.stepping.last_steps_a_second, 1e9f);
    world_has_new_pieces(space.box2d) = state.stepping.has_new_pieces != 0;
    count_touching_pieces(space);
}

} // namespace reprise::physics
