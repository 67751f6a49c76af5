#pragma once

#include "app/run.hpp"
#include "replay/internal.hpp"

#include <fmt/core.h>

namespace reprise {

/// `--verify`: runs each tick a second time, and stops the run if that comes out differently.
class VerifyCheck final : public TickConsumer {
public:
    VerifyCheck(const Rulebook& rules, Simulation& simulation) : verifier_(rules, simulation) {}

    void before_tick(Run&) override { verifier_.before_tick(); }
    void after_tick(Run& run) override {
        if (run.stopped()) return;
        const std::string differences = verifier_.after_tick(run.newest_input());
        if (differences.empty()) return;
        run.stop(fmt::format("tick {} came out differently when run again from a snapshot, so the game has state "
                             "outside its world, such as a static or a global:{}",
                             run.simulation().tick() - 1, differences));
    }

private:
    detail::Verifier verifier_;
};

} // namespace reprise
