#include "physics/solver.hpp"

#include "core/internal.hpp"

namespace reprise::physics {

void Solver::restore(const SavedSolver& saved) {
    const std::optional<Error> error = restore_or_discard(saved);
    if (error && saved.format == saved_format && !saved.set_aside) {
        fail("cannot restore the physics solver from this snapshot or checkpoint: {}", error->what());
    }
}

std::optional<Error> Solver::restore_or_discard(const SavedSolver& saved) {
    if (saved.format.empty() && saved.touching.empty()) {
        *this = {};
        return std::nullopt;
    }
    if (space_ && space_->settings.pixels_per_meter != saved.laws.pixels_per_meter) space_.reset();
    try {
        restore_space(ensure_space(), saved, state_);
        // The next save can keep the list, unless it is in an older format.
        saved_.colliders = saved.colliders;
        space_->colliders_changed = saved.format != saved_format;
        return std::nullopt;
    } catch (const Error& error) {
        space_.reset();
        ensure_space().tracker.reset(saved.touching);
        space_->needs_rebuild = true;
        return error;
    }
}

PhysicsSpace& Solver::ensure_space() {
    if (!space_) space_ = std::make_unique<PhysicsSpace>();
    return *space_;
}

const SavedSolver& Solver::saved() const {
    if (space_) save_space(*space_, saved_, state_);
    return saved_;
}

} // namespace reprise::physics
