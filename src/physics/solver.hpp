#pragma once

#include "physics/saved.hpp"
#include "physics/workings.hpp"

#include <reprise/core/describe.hpp>

#include <memory>
#include <string>

namespace reprise::physics {

struct Mirror;

/// A scene's state in Box2D. It holds nothing until the scene has a body.
class Solver {
public:
    Solver();
    /// Exactly what was saved; or, if that is of another format or does not hold together, only its touching pairs.
    /// The next step then makes the bodies again from their components.
    explicit Solver(const SavedSolver& saved);
    Solver(Solver&&) noexcept;
    Solver& operator=(Solver&&) noexcept;
    ~Solver();

    /// Null until `made`.
    Mirror* mirror() { return mirror_.get(); }
    const Mirror* mirror() const { return mirror_.get(); }
    Mirror& made();

    /// Why what was saved could not be used; empty if it could. It is not state.
    const std::string& refusal() const { return refusal_; }

    /// Valid until the next call, which uses its memory again.
    const SavedSolver& saved() const;

private:
    std::unique_ptr<Mirror> mirror_;
    std::string refusal_;
    mutable SavedSolver saved_;
    mutable Workings workings_;
};

} // namespace reprise::physics

template <>
struct reprise::Describe<reprise::physics::Solver> {
    static const physics::SavedSolver& save(const physics::Solver& solver) { return solver.saved(); }
    static physics::Solver load(const physics::SavedSolver& saved) { return physics::Solver{saved}; }
};
