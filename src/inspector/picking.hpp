#pragma once

#include <reprise/core/math.hpp>
#include <reprise/world/entity.hpp>

#include <array>
#include <vector>

namespace reprise {
class Simulation;
}

// Where entities are on the logical screen. One covers its sprite's rectangle, or else the box around its collider or
// its text, or else a few pixels around its position.
namespace reprise::inspector {

using Corners = std::array<Vec2, 4>;

/// The entities that cover a point: those of higher scenes first, then those of higher layers, then the smaller.
std::vector<Entity> entities_at(const Simulation& simulation, Vec2 point);

/// What an entity covers, once for each camera that shows its scene.
std::vector<Corners> outlines_of(const Simulation& simulation, Entity entity);

} // namespace reprise::inspector
