#pragma once

#include <reprise/core/asset.hpp>
#include <reprise/core/math.hpp>

// These take effect in a scene that has the state `Lighting`.
namespace reprise {

/// Shines in all directions from the entity's `Transform`:
///
///     world.spawn(rp::Transform{{160, 90}}, rp::PointLight{.radius = 80, .color = rp::Color::rgb(0xffd9a0)});
struct PointLight {
    float radius = 64; ///< Where it has faded to nothing, in the world. The transform's scale does not change it.
    Color color{};
    float intensity = 1; ///< Multiplies the colour. 1 shows a surface at the centre in its own colours.
    /// Above the picture, for normal maps: a low light brings out more relief. Zero is a quarter of the radius.
    float height = 0;
    /// The radius of the source, which sets the width of a penumbra. Zero gives hard shadows.
    float softness = 4;
    Vec2 offset{};       ///< From the entity's position; it rotates and scales with the entity.
    bool shadows = true; ///< False shines through every `ShadowCaster`.
};

/// Shines in a cone from the entity's `Transform`. Its first fields are those of `PointLight`.
struct SpotLight {
    float radius = 128;
    Color color{};
    float intensity = 1;
    float height = 0;
    float softness = 4;
    Vec2 offset{};
    bool shadows = true;
    /// Where it points: 0 is along the entity's x axis. It rotates with the entity, and a negative scale mirrors it.
    float angle = 0;
    float spread = pi / 3; ///< The whole width of the cone, in radians.
    float feather = 0.4f;  ///< The share of the cone, from 0 to 1, over which its sides fade out.
};

/// Gives relief to the entity's `Sprite`, or to the first tileset of its `TileMap`. The map has the size and layout of
/// the image that it goes with. Red points right, green up, and blue at the viewer, as in OpenGL and Blender.
struct NormalMap {
    Image image{};
    Sheet sheet{};           ///< Its image is used in place of `image`, if set.
    float strength = 1;      ///< Scales the slopes; 0 is flat.
    bool green_down = false; ///< For a map in DirectX's convention.
    /// If set, the map goes with this image wherever the scene draws it, and the entity needs no other component.
    Image of{};
};

/// Shows the entity's `Sprite` or `Particles` in their own colours, whatever the light: a flame, a screen, a sky.
struct Unlit {};

} // namespace reprise
