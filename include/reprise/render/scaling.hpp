#pragma once

#include <reprise/core/math.hpp>

#include <cstdint>

namespace reprise {

/// How a game's logical screen fills a window.
enum class Scaling : std::uint8_t {
    pixels, ///< For pixel art: drawn at the logical size, on whole pixels, and enlarged by a whole factor.
    smooth, ///< Drawn at the window's own resolution, as large as fits, with images filtered.
};

/// Where a logical screen lies in a drawable, in the drawable's pixels. The rest is black.
Rect letterbox(Vec2i logical, Vec2i drawable, Scaling scaling);

} // namespace reprise
