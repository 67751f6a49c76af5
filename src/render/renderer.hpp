#pragma once

#include <reprise/assets/pixels.hpp>
#include <reprise/core/math.hpp>
#include <reprise/render/scaling.hpp>
#include <reprise/render/stats.hpp>
#include <reprise/render/texture_filter.hpp>

#include <memory>
#include <span>

namespace reprise {

class Assets;
namespace detail {
class FrameCanvas;
struct GlRenderer;
} // namespace detail

/// Turns what a `Canvas` has recorded into pixels. One OpenGL 3.3 context must be current whenever it is made, used
/// or destroyed.
class Renderer {
public:
    /// `assets` must outlive it, and be those of every canvas that it is given.
    explicit Renderer(const Assets& assets, Scaling scaling = Scaling::pixels,
                      std::span<const ImageFilter> filters = {});
    ~Renderer();

    /// Draws the frame into the window's framebuffer, whose size is `drawable`, and leaves that bound.
    /// If `area` is not empty, the frame fills only that part of it.
    void show(const detail::FrameCanvas& canvas, Vec2i drawable, Rect area = {});
    /// Draws the frame at the canvas's size, however large, and returns it.
    Pixels capture(const detail::FrameCanvas& canvas);
    /// How many pixels the last `show` drew to a logical one, before any enlarging. It is 1 until then.
    float shown_scale() const { return shown_scale_; }
    /// Makes every `RenderTarget` transparent again.
    void clear_targets();
    RenderStats stats() const;

private:
    Scaling scaling_;
    float shown_scale_ = 1;
    std::unique_ptr<detail::GlRenderer> state_;
};

} // namespace reprise
