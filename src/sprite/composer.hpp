#pragma once

#include <reprise/components/camera.hpp>
#include <reprise/components/canvas.hpp>
#include <reprise/events/ticket.hpp>

#include "components/frame_canvas.hpp"
#include "components/motion.hpp"

#include <span>
#include <vector>

namespace reprise {
class World;
}

namespace reprise::detail {

/// The visible scenes from the bottom up, and last the game-wide world.
using Worlds = std::span<const World* const>;

using Overlay = void (*)(const World&, Canvas&);

/// Draws worlds on a canvas, as they were between their last two ticks.
class Composer {
public:
    explicit Composer(int ticks_per_second) : ticks_per_second_(ticks_per_second) {}

    /// Notes where everything stands before a tick.
    void note(Worlds worlds);
    /// After these, the entity or everything is drawn where it now stands.
    void forget(Entity entity);
    void forget_all();

    /// `fraction` of the way from the last note to the present. An `overlay` is drawn over each world.
    void compose(Worlds worlds, float fraction, FrameCanvas& canvas, Overlay overlay = nullptr);

private:
    /// A world's clock when it was noted.
    struct ClockNote {
        const World* world = nullptr;
        Tick now = 0;
        float dt = 0; ///< Zero if it was not about to tick.
    };

    ClockNote clock_of(const World& world) const;
    double time_of(const World& world) const;
    void find_cameras(const World& world);
    void draw_entities(const World& world, FrameCanvas& canvas) const;

    int ticks_per_second_;
    Motion entity_motion_;
    Motion camera_motion_;
    std::vector<ClockNote> clocks_;
    std::vector<Camera> cameras_;
};

} // namespace reprise::detail
