#include <reprise/platform/offscreen.hpp>

#include "core/internal.hpp"
#include "os/internal.hpp"
#include "platform/desktop/gl_window.hpp"
#include "platform/secondary_context.hpp"

namespace reprise {
namespace {

std::unique_ptr<detail::GlWindow> open_hidden_window(Vec2i size) {
    // That driver needs EGL, which Windows lacks. There a window that is never shown serves.
    if (!on_windows()) SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    const detail::Subsystem video{SDL_INIT_VIDEO};
    SDL_ResetHint(SDL_HINT_VIDEODRIVER);
    if (!video.started()) fail("cannot draw without a display: {}", SDL_GetError());
    return std::make_unique<detail::GlWindow>("", size, SDL_WINDOW_HIDDEN);
}

auto keep_current_context() {
    return detail::ScopeGuard{[window = SDL_GL_GetCurrentWindow(), context = SDL_GL_GetCurrentContext()] {
        if (context) SDL_GL_MakeCurrent(window, context);
    }};
}

} // namespace

OffscreenContext::OffscreenContext(Vec2i size) : window_(open_hidden_window(size)) {}
OffscreenContext::~OffscreenContext() = default;

SecondaryContext::SecondaryContext() {
    const auto restore = keep_current_context();
    window_ = open_hidden_window({16, 16});
}

SecondaryContext::~SecondaryContext() = default;

void SecondaryContext::use(FunctionRef<void()> draw) const {
    const auto restore = keep_current_context();
    SDL_GL_MakeCurrent(window_->get(), window_->context());
    draw();
}

} // namespace reprise
