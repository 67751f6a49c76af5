#pragma once

#include <reprise/components/light.hpp>
#include <reprise/components/paint.hpp>
#include <reprise/physics/collider.hpp>

#include <optional>

namespace reprise {

class Rulebook;

/// As a scene's state, makes its lights shine. Any field can be changed in play.
///
///     game.scene<Cave>().state(rp::Lighting{.ambient = rp::Color::rgb(0x303050)});
///
/// As game-wide state, it lights the scene that game-wide entities are drawn with.
struct Lighting {
    Color ambient{64, 64, 64}; ///< What falls on everything. White leaves the scene as it is, and lights brighten it.
    /// The layers that are lit. The background, and the scenes below, count as `lowest_layer`.
    int first_layer = lowest_layer;
    int last_layer = overlay_layer - 1;
    float haze = 0; ///< The share of each light that is also added to the picture, as by dust in the air.
    /// The light is computed once for a square of this many pixels a side, from 1 to 16. Zero is 1 for pixel art, and
    /// under `Scaling::smooth` as few as leave 720 rows at most.
    int downscale = 0;

    /// For the engine. `Rules::state` names it, so only a game that declares `Lighting` links the code for lights.
    static void add_engine_rules(Rulebook& book);
};

/// Blocks light. With no `shape` it takes that of the entity's `TileMap`, or else of its colliders, or else its
/// sprite's rectangle. Sensors, and all that is one-way, let light through.
///
/// It does not block a light on the same entity, or on a child of that.
struct ShadowCaster {
    /// It moves, rotates and scales with the entity's `Transform`.
    std::optional<Shape> shape{};
    Vec2 offset{}; ///< Of `shape`, from the entity's position.
    /// How far light reaches into it, from the sides that face that light; 0 leaves it dark. By default a shape is lit
    /// all over, and a tile map one cell deep.
    std::optional<float> depth{};
};

} // namespace reprise
