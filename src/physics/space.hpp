#pragma once

#include "core/internal.hpp"
#include "physics/contact_tracker.hpp"
#include "physics/move_state.hpp"
#include "physics/moving_platforms.hpp"
#include "physics/sensor_index.hpp"
#include "physics/shapes.hpp"
#include "physics/sparse_set.hpp"
#include "physics/stepper.hpp"
#include "physics/tile_contacts.hpp"

#include <reprise/components/parent.hpp>
#include <reprise/physics/body.hpp>
#include <reprise/physics/joint.hpp>

#include <optional>
#include <vector>

namespace reprise::physics {

/// Box2D's limits for steps of 1/60 s, in metres and radians per second.
inline constexpr float max_speed = b2_maxTranslation * 60, max_angular_speed = b2_maxRotation * 60;

/// An entity's components as of the last sync or step, and the Box2D body that was built from them.
struct BodyRecord {
    Entity entity{};
    Vec2 position{};
    float rotation = 0;
    Body body{};
    bool glides = false; ///< The step takes it to `goal`. A kinematic body keeps that velocity until the next sync.
    std::optional<Collider> single{}; ///< These two are flipped as `move_state` says.
    std::vector<Collider> several{};
    MoveState move_state{};

    // Derived from the above
    b2Body* box2d_body = nullptr;
    bool has_solid = false, has_sensor = false, has_one_way = false, has_tiles = false;
    float thinnest = 0, reach = 0; ///< as in `ShapeMetrics`

    // Valid from a sync to the end of its step
    std::uint32_t seen = 0;
    const Transform* transform = nullptr;
    const Body* component = nullptr;
    b2ContactEdge* hidden_contacts = nullptr; ///< see `Stepper`
    Pose goal{};
    b2Transform before_step{};      ///< where the last step of the solver found it
    std::optional<Entity> ground{}; ///< Only a platformer has one, which is empty while it is in the air.

    Pose pose() const { return {position, rotation}; }
    /// Whether the step may move it.
    bool moves() const { return body.type != BodyType::fixed || glides; }
    /// The root of its `Parent` hierarchy, or itself.
    Entity root_or_self() const { return move_state.root ? move_state.root : entity; }
    const Collider& collider(int index) const {
        if (!single) return several[static_cast<std::size_t>(index)];
        return index == 0 ? *single : several[static_cast<std::size_t>(index - 1)];
    }
    int collider_count() const { return static_cast<int>(several.size()) + (single ? 1 : 0); }
};

/// Whether a body acts on others through a contact or a joint.
inline bool can_push(const BodyRecord& record) {
    return record.has_solid || record.has_tiles || record.box2d_body->GetJointList();
}

/// Where a new or teleported collider was when the rule that put it there returned. It lasts until that tick's step.
struct StartPosition {
    Entity entity{};
    Entity anchor{}; ///< the entity, or its root if it has a parent, for a child has no position of its own yet
    Vec2 position{}; ///< of the anchor
    bool body_teleported = false; ///< the anchor's `Body::teleported` at that time
};

/// A body's `TileCollider` as the solver last saw it.
struct TileColliderRecord {
    Entity entity{};
    TileCollider tiles{};

    // Derived from the above
    Collider material{};
    b2Body* fixed = nullptr; ///< Null if its body moves, and so has each edge as a fixture.
    int first_collider = 0;
    b2AABB bounds = everywhere(); ///< in the scene; it may be larger than it need be
};

/// A joint whose two ends are in the solver.
struct JointRecord {
    Entity entity{};
    Joint joint{}; ///< flipped as its ends are
    b2Joint* box2d_joint = nullptr;
    std::uint32_t seen = 0;
};

/// A fixture's user data is its collider's number, above these bits.
enum FixtureBit : std::uintptr_t {
    one_way_bit = 1,
    wall_polygon_bit = 2,  ///< a polygon that is not dynamic, and may be flush with another
    new_contact_bit = 4,   ///< began to touch something during this step
    tile_edge_bit = 8,     ///< an edge of a `TileCollider`
    edge_fixture_bit = 16, ///< an `EdgeFixture`
};
inline constexpr int fixture_bits = 5;

inline std::uintptr_t& bits_of(b2Fixture& fixture) { return fixture.GetUserData().pointer; }
inline int collider_index(b2Fixture& fixture) { return static_cast<int>(bits_of(fixture) >> fixture_bits); }
inline PlacedShape placed_shape(const b2Fixture& fixture, int child) {
    return {fixture.GetShape(), child, fixture.GetBody()->GetTransform()};
}

/// False for a chain or an edge.
inline bool has_area(const b2Fixture& fixture) {
    return fixture.GetType() == b2Shape::e_circle || fixture.GetType() == b2Shape::e_polygon;
}
/// Whether the solver acts on a contact.
inline bool is_active(const b2Contact& contact) { return contact.IsTouching() && contact.IsEnabled(); }
/// Whether a body is static, or kinematic and standing still.
inline bool is_wall(const b2Body& body) {
    return body.GetType() != b2_dynamicBody && body.GetLinearVelocity() == b2Vec2_zero &&
           body.GetAngularVelocity() == 0;
}

struct PhysicsSpace;

using PieceVisitor = FunctionRef<void(b2Fixture&, int child)>;

/// Filters Box2D's contacts, and reports them to the `ContactTracker`. It sends no events, since nothing may change
/// during a step.
class ContactListener final : public b2ContactListener, public b2ContactFilter {
public:
    explicit ContactListener(PhysicsSpace& space) : space_(space) {}

    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override;
    void BeginContact(b2Contact* contact) override;
    void EndContact(b2Contact* contact) override;
    void PreSolve(b2Contact* contact, const b2Manifold* before) override;
    void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;

