#include <reprise/render/presenter.hpp>

#include "canvas/internal.hpp"
#include "render/gl.hpp"
#include "render/renderer.hpp"
#include "render/scene_renderer.hpp"

#include <reprise/core/error.hpp>

#include <utility>

namespace reprise {

struct Presenter::State {
    /// Made on first use, so that composing alone needs no OpenGL, and again for a restored context.
    Renderer& ready_renderer() {
        gl::expect_context();
        if (std::exchange(context_restores, gl::context_restores()) != gl::context_restores()) renderer.reset();
        if (!renderer) renderer.emplace(canvas.assets(), options.scaling, options.image_filters);
        if (std::exchange(restores_when_drawn, simulation.restores()) != simulation.restores()) {
            renderer->clear_targets();
        }
        return *renderer;
    }

    /// A frame is composed before the size of the window is known, so this goes by the last one.
    float pixel_scale() const {
        if (options.scaling == Scaling::smooth) return 0;
        return renderer ? renderer->shown_scale() : 1;
    }

    Simulation& simulation;
    ScreenOptions options;
    detail::FrameCanvas canvas{simulation.world().assets(), options.size};
    detail::SceneRenderer scenes{simulation};
    std::uint32_t restores_when_drawn = 0;
    int context_restores = 0;
    bool shows_physics = false;
    std::optional<Renderer> renderer{};
};

Presenter::Presenter(Simulation& simulation, const ScreenOptions& options) : state_(new State{simulation, options}) {}
Presenter::~Presenter() = default;

void Presenter::before_tick() { state_->scenes.before_tick(); }

Canvas& Presenter::compose(float fraction) {
    state_->canvas.begin_frame(state_->options.background);
    state_->canvas.set_pixel_scale(state_->pixel_scale());
    state_->scenes.compose(state_->canvas, fraction, state_->shows_physics);
    return state_->canvas;
}

void Presenter::show_physics(bool shown) { state_->shows_physics = shown; }
bool Presenter::shows_physics() const { return state_->shows_physics; }

void Presenter::show(Vec2i drawable, Rect area) {
    try {
        state_->ready_renderer().show(state_->canvas, drawable, area);
    } catch (const Error&) {
        // The context can be lost in the middle of a frame, which is then just not shown.
        if (!gl::context_is_lost()) throw;
    }
}

Pixels Presenter::capture() {
    Pixels pixels = state_->ready_renderer().capture(state_->canvas);
    gl::expect_context();
    return pixels;
}

RenderStats Presenter::stats() const { return state_->renderer ? state_->renderer->stats() : RenderStats{}; }

} // namespace reprise
