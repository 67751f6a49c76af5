#include "core/internal.hpp"
#include "render/gl_api.hpp"

#include <SDL_video.h>

namespace reprise::gl {

Symbol::AnyFunction Symbol::address() const {
    if (void* const function = SDL_GL_GetProcAddress(name)) return reinterpret_cast<AnyFunction>(function);
    if (!SDL_GL_GetCurrentContext()) fail("cannot draw: open a Window or an OffscreenContext first");
    fail("the graphics driver lacks {}, which is part of OpenGL 3.3; update the driver", name);
}

} // namespace reprise::gl
