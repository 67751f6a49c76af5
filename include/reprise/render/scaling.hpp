#pragma once

#include <reprise/core/math.hpp>

#include <cstdint>

namespace reprise {

/// How a game's logical screen fills a window.
enum class Scaling : std::uint8_t {
    pixels, ///< For pixel art: drawn at the logical size, on whole pixels, and enlarged by a whole factor.
    smooth, ///< Drawn at the window's own resolution, as large as fits, with filtered images and anti-aliased shapes.
    /// For pixel art that scrolls smoothly: enlarged by a whole factor and not filtered, but drawn at the window's own
    /// resolution, so that cameras and sprites move by the window's pixels.
    subpixel,
};

/// Where a logical screen lies in a drawable, in the drawable's pixels. The rest is black.
Rect letterbox(Vec2i logical, Vec2i drawable, Scaling scaling);

} // namespace reprise
