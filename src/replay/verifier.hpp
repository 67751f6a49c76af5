#pragma once

#include "core/internal.hpp"

#include <reprise/sim/simulation.hpp>

namespace reprise::detail {

/// Finds state that lies outside the world, by running each tick a second time from a snapshot.
class Verifier : NonCopyable {
public:
    /// `rules` are those that `simulation` was given. It must outlive this.
    Verifier(const Rulebook& rules, Simulation& simulation);

    /// Takes the snapshot.
    void before_tick();
    /// Runs the tick again, with the input that it had. Returns what came out differently, or nothing.
    std::string after_tick(const InputFrame& frame);

private:
    std::string differing_event() const;

    Simulation& simulation_;
    Simulation rerun_;
    std::vector<std::string> events_, rerun_events_;
    std::vector<std::uint8_t> scratch_;
    Observation tracing_, rerun_tracing_;
};

} // namespace reprise::detail
