#pragma once

#include <reprise/components/transform.hpp>
#include <reprise/world/entity.hpp>

#include <cmath>
#include <vector>

namespace reprise::detail {

/// Where entities stood before the last tick, so that a frame can show them part of the way. It is not state.
class Motion {
public:
    /// Forgets where everything stood.
    void clear() { ++round_; }
    void forget(Entity entity) {
        if (entity.index < notes_.size()) notes_[entity.index].round = 0;
    }
    void note(Entity entity, const Transform& transform) {
        if (entity.index >= notes_.size()) notes_.resize(entity.index + 1);
        notes_[entity.index] = {transform, entity.generation, round_};
    }

    /// How far the frame is from the notes to the present, from 0 to 1.
    void set_fraction(float fraction) { fraction_ = fraction; }
    float fraction() const { return fraction_; }

    Transform at(Entity entity, const Transform& now) const {
        if (fraction_ == 1 || entity.index >= notes_.size()) return now;
        const Note& note = notes_[entity.index];
        if (note.round != round_ || note.generation != entity.generation) return now;

        const Transform& before = note.transform;
        float turn = now.rotation - before.rotation;
        if (std::abs(turn) > pi) turn = std::remainder(turn, 2 * pi);
        // A scale that changes sign is a flip, not a squeeze through nothing.
        const bool flipped = before.scale.x * now.scale.x < 0 || before.scale.y * now.scale.y < 0;
        return {lerp(before.position, now.position, fraction_), now.rotation - turn * (1 - fraction_),
                flipped ? now.scale : lerp(before.scale, now.scale, fraction_)};
    }

private:
    struct Note {
        Transform transform{};
        std::uint32_t generation = 0;
        std::uint32_t round = 0;
    };

    std::vector<Note> notes_;
    std::uint32_t round_ = 1;
    float fraction_ = 1;
};

} // namespace reprise::detail
