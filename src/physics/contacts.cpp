#include "physics/space.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::physics {
namespace {

struct Extent {
    float min = b2_maxFloat, max = -b2_maxFloat;
};

/// Of a circle or a polygon, without its skin.
Extent extent_along(const b2Fixture& fixture, b2Vec2 axis) {
    if (fixture.GetType() == b2Shape::e_circle) {
        const auto& circle = *static_cast<const b2CircleShape*>(fixture.GetShape());
        const float middle = b2Dot(axis, fixture.GetBody()->GetWorldPoint(circle.m_p));
        return {middle - circle.m_radius, middle + circle.m_radius};
    }
    const auto& polygon = *static_cast<const b2PolygonShape*>(fixture.GetShape());
    Extent extent;
    for (int i = 0; i < polygon.m_count; ++i) {
        const float along = b2Dot(axis, fixture.GetBody()->GetWorldPoint(polygon.m_vertices[i]));
        extent = {std::min(extent.min, along), std::max(extent.max, along)};
    }
    return extent;
}

std::uintptr_t either_bits(b2Contact& contact) {
    return bits_of(*contact.GetFixtureA()) | bits_of(*contact.GetFixtureB());
}

bool may_be_seam(b2Contact& contact) {
    return (either_bits(contact) & wall_polygon_bit) != 0 && contact.GetFixtureA()->GetType() == b2Shape::e_polygon &&
           contact.GetFixtureB()->GetType() == b2Shape::e_polygon;
}

/// If two polygons touch only by the skins of their corners, the way from the first to the second across `normal`.
/// That is how a box meets the next tile of a floor, and Box2D would stop it there as if at a wall.
std::optional<b2Vec2> seam_of(b2Contact& contact, b2Vec2 normal) {
    const b2Vec2 across = normal.Skew();
    const Extent a = extent_along(*contact.GetFixtureA(), across), b = extent_along(*contact.GetFixtureB(), across);
    if (a.max - b.min < b2_linearSlop) return across;
    if (b.max - a.min < b2_linearSlop) return -across;
    return std::nullopt;
}

/// Whether it is of a circle and a wall's polygon, which Box2D puts first.
bool is_circle_on_wall(b2Contact& contact) {
    return (bits_of(*contact.GetFixtureA()) & wall_polygon_bit) != 0 &&
           contact.GetFixtureB()->GetType() == b2Shape::e_circle;
}

bool is_on_side(const b2Contact& circle_on_wall) {
    const auto& wall = *static_cast<const b2PolygonShape*>(circle_on_wall.GetFixtureA()->GetShape());
    return std::count(wall.m_normals, wall.m_normals + wall.m_count, circle_on_wall.GetManifold()->localNormal) > 0;
}

/// Whether a circle meets a wall's corner that is flush with the side of another that it rolls on. It would hop there.
bool is_flush_corner(b2Contact& contact) {
    if (!is_circle_on_wall(contact) || is_on_side(contact)) return false;
    const auto point_of = [](const b2Contact& it) {
        return it.GetFixtureA()->GetBody()->GetWorldPoint(it.GetManifold()->localPoint);
    };
    for (b2ContactEdge* edge = contact.GetFixtureB()->GetBody()->GetContactList(); edge; edge = edge->next) {
        b2Contact& other = *edge->contact;
        if (other.GetFixtureB() != contact.GetFixtureB() || !is_active(other)) continue;
        if (!is_circle_on_wall(other) || !is_on_side(other)) continue;
        const b2Vec2 normal = edge->other->GetWorldVector(other.GetManifold()->localNormal);
        if (b2Dot(point_of(contact) - point_of(other), normal) < b2_linearSlop) return true;
    }
    return false;
}

/// The velocity of the first fixture, as the second sees it.
b2Vec2 approach_at(const b2Contact& contact, b2Vec2 point) {
    return contact.GetFixtureA()->GetBody()->GetLinearVelocityFromWorldPoint(point) -
           contact.GetFixtureB()->GetBody()->GetLinearVelocityFromWorldPoint(point);
}

Pair pair_of(const PhysicsSpace& space, b2Contact& contact) {
    return pair_of(space, *contact.GetFixtureA(), *contact.GetFixtureB());
}

/// Where a contact's fixtures touch now, with the normal from `body`. Box2D may not have updated that contact yet.
std::optional<Collision> current_collision(const b2Contact& contact, const b2Body& body) {
    const PlacedShape a = placed_shape(*contact.GetFixtureA(), contact.GetChildIndexA());
    const PlacedShape b = placed_shape(*contact.GetFixtureB(), contact.GetChildIndexB());
    return contact.GetFixtureA()->GetBody() == &body ? overlap(a, b, -b2_maxFloat) : overlap(b, a, -b2_maxFloat);
}

} // namespace

