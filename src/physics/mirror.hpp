#pragma once

#include "physics/ledger.hpp"
#include "physics/passengers.hpp"
#include "physics/placement.hpp"
#include "physics/roster.hpp"
#include "physics/sensor_index.hpp"
#include "physics/shapes.hpp"
#include "physics/stepper.hpp"
#include "physics/terrain_contacts.hpp"

#include <reprise/components/parent.hpp>
#include <reprise/physics/body.hpp>
#include <reprise/physics/joint.hpp>
#include <reprise/physics/queries.hpp>

#include <box2d/box2d.h>

#include <optional>
#include <vector>

namespace reprise::physics {

/// What the solver lets a body reach in steps of 1/60 s.
inline constexpr float metres_a_second = b2_maxTranslation * 60, radians_a_second = b2_maxRotation * 60;

/// An entity's components as the solver last saw or left them, and the body that was made from them.
struct BodyRecord {
    Entity entity{};
    Vec2 position{};
    float rotation = 0;
    Body body{};
    bool glides = false; ///< The step takes it to `goal`. A kinematic body keeps that velocity until the next sync.
    std::optional<Collider> single{}; ///< These two are flipped as `placement` says.
    std::vector<Collider> several{};
    Placement placement{};

    // What follows from the above
    b2Body* solid = nullptr;
    bool has_solid = false, has_sensor = false, has_one_way = false, has_terrain = false;
    float thinnest = 0, reach = 0; ///< as in `Bulk`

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
    /// The same for all that have one first ancestor, and for that ancestor.
    Entity family() const { return placement.root ? placement.root : entity; }
    const Collider& collider(int index) const {
        if (!single) return several[static_cast<std::size_t>(index)];
        return index == 0 ? *single : several[static_cast<std::size_t>(index - 1)];
    }
    int collider_count() const { return static_cast<int>(several.size()) + (single ? 1 : 0); }
};

/// Whether a body acts on others through a contact or a joint.
inline bool can_push(const BodyRecord& record) {
    return record.has_solid || record.has_terrain || record.solid->GetJointList();
}

/// Where a new or teleported collider was when the rule that put it there returned. It lasts until that tick's step.
struct StartPosition {
    Entity entity{};
    Entity anchor{}; ///< the entity, or its root if it has a parent, for a child has no position of its own yet
    Vec2 position{}; ///< of the anchor
    bool body_teleported = false; ///< the anchor's `Body::teleported` at that time
};

/// A body's `Terrain` as the solver last saw it.
struct TerrainRecord {
    Entity entity{};
    Terrain terrain{};

    // What follows from the above
    Collider surface{};
    b2Body* fixed = nullptr; ///< Null if its body moves, and so has each edge as a fixture.
    int first_collider = 0;
    b2AABB bounds = everywhere(); ///< in the scene; it may be larger than it need be
};

/// A joint whose two ends are in the solver.
struct JointRecord {
    Entity entity{};
    Joint joint{}; ///< flipped as its ends are
    b2Joint* link = nullptr;
    std::uint32_t seen = 0;
};

/// A fixture's user data is its collider's number, above these bits.
enum FixtureBit : std::uintptr_t {
    one_way_bit = 1,
    tile_bit = 2,    ///< a polygon that is not dynamic, and may lie flush with another
    fresh_bit = 4,   ///< began to touch something during this step
    terrain_bit = 8, ///< an edge of a `Terrain`
    loose_bit = 16,  ///< an `EdgeFixture`
};
inline constexpr int fixture_bits = 5;

inline std::uintptr_t& bits_of(b2Fixture& fixture) { return fixture.GetUserData().pointer; }
inline int collider_index(b2Fixture& fixture) { return static_cast<int>(bits_of(fixture) >> fixture_bits); }
inline Placed placed_of(const b2Fixture& fixture, int child) {
    return {fixture.GetShape(), child, fixture.GetBody()->GetTransform()};
}

/// False for a chain or an edge.
inline bool has_area(const b2Fixture& fixture) {
    return fixture.GetType() == b2Shape::e_circle || fixture.GetType() == b2Shape::e_polygon;
}
/// Whether a body is static, or kinematic and standing still.
inline bool is_wall(const b2Body& body) {
    return body.GetType() != b2_dynamicBody && body.GetLinearVelocity() == b2Vec2_zero &&
           body.GetAngularVelocity() == 0;
}

struct Mirror;

using PieceVisitor = FunctionRef<void(b2Fixture&, int child)>;

/// Hears the solver's contacts. It only takes notes, since nothing may change during a step.
class Referee final : public b2ContactListener, public b2ContactFilter {
public:
    explicit Referee(Mirror& mirror) : mirror_(mirror) {}

    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override;
    void BeginContact(b2Contact* contact) override;
    void EndContact(b2Contact* contact) override;
    void PreSolve(b2Contact* contact, const b2Manifold* before) override;
    void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;

