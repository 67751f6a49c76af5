#pragma once

#include <reprise/components/camera.hpp>
#include <reprise/world/world.hpp>

#include "render/pixel_grid.hpp"

#include <array>
#include <map>
#include <optional>

namespace reprise::detail {

/// The center nearest to a camera's own at which its view lies on whole pixels.
Vec2 center_on_grid(const Camera& camera, Vec2 screen, PixelGrid grid);

/// One axis of one frame, in its pixels.
struct CameraScroll {
    float exact_view = 0;   ///< The view's first edge, in the world.
    float exact_target = 0; ///< The target, on the screen.
    float view = 0;
    float target = 0;
};

/// Puts the views of cameras that follow something on whole pixels.
///
/// A view that is rounded by itself steps in other frames than its target, which then jitters on the screen. If the
/// target's place on the screen is rounded instead, the scenery steps back and forth whenever the lag grows. So this
/// does the latter, but remembers the last frame, and puts off each step that would go against the true motion of the
/// scenery or of the target.
class CameraSnapper {
public:
    /// The center to draw `camera`, of that entity, from. Its target is at `exact`, and is drawn at `drawn`.
    Vec2 center_of(Entity entity, const Camera& camera, Vec2 screen, PixelGrid grid, Vec2 exact, Vec2 drawn);

    void forget_all() { histories_.clear(); }
    void forget_dead(const World& world);

private:
    struct CameraHistory {
        Entity follow{};
        PixelGrid grid{};
        std::array<std::optional<CameraScroll>, 2> axes{};
    };

    std::map<Entity, CameraHistory> histories_;
};

} // namespace reprise::detail
