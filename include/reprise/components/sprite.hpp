#pragma once

#include <reprise/components/paint.hpp>
#include <reprise/core/asset.hpp>
#include <reprise/core/math.hpp>
#include <reprise/core/name.hpp>

namespace reprise {

/// Shows a picture at the entity's `Transform`:
///
///     Sprite{assets::tree}                                          // a whole image
///     Sprite{.sheet = assets::hero, .frame = 3}                     // a frame of a sheet
///     Sprite{.sheet = assets::atlas, .frame_name = "coin"}          // a frame of an atlas, by name
///     Sprite{.image = assets::items, .cell = {16, 16}, .frame = 3}  // a cell of an image, counted row by row
///     Sprite{.size = {8, 8}, .tint = Color::rgb(0xff0000)}          // a plain rectangle
struct Sprite {
    Image image{};
    Sheet sheet{}; ///< Used in place of `image`, if set.
    Vec2i cell{};  ///< Cuts `image` into frames of this size.
    int frame = 0; ///< Of `sheet`, or of the cells.
    Rect source{}; ///< The part of `image` to show, or to cut into cells; all of it if empty.
    Vec2 size{};   ///< In the world, before the transform's scale; zero is the frame's own size.
    /// The point that lies on the position: {0, 0} is the top left, {0.5, 1} the feet. The default is the middle, or
    /// the frame's pivot if its atlas gives one.
    Vec2 origin{0.5f, 0.5f};
    Color tint{};        ///< Multiplies every pixel.
    Color flash{.a = 0}; ///< Paints over every pixel, as strongly as its alpha says.
    bool flip_x = false; ///< Mirrors the picture within its rectangle.
    bool flip_y = false;
    int layer = 0;
    bool y_sort = false;   ///< Covers what stands higher up in its layer, and all there that is not sorted.
    float sort_offset = 0; ///< Added to y for that comparison.
    Blend blend = Blend::alpha;
    Effect effect{};
    bool visible = true;
    Name frame_name{}; ///< Of `sheet`. Used in place of `frame`, if set; an `Animation` clears it.
};

} // namespace reprise
