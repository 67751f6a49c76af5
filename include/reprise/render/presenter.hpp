#pragma once

#include <reprise/assets/pixels.hpp>
#include <reprise/core/math.hpp>
#include <reprise/render/scaling.hpp>
#include <reprise/render/stats.hpp>
#include <reprise/render/texture_filter.hpp>

#include <memory>
#include <vector>

namespace reprise {

class Canvas;
class Simulation;

/// How a game's screen looks.
struct ScreenOptions {
    Vec2i size{320, 180}; ///< The logical resolution.
    Scaling scaling = Scaling::pixels;
    Color background{0, 0, 0};
    std::vector<ImageFilter> image_filters{}; ///< As in `GameOptions`.
};

/// Turns a simulation into frames. It needs a current OpenGL context from the first `show` or `capture` until it is
/// destroyed.
class Presenter {
public:
    /// `simulation` must outlive it.
    Presenter(Simulation& simulation, const ScreenOptions& options);
    ~Presenter();

    /// Records the transforms to interpolate from. Call it before each tick, or at least before the last one of each
    /// frame.
    void before_tick();
    /// Records the visible scenes as they are `fraction` of the way, from 0 to 1, from that record to the present.
    /// More can be drawn on the result.
    Canvas& compose(float fraction = 1);
    /// Whether `compose` outlines each scene's colliders, joints and contacts.
    void show_physics(bool shown);
    /// What `show_physics` set.
    bool shows_physics() const;
    /// Draws what was composed into the window's framebuffer, whose size is `drawable`, or into an `area` of it.
    void show(Vec2i drawable, Rect area = {});
    /// What was composed, at the logical size.
    Pixels capture();
    /// The cost of the last `show` or `capture`.
    RenderStats stats() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace reprise
