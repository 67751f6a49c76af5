#include "physics/solver.hpp"

#include "physics/mirror.hpp"

#include <reprise/core/error.hpp>

namespace reprise::physics {

Solver::Solver() = default;
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Solver::Solver(const SavedSolver& saved) { restore(saved); }

void Solver::restore(const SavedSolver& saved) {
    if (saved.format.empty() && saved.touching.empty()) {
        *this = {};
        return;
    }
    if (mirror_ && mirror_->laws.pixels_per_meter != saved.laws.pixels_per_meter) mirror_.reset();
    try {
        restore_mirror(made(), saved, workings_);
        // The next save can keep the list, unless an older engine laid it out.
        saved_.colliders = saved.colliders;
        mirror_->colliders_changed = saved.format != saved_format;
    } catch (const Error&) {
        mirror_.reset();
        made().ledger.reset(saved.touching);
        mirror_->set_aside = true;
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
