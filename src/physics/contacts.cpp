#include "physics/mirror.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::physics {
namespace {

struct Extent {
    float least = b2_maxFloat, most = -b2_maxFloat;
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
        extent = {std::min(extent.least, along), std::max(extent.most, along)};
    }
    return extent;
}

std::uintptr_t either_bits(b2Contact& contact) {
    return bits_of(*contact.GetFixtureA()) | bits_of(*contact.GetFixtureB());
}

bool may_be_seam(b2Contact& contact) {
    return (either_bits(contact) & tile_bit) != 0 && contact.GetFixtureA()->GetType() == b2Shape::e_polygon &&
           contact.GetFixtureB()->GetType() == b2Shape::e_polygon;
}

/// If two polygons touch only by the skins of their corners, the way from the first to the second across `normal`.
/// That is how a box meets the next tile of a floor, and Box2D would stop it there as if at a wall.
std::optional<b2Vec2> seam_of(b2Contact& contact, b2Vec2 normal) {
    const b2Vec2 across = normal.Skew();
    const Extent a = extent_along(*contact.GetFixtureA(), across), b = extent_along(*contact.GetFixtureB(), across);
    if (a.most - b.least < b2_linearSlop) return across;
    if (b.most - a.least < b2_linearSlop) return -across;
    return std::nullopt;
}

Meeting plain_meeting(const b2Contact& contact) {
    b2WorldManifold manifold;
    contact.GetWorldManifold(&manifold);
    return meeting_of(manifold, contact.GetManifold()->pointCount);
}

/// Whether it is of a circle and a tile, which Box2D puts first.
bool is_round_on_tile(b2Contact& contact) {
    return (bits_of(*contact.GetFixtureA()) & tile_bit) != 0 && contact.GetFixtureB()->GetType() == b2Shape::e_circle;
}

bool is_on_side(const b2Contact& round_on_tile) {
    const auto& tile = *static_cast<const b2PolygonShape*>(round_on_tile.GetFixtureA()->GetShape());
    return std::count(tile.m_normals, tile.m_normals + tile.m_count, round_on_tile.GetManifold()->localNormal) > 0;
}

