#pragma once

#include <reprise/components/paint.hpp>
#include <reprise/core/math.hpp>
#include <reprise/world/entity.hpp>

namespace reprise {

/// A view of its scene; it needs no `Transform`. A scene with several is drawn through each, and one with none shows
/// the world from (0, 0) to the screen's size.
struct Camera {
    Vec2 center{};      ///< The world position at the centre of the view.
    Entity follow{};    ///< The entity to keep centred, while it is alive.
    float lag = 0;      ///< Smoothing: the seconds in which it covers about two thirds of the distance to its target.
    Vec2 dead_zone{};   ///< The size of a box around the centre, in which the target moves without the camera.
    Vec2 offset{};      ///< Added to the target's position.
    Rect bounds{};      ///< The view stays inside this area, or centres a smaller one. Empty means no limit.
    float zoom = 1;     ///< Screen pixels per world pixel.
    float rotation = 0; ///< Turns the camera clockwise, and so the world the other way.
    float shake = 0;    ///< Screen shake, in screen pixels. It decays by itself.
    Rect viewport{};    ///< Where on the screen it draws; everywhere if empty.
    Color background{.a = 0};       ///< The viewport's clear colour.
    int order = 0;                  ///< A camera with a higher order is drawn later.
    int first_layer = lowest_layer; ///< It shows only the layers from this one to `last_layer`.
    int last_layer = highest_layer;

    // Internal state
    bool caught_up = false; ///< While false, it snaps straight to its target.

    /// The part of the screen on which it draws. Here and below, `screen` is `World::screen_size()`.
    Rect screen_area(Vec2 screen) const;
    /// Converts `point` from screen to world coordinates.
    Vec2 to_world(Vec2 point, Vec2 screen) const;
    /// Converts `point` from world to screen coordinates.
    Vec2 to_screen(Vec2 point, Vec2 screen) const;
    /// The axis-aligned bounding box of its view, in the world.
    Rect visible(Vec2 screen) const;
};

} // namespace reprise
