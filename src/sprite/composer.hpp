#pragma once

#include <reprise/canvas/canvas.hpp>
#include <reprise/components/camera.hpp>
#include <reprise/events/ticket.hpp>

#include "canvas/internal.hpp"
#include "sprite/aligner.hpp"
#include "sprite/scroller.hpp"
#include "sprite/size_rounder.hpp"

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
    Composer(int ticks_per_second, ContactFinder find_contacts)
        : ticks_per_second_(ticks_per_second), find_contacts_(find_contacts) {}
    Composer(const Composer&) = delete;
    Composer& operator=(const Composer&) = delete;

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

    /// A camera as it is in this frame.
    struct View {
        Entity entity{};
        Camera camera{};
        Vec2 step{};  ///< How far it moved in the last tick.
        Vec2 shake{}; ///< In the world.
    };

    void forget_notes();
    ClockNote clock_of(const World& world) const;
    double time_of(const World& world) const;
    void find_views(const World& world);
    Camera place_entities(const View& view, Worlds shown, float pixel_scale);
    void draw_sprites(const World& world, FrameCanvas& canvas);
    void draw_entities(const World& world, FrameCanvas& canvas);

    int ticks_per_second_;
    ContactFinder find_contacts_;
    Motion entity_motion_;
    Motion camera_motion_;
    std::vector<ClockNote> clocks_;
    std::vector<View> views_;
    Placement placement_{entity_motion_};
    Aligner aligner_;
    Scroller scroller_;
    SizeRounder sizes_;
};

} // namespace reprise::detail
