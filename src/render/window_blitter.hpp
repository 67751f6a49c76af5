#pragma once

#include "render/shader_stages.hpp"

namespace reprise::detail {

/// Puts a finished frame in the window. It draws a quad, since a blit into the window fails when the driver's settings
/// force anti-aliasing on it.
class WindowBlitter {
public:
    explicit WindowBlitter(const gl::Api& gl) : gl_(gl) {}

    /// Fills the window's framebuffer, of size `drawable`, with `frame` at `corner` and of size `shown`, and with black
    /// around it. Leaves that framebuffer bound.
    void blit(const gl::Texture& frame, Vec2i drawable, Vec2i corner, Vec2i shown) const {
        gl_.bind_framebuffer(GL_FRAMEBUFFER, 0);
        if (shown != drawable) {
            gl_.clear_color(0, 0, 0, 1);
            gl_.clear(GL_COLOR_BUFFER_BIT);
        }
        gl_.viewport(corner.x, drawable.y - corner.y - shown.y, shown.x, shown.y);
        gl_.disable(GL_BLEND);
        gl_.use_program(program_);
        frame.bind(shown.x < frame.size.x ? GL_LINEAR : GL_NEAREST);
        gl_.bind_vertex_array(no_attributes_);
        gl_.draw_arrays(GL_TRIANGLE_STRIP, 0, 4);
        gl_.bind_vertex_array(0);
        gl_.viewport(0, 0, drawable.x, drawable.y);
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

    const gl::Api& gl_;
    gl::Object program_ = link_stages(gl_, vertex_source, fragment_source, own_shader);
    gl::Object no_attributes_{gl_.gen_vertex_arrays, gl_.delete_vertex_arrays};
};

} // namespace reprise::detail
