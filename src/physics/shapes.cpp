#include "physics/shapes.hpp"

#include "core/internal.hpp"
#include "physics/checks.hpp"
#include "physics/outline.hpp"

#include <algorithm>

namespace reprise::physics {
namespace {

/// Visits the pieces of each kind of `Shape`.
class ShapeBuilder {
public:
    ShapeBuilder(const Collider& collider, UnitScale scale, FunctionRef<void(const b2Shape&)> visit)
        : scale_(scale), place_(scale.meters(collider.offset), b2Rot{collider.rotation}), visit_(visit) {}

    void operator()(const reprise::Box& box) const { rectangle(box.size / 2); }
    void operator()(const Circle& circle) const { disc({}, circle.radius); }

    void operator()(const Capsule& capsule) const {
        const float radius = std::min(capsule.size.x, capsule.size.y) / 2;
        const Vec2 end = capsule.size / 2 - Vec2{radius, radius};
        disc(end, radius);
        if (length(end) < gap()) return;
        disc(-end, radius);
        // A polygon has a skin and a circle has none, so this makes the sides flush with the ends.
        const float half_width = std::max(radius - scale_.pixels(b2_polygonRadius), radius / 2);
        rectangle(end.x > end.y ? Vec2{end.x, half_width} : Vec2{half_width, end.y});
    }

    void operator()(const Polygon& polygon) const {
        for (const Outline& piece : split_polygon(polygon.points, gap(), b2_maxPolygonVertices)) convex(piece);
    }

    // Box2D's chains are solid from one side only, so each is laid once in each direction.
    void operator()(const Chain& chain) const {
        Outline points = without_repeats(chain.points, gap(), chain.loop);
        const std::size_t min = chain.loop ? 3 : 2;
        if (points.size() < min) {
            fail("this Chain needs {} points that are {:g} pixels apart or more, but has {}", min, gap(),
                 points.size());
        }
        if (chain.loop) {
            ring(points);
            std::reverse(points.begin(), points.end());
        } else {
            const Outline back(points.rbegin() + 1, points.rend() - 1);
            points.insert(points.end(), back.begin(), back.end());
        }
        ring(points);
    }

private:
    float gap() const { return scale_.pixels(min_shape_meters); }
    b2Vec2 placed(Vec2 point) const { return b2Mul(place_, scale_.meters(point)); }

    void disc(Vec2 center, float radius) const {
        b2CircleShape shape;
        shape.m_p = placed(center);
        shape.m_radius = scale_.meters(radius);
        visit_(shape);
    }

    void rectangle(Vec2 half) const {
        const Vec2 corners[] = {{-half.x, -half.y}, {half.x, -half.y}, {half.x, half.y}, {-half.x, half.y}};
        convex(corners);
    }

    // `b2PolygonShape::Set` would weld and reorder the corners, and abort on a sliver.
    void convex(std::span<const Vec2> corners) const {
        b2PolygonShape shape;
        Vec2 sum;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Vec2 side = normalized(corners[(i + 1) % corners.size()] - corners[i]);
            shape.m_vertices[i] = placed(corners[i]);
            shape.m_normals[i] = b2Mul(place_.q, b2Vec2{side.y, -side.x});
            sum += corners[i];
        }
        shape.m_count = static_cast<int>(corners.size());
        shape.m_centroid = placed(sum / static_cast<float>(corners.size()));
        visit_(shape);
    }

    void ring(const Outline& points) const {
        std::vector<b2Vec2> vertices;
        vertices.reserve(points.size() + 1);
        for (const Vec2 point : points) vertices.push_back(placed(point));
        vertices.push_back(vertices.front());
        for (std::size_t i = 1; i < vertices.size(); ++i) {
            if (b2DistanceSquared(vertices[i - 1], vertices[i]) > b2_linearSlop * b2_linearSlop) continue;
            fail("a Chain's point ({:g}, {:g}) is too far from its entity to be told from the next", points[i - 1].x,
                 points[i - 1].y);
        }
        b2ChainShape shape;
        shape.CreateChain(vertices.data(), static_cast<int>(vertices.size()), placed(points.back()), vertices[1]);
        visit_(shape);
    }

