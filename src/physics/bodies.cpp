#include "core/internal.hpp"
#include "physics/box2d_private.hpp"
#include "physics/checks.hpp"
#include "physics/space.hpp"

#include <reprise/world/world.hpp>

#include <algorithm>
#include <cmath>

namespace reprise::physics {
namespace {

/// An entity's components. Any may be null.
struct BodyComponents {
    const Transform* transform;
    const Body* body;
    const Collider* single;
    const Colliders* several;
    const TileCollider* tiles;
    Entity root; ///< as in `MoveState`

    Pose pose() const { return transform ? pose_of(*transform) : Pose{}; }
    Flip flip() const { return transform ? Flip::of_scale(transform->scale) : Flip{}; }
};

b2BodyType box2d_type(BodyType type) {
    if (type == BodyType::dynamic) return b2_dynamicBody;
    return type == BodyType::kinematic ? b2_kinematicBody : b2_staticBody;
}

b2Vec2 no_faster_than(b2Vec2 velocity, float speed) {
    if (velocity.LengthSquared() <= speed * speed) return velocity;
    return speed / std::hypot(velocity.x, velocity.y) * velocity;
}

void set_velocity(b2Body& box2d_body, b2Vec2 velocity, float angular_velocity) {
    constexpr float fastest_turn = max_angular_speed * max_substeps;
    box2d_body.SetLinearVelocity(no_faster_than(velocity, max_speed * max_substeps));
    box2d_body.SetAngularVelocity(std::clamp(angular_velocity, -fastest_turn, fastest_turn));
}

/// `inertia` is about `center`; with 0, nothing turns the body.
void set_mass(b2Body& body, float mass, b2Vec2 center, float inertia) {
    body_mass(body) = mass;
    body_inverse_mass(body) = 1 / mass;
    body_inertia(body) = inertia;
    body_inverse_inertia(body) = inertia > 0 ? 1 / inertia : 0;
    b2Sweep& sweep = body_sweep(body);
    sweep.localCenter = center;
    sweep.c0 = sweep.c = body.GetWorldPoint(center);
}

Body without_forces(Body body) {
    body.force = {};
    body.torque = body.angular_impulse = 0;
    body.teleported = false;
    return body;
}

void add_fixtures(const PhysicsSpace& space, BodyRecord& record, int index, bool listed, ShapeMetrics& metrics) {
    const Collider& collider = record.collider(index);
    b2FixtureDef def = fixture_def_of(collider);
    def.restitutionThreshold = space.bounce_threshold(collider.bounce);
    set_listed(*record.box2d_body, listed && !collider.sensor);
    each_piece(collider, space.scale(), [&](const b2Shape& piece) {
        def.shape = &piece;
        def.userData.pointer = static_cast<std::uintptr_t>(index) << fixture_bits;
        if (collider.one_way) def.userData.pointer |= one_way_bit;
        if (piece.m_type == b2Shape::e_polygon && record.body.type != BodyType::dynamic) {
            def.userData.pointer |= wall_polygon_bit;
        }
        record.box2d_body->CreateFixture(&def);
        metrics.add(piece, !collider.sensor);
    });
    record.has_solid |= !collider.sensor;
    record.has_sensor |= collider.sensor;
    record.has_one_way |= collider.one_way;
}

Collider collider_of(const EdgeMaterial& material) {
    return {.shape = Chain{},
            .layers = material.layers,
            .mask = material.mask,
            .friction = material.friction,
            .bounce = material.bounce};
}

void add_tiles(PhysicsSpace& space, BodyRecord& record, const TileCollider& tiles, bool listed, ShapeMetrics& metrics) {
    const bool fixed = record.body.type == BodyType::fixed;
    const TileColliderRecord& added =
        space.tile_colliders.add({record.entity, tiles, collider_of(tiles.material),
                                  fixed ? record.box2d_body : nullptr, record.collider_count()});
    record.has_tiles = record.has_one_way = true;
    if (fixed) return;
    record.has_solid = true;
    set_listed(*record.box2d_body, listed);
    b2EdgeShape shape;
    b2FixtureDef def = fixture_def_of(added.material);
    def.restitutionThreshold = space.bounce_threshold(added.material.bounce);
    def.shape = &shape;
    const auto add = [&](const Edge& edge) {
        if (!shape_edge(edge, space.scale(), shape)) return;
        def.userData.pointer = bits_of(added, edge);
        record.box2d_body->CreateFixture(&def);
        metrics.add(shape, true);
    };
    constexpr int far = 1 << 29;
    tiles.chunks.each_in({-far, -far}, {far, far}, [&](Vec2i, const std::vector<Edge>& edges) {
        for (const Edge& edge : edges) {
            add(edge);
            add(edge.reversed());
        }
    });
}

void sync_tiles(PhysicsSpace& space, const BodyRecord& record, const TileCollider& tiles) {
    EdgeChunks& chunks = space.tile_colliders.at_index(record.entity.index)->tiles.chunks;
    if (chunks.regions.is(tiles.chunks.regions)) return;
    // After a load they are equal, but no longer shared.
    if (chunks != tiles.chunks) space.tile_contacts.mark_changed();
    chunks = tiles.chunks;
}

void apply_flip(Collider& collider, Flip flip) {
    collider.offset = flip.point(collider.offset);
    if (flip.reverses_angles()) collider.rotation = -collider.rotation;
    // The other shapes are symmetric, and these two may be wound either way.
    if (auto* polygon = std::get_if<Polygon>(&collider.shape)) {
        for (Vec2& point : polygon->points) point = flip.point(point);
    } else if (auto* chain = std::get_if<Chain>(&collider.shape)) {
        for (Vec2& point : chain->points) point = flip.point(point);
    }
}

void flip_colliders(BodyRecord& record, Flip flip) {
    if (flip == Flip{}) return;
    if (record.single) apply_flip(*record.single, flip);
    for (Collider& collider : record.several) apply_flip(collider, flip);
}

/// It flips the record's colliders there and back, where a flipped copy of the entity's might allocate.
bool has_same_colliders(BodyRecord& record, const BodyComponents& parts) {
    flip_colliders(record, parts.flip());
    const bool same = (parts.single ? record.single == *parts.single : !record.single) &&
                      (parts.several ? record.several == parts.several->list : record.several.empty());
    flip_colliders(record, parts.flip());
    return same;
}

/// Whether the Box2D body can be reused for these components.
bool can_reuse(const PhysicsSpace& space, BodyRecord& record, Entity entity, const BodyComponents& parts) {
    if (record.entity != entity || record.move_state.root != parts.root) return false;
    if (!tiles_match(space, record, parts.tiles) || !has_same_colliders(record, parts)) return false;
    if (record.has_one_way && record.move_state.flip.y != parts.flip().y) return false;
    return parts.body ? same_build(*parts.body, record.body) : record.body.type == BodyType::fixed;
}

/// Whether a rebuilt body still has to travel from where the old one was. One that changes its shape does, but not one
/// that is switched on or reparented.
bool continues(const BodyRecord& old, const BodyRecord& fresh) {
    if (old.body.type != fresh.body.type || fresh.body.type == BodyType::dynamic) return false;
    if (old.move_state.root != fresh.move_state.root || old.collider_count() != fresh.collider_count()) return false;
    for (int index = 0; index < old.collider_count(); ++index) {
        const Collider &was = old.collider(index), &is = fresh.collider(index);
        if (was.sensor != is.sensor || was.layers != is.layers || was.mask != is.mask) return false;
    }
    return true;
}

/// `old` is the record with the entity's index, if there is one.
BodyRecord& replace_body(PhysicsSpace& space, BodyRecord* old, Entity entity, const BodyComponents& parts,
                         bool step_follows) {
    BodyRecord fresh{.entity = entity, .position = parts.pose().position, .rotation = parts.pose().rotation};
    fresh.body = parts.body ? without_forces(*parts.body) : Body{.type = BodyType::fixed};
    if (parts.single) fresh.single = *parts.single;
    if (parts.several) fresh.several = parts.several->list;
    flip_colliders(fresh, parts.flip());
    // Until its first step, the game or a parent may still be placing it. See `StartPosition`.
    fresh.move_state = {.root = parts.root, .flip = parts.flip(), .teleported = !step_follows};
    if (old && old->entity == entity && continues(*old, fresh)) {
        fresh.position = old->position;
        fresh.rotation = old->rotation;
        fresh.move_state = old->move_state;
    } else if (old && old->entity == entity) {
        fresh.move_state.teleported |= old->move_state.teleported || old->pose() != fresh.pose();
    }
    if (old) remove_body(space, *old);
    build_body(space, fresh, parts.tiles, true);
    if (parts.tiles) space.tile_contacts.mark_changed();
    space.tile_contacts.forget_cover(*fresh.box2d_body);
    wake_overlapping(space, fresh);
    return space.bodies.add(std::move(fresh));
}

void sync_velocity(const PhysicsSpace& space, BodyRecord& record, const Body& body, std::optional<float> dt) {
    check(body);
    const UnitScale scale = space.scale();
    b2Body& box2d_body = *record.box2d_body;
    b2Vec2 velocity = scale.meters(body.velocity);
    float turn = body.angular_velocity;
    if (dt && body.type == BodyType::dynamic) {
        velocity += scale.meters(body.force / body.mass * *dt);
        turn += scale.meters(scale.meters(body.torque * *dt + body.angular_impulse)) * body_inverse_inertia(box2d_body);
    }
    set_options(box2d_body, body);
    set_velocity(box2d_body, velocity, turn);
    box2d_body.SetAwake(true);
    record.body = without_forces(body);
    record.glides = false;
}

BodyRecord& sync_body(PhysicsSpace& space, const World& world, Entity entity, const BodyComponents& parts,
                      std::optional<float> dt) {
    if (parts.body && !parts.transform) fail("a Body needs a Transform");
    BodyRecord* record = space.bodies.at_index(entity.index);
    if (!record || !can_reuse(space, *record, entity, parts)) {
        record = &replace_body(space, record, entity, parts, dt.has_value());
    }
    if (parts.tiles) sync_tiles(space, *record, *parts.tiles);
    if (parts.body && (record->glides || *parts.body != record->body)) sync_velocity(space, *record, *parts.body, dt);
    record->seen = space.syncs;
    record->transform = parts.transform;
    record->component = parts.body;
    record->ground.reset();
    if (parts.root) space.has_children = true;
    if (parts.root && (record->has_solid || record->has_tiles)) space.has_solid_children = true;
    MoveState& move_state = record->move_state;
    if (move_state.flip != parts.flip()) {
        move_state.flip = parts.flip();
        // When a parent turns round, its child does not pass through it to the other side.
        if (parts.root) move_state.teleported = true;
    }
    if (parts.root || move_state.departure || parts.pose() != record->pose()) {
        sync_pose(space, world, *record, parts.pose(), dt);
    }
    return *record;
}

/// Conflicting joints can fling a body out of the range that a save can hold. It stops where it was.
void keep_in_range(const BodyRecord& record, UnitScale scale) {
    b2Body& box2d_body = *record.box2d_body;
    const Vec2 position = scale.pixels(box2d_body.GetPosition());
    if (is_in_range(position, box2d_body.GetAngle()) || std::isnan(position.x + position.y + box2d_body.GetAngle()))
        return;
    box2d_body.SetTransform(scale.meters(record.position), record.rotation);
    set_velocity(box2d_body, b2Vec2_zero, 0);
}

void read_motion(const PhysicsSpace& space, BodyRecord& record) {
    const UnitScale scale = space.scale();
    b2Body& box2d_body = *record.box2d_body;
    keep_in_range(record, scale);
    // Only the game can make a body fast enough to split the step, or one that falls for ever would slow all the rest.
    const float usual = max_speed * static_cast<float>(space.settings.substeps);
    if (box2d_body.GetLinearVelocity().LengthSquared() > usual * usual) {
        const float given = scale.meters(length(record.body.velocity));
        box2d_body.SetLinearVelocity(no_faster_than(box2d_body.GetLinearVelocity(), std::max(usual, given)));
    }
    const float max_spin = std::max(max_angular_speed * static_cast<float>(space.settings.substeps),
                                    std::abs(record.body.angular_velocity));
    if (const float spin = box2d_body.GetAngularVelocity(); std::abs(spin) > max_spin) {
        box2d_body.SetAngularVelocity(std::copysign(max_spin, spin));
    }
    record.position = scale.pixels(box2d_body.GetPosition());
    record.rotation = box2d_body.GetAngle();
    record.body.velocity = scale.pixels(box2d_body.GetLinearVelocity());
    record.body.angular_velocity = box2d_body.GetAngularVelocity();
}

} // namespace

void set_options(b2Body& box2d_body, const Body& body) {
    box2d_body.SetLinearDamping(body.damping);
    box2d_body.SetAngularDamping(body.angular_damping);
    box2d_body.SetGravityScale(body.gravity_scale);
    box2d_body.SetBullet(body.bullet);
    // Falling asleep would stop a slow lift for good.
    const bool driven = body.type == BodyType::kinematic && (body.velocity != Vec2{} || body.angular_velocity != 0);
    box2d_body.SetSleepingAllowed(body.can_sleep && !driven);
}

bool same_build(const Body& a, const Body& b) {
    return a.type == b.type && a.mass == b.mass && a.fixed_rotation == b.fixed_rotation;
}

bool tiles_match(const PhysicsSpace& space, const BodyRecord& record, const TileCollider* tiles) {
    if (!tiles || !record.has_tiles) return !tiles && !record.has_tiles;
    const TileColliderRecord& old = *space.tile_colliders.at_index(record.entity.index);
    return old.tiles.material == tiles->material && old.tiles.layout == tiles->layout &&
           (old.fixed || old.tiles.chunks == tiles->chunks);
}

void build_body(PhysicsSpace& space, BodyRecord& record, const TileCollider* tiles, bool listed) {
    const Body& body = record.body;
    check_pose(record.position, record.rotation);
    check(body);
    if (tiles) check(collider_of(tiles->material), space.settings.pixels_per_meter);
    b2BodyDef def;
    def.type = box2d_type(body.type);
    def.position = space.scale().meters(record.position);
    def.angle = record.rotation;
    def.userData.pointer = record.entity.index;
    record.box2d_body = space.box2d.CreateBody(&def);
    ShapeMetrics metrics;
    for (int index = 0; index < record.collider_count(); ++index) {
        try {
            add_fixtures(space, record, index, listed, metrics);
        } catch (const Error& error) {
            space.box2d.DestroyBody(record.box2d_body);
            if (record.several.empty()) throw;
            fail("collider {}: {}", index, error.what());
        }
    }
    if (tiles) add_tiles(space, record, *tiles, listed, metrics);
    set_listed(*record.box2d_body, true);
    space.colliders_changed = true;
    record.thinnest = metrics.thinnest;
    record.reach = metrics.reach;
    if (body.type == BodyType::dynamic) {
        set_mass(*record.box2d_body, body.mass, metrics.center(),
                 body.fixed_rotation ? 0 : body.mass * metrics.inertia());
    }
    set_options(*record.box2d_body, body);
    set_velocity(*record.box2d_body, space.scale().meters(body.velocity), body.angular_velocity);
}

void remove_body(PhysicsSpace& space, BodyRecord& record) {
    while (b2JointEdge* edge = record.box2d_body->GetJointList()) {
        remove_joint(space, *space.joints.at_index(edge->joint->GetUserData().pointer));
    }
    space.stepper.destroy(*record.box2d_body);
    if (record.has_tiles) space.tile_colliders.remove(*space.tile_colliders.at_index(record.entity.index));
    space.bodies.remove(record);
    space.sensors.invalidate();
    space.colliders_changed = true;
}

float sync_bodies(PhysicsSpace& space, const World& world, std::optional<float> dt) {
    space.sensors.invalidate();
    space.has_children = space.has_solid_children = false;
    std::size_t seen = 0;
    float fastest_squared = 0, fastest_spin = 0;
    const auto visit = [&](Entity entity, const BodyComponents& parts) {
        try {
            const Body& body = sync_body(space, world, entity, parts, dt).body;
            ++seen;
            if (body.type == BodyType::fixed) return;
            fastest_squared = std::max(fastest_squared, dot(body.velocity, body.velocity));
            fastest_spin = std::max(fastest_spin, std::abs(body.angular_velocity));
        } catch (const Error& error) {
            fail_for_entity(world, entity, error);
        }
    };
    // None of these visits an entity that has no part in physics.
    world.each([&](Entity entity, const Body& body, const Transform* at, const Collider* single,
                   const Colliders* several, const TileCollider* tiles, const Parent* parent) {
        visit(entity, {at, &body, single, several, tiles, root_of(world, parent)});
    });
    world.each([&](Entity entity, Without<Body>, const Transform* at, const Collider& single, const Colliders* several,
                   const TileCollider* tiles, const Parent* parent) {
        visit(entity, {at, nullptr, &single, several, tiles, root_of(world, parent)});
    });
    world.each([&](Entity entity, Without<Body>, Without<Collider>, const Transform* at, const Colliders& several,
                   const TileCollider* tiles, const Parent* parent) {
        visit(entity, {at, nullptr, nullptr, &several, tiles, root_of(world, parent)});
    });
    world.each([&](Entity entity, Without<Body>, Without<Collider>, Without<Colliders>, const Transform* at,
                   const TileCollider& tiles, const Parent* parent) {
        visit(entity, {at, nullptr, nullptr, nullptr, &tiles, root_of(world, parent)});
    });
    for (std::size_t slot = space.bodies.size(); space.bodies.size() > seen;) {
        if (space.bodies[--slot].seen != space.syncs) remove_body(space, space.bodies[slot]);
    }
    return std::max(space.scale().meters(std::sqrt(fastest_squared)) / b2_maxTranslation,
                    fastest_spin / b2_maxRotation);
}

void write_back(PhysicsSpace& space, World& world, float dt) {
    for (BodyRecord& record : space.bodies) {
        record.move_state.teleported = false;
        record.move_state.last_glide = record.glides && can_push(record) ? glide_of(space, record) : Glide{};
        if (record.glides) finish_glide(space, record, dt);
        if (!record.component) continue;
        if (record.body.type != BodyType::fixed) {
            if (!record.glides) read_motion(space, record);
            if (!std::isfinite(record.position.x + record.position.y + record.rotation)) {
                fail_for_entity(world, record.entity,
                                Error{"the solver lost it; look for extreme masses, motors or springs"});
            }
            record.body.asleep = !record.box2d_body->IsAwake();
            if (record.transform->position != record.position || record.transform->rotation != record.rotation) {
                Transform& transform = world.get<Transform>(record.entity);
                transform.position = record.position;
                transform.rotation = record.rotation;
            }
        }
        if (*record.component != record.body) world.get<Body>(record.entity) = record.body;
    }
    space.tile_contacts.apply_changes();
}

} // namespace reprise::physics