/// Whether a circle meets a tile's corner that is flush with the side of another that it rolls on. It would hop there.
bool is_flush_corner(b2Contact& contact) {
    if (!is_round_on_tile(contact) || is_on_side(contact)) return false;
    const auto point_of = [](const b2Contact& it) {
        return it.GetFixtureA()->GetBody()->GetWorldPoint(it.GetManifold()->localPoint);
    };
    for (b2ContactEdge* edge = contact.GetFixtureB()->GetBody()->GetContactList(); edge; edge = edge->next) {
        b2Contact& other = *edge->contact;
        if (other.GetFixtureB() != contact.GetFixtureB() || !other.IsTouching() || !other.IsEnabled()) continue;
        if (!is_round_on_tile(other) || !is_on_side(other)) continue;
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

Pair pair_of(const Mirror& mirror, b2Contact& contact) {
    return pair_of(mirror, *contact.GetFixtureA(), *contact.GetFixtureB());
}

/// The normal from `body` across a contact, if it touches. The solver may not have updated that contact yet.
std::optional<b2Vec2> current_normal(b2Contact& contact, const b2Body& body) {
    const b2Fixture &a = *contact.GetFixtureA(), &b = *contact.GetFixtureB();
    b2Manifold manifold{};
    contact.Evaluate(&manifold, a.GetBody()->GetTransform(), b.GetBody()->GetTransform());
    if (manifold.pointCount == 0) return std::nullopt;
    b2WorldManifold placed;
    placed.Initialize(&manifold, a.GetBody()->GetTransform(), a.GetShape()->m_radius, b.GetBody()->GetTransform(),
                      b.GetShape()->m_radius);
    return a.GetBody() == &body ? placed.normal : -placed.normal;
}

} // namespace

bool layers_meet(const Collider& a, const Collider& b) { return (a.layers & b.mask) != 0 && (b.layers & a.mask) != 0; }

Pair pair_of(const Mirror& mirror, b2Fixture& a, b2Fixture& b) {
    const Entity first = mirror.record_of(a).entity, second = mirror.record_of(b).entity;
    PairKind kind = ((bits_of(a) | bits_of(b)) & one_way_bit) != 0 ? PairKind::one_way : PairKind::solid;
    if (a.IsSensor() || b.IsSensor()) kind = PairKind::sensor;
    if (second < first) return {second, first, collider_index(b), collider_index(a), kind};
    return {first, second, collider_index(a), collider_index(b), kind};
}

Sighting sighting_of(const Mirror& mirror, b2Fixture& a, b2Fixture& b, const Meeting& meeting) {
    const Pair pair = pair_of(mirror, a, b);
    const b2Vec2 normal = pair.a == mirror.record_of(a).entity ? meeting.normal : -meeting.normal;
    return {.pair = pair, .pieces = 1, .point = mirror.scale().pixels(meeting.point), .normal = direction_of(normal)};
}

Meeting meeting_of(b2Contact& contact) {
    Meeting meeting = plain_meeting(contact);
    if (!may_be_seam(contact)) return meeting;
    // At a seam, the true surface is the one that the body slides along.
    if (const std::optional<b2Vec2> across = seam_of(contact, meeting.normal)) {
        const b2Vec2 approach = approach_at(contact, meeting.point);
        if (std::abs(b2Dot(approach, *across)) < std::abs(b2Dot(approach, meeting.normal))) meeting.normal = *across;
    }
    return meeting;
}

void each_contact(const BodyRecord& record, OverlapVisitor visit) {
    for (b2ContactEdge* edge = record.solid->GetContactList(); edge; edge = edge->next) {
        b2Contact& contact = *edge->contact;
        if (!contact.IsTouching() || !contact.IsEnabled()) continue;
        if (contact.GetFixtureA()->GetBody() == record.solid) {
            visit(*contact.GetFixtureA(), *contact.GetFixtureB(), meeting_of(contact));
        } else {
            visit(*contact.GetFixtureB(), *contact.GetFixtureA(), meeting_of(contact).reversed());
        }
    }
}

bool faces_up(const Mirror& mirror, b2Fixture& platform, b2Vec2 outwards) {
    constexpr float least_upness = 0.5f; // a slope of 60 degrees
    // A tile map is neither drawn nor traced with a scale.
    const bool upside_down = mirror.record_of(platform).placement.flip.y && (bits_of(platform) & terrain_bit) == 0;
    return b2Dot(outwards, platform.GetBody()->GetWorldVector({0, upside_down ? 1.0f : -1.0f})) >= least_upness;
}

float depth_below(const Mirror& mirror, b2Fixture& piece, b2Fixture& platform, b2Vec2 point, b2Vec2 outwards) {
    if (!has_area(piece)) return 0;
    const bool is_capsule = std::holds_alternative<Capsule>(mirror.collider_of(piece).shape);
    const b2Vec2 across = outwards.Skew();
    const float own_bottom = extent_along(piece, outwards).least, place = b2Dot(across, point);
    float bottom = own_bottom;
    for (b2Fixture* other = piece.GetBody()->GetFixtureList(); other; other = other->GetNext()) {
        if (other == &piece || other->IsSensor() || !has_area(*other)) continue;
        if (!layers_meet(mirror.collider_of(*other), mirror.collider_of(platform))) continue;
        // What hangs down beside the point does not count: a table can rest on a plank between its legs.
        const Extent span = extent_along(*other, across);
        const bool is_same_capsule = is_capsule && collider_index(*other) == collider_index(piece);
        if (is_same_capsule || (span.least <= place && place <= span.most)) {
            bottom = std::min(bottom, extent_along(*other, outwards).least);
        }
    }
    return own_bottom - bottom;
}

bool Referee::ShouldCollide(b2Fixture* a, b2Fixture* b) {
    mirror_.stepper.before_new_contact(*b->GetBody());
    // Sensors have a pass of their own, which misses nothing.
    if (a->IsSensor() || b->IsSensor()) return false;
    return mirror_.record_of(*a).family() != mirror_.record_of(*b).family() &&
           layers_meet(mirror_.collider_of(*a), mirror_.collider_of(*b));
}

void Referee::BeginContact(b2Contact* contact) {
    if ((either_bits(*contact) & one_way_bit) == 0) note_touch(*contact);
}

void Referee::EndContact(b2Contact* contact) {
    if ((either_bits(*contact) & one_way_bit) != 0) return;
    const Pair pair = pair_of(mirror_, *contact);
    if (!mirror_.ledger.count(pair, -1)) mirror_.ledger.note({.pair = pair, .pieces = -1});
}

void Referee::PreSolve(b2Contact* contact, const b2Manifold*) {
    if (mirror_.has_solid_children) {
        b2Fixture &a = *contact->GetFixtureA(), &b = *contact->GetFixtureB();
        if (pushes_own_root(*contact, a, b) || pushes_own_root(*contact, b, a)) return contact->SetEnabled(false);
    }
    const std::uintptr_t bits = either_bits(*contact);
    if ((bits & (tile_bit | one_way_bit)) == 0) return;
    if (may_be_seam(*contact) && seam_of(*contact, plain_meeting(*contact).normal)) return contact->SetEnabled(false);
    if (is_flush_corner(*contact)) return contact->SetEnabled(false);
    if ((bits & one_way_bit) == 0) return;
    for (b2Fixture* fixture : {contact->GetFixtureA(), contact->GetFixtureB()}) {
        if ((bits_of(*fixture) & one_way_bit) != 0 && !holds(*contact, *fixture)) return contact->SetEnabled(false);
    }
    note_touch(*contact);
}

void Referee::PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) {
    mirror_.stepper.after_solving(*contact);
    if (fresh_.empty() || (bits_of(*contact->GetFixtureA()) & bits_of(*contact->GetFixtureB()) & fresh_bit) == 0)
        return;
    const Pair pair = pair_of(mirror_, *contact);
    if (mirror_.ledger.knows(pair)) return;
    float sum = 0;
    for (int i = 0; i < impulse->count; ++i) sum += impulse->normalImpulses[i];
    mirror_.ledger.note({.pair = pair, .impulse = mirror_.scale().pixels(sum)});
}

