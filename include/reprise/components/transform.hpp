#pragma once

#include <reprise/core/math.hpp>

namespace reprise {

/// An entity's position, rotation and scale, in its scene's world space.
struct Transform {
    Vec2 position{};
    float rotation = 0; ///< radians, clockwise on the screen
    Vec2 scale{1, 1};
};

} // namespace reprise