bool layers_match(const Collider& a, const Collider& b) { return (a.layers & b.mask) != 0 && (b.layers & a.mask) != 0; }

Pair pair_of(const PhysicsSpace& space, b2Fixture& a, b2Fixture& b) {
    const Entity first = space.record_of(a).entity, second = space.record_of(b).entity;
    PairKind kind = ((bits_of(a) | bits_of(b)) & one_way_bit) != 0 ? PairKind::one_way : PairKind::solid;
    if (a.IsSensor() || b.IsSensor()) kind = PairKind::sensor;
    if (second < first) return {second, first, collider_index(b), collider_index(a), kind};
    return {first, second, collider_index(a), collider_index(b), kind};
}

ContactReport report_of(const PhysicsSpace& space, b2Fixture& a, b2Fixture& b, const Collision& collision) {
    const Pair pair = pair_of(space, a, b);
    const b2Vec2 normal = pair.a == space.record_of(a).entity ? collision.normal : -collision.normal;
    return {.pair = pair, .pieces = 1, .point = space.scale().pixels(collision.point), .normal = to_vec2(normal)};
}

Collision manifold_collision(const b2Contact& contact) {
    b2WorldManifold manifold;
    contact.GetWorldManifold(&manifold);
    return collision_of(manifold, contact.GetManifold()->pointCount);
}

Collision collision_of(b2Contact& contact) {
    Collision collision = manifold_collision(contact);
    if (!may_be_seam(contact)) return collision;
    // At a seam, the true surface is the one that the body slides along.
    if (const std::optional<b2Vec2> across = seam_of(contact, collision.normal)) {
        const b2Vec2 approach = approach_at(contact, collision.point);
        if (std::abs(b2Dot(approach, *across)) < std::abs(b2Dot(approach, collision.normal)))
            collision.normal = *across;
    }
    return collision;
}

void each_contact(const BodyRecord& record, OverlapVisitor visit) {
    for (b2ContactEdge* edge = record.box2d_body->GetContactList(); edge; edge = edge->next) {
        b2Contact& contact = *edge->contact;
        if (!is_active(contact)) continue;
        if (contact.GetFixtureA()->GetBody() == record.box2d_body) {
            visit(*contact.GetFixtureA(), *contact.GetFixtureB(), collision_of(contact));
        } else {
            visit(*contact.GetFixtureB(), *contact.GetFixtureA(), collision_of(contact).reversed());
        }
    }
}

bool faces_up(const PhysicsSpace& space, b2Fixture& platform, b2Vec2 outwards) {
    constexpr float min_up = 0.5f; // a slope of 60 degrees
    // A tile map is neither drawn nor traced with a scale.
    const bool upside_down = space.record_of(platform).move_state.flip.y && (bits_of(platform) & tile_edge_bit) == 0;
    return b2Dot(outwards, platform.GetBody()->GetWorldVector({0, upside_down ? 1.0f : -1.0f})) >= min_up;
}

