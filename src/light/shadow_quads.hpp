#pragma once

#include "light/casters.hpp"
#include "light/quad_stream.hpp"

#include <vector>

namespace reprise::detail {

/// A light's part of the shadow mask, in the mask's pixels.
struct ShadowCell {
    Rect area{};
    Vec2 center{};
    float source_radius = 0;
    float pixel_radius = 0; ///< Over which a hard shadow's side is blurred.
};

/// The quads that draw the mask. Its red is the share of the source that far sides of casters hide, and its green the
/// share that near sides hide. Its blue is how close a pixel is to a near side, which lifts the green.
struct ShadowQuads {
    /// Adds what an edge shades in a cell. The edge is relative to the light, and does not touch its source.
    void add(const ShadowCell& cell, const ShadowEdge& edge);

    std::vector<LightQuad> shadows; ///< They add up.
    std::vector<LightQuad> rims;    ///< The greatest counts.
};

} // namespace reprise::detail
