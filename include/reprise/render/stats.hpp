#pragma once

#include <cstddef>

namespace reprise {

/// What the last frame cost.
struct RenderStats {
    int quads = 0;
    int draw_calls = 0;
    int textures = 0;              ///< Atlas pages, images that need a texture of their own, and render targets.
    std::size_t texture_bytes = 0; ///< The video memory that they take.
    int triangles = 0;             ///< Of meshes and anti-aliased shapes.
};

} // namespace reprise
