#pragma once

#include "render/shader_stages.hpp"

namespace reprise::detail {

/// Puts a finished frame in the window. It draws a quad, since a blit into the window fails when the driver's settings
/// force anti-aliasing on it.
class WindowBlitter {
public:
    /// Fills the window's framebuffer, of size `drawable`, with `frame` at `corner` and of size `shown`, and with black
    /// around it. Leaves that framebuffer bound.
    void blit(const gl::Texture& frame, Vec2i drawable, Vec2i corner, Vec2i shown) const {
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        if (shown != drawable) {
            glClearColor(0, 0, 0, 1);
            glClear(GL_COLOR_BUFFER_BIT);
        }
        glViewport(corner.x, drawable.y - corner.y - shown.y, shown.x, shown.y);
        glDisable(GL_BLEND);
        glUseProgram(program_);
        frame.bind(shown.x < frame.size.x ? GL_LINEAR : GL_NEAREST);
        glBindVertexArray(no_attributes_);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        glBindVertexArray(0);
        glViewport(0, 0, drawable.x, drawable.y);
    }

private:
    /// A window counts its rows from the bottom.
    static constexpr const char* vertex_source = R"(
RP_NO_DEPTH out vec2 at;
void main() {
    at = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(at.x * 2.0 - 1.0, 1.0 - at.y * 2.0, 0.0, 1.0);
}
)";

    /// A desktop would show through a window's transparent pixels.
    static constexpr const char* fragment_source = R"(
uniform sampler2D frame;
RP_NO_DEPTH in vec2 at;
out vec4 color;
void main() { color = vec4(texture(frame, at).rgb, 1.0); }
)";

    gl::Object program_ = link_stages(vertex_source, fragment_source, own_shader);
    gl::Object no_attributes_{glGenVertexArrays, glDeleteVertexArrays};
};

} // namespace reprise::detail
