#include "render/draw_transforms.hpp"

#include <reprise/components/sprite.hpp>
#include <reprise/components/text.hpp>

#include <algorithm>

namespace reprise::detail {

float straightened(float rotation, float max_tilt) {
    if (rotation == 0) return 0;
    const float quarters = std::round(rotation / (pi / 2));
    if (!(std::abs(rotation - quarters * (pi / 2)) <= max_tilt)) return rotation;
    return std::fmod(quarters, 4.0f) * (pi / 2);
}

void DrawTransforms::reset(const World& world, PixelGrid grid) {
    world_ = &world;
    grid_ = grid;
    for (const Shift& shift : shifts_) numbers_[shift.entity.index] = 0;
    shifts_.clear();
    common_offset_ = {};
}

void DrawTransforms::add(const Shift& shift) {
    if (shift.entity.index >= numbers_.size()) numbers_.resize(shift.entity.index + 1);
    shifts_.push_back(shift);
    numbers_[shift.entity.index] = static_cast<std::uint32_t>(shifts_.size());
}

void DrawTransforms::shift_all_that_moved(Vec2 step, Vec2 offset, Vec2 near) {
    // Two equal steps differ by the rounding of the positions, anywhere in a view around that point.
    constexpr float view = 1024, rounding = 0x1p-22f;
    step_slack_ = (std::max(std::abs(near.x), std::abs(near.y)) + view) * rounding;
    common_step_ = step;
    // What stands still is scenery.
    for (const auto axis : both_axes) common_offset_.*axis = std::abs(step.*axis) > 2 * step_slack_ ? offset.*axis : 0;
}

Transform DrawTransforms::anchor(Entity entity, const Transform& now) const {
    Transform place = interpolator_.at(entity, now);
    apply(entity, now, place);
    if (!grid_ || shift_of(entity)) return place;
    if (world_->has<Sprite>(entity) || world_->has<Text>(entity))
        place.position = {grid_.snap(place.position.x), grid_.snap(place.position.y)};
    return place;
}

} // namespace reprise::detail
