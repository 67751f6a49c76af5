// Box2D treats all of a body's contacts and joints alike, so when they conflict, the body may be forced into a wall and
// out at its other side. Here the wall wins, and the body overlaps its pusher instead.
#include "physics/space.hpp"

#include <algorithm>

namespace reprise::physics {
namespace {

/// How far a piece may sink into a wall: in metres, and as a share of the way from its side to its centre.
constexpr float max_depth = 0.06f, max_share = 0.25f;

b2Vec2 local_center(const b2Fixture& piece) {
    if (piece.GetType() == b2Shape::e_circle) return static_cast<const b2CircleShape*>(piece.GetShape())->m_p;
    return static_cast<const b2PolygonShape*>(piece.GetShape())->m_centroid;
}

/// How far from the piece's centre a wall must stay in that direction.
float clearance(const b2Fixture& piece, b2Vec2 direction) {
    float to_side = piece.GetShape()->m_radius;
    if (piece.GetType() == b2Shape::e_polygon) {
        const auto& polygon = *static_cast<const b2PolygonShape*>(piece.GetShape());
        const b2Vec2 local = piece.GetBody()->GetLocalVector(direction);
        to_side = b2_maxFloat;
        for (int i = 0; i < polygon.m_count; ++i) {
            const float facing = b2Dot(polygon.m_normals[i], local);
            if (facing <= 0) continue;
            to_side =
                std::min(to_side, b2Dot(polygon.m_normals[i], polygon.m_vertices[i] - polygon.m_centroid) / facing);
        }
    }
    return to_side - std::min(max_depth, max_share * to_side);
}

/// Whether a joint, or a contact with something that moves, acts on the body.
bool is_pushed(b2Body& body) {
    for (const b2ContactEdge* edge = body.GetContactList(); edge; edge = edge->next) {
        if (is_active(*edge->contact) && !is_wall(*edge->other)) return true;
    }
    return body.GetJointList() != nullptr;
}

/// Casts a ray from where the piece's centre was to a point near its leading side, and backs out of what that hits.
void keep_out(const PhysicsSpace& space, b2Contact& contact, b2Fixture& piece, b2Fixture& wall, int wall_child) {
    b2Body& body = *piece.GetBody();
    const b2Vec2 from = b2Mul(space.record_of(piece).before_step, local_center(piece));
    const b2Vec2 center = body.GetWorldPoint(local_center(piece));
    b2Vec2 ahead = center - from;
    // The manifold is still that of the side from which the body came.
    if (contact.IsTouching())
        ahead = (&piece == contact.GetFixtureA() ? 1.0f : -1.0f) * manifold_collision(contact).normal;
    if (!(ahead.Normalize() > 0)) return;
    const b2RayCastInput ray{from, center + clearance(piece, ahead) * ahead, 1};
    b2RayCastOutput hit;
    if (!wall.RayCast(&hit, ray, wall_child) || !is_pushed(body)) return;
    const b2Vec2 surface = from + hit.fraction * (ray.p2 - from);
    const float depth = clearance(piece, -hit.normal) - b2Dot(center - surface, hit.normal);
    if (!(depth > 0)) return;
    body.SetTransform(body.GetPosition() + depth * hit.normal, body.GetAngle());
    const b2Vec2 velocity = body.GetLinearVelocity();
    body.SetLinearVelocity(velocity - std::min(b2Dot(velocity, hit.normal), 0.0f) * hit.normal);
}

} // namespace

void keep_out_of_wall(const PhysicsSpace& space, b2Body& wall) {
    for (b2ContactEdge* edge = wall.GetContactList(); edge; edge = edge->next) {
        b2Contact& contact = *edge->contact;
        if (!edge->other->IsAwake() || !contact.IsEnabled()) continue;
        const bool wall_is_first = contact.GetFixtureA()->GetBody() == &wall;
        b2Fixture& side = wall_is_first ? *contact.GetFixtureA() : *contact.GetFixtureB();
        b2Fixture& piece = wall_is_first ? *contact.GetFixtureB() : *contact.GetFixtureA();
        if (!has_area(piece) || ((bits_of(side) | bits_of(piece)) & one_way_bit) != 0) continue;
        keep_out(space, contact, piece, side, wall_is_first ? contact.GetChildIndexA() : contact.GetChildIndexB());
    }
}

} // namespace reprise::physics
