#include "platform/desktop/gl_window.hpp"

#include "core/internal.hpp"
#include "os/internal.hpp"
#include "platform/desktop/system_library.hpp"

namespace reprise::detail {

GlWindow::GlWindow(const std::string& title, Vec2i size, Uint32 flags) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);

    // Xlib ends the process when a request fails, as one for a context does if the graphics driver is missing.
    using ErrorHandler = int (*)(void* display, void* error);
    const SystemLibrary xlib{"libX11.so.6"};
    const auto set_handler = [&](ErrorHandler handler) { return xlib.call<ErrorHandler>("XSetErrorHandler", handler); };
    const ScopeGuard restore{[&, earlier = set_handler([](void*, void*) { return 0; })] { set_handler(earlier); }};

    window_.reset(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                                   flags | SDL_WINDOW_OPENGL));
    if (window_) context_.reset(SDL_GL_CreateContext(window_.get()));
    if (!context_) {
        fail("OpenGL 3.3 is not available ({}); install a graphics driver, such as {}", SDL_GetError(),
             on_windows() ? "the one from the maker of your graphics card"
                          : "Mesa's (on Debian: libgl1 libegl1 libgl1-mesa-dri)");
    }
}

} // namespace reprise::detail
