#include "physics/solver.hpp"

#include "core/internal.hpp"
#include "physics/mirror.hpp"

namespace reprise::physics {

Solver::Solver() = default;
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Solver::Solver(const SavedSolver& saved) { restore_or_set_aside(saved); }

void Solver::restore(const SavedSolver& saved) {
    const std::optional<Error> error = restore_or_set_aside(saved);
    if (error && saved.format == saved_format && !saved.set_aside) {
        fail("cannot restore the physics solver from this snapshot or checkpoint: {}", error->what());
    }
}

std::optional<Error> Solver::restore_or_set_aside(const SavedSolver& saved) {
    if (saved.format.empty() && saved.touching.empty()) {
        *this = {};
        return std::nullopt;
    }
    if (mirror_ && mirror_->laws.pixels_per_meter != saved.laws.pixels_per_meter) mirror_.reset();
    try {
        restore_mirror(made(), saved, workings_);
        // The next save can keep the list, unless an older engine laid it out.
        saved_.colliders = saved.colliders;
        mirror_->colliders_changed = saved.format != saved_format;
        return std::nullopt;
    } catch (const Error& error) {
        mirror_.reset();
        made().ledger.reset(saved.touching);
        mirror_->set_aside = true;
        return error;
    }
}

bool Solver::was_set_aside() const { return mirror_ && mirror_->set_aside; }

Mirror& Solver::made() {
    if (!mirror_) mirror_ = std::make_unique<Mirror>();
    return *mirror_;
}

const SavedSolver& Solver::saved() const {
    if (mirror_) save_mirror(*mirror_, saved_, workings_);
    return saved_;
}

} // namespace reprise::physics
