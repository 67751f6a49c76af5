#pragma once

#include "core/internal.hpp"

#include <emscripten/html5_webgl.h>

namespace reprise::detail {

/// A current WebGL 2 context on the page's canvas.
class GlWindow : NonCopyable {
public:
    GlWindow() {
        EmscriptenWebGLContextAttributes attributes;
        emscripten_webgl_init_context_attributes(&attributes);
        attributes.majorVersion = 2;
        attributes.alpha = attributes.depth = attributes.antialias = false;
        context_ = emscripten_webgl_create_context("#canvas", &attributes);
        if (!context_) fail("this browser has no WebGL 2, or it is turned off");
        emscripten_webgl_make_context_current(context_);
    }
    ~GlWindow() { emscripten_webgl_destroy_context(context_); }

private:
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context_;
};

} // namespace reprise::detail
