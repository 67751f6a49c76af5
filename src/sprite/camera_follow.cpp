#include <reprise/components/transform.hpp>

#include "core/internal.hpp"
#include "sprite/rules.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace reprise::detail {
namespace {

/// The nearest value to `center` at which a view of that length stays within the bounds.
float clamp_to_bounds(float center, float view, float bounds_start, float bounds_length) {
    const float slack = std::max(bounds_length - view, 0.0f) / 2;
    const float middle = bounds_start + bounds_length / 2;
    return std::clamp(center, middle - slack, middle + slack);
}

/// How far `gap` reaches out of a dead zone of that length.
float beyond_zone(float gap, float zone) { return gap - std::clamp(gap, -std::abs(zone) / 2, std::abs(zone) / 2); }

void move_camera(World& world, Entity entity, const Camera& camera) {
    Camera moved = camera_after(world, camera, world.dt());
    // A shake loses most of its strength quickly, and the rest within half a second.
    moved.shake = std::max(moved.shake - (moved.shake * 6 + 3) * world.dt(), 0.0f);
    const bool rests = same_bits(moved.center, camera.center) && same_bits(moved.shake, camera.shake);
    if (!rests || moved.caught_up != camera.caught_up) world.get<Camera>(entity) = moved;
}

} // namespace

Camera camera_after(const World& world, Camera camera, float seconds) {
    if (const Transform* target = world.try_get<Transform>(camera.follow)) {
        Vec2 goal = target->position + camera.offset;
        if (camera.caught_up && camera.dead_zone != Vec2{}) {
            const Vec2 gap = goal - camera.center;
            goal = camera.center + Vec2{beyond_zone(gap.x, camera.dead_zone.x), beyond_zone(gap.y, camera.dead_zone.y)};
        }
        const bool lags = camera.caught_up && camera.lag > 0;
        camera.center = lags ? lerp(goal, camera.center, pow(std::numbers::e_v<float>, -seconds / camera.lag)) : goal;
        camera.caught_up = true;
    }
    camera.center = center_within_bounds(camera, world.screen_size());
    return camera;
}

Vec2 center_within_bounds(const Camera& camera, Vec2 screen) {
    if (camera.bounds.empty()) return camera.center;
    const Rect view = camera.visible(screen);
    return {clamp_to_bounds(camera.center.x, view.width, camera.bounds.x, camera.bounds.width),
            clamp_to_bounds(camera.center.y, view.height, camera.bounds.y, camera.bounds.height)};
}

void add_camera_rules(Rules& rules) { rules.each(&move_camera, {.stage = Stage::late}); }

} // namespace reprise::detail
