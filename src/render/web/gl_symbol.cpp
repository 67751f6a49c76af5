#include "render/gl_api.hpp"

#include <emscripten/html5_webgl.h>

namespace reprise::gl {

Symbol::AnyFunction Symbol::address() const {
    return reinterpret_cast<AnyFunction>(emscripten_webgl_get_proc_address(name));
}

} // namespace reprise::gl
