#pragma once

#include "physics/tile_collider.hpp"

#include <reprise/core/function_ref.hpp>
#include <reprise/physics/collider.hpp>

#include <box2d/box2d.h>

#include <optional>
#include <span>

// Box2D's shapes. All that has a `b2` type is in metres.
namespace reprise::physics {

/// Converts between the game's pixels and the solver's metres.
struct UnitScale {
    float pixels_per_meter = 1;

    float meters(float pixels) const { return pixels / pixels_per_meter; }
    b2Vec2 meters(Vec2 pixels) const { return {meters(pixels.x), meters(pixels.y)}; }
    float pixels(float meters) const { return meters * pixels_per_meter; }
    Vec2 pixels(b2Vec2 meters) const { return {pixels(meters.x), pixels(meters.y)}; }
};

// These two do not convert units.
inline Vec2 to_vec2(b2Vec2 vector) { return {vector.x, vector.y}; }
inline b2Vec2 to_box2d(Vec2 vector) { return {vector.x, vector.y}; }

/// The margin that Box2D keeps around a polygon or a chain (its `b2_polygonRadius`).
inline float skin_of(const b2Shape& shape) { return shape.m_type == b2Shape::e_circle ? 0 : shape.m_radius; }

/// The points of a `Polygon` or a `Chain`; none for any other shape.
inline std::span<const Vec2> points_of(const Collider& collider) {
    if (const auto* polygon = std::get_if<Polygon>(&collider.shape)) return polygon->points;
    if (const auto* chain = std::get_if<Chain>(&collider.shape)) return chain->points;
    return {};
}

/// Decomposes a collider into pieces: circles, convex polygons and chains. Throws an `Error` if it is invalid.
void each_piece(const Collider& collider, UnitScale scale, FunctionRef<void(const b2Shape&)> visit);

/// All but its shape and user data.
b2FixtureDef fixture_def_of(const Collider& collider);

/// Sets `shape` to an edge that is solid from one side. False if the solver cannot take it: a point, or out of range.
bool shape_edge(const Edge& edge, UnitScale scale, b2EdgeShape& shape);

inline b2AABB nowhere() { return {{b2_maxFloat, b2_maxFloat}, {-b2_maxFloat, -b2_maxFloat}}; }
inline b2AABB everywhere() { return {{-b2_maxFloat, -b2_maxFloat}, {b2_maxFloat, b2_maxFloat}}; }

/// What a broad-phase query looks for: everything that may overlap a box, or cross a ray.
struct QueryVolume {
    static QueryVolume of_ray(b2Vec2 from, b2Vec2 to) { return {{b2Min(from, to), b2Max(from, to)}, true, from, to}; }

    bool reaches(const b2AABB& box) const {
        // Written so that NaN overlaps nothing.
        if (!(box.lowerBound.x <= bounds.upperBound.x && box.lowerBound.y <= bounds.upperBound.y &&
              bounds.lowerBound.x <= box.upperBound.x && bounds.lowerBound.y <= box.upperBound.y)) {
            return false;
        }
        if (!is_ray) return true;
        const b2Vec2 across = (to - from).Skew();
        const b2Vec2 half = box.GetExtents() + b2Vec2{b2_aabbExtension, b2_aabbExtension};
        return b2Abs(b2Dot(across, from - box.GetCenter())) <= b2Dot(b2Abs(across), half);
    }

    /// The same, or a little more, in the frame of a body.
    QueryVolume in_local_frame(const b2Transform& body) const;

    b2AABB bounds{};
    bool is_ray = false;
    b2Vec2 from{0, 0}, to{0, 0};
};

/// The mass distribution and the size of a body's shapes.
class ShapeMetrics {
public:
    /// Only a `solid` shape has mass.
    void add(const b2Shape& piece, bool solid);

    b2Vec2 center() const;
    /// About the centre, for a mass of 1.
    float inertia() const;

    float thinnest = b2_maxFloat; ///< A move shorter than this cannot take a piece right through anything.
    float reach = 0;              ///< from the body's origin to the farthest point

private:
    void add_area(double area, double x, double y, double own_inertia);

    double area_ = 0, x_ = 0, y_ = 0, inertia_ = 0;
};

/// A shape, or one edge of a chain, with its transform.
struct PlacedShape {
    const b2Shape* shape = nullptr;
    int child = 0;
    b2Transform transform{b2Vec2_zero, b2Rot{0}};

    b2AABB bounds() const;
};

/// Where two shapes touch, and how deeply.
struct Collision {
    b2Vec2 point{0, 0};
    b2Vec2 normal{0, 0}; ///< from the first to the second
    float depth = 0;

    Collision reversed() const { return {point, -normal, depth}; }
};

/// The middle and the greatest depth of a manifold of `count` points.
Collision collision_of(const b2WorldManifold& manifold, int count);

/// Two pieces that merely abut, as tiles do, are less deep than this.
inline constexpr float abutting_depth = b2_linearSlop / 2;

/// Where two pieces overlap by `min_depth` or more, not counting Box2D's skins. Two lines never do.
std::optional<Collision> overlap(const PlacedShape& a, const PlacedShape& b, float min_depth = abutting_depth);

} // namespace reprise::physics