float depth_below(const PhysicsSpace& space, b2Fixture& piece, b2Fixture& platform, b2Vec2 point, b2Vec2 outwards) {
    if (!has_area(piece)) return 0;
    const bool is_capsule = std::holds_alternative<Capsule>(space.collider_of(piece).shape);
    const b2Vec2 across = outwards.Skew();
    const float own_bottom = extent_along(piece, outwards).min, place = b2Dot(across, point);
    float bottom = own_bottom;
    for (b2Fixture* other = piece.GetBody()->GetFixtureList(); other; other = other->GetNext()) {
        if (other == &piece || other->IsSensor() || !has_area(*other)) continue;
        if (!layers_match(space.collider_of(*other), space.collider_of(platform))) continue;
        // What hangs down beside the point does not count: a table can rest on a plank between its legs.
        const Extent span = extent_along(*other, across);
        const bool is_same_capsule = is_capsule && collider_index(*other) == collider_index(piece);
        if (is_same_capsule || (span.min <= place && place <= span.max)) {
            bottom = std::min(bottom, extent_along(*other, outwards).min);
        }
    }
    return own_bottom - bottom;
}

bool ContactListener::ShouldCollide(b2Fixture* a, b2Fixture* b) {
    space_.stepper.before_new_contact(*b->GetBody());
    // Sensors have a pass of their own, which misses nothing.
    if (a->IsSensor() || b->IsSensor()) return false;
    return space_.record_of(*a).root_or_self() != space_.record_of(*b).root_or_self() &&
           layers_match(space_.collider_of(*a), space_.collider_of(*b));
}

void ContactListener::BeginContact(b2Contact* contact) {
    if ((either_bits(*contact) & one_way_bit) == 0) report_contact(*contact);
}

void ContactListener::EndContact(b2Contact* contact) {
    if ((either_bits(*contact) & one_way_bit) != 0) return;
    const Pair pair = pair_of(space_, *contact);
    if (!space_.tracker.count(pair, -1)) space_.tracker.add({.pair = pair, .pieces = -1});
}

void ContactListener::PreSolve(b2Contact* contact, const b2Manifold*) {
    if (space_.has_solid_children) {
        b2Fixture &a = *contact->GetFixtureA(), &b = *contact->GetFixtureB();
        if (pushes_own_root(*contact, a, b) || pushes_own_root(*contact, b, a)) return contact->SetEnabled(false);
    }
    const std::uintptr_t bits = either_bits(*contact);
    if ((bits & (wall_polygon_bit | one_way_bit)) == 0) return;
    if (may_be_seam(*contact) && seam_of(*contact, manifold_collision(*contact).normal))
        return contact->SetEnabled(false);
    if (is_flush_corner(*contact)) return contact->SetEnabled(false);
    if ((bits & one_way_bit) == 0) return;
    for (b2Fixture* fixture : {contact->GetFixtureA(), contact->GetFixtureB()}) {
        if ((bits_of(*fixture) & one_way_bit) != 0 && !one_way_supports(*contact, *fixture))
            return contact->SetEnabled(false);
    }
    report_contact(*contact);
}

void ContactListener::PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) {
    space_.stepper.after_solving(*contact);
    if (new_fixtures_.empty() ||
        (bits_of(*contact->GetFixtureA()) & bits_of(*contact->GetFixtureB()) & new_contact_bit) == 0)
        return;
    const Pair pair = pair_of(space_, *contact);
    if (space_.tracker.contains(pair)) return;
    float sum = 0;
    for (int i = 0; i < impulse->count; ++i) sum += impulse->normalImpulses[i];
    space_.tracker.add({.pair = pair, .impulse = space_.scale().pixels(sum)});
}