void Referee::end_step() {
    for (b2Fixture* fixture : fresh_) bits_of(*fixture) &= ~std::uintptr_t{fresh_bit};
    fresh_.clear();
}

// `PreSolve` has counted all but the sleepers.
void Referee::count_one_way(const BodyRecord& record) {
    for (b2ContactEdge* edge = record.solid->GetContactList(); edge; edge = edge->next) {
        b2Contact& contact = *edge->contact;
        if ((either_bits(contact) & one_way_bit) != 0 && contact.IsTouching() && contact.IsEnabled()) {
            mirror_.ledger.count(pair_of(mirror_, contact), 1);
        }
    }
}

void Referee::note_touch(b2Contact& contact) {
    if (mirror_.ledger.count(pair_of(mirror_, contact), 1)) return;
    mirror_.ledger.note(sighting_of(mirror_, *contact.GetFixtureA(), *contact.GetFixtureB(), meeting_of(contact)));
    for (b2Fixture* fixture : {contact.GetFixtureA(), contact.GetFixtureB()}) {
        bits_of(*fixture) |= fresh_bit;
        fresh_.push_back(fixture);
    }
}

// Nothing pushes back on a child, so a push that came back to its root would drive the whole family along for ever.
// A push is passed on to what lies ahead, to what rests on top, and through joints.
bool Referee::pushes_own_root(b2Contact& contact, b2Fixture& child, b2Fixture& other) {
    constexpr std::size_t max_bodies = 64;
    constexpr float min_alignment = 0.1f;
    const Entity ancestor = mirror_.record_of(child).placement.root;
    const BodyRecord* root = ancestor ? mirror_.bodies.find(ancestor) : nullptr;
    if (!root || root->body.type != BodyType::dynamic || other.GetBody()->GetType() != b2_dynamicBody) return false;
    const b2Vec2 push = (&child == contact.GetFixtureA() ? 1.0f : -1.0f) * plain_meeting(contact).normal;
    const b2Vec2 gravity = mirror_.box2d.GetGravity();
    const auto is_new = [&](b2Body* body) {
        return body->GetType() == b2_dynamicBody && std::ranges::find(pushed_, body) == pushed_.end();
    };
    pushed_.assign(1, other.GetBody());
    for (std::size_t next = 0; next < std::min(pushed_.size(), max_bodies); ++next) {
        b2Body& body = *pushed_[next];
        for (const b2ContactEdge* edge = body.GetContactList(); edge; edge = edge->next) {
            if (!edge->contact->IsEnabled() || !is_new(edge->other)) continue;
            const std::optional<b2Vec2> normal = current_normal(*edge->contact, body);
            if (!normal) continue;
            const bool touches_root = next == 0 && edge->other == root->solid;
            const bool rests_on_top = -b2Dot(gravity, *normal) > gravity.Length() / 2;
            if (touches_root || rests_on_top || b2Dot(push, *normal) > min_alignment) pushed_.push_back(edge->other);
        }
        for (const b2JointEdge* edge = body.GetJointList(); edge; edge = edge->next) {
            if (is_new(edge->other)) pushed_.push_back(edge->other);
        }
        if (!is_new(root->solid)) return true;
    }
    return false;
}

bool Referee::holds(b2Contact& contact, b2Fixture& platform) const {
    constexpr float rising_speed = 0.1f;
    const Meeting meeting = plain_meeting(contact);
    const bool first = &platform == contact.GetFixtureA();
    b2Fixture& piece = first ? *contact.GetFixtureB() : *contact.GetFixtureA();
    const b2Vec2 outwards = first ? meeting.normal : -meeting.normal;
    if (!faces_up(mirror_, platform, outwards) || mirror_.record_of(piece).body.drop) return false;
    const float depth = meeting.depth + depth_below(mirror_, piece, platform, meeting.point, outwards);
    const float closing = b2Dot(approach_at(contact, meeting.point), meeting.normal);
    if (closing > -rising_speed && depth < landing_depth + closing * seconds_) return true;
    return depth < laden_depth && mirror_.ledger.knows(pair_of(mirror_, contact));
}

} // namespace reprise::physics
