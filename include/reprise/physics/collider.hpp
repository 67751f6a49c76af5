#pragma once

#include <reprise/core/math.hpp>

#include <cstdint>
#include <variant>
#include <vector>

namespace reprise {

/// A rectangle around its collider's origin.
struct Box {
    Vec2 size{16, 16};

    friend bool operator==(const Box&, const Box&) = default;
};

/// A disc around its collider's origin.
struct Circle {
    float radius = 8;

    friend bool operator==(const Circle&, const Circle&) = default;
};

/// A rectangle whose two shorter ends are round.
struct Capsule {
    Vec2 size{16, 32};

    friend bool operator==(const Capsule&, const Capsule&) = default;
};

/// A filled outline, convex or not, wound either way. Its sides must not cross.
struct Polygon {
    std::vector<Vec2> points{};

    friend bool operator==(const Polygon&, const Polygon&) = default;
};

/// A line of no thickness that is solid from both sides, and has no seams to catch on: ground, the walls of a room.
struct Chain {
    std::vector<Vec2> points{};
    bool loop = false; ///< Joins the last point to the first.

    friend bool operator==(const Chain&, const Chain&) = default;
};

/// What a `Collider` looks like to the solver.
using Shape = std::variant<Box, Circle, Capsule, Polygon, Chain>;

/// A set of up to 32 collision layers: `constexpr rp::Layers foes = rp::collision_layer(1);`. Combine with `|` and `~`.
using Layers = std::uint32_t;
/// The set of all 32.
inline constexpr Layers all_layers = ~Layers{0};

/// The set of one layer, from 0 to 31.
constexpr Layers collision_layer(int number) { return Layers{1} << number; }

/// Gives an entity a shape to touch things with. It follows the position and rotation of the entity's `Transform`, and
/// is mirrored by a negative scale, but keeps its size. Change any field at any time.
struct Collider {
    Shape shape{};
    Vec2 offset{}; ///< from the entity's position; it turns with the entity
    float rotation = 0;
    bool sensor = false;  ///< It stops nothing and weighs nothing, but has contacts with all that it overlaps.
    bool one_way = false; ///< It stops only what comes down on it, "down" turning and mirroring with the entity.
    /// Two colliders meet only if each has a layer in the other's mask.
    Layers layers = collision_layer(0);
    Layers mask = all_layers;
    float friction = 0.3f; ///< 0 is ice. A contact takes the geometric mean of the two.
    float bounce = 0;      ///< 1 loses no speed. A contact takes the greater of the two.

    friend bool operator==(const Collider&, const Collider&) = default;
};

/// Several colliders on one entity. Contacts number them from 0, or from 1 if the entity also has a `Collider`.
struct Colliders {
    std::vector<Collider> list{};
};

} // namespace reprise
