#pragma once

namespace reprise {
class Canvas;
class World;
} // namespace reprise

namespace reprise::widgets {

/// Draws the widgets that a scene shows.
void draw_widgets(const World& world, Canvas& canvas);

} // namespace reprise::widgets
