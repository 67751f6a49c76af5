#pragma once

#include <reprise/components/paint.hpp>
#include <reprise/core/math.hpp>
#include <reprise/world/entity.hpp>

namespace reprise {

/// A view of its scene; it needs no `Transform`. A scene with several is drawn through each, and one with none shows
/// the world from (0, 0) to the screen's size.
struct Camera {
    Vec2 center{};      ///< The point of the world in the middle of the view.
    Entity follow{};    ///< It keeps this entity in the middle, for as long as that lives.
    float lag = 0;      ///< Seconds in which it closes about two thirds of the way to what it follows.
    Vec2 dead_zone{};   ///< The size of the box around the center within which that can move freely.
    Vec2 offset{};      ///< Added to the position of what it follows.
    Rect bounds{};      ///< It shows nothing outside this part of the world, and centers a smaller one. Empty is none.
    float zoom = 1;     ///< Screen pixels to a world pixel.
    float rotation = 0; ///< Turns the camera clockwise, and so the world the other way.
    float shake = 0;    ///< How far the view shakes, in screen pixels. It dies away by itself.
    Rect viewport{};    ///< Where on the screen it draws; everywhere if empty.
    Color background{.a = 0};       ///< Fills the viewport first.
    int order = 0;                  ///< A camera with a higher order is drawn later.
    int first_layer = lowest_layer; ///< It shows only the layers from this one to `last_layer`.
    int last_layer = highest_layer;

    // The engine's own
    bool caught_up = false; ///< While false, it jumps straight to what it follows.

    /// The part of the screen on which it draws. Here and below, `screen` is `World::screen_size()`.
    Rect screen_area(Vec2 screen) const;
    /// The point of the world that it shows at `point` of the screen.
    Vec2 to_world(Vec2 point, Vec2 screen) const;
    /// The point of the screen at which it shows `point` of the world.
    Vec2 to_screen(Vec2 point, Vec2 screen) const;
    /// The smallest upright rectangle of the world that holds all that it shows.
    Rect visible(Vec2 screen) const;
};

} // namespace reprise
