#pragma once

#include <reprise/world/world.hpp>

#include "render/interpolator.hpp"
#include "render/pixel_grid.hpp"

#include <cmath>
#include <vector>

namespace reprise::detail {

/// `rotation` as the nearest quarter turn, if that is within `max_tilt`.
float straightened(float rotation, float max_tilt);

/// Where entities are drawn through one camera: between their last two ticks, and then moved a little, so that those
/// at rest against each other round to pixels together. An `EntitySnapper` works out those shifts.
class DrawTransforms {
public:
    struct Shift {
        Entity entity{};
        Vec2 offset{};
        float max_tilt = 0; ///< A body that leans less than this is drawn upright.
    };

    explicit DrawTransforms(const Interpolator& interpolator) : interpolator_(interpolator) {}

    /// Forgets all shifts. `world` must last until the next call.
    void reset(const World& world, PixelGrid grid);
    void add(const Shift& shift);
    /// Shifts by `offset` whatever else has just moved by `step`, on each axis by itself. `near` is a point in view.
    void shift_all_that_moved(Vec2 step, Vec2 offset, Vec2 near);

    const Interpolator& interpolator() const { return interpolator_; }
    PixelGrid grid() const { return grid_; }

    /// What `shift_all_that_moved` gives an entity that is now at `position`.
    Vec2 common_offset(Entity entity, Vec2 position) const {
        if (common_offset_ == Vec2{}) return {};
        const Vec2 miss = interpolator_.step_of(entity, position) - common_step_;
        return {std::abs(miss.x) < step_slack_ ? common_offset_.x : 0,
                std::abs(miss.y) < step_slack_ ? common_offset_.y : 0};
    }

    /// Shifts `place`, which is where `Interpolator::at` has an entity that is `now` elsewhere.
    void apply(Entity entity, const Transform& now, Transform& place) const {
        if (const Shift* shift = shift_of(entity)) {
            place.position += shift->offset;
            place.rotation = straightened(place.rotation, shift->max_tilt);
        } else {
            place.position += common_offset(entity, now.position);
        }
    }

    /// Where to draw what sticks to an entity. It is rounded as the renderer rounds the entity's sprite or text.
    Transform anchor(Entity entity, const Transform& now) const;

private:
    const Shift* shift_of(Entity entity) const {
        const std::uint32_t number = entity.index < numbers_.size() ? numbers_[entity.index] : 0;
        return number > 0 && shifts_[number - 1].entity == entity ? &shifts_[number - 1] : nullptr;
    }

    const Interpolator& interpolator_;
    const World* world_ = nullptr;
    PixelGrid grid_;
    std::vector<Shift> shifts_;
    /// By an entity's index: its place in `shifts_`, counted from 1.
    std::vector<std::uint32_t> numbers_;
    Vec2 common_step_;
    Vec2 common_offset_;
    float step_slack_ = 0;
};

} // namespace reprise::detail
