#pragma once

namespace reprise {

class Canvas;
class World;

/// Debug drawing: outlines the scene's colliders, joints and contacts, as F3 does.
void draw_physics(const World& world, Canvas& canvas);

} // namespace reprise