    void begin_step(float seconds) { seconds_ = seconds; }
    void end_step();
    /// Counts what is standing on a body's one-way colliders.
    void count_one_way(const BodyRecord& record);

private:
    void note_touch(b2Contact& contact);
    bool holds(b2Contact& contact, b2Fixture& platform) const;
    bool pushes_own_root(b2Contact& contact, b2Fixture& child, b2Fixture& other);

    Mirror& mirror_;
    float seconds_ = 0;
    std::vector<b2Fixture*> fresh_;
    std::vector<b2Body*> pushed_;
};

/// What a query has found, kept until it has all been sorted.
struct Finding {
    Entity entity{};
    int collider = 0, own_collider = 0;
    Meeting meeting{};
    float distance = 0;
    bool sensor = false;
};

/// One scene in Box2D. A body's or joint's user data is the index of its entity.
struct Mirror {
    Mirror();
    Mirror(const Mirror&) = delete;
    Mirror& operator=(const Mirror&) = delete;

    /// Throws an `Error` if they are unfit. It leaves the bodies as they are.
    void set_laws(const Physics& given);
    /// In metres a second: a slower hit of this collider does not bounce.
    float bounce_threshold(float bounce) const;
    Scale scale() const { return {laws.pixels_per_meter}; }
    const BodyRecord& record_of(b2Fixture& fixture) const {
        return *bodies.at_index(fixture.GetBody()->GetUserData().pointer);
    }
    const Collider& collider_of(b2Fixture& fixture) const {
        if ((bits_of(fixture) & terrain_bit) == 0) return record_of(fixture).collider(collider_index(fixture));
        return terrains.at_index(fixture.GetBody()->GetUserData().pointer)->surface;
    }

    // Each visits the pieces, or sides of chains, that the probe may reach. A fixture lasts only for its visit.

    /// All that is solid, but for the edges of fixed terrains.
    void each_in_tree(const b2AABB& bounds, PieceVisitor visit) const;
    void each_edge_near(const Probe& probe, PieceVisitor visit) const;
    /// Both of the above.
    void each_solid_near(const b2AABB& bounds, PieceVisitor visit) const;
    /// It may leave out those that are in no layer of `mask`.
    void each_sensor_near(const Probe& probe, Layers mask, PieceVisitor visit) const;

