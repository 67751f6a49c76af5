#include "core/internal.hpp"
#include "physics/box2d_private.hpp"
#include "physics/box2d_state.hpp"
#include "physics/checks.hpp"
#include "physics/mirror.hpp"

#include <reprise/world/world.hpp>

#include <algorithm>
#include <cmath>

namespace reprise::physics {
namespace {

/// An entity's components. Any may be null.
struct Parts {
    const Transform* transform;
    const Body* body;
    const Collider* single;
    const Colliders* several;
    const Terrain* terrain;
    Entity root; ///< as in `Placement`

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

void set_velocity(b2Body& solid, b2Vec2 velocity, float angular_velocity) {
    constexpr float fastest_turn = radians_a_second * most_substeps;
    solid.SetLinearVelocity(no_faster_than(velocity, metres_a_second * most_substeps));
    solid.SetAngularVelocity(std::clamp(angular_velocity, -fastest_turn, fastest_turn));
}

Body without_pushes(Body body) {
    body.force = {};
    body.torque = body.angular_impulse = 0;
    body.teleported = false;
    return body;
}

void add_fixtures(const Mirror& mirror, BodyRecord& record, int index, bool listed, Bulk& bulk) {
    const Collider& collider = record.collider(index);
    b2FixtureDef def = fixture_def_of(collider);
    def.restitutionThreshold = mirror.bounce_threshold(collider.bounce);
    set_listed(*record.solid, listed && !collider.sensor);
    each_piece(collider, mirror.scale(), [&](const b2Shape& piece) {
        def.shape = &piece;
        def.userData.pointer = static_cast<std::uintptr_t>(index) << fixture_bits;
        if (collider.one_way) def.userData.pointer |= one_way_bit;
        if (piece.m_type == b2Shape::e_polygon && record.body.type != BodyType::dynamic) {
            def.userData.pointer |= tile_bit;
        }
        record.solid->CreateFixture(&def);
        bulk.add(piece, !collider.sensor);
    });
    record.has_solid |= !collider.sensor;
    record.has_sensor |= collider.sensor;
    record.has_one_way |= collider.one_way;
}

Collider collider_of(const Surface& surface) {
    return {.shape = Chain{},
            .layers = surface.layers,
            .mask = surface.mask,
            .friction = surface.friction,
            .bounce = surface.bounce};
}

void add_terrain(Mirror& mirror, BodyRecord& record, const Terrain& terrain, bool listed, Bulk& bulk) {
    const bool fixed = record.body.type == BodyType::fixed;
    const TerrainRecord& added = mirror.terrains.add({record.entity, terrain, collider_of(terrain.surface),
                                                      fixed ? record.solid : nullptr, record.collider_count()});
    record.has_terrain = record.has_one_way = true;
    if (fixed) return;
    record.has_solid = true;
    set_listed(*record.solid, listed);
    b2EdgeShape shape;
    b2FixtureDef def = fixture_def_of(added.surface);
    def.restitutionThreshold = mirror.bounce_threshold(added.surface.bounce);
    def.shape = &shape;
    const auto add = [&](const Edge& edge) {
        if (!shape_edge(edge, mirror.scale(), shape)) return;
        def.userData.pointer = bits_of(added, edge);
        record.solid->CreateFixture(&def);
        bulk.add(shape, true);
    };
    constexpr int far = 1 << 29;
    terrain.chunks.each_in({-far, -far}, {far, far}, [&](Vec2i, const std::vector<Edge>& edges) {
        for (const Edge& edge : edges) {
            add(edge);
            add(edge.reversed());
        }
    });
}

void follow_terrain(Mirror& mirror, const BodyRecord& record, const Terrain& terrain) {
    EdgeChunks& chunks = mirror.terrains.at_index(record.entity.index)->terrain.chunks;
    if (chunks.regions.is(terrain.chunks.regions)) return;
    // After a load they are equal, but no longer shared.
    if (chunks != terrain.chunks) mirror.terrain_contacts.note_change();
    chunks = terrain.chunks;
}

void flip_colliders(BodyRecord& record, Flip flip) {
    if (flip == Flip{}) return;
    if (record.single) apply_flip(*record.single, flip);
    for (Collider& collider : record.several) apply_flip(collider, flip);
}

/// It flips the record's colliders there and back, where a flipped copy of the entity's might allocate.
bool has_same_colliders(BodyRecord& record, const Parts& parts) {
    flip_colliders(record, parts.flip());
    const bool same = (parts.single ? record.single == *parts.single : !record.single) &&
                      (parts.several ? record.several == parts.several->list : record.several.empty());
    flip_colliders(record, parts.flip());
    return same;
}

/// Whether the body in the solver can still stand for these components.
bool still_fits(const Mirror& mirror, BodyRecord& record, Entity entity, const Parts& parts) {
    if (record.entity != entity || record.placement.root != parts.root) return false;
    if (!terrain_fits(mirror, record, parts.terrain) || !has_same_colliders(record, parts)) return false;
    if (record.has_one_way && record.placement.flip.y != parts.flip().y) return false;
    return parts.body ? same_build(*parts.body, record.body) : record.body.type == BodyType::fixed;
}

/// Whether a body that is made afresh still has to go the way from where the old one was. One that changes its shape
/// does, but not one that is switched on, or is picked up, where it is to be.
bool continues(const BodyRecord& old, const BodyRecord& fresh) {
    if (old.body.type != fresh.body.type || fresh.body.type == BodyType::dynamic) return false;
    if (old.placement.root != fresh.placement.root || old.collider_count() != fresh.collider_count()) return false;
    for (int index = 0; index < old.collider_count(); ++index) {
        const Collider &was = old.collider(index), &is = fresh.collider(index);
        if (was.sensor != is.sensor || was.layers != is.layers || was.mask != is.mask) return false;
    }
    return true;
}

/// `old` is the record with the entity's index, if there is one.
BodyRecord& replace_body(Mirror& mirror, BodyRecord* old, Entity entity, const Parts& parts, bool step_follows) {
    BodyRecord fresh{.entity = entity, .position = parts.pose().position, .rotation = parts.pose().rotation};
    fresh.body = parts.body ? without_pushes(*parts.body) : Body{.type = BodyType::fixed};
    if (parts.single) fresh.single = *parts.single;
    if (parts.several) fresh.several = parts.several->list;
    flip_colliders(fresh, parts.flip());
    // Until its first step, the game or a parent may still be putting it in its place.
    fresh.placement = {.root = parts.root, .flip = parts.flip(), .teleported = !step_follows};
    if (old && old->entity == entity && continues(*old, fresh)) {
        fresh.position = old->position;
        fresh.rotation = old->rotation;
        fresh.placement = old->placement;
    } else if (old && old->entity == entity) {
        fresh.placement.teleported |= old->placement.teleported || old->pose() != fresh.pose();
    }
    if (old) remove_body(mirror, *old);
    build_body(mirror, fresh, parts.terrain, true);
    if (parts.terrain) mirror.terrain_contacts.note_change();
    mirror.terrain_contacts.forget_cover(*fresh.solid);
    wake_under(mirror, fresh);
    return mirror.bodies.add(std::move(fresh));
}

void follow_body(const Mirror& mirror, BodyRecord& record, const Body& body, std::optional<float> dt) {
    check(body);
    const Scale scale = mirror.scale();
    b2Body& solid = *record.solid;
    b2Vec2 velocity = scale.meters(body.velocity);
    float turn = body.angular_velocity;
    if (dt && body.type == BodyType::dynamic) {
        velocity += scale.meters(body.force / body.mass * *dt);
        turn += scale.meters(scale.meters(body.torque * *dt + body.angular_impulse)) * inverse_inertia(solid);
    }
    set_options(solid, body);
    set_velocity(solid, velocity, turn);
    solid.SetAwake(true);
    record.body = without_pushes(body);
    record.glides = false;
}

BodyRecord& follow(Mirror& mirror, const World& world, Entity entity, const Parts& parts, std::optional<float> dt) {
    if (parts.body && !parts.transform) fail("a Body needs a Transform");
    BodyRecord* record = mirror.bodies.at_index(entity.index);
    if (!record || !still_fits(mirror, *record, entity, parts)) {
        record = &replace_body(mirror, record, entity, parts, dt.has_value());
    }
    if (parts.terrain) follow_terrain(mirror, *record, *parts.terrain);
    if (parts.body && (record->glides || *parts.body != record->body)) follow_body(mirror, *record, *parts.body, dt);
    record->seen = mirror.syncs;
    record->transform = parts.transform;
    record->component = parts.body;
    record->ground.reset();
    if (parts.root) mirror.has_children = true;
    if (parts.root && (record->has_solid || record->has_terrain)) mirror.has_solid_children = true;
    Placement& placement = record->placement;
    if (placement.flip != parts.flip()) {
        placement.flip = parts.flip();
        // When a parent turns round, its child does not pass through it to the other side.
        if (parts.root) placement.teleported = true;
    }
    if (parts.root || placement.departure || parts.pose() != record->pose()) {
        follow_pose(mirror, world, *record, parts.pose(), dt);
    }
    return *record;
}

/// Joints that cannot all be obeyed can fling a body to where no save could bring it back. It stops where it was.
void keep_in_range(const BodyRecord& record, Scale scale) {
    b2Body& solid = *record.solid;
    const Vec2 position = scale.pixels(solid.GetPosition());
    if (is_in_range(position, solid.GetAngle()) || std::isnan(position.x + position.y + solid.GetAngle())) return;
    solid.SetTransform(scale.meters(record.position), record.rotation);
    set_velocity(solid, b2Vec2_zero, 0);
}

void read_motion(const Mirror& mirror, BodyRecord& record) {
    const Scale scale = mirror.scale();
    b2Body& solid = *record.solid;
    keep_in_range(record, scale);
    // Only the game can make a body fast enough to split the step, or one that falls for ever would slow all the rest.
    const float usual = metres_a_second * static_cast<float>(mirror.laws.substeps);
    if (solid.GetLinearVelocity().LengthSquared() > usual * usual) {
        const float given = scale.meters(length(record.body.velocity));
        solid.SetLinearVelocity(no_faster_than(solid.GetLinearVelocity(), std::max(usual, given)));
    }
    const float most_spin =
        std::max(radians_a_second * static_cast<float>(mirror.laws.substeps), std::abs(record.body.angular_velocity));
    if (const float spin = solid.GetAngularVelocity(); std::abs(spin) > most_spin) {
        solid.SetAngularVelocity(std::copysign(most_spin, spin));
    }
    record.position = scale.pixels(solid.GetPosition());
    record.rotation = solid.GetAngle();
    record.body.velocity = scale.pixels(solid.GetLinearVelocity());
    record.body.angular_velocity = solid.GetAngularVelocity();
}

} // namespace

void set_options(b2Body& solid, const Body& body) {
    solid.SetLinearDamping(body.damping);
    solid.SetAngularDamping(body.angular_damping);
    solid.SetGravityScale(body.gravity_scale);
    solid.SetBullet(body.bullet);
    // Falling asleep would stop a slow lift for good.
    const bool driven = body.type == BodyType::kinematic && (body.velocity != Vec2{} || body.angular_velocity != 0);
    solid.SetSleepingAllowed(body.can_sleep && !driven);
}

bool same_build(const Body& a, const Body& b) {
    return a.type == b.type && a.mass == b.mass && a.fixed_rotation == b.fixed_rotation;
}

bool terrain_fits(const Mirror& mirror, const BodyRecord& record, const Terrain* terrain) {
    if (!terrain || !record.has_terrain) return !terrain && !record.has_terrain;
    const TerrainRecord& old = *mirror.terrains.at_index(record.entity.index);
    return old.terrain.surface == terrain->surface && old.terrain.layout == terrain->layout &&
           (old.fixed || old.terrain.chunks == terrain->chunks);
}

void build_body(Mirror& mirror, BodyRecord& record, const Terrain* terrain, bool listed) {
    const Body& body = record.body;
    check_pose(record.position, record.rotation);
    check(body);
    if (terrain) check(collider_of(terrain->surface), mirror.laws.pixels_per_meter);
    b2BodyDef def;
    def.type = box2d_type(body.type);
    def.position = mirror.scale().meters(record.position);
    def.angle = record.rotation;
    def.userData.pointer = record.entity.index;
    record.solid = mirror.box2d.CreateBody(&def);
    Bulk bulk;
    for (int index = 0; index < record.collider_count(); ++index) {
        try {
            add_fixtures(mirror, record, index, listed, bulk);
        } catch (const Error& error) {
            mirror.box2d.DestroyBody(record.solid);
            if (record.several.empty()) throw;
            fail("collider {}: {}", index, error.what());
        }
    }
    if (terrain) add_terrain(mirror, record, *terrain, listed, bulk);
    set_listed(*record.solid, true);
    mirror.colliders_changed = true;
    record.thinnest = bulk.thinnest();
    record.reach = bulk.reach();
    if (body.type == BodyType::dynamic) {
        set_mass(*record.solid, body.mass, bulk.center(), body.fixed_rotation ? 0 : body.mass * bulk.inertia());
    }
    set_options(*record.solid, body);
    set_velocity(*record.solid, mirror.scale().meters(body.velocity), body.angular_velocity);
}

void remove_body(Mirror& mirror, BodyRecord& record) {
    while (b2JointEdge* edge = record.solid->GetJointList()) {
        remove_joint(mirror, *mirror.joints.at_index(edge->joint->GetUserData().pointer));
    }
    mirror.stepper.destroy(*record.solid);
    if (record.has_terrain) mirror.terrains.remove(*mirror.terrains.at_index(record.entity.index));
    mirror.bodies.remove(record);
    mirror.sensors.invalidate();
    mirror.colliders_changed = true;
}

float sync_bodies(Mirror& mirror, const World& world, std::optional<float> dt) {
    mirror.sensors.invalidate();
    mirror.has_children = mirror.has_solid_children = false;
    std::size_t seen = 0;
    float fastest_squared = 0, fastest_spin = 0;
    const auto visit = [&](Entity entity, const Parts& parts) {
        try {
            const Body& body = follow(mirror, world, entity, parts, dt).body;
            ++seen;
            if (body.type == BodyType::fixed) return;
            fastest_squared = std::max(fastest_squared, dot(body.velocity, body.velocity));
            fastest_spin = std::max(fastest_spin, std::abs(body.angular_velocity));
        } catch (const Error& error) {
            blame(world, entity, error);
        }
    };
    // None of these visits an entity that has no part in physics.
    world.each([&](Entity entity, const Body& body, const Transform* at, const Collider* single,
                   const Colliders* several, const Terrain* terrain, const Parent* parent) {
        visit(entity, {at, &body, single, several, terrain, root_of(world, parent)});
    });
    world.each([&](Entity entity, Without<Body>, const Transform* at, const Collider& single, const Colliders* several,
                   const Terrain* terrain, const Parent* parent) {
        visit(entity, {at, nullptr, &single, several, terrain, root_of(world, parent)});
    });
    world.each([&](Entity entity, Without<Body>, Without<Collider>, const Transform* at, const Colliders& several,
                   const Terrain* terrain, const Parent* parent) {
        visit(entity, {at, nullptr, nullptr, &several, terrain, root_of(world, parent)});
    });
    world.each([&](Entity entity, Without<Body>, Without<Collider>, Without<Colliders>, const Transform* at,
                   const Terrain& terrain, const Parent* parent) {
        visit(entity, {at, nullptr, nullptr, nullptr, &terrain, root_of(world, parent)});
    });
    for (std::size_t slot = mirror.bodies.size(); mirror.bodies.size() > seen;) {
        if (mirror.bodies[--slot].seen != mirror.syncs) remove_body(mirror, mirror.bodies[slot]);
    }
    return std::max(mirror.scale().meters(std::sqrt(fastest_squared)) / b2_maxTranslation,
                    fastest_spin / b2_maxRotation);
}

void write_back(Mirror& mirror, World& world, float dt) {
    for (BodyRecord& record : mirror.bodies) {
        record.placement.teleported = false;
        record.placement.last_glide = record.glides && can_push(record) ? glide_of(mirror, record) : Glide{};
        if (record.glides) finish_glide(mirror, record, dt);
        if (!record.component) continue;
        if (record.body.type != BodyType::fixed) {
            if (!record.glides) read_motion(mirror, record);
            if (!std::isfinite(record.position.x + record.position.y + record.rotation)) {
                blame(world, record.entity, Error{"the solver lost it; look for extreme masses, motors or springs"});
            }
            record.body.asleep = !record.solid->IsAwake();
            if (record.transform->position != record.position || record.transform->rotation != record.rotation) {
                Transform& transform = world.get<Transform>(record.entity);
                transform.position = record.position;
                transform.rotation = record.rotation;
            }
        }
        if (*record.component != record.body) world.get<Body>(record.entity) = record.body;
    }
    mirror.terrain_contacts.follow_changes();
}

} // namespace reprise::physics
