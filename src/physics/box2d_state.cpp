#include "physics/box2d_state.hpp"

#include "core/internal.hpp"
#include "physics/box2d_private.hpp"
#include "physics/checks.hpp"
#include "physics/shapes.hpp"

#include <algorithm>
#include <cmath>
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

/// Null where a joint has fewer.
std::array<float*, 5> impulses_of(b2Joint& joint) {
    switch (joint.GetType()) {
    case e_revoluteJoint: {
        auto& it = static_cast<b2RevoluteJoint&>(joint);
        b2Vec2& impulse = revolute_impulse(it);
        return {&impulse.x, &impulse.y, &revolute_motor(it), &revolute_lower(it), &revolute_upper(it)};
    }
    case e_prismaticJoint: {
        auto& it = static_cast<b2PrismaticJoint&>(joint);
        b2Vec2& impulse = prismatic_impulse(it);
        return {&impulse.x, &impulse.y, &prismatic_motor(it), &prismatic_lower(it), &prismatic_upper(it)};
    }
    case e_distanceJoint: {
        auto& it = static_cast<b2DistanceJoint&>(joint);
        return {&distance_impulse(it), &distance_lower(it), &distance_upper(it)};
    }
    case e_weldJoint: {
        b2Vec3& impulse = weld_impulse(static_cast<b2WeldJoint&>(joint));
        return {&impulse.x, &impulse.y, &impulse.z};
    }
    default: {
        auto& it = static_cast<b2WheelJoint&>(joint);
        return {&wheel_impulse(it), &wheel_motor(it), &wheel_spring(it), &wheel_lower(it), &wheel_upper(it)};
    }
    }
}

template <class Visit>
void each_fixture(b2World& world, const Visit& visit) {
    for (b2Body* body = world.GetBodyList(); body; body = body->GetNext()) {
        for (b2Fixture* fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext()) visit(*fixture);
    }
}

b2TreeNode& node_at(b2DynamicTree& tree, std::int32_t id) {
    expect_valid(id >= 0 && id < tree_capacity(tree));
    return tree_nodes(tree)[id];
}

b2TreeNode& leaf_at(b2DynamicTree& tree, std::int32_t id) {
    b2TreeNode& node = node_at(tree, id);
    expect_valid(node.height == 0);
    return node;
}

/// Fills a tree's nodes, and sees that each is used once.
class TreeBuilder {
public:
    TreeBuilder(b2DynamicTree& tree, const SavedTree& saved) : tree_(tree) {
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
            {b2Vec2_zero, b2Vec2_zero}, nullptr, {b2_nullNode}, b2_nullNode, b2_nullNode, unused, false};
        std::fill_n(tree_nodes(tree), capacity, blank);
    }

    void add_leaf(const SavedLeaf& leaf, b2FixtureProxy& proxy) {
        b2TreeNode& node = claim(leaf.node, 0);
        node.aabb = proxy.aabb = {checked(leaf.lower), checked(leaf.upper)};
        expect_valid(node.aabb.IsValid());
        node.userData = &proxy;
        node.moved = leaf.moved != 0;
        proxy.proxyId = tree_root(tree_) = leaf.node;
    }

    /// Its children must have been added.
    void add_branch(const SavedBranch& branch) {
        const b2TreeNode& first = adopt(branch.first, branch.node);
        const b2TreeNode& second = adopt(branch.second, branch.node);
        b2TreeNode& node = claim(branch.node, 1 + std::max(first.height, second.height));
        node.aabb.Combine(first.aabb, second.aabb);
        node.child1 = branch.first;
        node.child2 = branch.second;
        tree_root(tree_) = branch.node;
    }

    void add_free(std::int32_t id) {
        claim(id, -1).next = tree_first_free(tree_);
        tree_first_free(tree_) = id;
    }

private:
    static constexpr int32 unused = -2;

    b2TreeNode& claim(std::int32_t id, int32 height) {
        b2TreeNode& node = node_at(tree_, id);
        expect_valid(node.height == unused);
        node.height = height;
        return node;
    }

    const b2TreeNode& adopt(std::int32_t id, std::int32_t parent) {
        b2TreeNode& node = node_at(tree_, id);
        expect_valid(node.height >= 0 && node.parent == b2_nullNode);
        node.parent = parent;
        return node;
    }

    b2DynamicTree& tree_;
};

} // namespace