void ContactListener::end_step() {
    for (b2Fixture* fixture : new_fixtures_) bits_of(*fixture) &= ~std::uintptr_t{new_contact_bit};
    new_fixtures_.clear();
    // `PreSolve` has counted all that stands on a one-way collider but the sleeping bodies.
    for (const BodyRecord& record : space_.bodies) {
        if (!record.has_one_way) continue;
        for (b2ContactEdge* edge = record.box2d_body->GetContactList(); edge; edge = edge->next) {
            b2Contact& contact = *edge->contact;
            if ((either_bits(contact) & one_way_bit) != 0 && is_active(contact))
                space_.tracker.count(pair_of(space_, contact), 1);
        }
    }
}

void ContactListener::report_contact(b2Contact& contact) {
    if (space_.tracker.count(pair_of(space_, contact), 1)) return;
    space_.tracker.add(report_of(space_, *contact.GetFixtureA(), *contact.GetFixtureB(), collision_of(contact)));
    for (b2Fixture* fixture : {contact.GetFixtureA(), contact.GetFixtureB()}) {
        bits_of(*fixture) |= new_contact_bit;
        new_fixtures_.push_back(fixture);
    }
}

// Nothing pushes back on a child, so a push that came back to its root would drive the whole hierarchy along for ever.
// A push is passed on to what lies ahead, to what rests on top, and through joints.
bool ContactListener::pushes_own_root(b2Contact& contact, b2Fixture& child, b2Fixture& other) {
    constexpr std::size_t max_bodies = 64;
    constexpr float min_alignment = 0.1f;
    const Entity ancestor = space_.record_of(child).move_state.root;
    const BodyRecord* root = ancestor ? space_.bodies.find(ancestor) : nullptr;
    if (!root || root->body.type != BodyType::dynamic || other.GetBody()->GetType() != b2_dynamicBody) return false;
    const b2Vec2 push = (&child == contact.GetFixtureA() ? 1.0f : -1.0f) * manifold_collision(contact).normal;
    const b2Vec2 gravity = space_.box2d.GetGravity();
    const auto is_new = [&](b2Body* body) {
        return body->GetType() == b2_dynamicBody && std::ranges::find(pushed_, body) == pushed_.end();
    };
    pushed_.assign(1, other.GetBody());
    for (std::size_t next = 0; next < std::min(pushed_.size(), max_bodies); ++next) {
        b2Body& body = *pushed_[next];
        for (const b2ContactEdge* edge = body.GetContactList(); edge; edge = edge->next) {
            if (!edge->contact->IsEnabled() || !is_new(edge->other)) continue;
            const std::optional<Collision> collision = current_collision(*edge->contact, body);
            if (!collision) continue;
            const bool touches_root = next == 0 && edge->other == root->box2d_body;
            const bool rests_on_top = -b2Dot(gravity, collision->normal) > gravity.Length() / 2;
            if (touches_root || rests_on_top || b2Dot(push, collision->normal) > min_alignment)
                pushed_.push_back(edge->other);
        }
        for (const b2JointEdge* edge = body.GetJointList(); edge; edge = edge->next) {
            if (is_new(edge->other)) pushed_.push_back(edge->other);
        }
        if (!is_new(root->box2d_body)) return true;
    }
    return false;
}

bool ContactListener::one_way_supports(b2Contact& contact, b2Fixture& platform) const {
    constexpr float rising_speed = 0.1f;
    const Collision collision = manifold_collision(contact);
    const bool first = &platform == contact.GetFixtureA();
    b2Fixture& piece = first ? *contact.GetFixtureB() : *contact.GetFixtureA();
    const b2Vec2 outwards = first ? collision.normal : -collision.normal;
    if (!faces_up(space_, platform, outwards) || space_.record_of(piece).body.drop) return false;
    const float depth = collision.depth + depth_below(space_, piece, platform, collision.point, outwards);
    const float closing = b2Dot(approach_at(contact, collision.point), collision.normal);
    if (closing > -rising_speed && depth < landing_depth + closing * seconds_) return true;
    return depth < standing_depth && space_.tracker.contains(pair_of(space_, contact));
}

} // namespace reprise::physics
