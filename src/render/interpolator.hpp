#pragma once

#include <reprise/components/transform.hpp>
#include <reprise/world/entity.hpp>

#include <cmath>
#include <vector>

namespace reprise::detail {

/// Where entities stood before the last tick, so that a frame can show them part of the way. It is not state.
class Interpolator {
public:
    /// Forgets where everything stood.
    void clear() { ++version_; }
    void forget(Entity entity) {
        if (entity.index < previous_.size()) previous_[entity.index].version = 0;
    }
    void record(Entity entity, const Transform& transform) {
        if (entity.index >= previous_.size()) previous_.resize(entity.index + 1);
        previous_[entity.index] = {transform, entity.generation, version_};
    }

    /// How far the frame is from the recorded transforms to the present, from 0 to 1.
    void set_fraction(float fraction) { fraction_ = fraction; }
    float fraction() const { return fraction_; }

    Transform at(Entity entity, const Transform& now) const {
        const Previous* previous = fraction_ == 1 ? nullptr : previous_of(entity);
        if (!previous) return now;

        const Transform& before = previous->transform;
        float turn = now.rotation - before.rotation;
        if (std::abs(turn) > pi) turn = std::remainder(turn, 2 * pi);
        // A scale that changes sign is a flip, not a squeeze through nothing.
        const bool flipped = before.scale.x * now.scale.x < 0 || before.scale.y * now.scale.y < 0;
        return {lerp(before.position, now.position, fraction_), now.rotation - turn * (1 - fraction_),
                flipped ? now.scale : lerp(before.scale, now.scale, fraction_)};
    }

    /// How far an entity that is now at `position` has come since its recorded transform.
    Vec2 step_of(Entity entity, Vec2 position) const {
        const Previous* previous = previous_of(entity);
        return previous ? position - previous->transform.position : Vec2{};
    }

private:
    struct Previous {
        Transform transform{};
        std::uint32_t generation = 0;
        std::uint32_t version = 0;
    };

    const Previous* previous_of(Entity entity) const {
        if (entity.index >= previous_.size()) return nullptr;
        const Previous& previous = previous_[entity.index];
        return previous.version == version_ && previous.generation == entity.generation ? &previous : nullptr;
    }

    std::vector<Previous> previous_;
    std::uint32_t version_ = 1;
    float fraction_ = 1;
};

} // namespace reprise::detail
