#pragma once

#include "physics/saved.hpp"
#include "physics/solver_state.hpp"
#include "physics/space.hpp"

#include <reprise/core/describe.hpp>
#include <reprise/core/error.hpp>

#include <memory>
#include <optional>

namespace reprise::physics {

/// `saved` and `state` hold the last save. Its memory is reused, and so are its colliders if none has changed.
void save_space(PhysicsSpace& space, SavedSolver& saved, SolverState& state);
/// Leaves the unpacked words in `state`. After an `Error` the space is good only for destroying.
void restore_space(PhysicsSpace& space, const SavedSolver& saved, SolverState& state);

/// The scene state that owns the `PhysicsSpace`, and saves and restores it. It is empty until the scene has a body.
class Solver {
public:
    Solver() = default;
    /// From a file: exactly what was saved; or, if that has another format or is inconsistent, only its touching pairs.
    /// The next tick then rebuilds the bodies from their components.
    explicit Solver(const SavedSolver& saved) { restore_or_discard(saved); }

    /// From a snapshot: becomes `Solver{saved}`, but reuses the bodies whose colliders are unchanged. Discarding what
    /// this build saved would change the run's future, so that also throws an `Error`.
    void restore(const SavedSolver& saved);

    /// Null until `ensure_space` is called.
    PhysicsSpace* space() { return space_.get(); }
    const PhysicsSpace* space() const { return space_.get(); }
    PhysicsSpace& ensure_space();

    /// Whether what was saved could not be used, and the bodies have yet to be made again.
    bool needs_rebuild() const { return space_ && space_->needs_rebuild; }

    /// Valid until the next call, which uses its memory again.
    const SavedSolver& saved() const;

private:
    /// Returns why the saved state was discarded, if it was.
    std::optional<Error> restore_or_discard(const SavedSolver& saved);

    std::unique_ptr<PhysicsSpace> space_;
    mutable SavedSolver saved_;
    mutable SolverState state_;
};

} // namespace reprise::physics

template <>
struct reprise::Describe<reprise::physics::Solver> {
    static const physics::SavedSolver& save(const physics::Solver& solver) { return solver.saved(); }
    static physics::Solver load(const physics::SavedSolver& saved) { return physics::Solver{saved}; }
    static void restore(physics::Solver& solver, physics::SavedSolver&& saved) { solver.restore(saved); }
};