    Physics laws;
    Referee referee{*this};
    TerrainContacts terrain_contacts{*this};
    b2World box2d{b2Vec2_zero};
    b2Body* scene_body = nullptr; ///< the base of joints that have none
    Roster<BodyRecord> bodies;
    Roster<JointRecord> joints;
    Roster<TerrainRecord> terrains;
    Roster<StartPosition> start_positions;
    Ledger ledger;
    Stepper stepper{*this};
    Passengers passengers{*this};
    mutable SensorIndex sensors;
    bool colliders_changed = true; ///< since they were last saved
    std::uint32_t syncs = 0;
    bool has_children = false, has_solid_children = false; ///< as of the last sync
    bool set_aside = false;                                ///< as in `SavedSolver`, until the next sync
    mutable std::vector<Finding> findings;
};

// bodies.cpp

/// Makes the record's `solid` from its mirrored components. One that is not `listed` is left out of the broad phase.
void build_body(Mirror& mirror, BodyRecord& record, const Terrain* terrain, bool listed);
/// Whether `build_body` would make the same of two bodies with the same colliders, but for what `set_options` sets.
bool same_build(const Body& a, const Body& b);
/// Whether the record's `solid` can stand for this terrain, or for none. A fixed one may have other chunks.
bool terrain_fits(const Mirror& mirror, const BodyRecord& record, const Terrain* terrain);
void set_options(b2Body& solid, const Body& body);
void remove_body(Mirror& mirror, BodyRecord& record);
/// Brings the solver's bodies in line with the components. If a step of `dt` follows, it also applies their forces.
/// Returns how many steps a second the fastest body needs, for Box2D not to hold it back.
float sync_bodies(Mirror& mirror, const World& world, std::optional<float> dt);
/// Brings the components in line with the solver. It writes only those that differ.
void write_back(Mirror& mirror, World& world, float dt);

// moves.cpp

/// The entity at the top of a line of parents; empty if `parent` is null.
Entity root_of(const World& world, const Parent* parent);
/// After the step: takes the children of dynamic bodies to where their roots have gone.
void follow_dynamic_roots(Mirror& mirror, float dt);
/// After the step: extends the path of each new or teleported collider back to its `StartPosition`.
void sweep_from_start_positions(Mirror& mirror, const World& world, float dt);
/// Takes a body to where its `Transform` is: in the step of `dt` if one follows and it can, or else at once.
void follow_pose(Mirror& mirror, const World& world, BodyRecord& record, Pose pose, std::optional<float> dt);
/// Valid from a sync to the end of its step.
Glide glide_of(const Mirror& mirror, const BodyRecord& record);
/// Ends a glide exactly where the game asked, whatever the rounding on the way.
void finish_glide(Mirror& mirror, BodyRecord& record, float dt);
/// The solver does not look at a sleeper and a wall, so a wall that comes must wake them itself.
void wake_under(const Mirror& mirror, const BodyRecord& wall);

// joints.cpp

/// Makes the record's `link`. Throws an `Error` unless the joint is sound and complete, and both its ends exist.
void build_joint(Mirror& mirror, JointRecord& record);
void remove_joint(Mirror& mirror, JointRecord& record);
void sync_joints(Mirror& mirror, World& world);
/// Box2D would put a slow or stalled motor to sleep, and so stop it for good.
void wake_motors(Mirror& mirror);
/// Joints that cannot all be obeyed pull harder on each step, until their numbers overflow. This starts them afresh.
void calm_joints(Mirror& mirror);
/// Breaks those that bore too much in the last step of the solver, which took `seconds`.
void break_joints(Mirror& mirror, World& world, float seconds);

// contacts.cpp

bool layers_meet(const Collider& a, const Collider& b);
Pair pair_of(const Mirror& mirror, b2Fixture& a, b2Fixture& b);
/// `meeting` has its normal from `a` to `b`.
Sighting sighting_of(const Mirror& mirror, b2Fixture& a, b2Fixture& b, const Meeting& meeting);
/// Where a contact's fixtures touch, as the game should hear of it.
Meeting meeting_of(b2Contact& contact);

using OverlapVisitor = FunctionRef<void(b2Fixture& own, b2Fixture& other, const Meeting&)>;
/// Visits each piece that the solver holds the body against.
void each_contact(const BodyRecord& record, OverlapVisitor visit);

/// How deep, in metres, a body may be in a one-way collider and still land on it; and still stand on it.
inline constexpr float landing_depth = 0.06f, laden_depth = 0.25f;
/// Whether a one-way collider can bear something on its side that faces `outwards`.
bool faces_up(const Mirror& mirror, b2Fixture& platform, b2Vec2 outwards);
/// How much farther than `piece` its body reaches into a platform, where the piece meets that at `point`. So a
/// body lands by its feet, and not by the middle of a capsule or by the collider of its head.
float depth_below(const Mirror& mirror, b2Fixture& piece, b2Fixture& platform, b2Vec2 point, b2Vec2 outwards);

// squeezes.cpp

/// After a step of the solver: takes each body that another body or a joint has forced into this wall back out.
void keep_out_of_wall(const Mirror& mirror, b2Body& wall);

// platformers.cpp

/// Before a sync: checks each `Platformer`, and sets what it needs of its body and colliders.
void prepare_platformers(World& world, float dt);
/// Between the sync and the step: sets their velocities.
void drive_platformers(Mirror& mirror, World& world, float dt);
/// After the step: finds their ground, and keeps them on it.
void ground_platformers(Mirror& mirror, World& world, float dt);

// sensors.cpp

/// Visits each overlap of `own` with a piece of another body, where either is a sensor.
void each_overlap(const Mirror& mirror, b2Fixture& own, OverlapVisitor visit);
/// Lists the sensors in the mirror's index. `in_step` makes each one's bounds hold the way that it has just come.
void list_sensors(const Mirror& mirror, bool in_step);
/// Tells the ledger what sensors overlap, or were crossed in the step. It must come before `write_back`.
void count_sensors(Mirror& mirror);

} // namespace reprise::physics
