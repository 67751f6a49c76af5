#include <reprise/platform/offscreen.hpp>

#include "core/fail.hpp"
#include "platform/gl_window.hpp"

namespace reprise {

OffscreenContext::OffscreenContext(Vec2i size) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    const detail::Subsystem video{SDL_INIT_VIDEO};
    SDL_ResetHint(SDL_HINT_VIDEODRIVER);
    if (!video.started()) fail("cannot draw without a display: {}", SDL_GetError());
    window_ = std::make_unique<detail::GlWindow>("", size, SDL_WINDOW_HIDDEN);
}

OffscreenContext::~OffscreenContext() = default;

} // namespace reprise
