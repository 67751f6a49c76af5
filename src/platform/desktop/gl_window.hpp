#pragma once

#include "platform/desktop/subsystem.hpp"

#include <reprise/core/math.hpp>

#include <memory>
#include <string>

namespace reprise::detail {

/// An SDL window with a current OpenGL 3.3 core context. The video subsystem must be running.
class GlWindow {
public:
    /// Throws an `Error` if there is no such OpenGL.
    GlWindow(const std::string& title, Vec2i size, Uint32 flags);

    SDL_Window* get() const { return window_.get(); }
    SDL_GLContext context() const { return context_.get(); }

private:
    Subsystem video_{SDL_INIT_VIDEO};
    std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, &SDL_DestroyWindow};
    std::unique_ptr<void, decltype(&SDL_GL_DeleteContext)> context_{nullptr, &SDL_GL_DeleteContext};
};

} // namespace reprise::detail
