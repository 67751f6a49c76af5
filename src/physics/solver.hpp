#pragma once

#include "physics/saved.hpp"
#include "physics/workings.hpp"

#include <reprise/core/describe.hpp>

#include <memory>

namespace reprise::physics {

struct Mirror;

/// A scene's state in Box2D. It holds nothing until the scene has a body.
class Solver {
public:
    Solver();
    /// Exactly what was saved; or, if that is of another format or does not hold together, only its touching pairs.
    /// The next tick then makes the bodies again from their components.
    explicit Solver(const SavedSolver& saved);
    Solver(Solver&&) noexcept;
    Solver& operator=(Solver&&) noexcept;
    ~Solver();

    /// Null until `made`.
    Mirror* mirror() { return mirror_.get(); }
    const Mirror* mirror() const { return mirror_.get(); }
    Mirror& made();

    /// Whether what was saved could not be used, and the bodies have yet to be made again.
    bool was_set_aside() const;

    /// Valid until the next call, which uses its memory again.
    const SavedSolver& saved() const;

private:
    std::unique_ptr<Mirror> mirror_;
    mutable SavedSolver saved_;
    mutable Workings workings_;
};

} // namespace reprise::physics

template <>
struct reprise::Describe<reprise::physics::Solver> {
    static const physics::SavedSolver& save(const physics::Solver& solver) { return solver.saved(); }
    static physics::Solver load(const physics::SavedSolver& saved) { return physics::Solver{saved}; }
};
