#include "render/gl_api.hpp"

#include "core/internal.hpp"

#include <SDL_video.h>

#include <string_view>

namespace reprise::gl {

Symbol::AnyFunction Symbol::address() const {
    if (void* const function = SDL_GL_GetProcAddress(name)) return reinterpret_cast<AnyFunction>(function);
    if (!SDL_GL_GetCurrentContext()) fail("cannot draw: open a Window or an OffscreenContext first");
    fail("the graphics driver lacks {}, which is part of OpenGL 3.3; update the driver", name);
}

bool Api::is_es() const {
    const auto* version = reinterpret_cast<const char*>(get_string(GL_VERSION));
    return version && std::string_view(version).starts_with("OpenGL ES");
}

} // namespace reprise::gl
