#pragma once

namespace reprise {

class Canvas;
class World;

/// Outlines the scene's colliders, joints and contacts.
void draw_physics(const World& world, Canvas& canvas);

} // namespace reprise
