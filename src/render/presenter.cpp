#include <reprise/render/presenter.hpp>

#include <reprise/components/teleported.hpp>
#include <reprise/sim/simulation.hpp>

#include "sprite/composer.hpp"

namespace reprise {

struct Presenter::State {
    /// Made on first use, so that composing alone needs no OpenGL.
    Renderer& ready_renderer() { return renderer ? *renderer : renderer.emplace(canvas.assets(), options.scaling); }

    Simulation& simulation;
    ScreenOptions options;
    Canvas canvas{simulation.world().assets(), options.size};
    detail::Composer composer{simulation.options().ticks_per_second};
    Observation jumps = simulation.observe<Teleported>(
        [this](const World& world, const Teleported&) { composer.forget(world.event().to); });
    std::uint32_t restores_when_noted = 0;
    std::optional<Renderer> renderer{};
};

Presenter::Presenter(Simulation& simulation, const ScreenOptions& options) : state_(new State{simulation, options}) {}
Presenter::~Presenter() = default;

void Presenter::before_tick() {
    state_->composer.note(state_->simulation.visible_worlds());
    state_->restores_when_noted = state_->simulation.restores();
}

Canvas& Presenter::compose(float fraction) {
    if (state_->simulation.restores() != state_->restores_when_noted) state_->composer.forget_all();
    state_->canvas.begin_frame(state_->options.background);
    state_->composer.compose(state_->simulation.visible_worlds(), fraction, state_->canvas);
    return state_->canvas;
}

void Presenter::show(Vec2i drawable) { state_->ready_renderer().show(state_->canvas, drawable); }
Pixels Presenter::capture() { return state_->ready_renderer().capture(state_->canvas); }
RenderStats Presenter::stats() const { return state_->renderer ? state_->renderer->stats() : RenderStats{}; }

} // namespace reprise
