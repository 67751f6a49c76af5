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
        const Note* note = fraction_ == 1 ? nullptr : note_of(entity);
        if (!note) return now;

        const Transform& before = note->transform;
        float turn = now.rotation - before.rotation;
        if (std::abs(turn) > pi) turn = std::remainder(turn, 2 * pi);
        // A scale that changes sign is a flip, not a squeeze through nothing.
        const bool flipped = before.scale.x * now.scale.x < 0 || before.scale.y * now.scale.y < 0;
        return {lerp(before.position, now.position, fraction_), now.rotation - turn * (1 - fraction_),
                flipped ? now.scale : lerp(before.scale, now.scale, fraction_)};
    }

    /// How far an entity that is now at `position` has come since its note.
    Vec2 step_of(Entity entity, Vec2 position) const {
        const Note* note = note_of(entity);
        return note ? position - note->transform.position : Vec2{};
    }

private:
    struct Note {
        Transform transform{};
        std::uint32_t generation = 0;
        std::uint32_t round = 0;
    };

    const Note* note_of(Entity entity) const {
        if (entity.index >= notes_.size()) return nullptr;
        const Note& note = notes_[entity.index];
        return note.round == round_ && note.generation == entity.generation ? &note : nullptr;
    }

    std::vector<Note> notes_;
    std::uint32_t round_ = 1;
    float fraction_ = 1;
};

} // namespace reprise::detail
