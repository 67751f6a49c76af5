#include <reprise/components/camera.hpp>

#include "components/internal.hpp"
#include "core/internal.hpp"

namespace reprise {

detail::Affine detail::view_of(const Camera& camera, Vec2 screen) {
    if (!(camera.zoom > 0)) fail("a Camera's zoom is {}, but must be above 0", camera.zoom);
    const Vec2 x = from_angle(-camera.rotation) * camera.zoom;
    const Affine turned{x, {-x.y, x.x}};
    return {turned.x, turned.y, camera.screen_area(screen).center() - turned(camera.center)};
}

Rect Camera::screen_area(Vec2 screen) const { return viewport.empty() ? Rect::at({}, screen) : viewport; }

Vec2 Camera::to_world(Vec2 point, Vec2 screen) const { return detail::view_of(*this, screen).inverse()(point); }

Vec2 Camera::to_screen(Vec2 point, Vec2 screen) const { return detail::view_of(*this, screen)(point); }

Rect Camera::visible(Vec2 screen) const { return detail::view_of(*this, screen).inverse()(screen_area(screen)); }

} // namespace reprise
