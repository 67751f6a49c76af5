#pragma once

#include <reprise/core/math.hpp>

namespace reprise {

/// Where an entity is in its scene.
struct Transform {
    Vec2 position{};
    float rotation = 0; ///< radians, clockwise on the screen
    Vec2 scale{1, 1};
};

} // namespace reprise
