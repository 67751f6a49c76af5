#pragma once

#include <reprise/components/teleported.hpp>
#include <reprise/sim/simulation.hpp>

#include "canvas/internal.hpp"
#include "physics/internal.hpp"
#include "sprite/internal.hpp"

#include <utility>

namespace reprise::detail {

/// Draws a simulation between its ticks, and never glides across a jump.
class Viewer {
public:
    explicit Viewer(Simulation& simulation) : simulation_(simulation) {}
    Viewer(const Viewer&) = delete;
    Viewer& operator=(const Viewer&) = delete;

    void before_tick() {
        notice_restores();
        composer_.note(simulation_.visible_worlds());
    }

    void compose(FrameCanvas& canvas, float fraction, Overlay overlay = nullptr) {
        notice_restores();
        composer_.compose(simulation_.visible_worlds(), fraction, canvas, overlay);
    }

private:
    void notice_restores() {
        if (std::exchange(restores_seen_, simulation_.restores()) != simulation_.restores()) composer_.forget_all();
    }

    Simulation& simulation_;
    Composer composer_{simulation_.options().ticks_per_second, &each_solid_contact};
    Observation jumps_ = simulation_.observe<Teleported>(
        [this](const World& world, const Teleported&) { composer_.forget(world.event().to); });
    std::uint32_t restores_seen_ = 0;
};

} // namespace reprise::detail
