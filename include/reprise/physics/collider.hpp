#pragma once

#include <reprise/core/math.hpp>

#include <cstdint>
#include <variant>
#include <vector>

namespace reprise {

/// A rectangle, centred on its collider's origin.
struct Box {
    Vec2 size{16, 16};

    friend bool operator==(const Box&, const Box&) = default;
};

/// A circle, centred on its collider's origin.
struct Circle {
    float radius = 8;

    friend bool operator==(const Circle&, const Circle&) = default;
};

/// A rectangle whose two shorter ends are round.
struct Capsule {
    Vec2 size{16, 32};

    friend bool operator==(const Capsule&, const Capsule&) = default;
};

/// A filled polygon, convex or concave, in either winding order. Its edges must not cross.
struct Polygon {
    std::vector<Vec2> points{};

    friend bool operator==(const Polygon&, const Polygon&) = default;
};

/// A two-sided polyline with no seams to catch on: terrain, the walls of a room.
struct Chain {
    std::vector<Vec2> points{};
    bool loop = false; ///< Joins the last point to the first.

    friend bool operator==(const Chain&, const Chain&) = default;
};

/// The shape of a `Collider`.
using Shape = std::variant<Box, Circle, Capsule, Polygon, Chain>;

/// A set of up to 32 collision layers: `constexpr rp::Layers foes = rp::collision_layer(1);`. Combine with `|` and `~`.
using Layers = std::uint32_t;
/// All 32 layers.
inline constexpr Layers all_layers = ~Layers{0};

/// The set of one layer, from 0 to 31.
constexpr Layers collision_layer(int number) { return Layers{1} << number; }

/// Gives an entity a collision shape. It follows the position and rotation of the entity's `Transform`, and is mirrored
/// by a negative scale, but keeps its size. Any field can be changed at any time.
struct Collider {
    Shape shape{};
    Vec2 offset{}; ///< from the entity's position; it rotates with the entity
    float rotation = 0;
    bool sensor = false;  ///< A trigger: it has no mass and blocks nothing, but reports contacts.
    bool one_way = false; ///< It blocks only what comes from above. "Above" rotates with the entity.
    /// Two colliders interact only if each has a layer in the other's mask.
    Layers layers = collision_layer(0);
    Layers mask = all_layers;
    float friction = 0.3f; ///< 0 is ice. A contact takes the geometric mean of the two.
    float bounce = 0;      ///< Restitution: 1 loses no speed. A contact takes the greater of the two.

    friend bool operator==(const Collider&, const Collider&) = default;
};

/// Several colliders on one entity. Contacts number them from 0, or from 1 if the entity also has a `Collider`.
struct Colliders {
    std::vector<Collider> list{};
};

} // namespace reprise
