#pragma once

#include "physics/saved.hpp"
#include "physics/workings.hpp"

#include <reprise/core/describe.hpp>
#include <reprise/core/error.hpp>

#include <memory>
#include <optional>

namespace reprise::physics {

struct Mirror;

/// `saved` and `workings` hold the last save, whose memory is used again, and whose colliders are if none has changed.
void save_mirror(Mirror& mirror, SavedSolver& saved, Workings& workings);
/// Leaves the unpacked words in `workings`. After an `Error` the mirror is good only for destroying.
void restore_mirror(Mirror& mirror, const SavedSolver& saved, Workings& workings);

/// A scene's state in Box2D. It holds nothing until the scene has a body.
class Solver {
public:
    Solver();
    /// From a file: exactly what was saved; or, if that is of another format or does not hold together, only its
    /// touching pairs. The next tick then makes the bodies again from their components.
    explicit Solver(const SavedSolver& saved);
    Solver(Solver&&) noexcept;
    Solver& operator=(Solver&&) noexcept;
    ~Solver();

    /// From a snapshot: becomes `Solver{saved}`, but keeps the bodies that it has with the same colliders. To set aside
    /// what this build has saved would change the run's future, so that also throws an `Error`.
    void restore(const SavedSolver& saved);

    /// Null until `made`.
    Mirror* mirror() { return mirror_.get(); }
    const Mirror* mirror() const { return mirror_.get(); }
    Mirror& made();

    /// Whether what was saved could not be used, and the bodies have yet to be made again.
    bool was_set_aside() const;

    /// Valid until the next call, which uses its memory again.
    const SavedSolver& saved() const;

private:
    /// Returns why it was set aside, if it was.
    std::optional<Error> restore_or_set_aside(const SavedSolver& saved);

    std::unique_ptr<Mirror> mirror_;
    mutable SavedSolver saved_;
    mutable Workings workings_;
};

} // namespace reprise::physics

template <>
struct reprise::Describe<reprise::physics::Solver> {
    static const physics::SavedSolver& save(const physics::Solver& solver) { return solver.saved(); }
    static physics::Solver load(const physics::SavedSolver& saved) { return physics::Solver{saved}; }
    static void restore(physics::Solver& solver, physics::SavedSolver&& saved) { solver.restore(saved); }
};
