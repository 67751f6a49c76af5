#include "render/camera_snapper.hpp"

#include "sprite/internal.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace reprise::detail {
namespace {

/// Where the top left of the screen lies in the world, in the grid's pixels, if `camera` is at `center`.
Vec2 view_corner(const Camera& camera, Vec2 center, Vec2 screen, PixelGrid grid) {
    return center * grid.density() - camera.screen_area(screen).center() * grid.scale;
}

/// The least and the greatest `view_corner` that a camera's bounds allow.
std::array<Vec2, 2> corner_limits(Camera camera, Vec2 screen, PixelGrid grid) {
    constexpr float endless = std::numeric_limits<float>::infinity();
    if (camera.bounds.empty()) return {{{-endless, -endless}, {endless, endless}}};
    const auto nearest_to = [&](Vec2 point) {
        camera.center = point;
        return view_corner(camera, center_within_bounds(camera, screen), screen, grid);
    };
    return {nearest_to(camera.bounds.position()), nearest_to(camera.bounds.position() + camera.bounds.size())};
}

/// What one axis should show, in the frame's pixels.
struct ScrollGoal {
    float view = 0;
    float target = 0;       ///< On the screen.
    float drawn_target = 0; ///< In the world, and whole.
    float least_view = 0, greatest_view = 0;
    bool is_in_dead_zone = false;
};

CameraScroll next_scroll(const ScrollGoal& goal, const std::optional<CameraScroll>& last) {
    // A steady lag may lie right between two pixels, and rounding errors must not choose between them.
    constexpr float hysteresis = 0.625f, at_bound_within = 1.0f / 32;
    if (last && last->exact_view == goal.view && last->exact_target == goal.target &&
        last->view + last->target == goal.drawn_target)
        return *last;

    const bool is_at_bound = std::min(goal.view - goal.least_view, goal.greatest_view - goal.view) < at_bound_within;
    const bool is_held = is_at_bound || (goal.is_in_dead_zone && !last);
    float target = is_held ? goal.drawn_target - snapped(goal.view) : snapped(goal.target);
    if (last) {
        const bool is_near = !is_at_bound && std::abs(goal.target - last->target) < hysteresis;
        const bool goes_back = (target - last->target) * (goal.target - last->exact_target) < 0;
        if (is_near || goes_back) target = last->target;
    }

    float view = goal.drawn_target - target;
    if (last && !is_at_bound && (view - last->view) * (goal.view - last->exact_view) <= 0) view = last->view;
    view = std::min(std::max(view, snapped(goal.least_view)), snapped(goal.greatest_view));
    return {goal.view, goal.target, view, goal.drawn_target - view};
}

} // namespace

Vec2 center_on_grid(const Camera& camera, Vec2 screen, PixelGrid grid) {
    const Vec2 corner = view_corner(camera, camera.center, screen, grid);
    return camera.center + (snapped(corner) - corner) / grid.density();
}

Vec2 CameraSnapper::center_of(Entity entity, const Camera& camera, Vec2 screen, PixelGrid grid, Vec2 exact,
                              Vec2 drawn) {
    CameraHistory& history = histories_[entity];
    if (history.follow != camera.follow || history.grid != grid) history = {camera.follow, grid};

    const Vec2 view = view_corner(camera, camera.center, screen, grid);
    const Vec2 target = (exact - camera.center) * grid.density() + camera.screen_area(screen).center() * grid.scale;
    const Vec2 pull = exact + camera.offset - camera.center;
    const auto [least, greatest] = corner_limits(camera, screen, grid);
    Vec2 center = camera.center;
    for (const int axis : {0, 1}) {
        const auto along = both_axes[axis];
        const ScrollGoal goal{.view = view.*along,
                              .target = target.*along,
                              .drawn_target = snapped(drawn.*along * grid.density()),
                              .least_view = least.*along,
                              .greatest_view = greatest.*along,
                              .is_in_dead_zone = std::abs(pull.*along) + 0.01f < std::abs(camera.dead_zone.*along) / 2};
        history.axes[axis] = next_scroll(goal, history.axes[axis]);
        center.*along += (history.axes[axis]->view - goal.view) / grid.density();
    }
    return center;
}

void CameraSnapper::forget_dead(const World& world) {
    std::erase_if(histories_, [&](const auto& entry) { return !world.alive(entry.first); });
}

} // namespace reprise::detail
