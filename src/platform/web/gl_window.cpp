#include "platform/web/gl_window.hpp"

#include <emscripten.h>

// clang-format off
EM_JS_DEPS(gl_window, "$GL");
EM_JS(bool, reprise_has_display, (), { return !!Module.page.display; });
// Emscripten's tables turn OpenGL's names into WebGL's objects. A name that has none can be deleted without an error.
EM_JS(bool, reprise_open_context, (), {
    const tables = [GL.buffers, GL.framebuffers, GL.programs, GL.renderbuffers, GL.shaders, GL.textures, GL.vaos];
    const context = Module.page.display.openContext(() => tables.forEach(table => table.fill(null)));
    return !!context && GL.makeContextCurrent(GL.registerContext(context, {majorVersion: 2}));
});
// clang-format on

namespace reprise::detail {

GlWindow::GlWindow() {
    if (!reprise_has_display()) fail("Node.js cannot draw; give --headless and no --screenshot, or use a browser");
    if (!reprise_open_context()) fail("this browser has no WebGL 2, or it is turned off");
}

} // namespace reprise::detail