    UnitScale scale_;
    b2Transform place_;
    FunctionRef<void(const b2Shape&)> visit_;
};

bool is_line(const b2Shape& shape) { return shape.m_type == b2Shape::e_chain || shape.m_type == b2Shape::e_edge; }

/// Box2D collides two pieces only with the higher-ranking one first.
int rank_of(const b2Shape& shape) {
    if (is_line(shape)) return 2;
    return shape.m_type == b2Shape::e_polygon ? 1 : 0;
}

template <class Kind>
const Kind* shape_as(const PlacedShape& placed) {
    return static_cast<const Kind*>(placed.shape);
}

/// Where a side is cut in two, a circle just past the cut would meet the end at a slant, and as deeply as the side.
void lengthen_cut_ends(b2EdgeShape& edge, float by) {
    const auto direction = [](b2Vec2 from, b2Vec2 to) {
        b2Vec2 unit = to - from;
        unit.Normalize();
        return unit;
    };
    constexpr float straight_on = 0.9999f;
    const b2Vec2 along = direction(edge.m_vertex1, edge.m_vertex2);
    if (b2Dot(direction(edge.m_vertex0, edge.m_vertex1), along) > straight_on) edge.m_vertex1 -= by * along;
    if (b2Dot(direction(edge.m_vertex2, edge.m_vertex3), along) > straight_on) edge.m_vertex2 += by * along;
}

b2Manifold manifold_of(const PlacedShape& a, const PlacedShape& b) {
    b2Manifold manifold{};
    const bool round = b.shape->m_type == b2Shape::e_circle;
    if (is_line(*a.shape)) {
        b2EdgeShape edge;
        if (a.shape->m_type == b2Shape::e_edge) {
            edge = *shape_as<b2EdgeShape>(a);
            if (round) lengthen_cut_ends(edge, b.shape->m_radius / 8);
        } else {
            shape_as<b2ChainShape>(a)->GetChildEdge(&edge, a.child);
        }
        edge.m_oneSided = false;
        if (round) {
            b2CollideEdgeAndCircle(&manifold, &edge, a.transform, shape_as<b2CircleShape>(b), b.transform);
        } else if (b.shape->m_type == b2Shape::e_polygon) {
            b2CollideEdgeAndPolygon(&manifold, &edge, a.transform, shape_as<b2PolygonShape>(b), b.transform);
        }
    } else if (a.shape->m_type == b2Shape::e_circle) {
        b2CollideCircles(&manifold, shape_as<b2CircleShape>(a), a.transform, shape_as<b2CircleShape>(b), b.transform);
    } else if (round) {
        b2CollidePolygonAndCircle(&manifold, shape_as<b2PolygonShape>(a), a.transform, shape_as<b2CircleShape>(b),
                                  b.transform);
    } else {
        b2CollidePolygons(&manifold, shape_as<b2PolygonShape>(a), a.transform, shape_as<b2PolygonShape>(b),
                          b.transform);
    }
    return manifold;
}

float radius_without_skin(const b2Shape& shape) { return shape.m_radius - skin_of(shape); }

} // namespace

void each_piece(const Collider& collider, UnitScale scale, FunctionRef<void(const b2Shape&)> visit) {
    check(collider, scale.pixels_per_meter);
    std::visit(ShapeBuilder{collider, scale, visit}, collider.shape);
}

b2FixtureDef fixture_def_of(const Collider& collider) {
    b2FixtureDef def;
    def.isSensor = collider.sensor;
    def.friction = collider.friction;
    def.restitution = collider.bounce;
    // A contact takes the lower threshold of the two, so an edge's need not follow the scene's gravity.
    if (collider.bounce >= 1) def.restitutionThreshold = 0;
    return def;
}

bool shape_edge(const Edge& edge, UnitScale scale, b2EdgeShape& shape) {
    constexpr float shortest = min_shape_meters / 100, farthest = 2 * max_shape_meters;
    shape.SetOneSided(scale.meters(edge.before), scale.meters(edge.from), scale.meters(edge.to),
                      scale.meters(edge.after));
    for (const b2Vec2 point : {shape.m_vertex0, shape.m_vertex1, shape.m_vertex2, shape.m_vertex3}) {
        if (!(b2Abs(point.x) <= farthest && b2Abs(point.y) <= farthest)) return false;
    }
    return b2DistanceSquared(shape.m_vertex1, shape.m_vertex2) > shortest * shortest;
}

