#pragma once

#include <reprise/components/teleported.hpp>
#include <reprise/sim/simulation.hpp>

#include "canvas/internal.hpp"
#include "render/camera_snapper.hpp"
#include "render/entity_snapper.hpp"
#include "render/size_snapper.hpp"

#include <span>
#include <vector>

namespace reprise::detail {

/// Draws a simulation's visible scenes on a canvas, interpolated between its last two ticks.
class SceneRenderer : NonCopyable {
public:
    explicit SceneRenderer(Simulation& simulation) : simulation_(simulation) {}

    /// Records the transforms to interpolate from.
    void before_tick();
    /// Draws the scenes `fraction` of the way from that record to the present.
    void compose(FrameCanvas& canvas, float fraction, bool with_physics = false);

private:
    /// A world's clock before the last tick.
    struct PreviousClock {
        const World* world = nullptr;
        Tick now = 0;
        float dt = 0; ///< Zero if it was not about to tick.
    };

    /// A camera as it is in this frame.
    struct View {
        Entity entity{};
        Camera camera{};
        Vec2 step{};  ///< How far it moved in the last tick.
        Vec2 shake{}; ///< In the world.
    };

    void clear_previous();
    void reset_after_restore();
    PreviousClock clock_of(const World& world) const;
    double time_of(const World& world) const;
    void find_views(const World& world);
    Camera place_entities(const View& view, std::span<const World* const> shown, float pixel_scale);
    void draw_sprites(const World& world, FrameCanvas& canvas);
    void draw_texts(const World& world, FrameCanvas& canvas);
    void draw_entities(const World& world, FrameCanvas& canvas);

    Simulation& simulation_;
    std::uint32_t restores_seen_ = 0;
    Interpolator entities_;
    Interpolator cameras_;
    std::vector<PreviousClock> clocks_;
    std::vector<View> views_;
    DrawTransforms transforms_{entities_};
    EntitySnapper entity_snapper_;
    CameraSnapper camera_snapper_;
    SizeSnapper size_snapper_;
    Observation teleports_ = simulation_.observe<Teleported>([this](const World& world, const Teleported&) {
        entities_.forget(world.event().to);
        cameras_.forget(world.event().to);
    });
};

} // namespace reprise::detail
