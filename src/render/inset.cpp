#include <reprise/render/inset.hpp>

#include "canvas/internal.hpp"
#include "core/internal.hpp"
#include "render/scene_renderer.hpp"

#include <algorithm>
#include <optional>

namespace reprise {

struct Inset::State {
    /// Runs the ticks that are due at `time`, and tells how far into the last of them the frame lies.
    float keep_pace(double time, FunctionRef<void()> step) {
        constexpr double longest_catch_up = 10, longest_frame = 0.25, slack = 1e-4;
        double passed = last_time ? time - *last_time : std::min(time, longest_catch_up);
        if (passed < 0 || (last_time && passed > longest_frame)) passed = 0;
        last_time = time;

        ticks_owed += passed * simulation.options().ticks_per_second;
        while (ticks_owed > slack) {
            ticks_owed -= 1;
            scenes.before_tick();
            step();
        }
        return static_cast<float>(1 + ticks_owed);
    }

    Simulation& simulation;
    detail::SceneRenderer scenes{simulation};
    std::optional<double> last_time{};
    /// From -1 to 0 between frames: the simulation runs ahead of the picture.
    double ticks_owed = 0;
    bool drawing = false;
};

Inset::Inset(Simulation& simulation) : state_(new State{simulation}) {}
Inset::~Inset() = default;

void Inset::draw(Canvas& canvas, FunctionRef<void()> step, const InsetStyle& style) {
    State& state = *state_;
    if (state.drawing) return;
    if (&state.simulation.world().assets() != &canvas.assets()) {
        fail("an Inset's simulation has assets of its own; make it with those of the world that shows it");
    }
    state.drawing = true;
    const detail::ScopeGuard done{[&] { state.drawing = false; }};
    const float fraction = state.keep_pace(canvas.time(), step);

    const Canvas::Scope scope{canvas};
    canvas.set_space(Space::screen);
    const Rect area = style.area.empty() ? Rect::at({}, Vec2(canvas.size())) : style.area;
    // All but the last of a scene's cameras hide the screen's space.
    if (!canvas.shows(area)) return;

    auto& frame = detail::FrameCanvas::of(canvas);
    // Each inset of a frame needs a target of its own, and the next frame should find the same ones.
    const std::string name = fmt::format("inset {}", frame.draw_list().order.size());
    const RenderTarget target{name, state.simulation.options().screen_size};
    canvas.draw_to(target, style.background, [&] { state.scenes.compose(frame, fraction); });
    canvas.image(target.image(), area.position(), {.size = area.size(), .origin = {}, .tint = style.tint});
}

} // namespace reprise
