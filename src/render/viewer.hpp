#pragma once

#include <reprise/components/teleported.hpp>
#include <reprise/sim/simulation.hpp>

#include "components/frame_canvas.hpp"
#include "sprite/composer.hpp"

namespace reprise::detail {

/// Draws a simulation between its ticks, and never glides across a jump.
class Viewer {
public:
    explicit Viewer(Simulation& simulation) : simulation_(simulation) {}
    Viewer(const Viewer&) = delete;
    Viewer& operator=(const Viewer&) = delete;

    void before_tick() {
        composer_.note(simulation_.visible_worlds());
        restores_when_noted_ = simulation_.restores();
    }

    void compose(FrameCanvas& canvas, float fraction, Overlay overlay = nullptr) {
        if (simulation_.restores() != restores_when_noted_) composer_.forget_all();
        composer_.compose(simulation_.visible_worlds(), fraction, canvas, overlay);
    }

private:
    Simulation& simulation_;
    Composer composer_{simulation_.options().ticks_per_second};
    Observation jumps_ = simulation_.observe<Teleported>(
        [this](const World& world, const Teleported&) { composer_.forget(world.event().to); });
    std::uint32_t restores_when_noted_ = 0;
};

} // namespace reprise::detail
