#pragma once

#include <reprise/components/paint.hpp>
#include <reprise/core/asset.hpp>
#include <reprise/core/math.hpp>
#include <reprise/core/name.hpp>

namespace reprise {

/// Draws an image, or a frame of a sprite sheet, at the entity's `Transform`:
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
    /// The pivot: {0, 0} is the top left, and {0.5, 1} the feet. The default is the centre, or the frame's pivot if its
    /// atlas has one.
    Vec2 origin{0.5f, 0.5f};
    Color tint{};        ///< Multiplies every pixel.
    Color flash{.a = 0}; ///< Paints over every pixel, as strongly as its alpha says.
    bool flip_x = false; ///< Mirrors the image within its rectangle.
    bool flip_y = false;
    int layer = 0;         ///< The z-order: higher is in front.
    bool y_sort = false;   ///< Within its layer, draws in front of sprites with a smaller y, and of unsorted ones.
    float sort_offset = 0; ///< Added to y for that comparison.
    Blend blend = Blend::alpha;
    Effect effect{};
    bool visible = true;
    Name frame_name{}; ///< Of `sheet`. Used in place of `frame`, if set; an `Animation` clears it.
};

} // namespace reprise
