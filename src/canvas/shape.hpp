#pragma once

#include <reprise/canvas/canvas.hpp>

#include "core/internal.hpp"

#include <span>
#include <vector>

namespace reprise::detail {

/// A piece of a shape, and how much of a pixel the shape covers at each of its corners.
struct ShapeQuad {
    Corners corners{};
    std::array<float, 4> coverage{1, 1, 1, 1};
};

/// Where the pieces of a shape may lie on each other.
enum class Overlap : std::uint8_t {
    none,
    crossings, ///< Only where distant parts of the shape meet.
    joins,     ///< Also along an anti-aliased edge, where even an opaque colour would show it.
};

/// The pixels that a shape is cut up for, and the result. It is kept from shape to shape for the sake of its memory.
struct Tessellation {
    float pixel = 1; ///< The width of one, in the shape's units.
    float fringe =
        0; ///< An edge fades from this far inside to this far outside: half a pixel, or zero for a hard edge.
    std::vector<ShapeQuad> quads{};
    std::vector<Vec2> points{};           ///< Scratch memory.
    std::vector<std::uint32_t> indices{}; ///< Scratch memory.
};

/// A shape before it is cut up. An anti-aliased one waits for the renderer, which alone knows the size of a pixel.
struct ShapeCommand {
    /// Adds the pieces to `Tessellation::quads`. It is a pointer so that a game links only the shapes that it draws.
    Overlap (*tessellate)(const ShapeCommand&, std::span<const Vec2> points, Tessellation&) = nullptr;
    Color color{};
    /// From the square between (0, 0) and (1, 1) to the box around the shape, which is a shader's `uv`.
    Affine box{};
    Vec2 radii{};            ///< Of a box's corners.
    LineStyle line{};        ///< Of a box, only the thickness of its border.
    std::uint32_t first = 0; ///< In `DrawList::points`.
    std::uint32_t count = 0;
};

/// Whether a colour that is drawn twice looks as if it were drawn once.
inline bool hides_overlaps(Color color, Blend blend, const Effect& effect) {
    return color.a == 255 && blend == Blend::alpha && !effect.shader;
}

} // namespace reprise::detail