    void begin_step(float seconds) { seconds_ = seconds; }
    void end_step();

private:
    void report_contact(b2Contact& contact);
    bool one_way_supports(b2Contact& contact, b2Fixture& platform) const;
    bool pushes_own_root(b2Contact& contact, b2Fixture& child, b2Fixture& other);

    PhysicsSpace& space_;
    float seconds_ = 0;
    std::vector<b2Fixture*> new_fixtures_;
    std::vector<b2Body*> pushed_;
};

/// One result of a query, kept until all are sorted.
struct QueryHit {
    Entity entity{};
    int collider = 0, own_collider = 0;
    Collision collision{};
    float distance = 0;
    bool sensor = false;
};

/// One scene's Box2D world, with a record of each entity in it. A body's or joint's user data is its entity's index.
struct PhysicsSpace : NonCopyable {
    PhysicsSpace();

    /// Throws an `Error` if they are out of range. It leaves the bodies as they are.
    void set_settings(const Physics& given);
    /// In metres a second: a slower hit of this collider does not bounce.
    float bounce_threshold(float bounce) const;
    UnitScale scale() const { return {settings.pixels_per_meter}; }
    const BodyRecord& record_of(b2Body& body) const { return *bodies.at_index(body.GetUserData().pointer); }
    const BodyRecord& record_of(b2Fixture& fixture) const { return record_of(*fixture.GetBody()); }
    const Collider& collider_of(b2Fixture& fixture) const {
        if ((bits_of(fixture) & tile_edge_bit) == 0) return record_of(fixture).collider(collider_index(fixture));
        return tile_colliders.at_index(fixture.GetBody()->GetUserData().pointer)->material;
    }

    // Each of these visits the fixtures, or edges of chains, that may be in the volume. A fixture is valid only during
    // its visit.

    /// All that is solid, but for the edges of fixed tile colliders.
    void each_in_tree(const b2AABB& bounds, PieceVisitor visit) const;
    void each_edge_near(const QueryVolume& volume, PieceVisitor visit) const;
    /// Both of the above.
    void each_solid_near(const b2AABB& bounds, PieceVisitor visit) const;
    /// It may leave out those that are in no layer of `mask`.
    void each_sensor_near(const QueryVolume& volume, Layers mask, PieceVisitor visit) const;

