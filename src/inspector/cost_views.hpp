#pragma once

#include "inspector/timings.hpp"

namespace reprise {
class Assets;
struct RenderStats;
} // namespace reprise

namespace reprise::inspector {

/// The time of ticks, systems and event types, and what the last frame took to draw.
void draw_time_view(Timings& timings, const RenderStats& frame, double frame_seconds);

/// Every asset, with the memory of those that are loaded.
void draw_assets_view(const Assets& assets, const RenderStats& frame);

} // namespace reprise::inspector
