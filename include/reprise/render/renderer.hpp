#pragma once

#include <reprise/assets/pixels.hpp>
#include <reprise/core/math.hpp>

#include <cstdint>
#include <memory>

namespace reprise {

class Assets;
class Canvas;

/// How a game's logical screen fills a window.
enum class Scaling : std::uint8_t {
    pixels, ///< For pixel art: drawn at the logical size, on whole pixels, and enlarged by a whole factor.
    smooth, ///< Drawn at the window's own resolution, as large as fits, with images filtered.
};

/// Where a logical screen lies in a drawable, in the drawable's pixels. The rest is black.
Rect letterbox(Vec2i logical, Vec2i drawable, Scaling scaling);

/// What the last frame cost.
struct RenderStats {
    int quads = 0;
    int draw_calls = 0;
    int textures = 0;              ///< Atlas pages, images that need a texture of their own, and render targets.
    std::size_t texture_bytes = 0; ///< The video memory that they take.
};

/// Turns what a `Canvas` has taken down into pixels. One OpenGL 3.3 context must be current whenever it is made, used
/// or destroyed.
class Renderer {
public:
    /// `assets` must outlive it, and be those of every canvas that it is given.
    explicit Renderer(const Assets& assets, Scaling scaling = Scaling::pixels);
    ~Renderer();

    /// Draws the frame into the window's framebuffer, whose size is `drawable`, and leaves that bound.
    /// If `area` is not empty, the frame fills only that part of it.
    void show(const Canvas& canvas, Vec2i drawable, Rect area = {});
    /// Draws the frame at the canvas's size, however large, and returns it.
    Pixels capture(const Canvas& canvas);
    /// Makes every `RenderTarget` transparent again.
    void clear_targets();
    RenderStats stats() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace reprise
