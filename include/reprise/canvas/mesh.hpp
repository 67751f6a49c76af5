#pragma once

#include <reprise/components/transform.hpp>
#include <reprise/core/asset.hpp>
#include <reprise/core/math.hpp>

#include <span>

namespace reprise {

/// A corner of a mesh's triangles, across which `uv` and `color` are interpolated.
struct MeshVertex {
    Vec2 position{};
    Vec2 uv{};     ///< The texture coordinates: {0, 0} is the top left of the mesh's source, {1, 1} its bottom right.
    Color color{}; ///< Multiplies the image.
};

/// Textured triangles, for `Canvas::mesh`. It owns nothing, and the canvas copies what it points to.
struct Mesh {
    std::span<const MeshVertex> vertices{};
    /// Three indices into `vertices` for each triangle, in either winding. If empty, each three vertices are one.
    std::span<const int> indices{};
    Image image{};         ///< Plain white, if empty.
    Rect source{};         ///< The part of the image; all of it if empty.
    bool repeat = false;   ///< The image repeats without end. Otherwise no pixel from outside `source` is ever shown.
    Transform transform{}; ///< Scales, rotates and then moves the vertices.
    Color tint{};          ///< Multiplies every pixel.
};

} // namespace reprise