void set_mass(b2Body& body, float mass, b2Vec2 center, float inertia) {
    body_mass(body) = mass;
    body_inverse_mass(body) = 1 / mass;
    body_inertia(body) = inertia;
    body_inverse_inertia(body) = inertia > 0 ? 1 / inertia : 0;
    b2Sweep& sweep = body_sweep(body);
    sweep.localCenter = center;
    sweep.c0 = sweep.c = body.GetWorldPoint(center);
}

void set_type_in_place(b2Body& body, b2BodyType type) {
    if (type == b2_staticBody) body.SetAwake(false);
    body_type(body) = type;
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

std::array<float, 5> save_impulses(b2Joint& joint) {
    std::array<float, 5> saved{};
    const std::array<float*, 5> impulses = impulses_of(joint);
    for (std::size_t i = 0; i < saved.size() && impulses[i]; ++i) saved[i] = *impulses[i];
    return saved;
}

void restore_impulses(b2Joint& joint, const std::array<float, 5>& saved) {
    const std::array<float*, 5> impulses = impulses_of(joint);
    for (std::size_t i = 0; i < saved.size() && impulses[i]; ++i) *impulses[i] = checked(saved[i]);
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

void restore_tree(b2World& world, const SavedTree& saved, bool with_sensors) {
    b2BroadPhase& phase = broad_phase_of(world);
    TreeBuilder builder{phase_tree(phase), saved};
    std::size_t leaves = 0;
    each_fixture(world, [&](b2Fixture& fixture) {
        if (fixture.IsSensor() && !with_sensors) return;
        fixture_proxy_count(fixture) = fixture.GetShape()->GetChildCount();
        for (int child = 0; child < fixture_proxy_count(fixture); ++child) {
            expect_valid(leaves < saved.leaves.size());
            b2FixtureProxy& proxy = fixture_proxies(fixture)[child];
            proxy.fixture = &fixture;
            proxy.childIndex = child;
            builder.add_leaf(saved.leaves[leaves++], proxy);
        }
    });
    expect_valid(leaves == saved.leaves.size());
    phase_proxy_count(phase) = static_cast<int32>(leaves);
    std::for_each(saved.branches.rbegin(), saved.branches.rend(),
                  [&](const SavedBranch& it) { builder.add_branch(it); });
    std::for_each(saved.free_nodes.rbegin(), saved.free_nodes.rend(), [&](std::int32_t id) { builder.add_free(id); });
    phase_move_count(phase) = 0;
    for (const std::int32_t id : saved.moved_nodes) {
        if (id != b2BroadPhase::e_nullProxy) leaf_at(phase_tree(phase), id);
        phase.TouchProxy(id);
    }
}

b2FixtureProxy& proxy_at(b2World& world, std::int32_t node) {
    return *static_cast<b2FixtureProxy*>(leaf_at(phase_tree(broad_phase_of(world)), node).userData);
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

void empty_for_restore(b2World& world) {
    b2ContactManager& contacts = world_contacts(world);
    b2ContactListener* listener = std::exchange(contacts.m_contactListener, nullptr);
    while (contacts.m_contactList) contacts.Destroy(contacts.m_contactList);
    contacts.m_contactListener = listener;
    while (world.GetJointList()) world.DestroyJoint(world.GetJointList());
    each_fixture(world, [](b2Fixture& fixture) { fixture_proxy_count(fixture) = 0; });
}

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

void save_contacts(b2World& world, SolverStateWriter& writer, FunctionRef<void(b2Fixture&)> save_edge) {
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
        if (saved.node_a == saved.node_b) save_edge(*contact->GetFixtureA());
        if (manifold.pointCount == 0) continue;
        writer.add(to_vec2(manifold.localPoint), to_vec2(manifold.localNormal));
        for (const b2ManifoldPoint& point : std::span{manifold.points, saved.point_count}) {
            writer.add(SavedPoint{to_vec2(point.localPoint), point.normalImpulse, point.tangentImpulse, point.id.key});
        }
    }
}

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

SavedStepping save_stepping(b2World& world) { return {world_last_rate(world), world_has_new_pieces(world) ? 1U : 0U}; }

void restore_stepping(b2World& world, const SavedStepping& saved) {
    expect_valid(saved.last_steps_a_second >= 0);
    world_last_rate(world) = checked(saved.last_steps_a_second, 1e9f);
    world_has_new_pieces(world) = saved.has_new_pieces != 0;
}

} // namespace reprise::physics