QueryVolume QueryVolume::in_local_frame(const b2Transform& body) const {
    if (is_ray) return of_ray(b2MulT(body, from), b2MulT(body, to));
    if (body.q.s == 0 && body.q.c == 1) return {{bounds.lowerBound - body.p, bounds.upperBound - body.p}};
    const b2Vec2 middle = b2MulT(body, bounds.GetCenter()), half = bounds.GetExtents();
    const float c = b2Abs(body.q.c), s = b2Abs(body.q.s);
    const b2Vec2 turned{c * half.x + s * half.y, s * half.x + c * half.y};
    return {{middle - turned, middle + turned}};
}

// Box2D computes this in floats about the body's origin, and aborts on a small shape far from it.
void ShapeMetrics::add(const b2Shape& piece, bool solid) {
    constexpr float least_thickness = 2 * min_shape_meters, chain_thickness = 0.1f;
    float thickness = chain_thickness;
    if (piece.m_type == b2Shape::e_circle) {
        const b2Vec2 middle = static_cast<const b2CircleShape&>(piece).m_p;
        const double square = static_cast<double>(piece.m_radius) * piece.m_radius;
        thickness = piece.m_radius;
        reach = std::max(reach, middle.Length() + piece.m_radius);
        if (solid) add_area(pi * square, middle.x, middle.y, square / 2);
    } else if (piece.m_type == b2Shape::e_polygon) {
        const auto& polygon = static_cast<const b2PolygonShape&>(piece);
        const b2Vec2 hub = polygon.m_centroid;
        thickness = b2_maxFloat;
        for (int i = 0; i < polygon.m_count; ++i) {
            const b2Vec2 a = polygon.m_vertices[i] - hub, b = polygon.m_vertices[(i + 1) % polygon.m_count] - hub;
            thickness = std::min(thickness, b2Dot(polygon.m_normals[i], a));
            reach = std::max(reach, polygon.m_vertices[i].Length());
            if (!solid) continue;
            const double sides_squared = a.LengthSquared() + b.LengthSquared() + (a - b).LengthSquared();
            add_area(std::abs(b2Cross(a, b)) / 2, hub.x + (a.x + b.x) / 3.0, hub.y + (a.y + b.y) / 3.0,
                     sides_squared / 36);
        }
    } else if (piece.m_type == b2Shape::e_edge) {
        // Each is laid in both directions, so the other end has its turn.
        reach = std::max(reach, static_cast<const b2EdgeShape&>(piece).m_vertex1.Length());
    } else {
        const auto& chain = static_cast<const b2ChainShape&>(piece);
        for (int i = 0; i < chain.m_count; ++i) reach = std::max(reach, chain.m_vertices[i].Length());
    }
    thinnest = std::min(thinnest, std::max(thickness, least_thickness));
}

void ShapeMetrics::add_area(double area, double x, double y, double own_inertia) {
    area_ += area;
    x_ += area * x;
    y_ += area * y;
    inertia_ += area * (own_inertia + x * x + y * y);
}

b2Vec2 ShapeMetrics::center() const {
    if (area_ <= 0) return b2Vec2_zero;
    return {static_cast<float>(x_ / area_), static_cast<float>(y_ / area_)};
}

float ShapeMetrics::inertia() const {
    constexpr float of_metre_disc = 0.125f, min = min_shape_meters * min_shape_meters / 8;
    if (area_ <= 0) return of_metre_disc;
    return std::max(static_cast<float>((inertia_ - (x_ * x_ + y_ * y_) / area_) / area_), min);
}

b2AABB PlacedShape::bounds() const {
    b2AABB box;
    shape->ComputeAABB(&box, transform, child);
    return box;
}

Collision collision_of(const b2WorldManifold& manifold, int count) {
    const int last = count - 1;
    return {0.5f * (manifold.points[0] + manifold.points[last]), manifold.normal,
            -std::min(manifold.separations[0], manifold.separations[last])};
}

std::optional<Collision> overlap(const PlacedShape& a, const PlacedShape& b, float min_depth) {
    if (rank_of(*a.shape) < rank_of(*b.shape)) {
        const std::optional<Collision> collision = overlap(b, a, min_depth);
        return collision ? std::optional{collision->reversed()} : std::nullopt;
    }
    const b2Manifold manifold = manifold_of(a, b);
    if (manifold.pointCount == 0) return std::nullopt;
    b2WorldManifold placed;
    placed.Initialize(&manifold, a.transform, radius_without_skin(*a.shape), b.transform,
                      radius_without_skin(*b.shape));
    const Collision collision = collision_of(placed, manifold.pointCount);
    return collision.depth >= min_depth ? std::optional{collision} : std::nullopt;
}

} // namespace reprise::physics