    Physics settings;
    ContactListener listener{*this};
    TileContacts tile_contacts{*this};
    b2World box2d{b2Vec2_zero};
    b2Body* scene_body = nullptr; ///< the base of joints that have none
    SparseSet<BodyRecord> bodies;
    SparseSet<JointRecord> joints;
    SparseSet<TileColliderRecord> tile_colliders;
    SparseSet<StartPosition> start_positions;
    ContactTracker tracker;
    Stepper stepper{*this};
    MovingPlatforms platforms{*this};
    mutable SensorIndex sensors;
    bool colliders_changed = true; ///< since they were last saved
    std::uint32_t syncs = 0;
    bool has_children = false, has_solid_children = false; ///< as of the last sync
    bool needs_rebuild = false;                            ///< `SavedSolver::set_aside`, until the next sync
    mutable std::vector<QueryHit> query_hits;
};

// bodies.cpp

/// Creates the record's Box2D body. One that is not `listed` is left out of the broad phase.
void build_body(PhysicsSpace& space, BodyRecord& record, const TileCollider* tiles, bool listed);
/// Whether `build_body` would make the same of two bodies with the same colliders, but for what `set_options` sets.
bool same_build(const Body& a, const Body& b);
/// Whether the record's Box2D body can be reused for this tile collider, or for none. A fixed one may have other
/// chunks.
bool tiles_match(const PhysicsSpace& space, const BodyRecord& record, const TileCollider* tiles);
void set_options(b2Body& box2d_body, const Body& body);
void remove_body(PhysicsSpace& space, BodyRecord& record);
/// Updates Box2D's bodies from the components. If a step of `dt` follows, it also applies their forces. Returns how
/// many steps per second the fastest body needs, for Box2D not to clamp its speed.
float sync_bodies(PhysicsSpace& space, const World& world, std::optional<float> dt);
/// Updates the components from Box2D. It writes only those that differ.
void write_back(PhysicsSpace& space, World& world, float dt);

// moves.cpp

/// The root of a `Parent` hierarchy; empty if `parent` is null.
Entity root_of(const World& world, const Parent* parent);
/// After the step: takes the children of dynamic bodies to where their roots have gone.
void follow_dynamic_roots(PhysicsSpace& space, float dt);
/// After the step: extends the path of each new or teleported collider back to its `StartPosition`.
void sweep_from_start_positions(PhysicsSpace& space, const World& world, float dt);
/// Takes a body to where its `Transform` is: in the step of `dt` if one follows and it can, or else at once.
void sync_pose(PhysicsSpace& space, const World& world, BodyRecord& record, Pose pose, std::optional<float> dt);
/// Valid from a sync to the end of its step.
Glide glide_of(const PhysicsSpace& space, const BodyRecord& record);
/// Ends a glide exactly where the game asked, whatever the rounding on the way.
void finish_glide(PhysicsSpace& space, BodyRecord& record, float dt);
/// Box2D ignores a pair of a sleeping and a static body, so a static body that appears or moves must wake the others.
void wake_overlapping(const PhysicsSpace& space, const BodyRecord& wall);

// joints.cpp

/// Creates the record's Box2D joint. Throws an `Error` unless the joint is valid and complete, and both bodies exist.
void build_joint(PhysicsSpace& space, JointRecord& record);
void remove_joint(PhysicsSpace& space, JointRecord& record);
void sync_joints(PhysicsSpace& space, World& world);
/// The impulses that a joint keeps for warm starting; null where it has fewer.
std::array<float*, 5> impulses_of(b2Joint& joint);
/// Box2D would put a slow or stalled motor to sleep, and so stop it for good.
void wake_motors(PhysicsSpace& space);
/// The impulses of conflicting joints grow on each step, until they overflow. This resets them.
void reset_runaway_joints(PhysicsSpace& space);
/// Breaks the joints that exceeded their `break_force` in the last solver step, which took `seconds`.
void break_joints(PhysicsSpace& space, World& world, float seconds);

// contacts.cpp

bool layers_match(const Collider& a, const Collider& b);
Pair pair_of(const PhysicsSpace& space, b2Fixture& a, b2Fixture& b);
/// `collision` has its normal from `a` to `b`.
ContactReport report_of(const PhysicsSpace& space, b2Fixture& a, b2Fixture& b, const Collision& collision);
/// Where a contact's fixtures touch, straight from its manifold.
Collision manifold_collision(const b2Contact& contact);
/// The same as the game should hear of it: at a seam, with the normal of the surface that the body slides along.
Collision collision_of(b2Contact& contact);

using OverlapVisitor = FunctionRef<void(b2Fixture& own, b2Fixture& other, const Collision&)>;
/// Visits each of the body's touching, enabled contacts.
void each_contact(const BodyRecord& record, OverlapVisitor visit);

/// How deep, in metres, a body may be in a one-way collider and still land on it; and still stand on it.
inline constexpr float landing_depth = 0.06f, standing_depth = 0.25f;
/// Whether a one-way collider supports a body on its side that faces `outwards`.
bool faces_up(const PhysicsSpace& space, b2Fixture& platform, b2Vec2 outwards);
/// How much farther than `piece` its body reaches into a platform, where the piece meets that at `point`. So a
/// body lands by its feet, and not by the middle of a capsule or by the collider of its head.
float depth_below(const PhysicsSpace& space, b2Fixture& piece, b2Fixture& platform, b2Vec2 point, b2Vec2 outwards);

// squeezes.cpp

/// After a step of the solver: takes each body that another body or a joint has forced into this wall back out.
void keep_out_of_wall(const PhysicsSpace& space, b2Body& wall);

// platformers.cpp

/// Before a sync: checks each `Platformer`, and sets what it needs of its body and colliders.
void prepare_platformers(World& world, float dt);
/// Between the sync and the step: sets their velocities.
void drive_platformers(PhysicsSpace& space, World& world, float dt);
/// After the step: finds their ground, and keeps them on it.
void ground_platformers(PhysicsSpace& space, World& world, float dt);

// sensors.cpp

/// Visits each overlap of `own` with a piece of another body, where either is a sensor.
void each_overlap(const PhysicsSpace& space, b2Fixture& own, OverlapVisitor visit);
/// Lists the sensors in the space's index. `in_step` makes each one's bounds hold the way that it has just come.
void list_sensors(const PhysicsSpace& space, bool in_step);
/// Reports to the tracker what each sensor overlaps, or crossed in the step. Call it before `write_back`.
void count_sensors(PhysicsSpace& space);

} // namespace reprise::physics
