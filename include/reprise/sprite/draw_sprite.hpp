#pragma once

#include <reprise/canvas/canvas.hpp>
#include <reprise/components/sprite.hpp>
#include <reprise/components/transform.hpp>

namespace reprise {

/// Draws a sprite's picture, such as a sheet's frame for an icon. The layer, sorting, blend and effect are the
/// canvas's, not the sprite's. Throws an `Error` if there is no such frame.
void draw_sprite(Canvas& canvas, const Sprite& sprite, const Transform& transform);

} // namespace reprise
