#include "render/gl.hpp"

#include "core/internal.hpp"

#include <array>

namespace reprise::gl {

Texture::Texture(const Api& api, Vec2i texture_size, bool repeat) : gl(api), size(texture_size) {
    if (const int limit = max_texture_side(gl); size.x > limit || size.y > limit)
        fail("a picture of {} x {} pixels is too large for this graphics driver, whose limit is {} a side", size.x,
             size.y, limit);
    bind(GL_NEAREST);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        gl.tex_parameteri(GL_TEXTURE_2D, axis, repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    // An earlier error must not be taken for this call's. A driver may hold one of each kind.
    constexpr int kinds_of_error = 8;
    for (int kind = 0; kind < kinds_of_error && gl.get_error() != GL_NO_ERROR;) ++kind;
    gl.tex_image_2d(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    if (gl.get_error() != GL_NO_ERROR) fail("the graphics driver has no room for {} x {} pixels", size.x, size.y);
}

void Texture::bind(GLint filter) const {
    gl.bind_texture(GL_TEXTURE_2D, name);
    gl.tex_parameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    gl.tex_parameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
}

void Texture::bind_mipmaps() const {
    bind(GL_LINEAR);
    gl.tex_parameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    if (std::exchange(has_stale_mipmaps, false)) gl.generate_mipmap(GL_TEXTURE_2D);
    has_mipmaps = true;
}

RenderTexture::RenderTexture(const Api& api, Vec2i size) : gl(api), texture(api, size) {
    gl.bind_framebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.framebuffer_texture_2d(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.name, 0);
    // A driver may put off finding the memory until here.
    if (gl.check_framebuffer_status(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        fail("the graphics driver cannot draw into {} x {} pixels", size.x, size.y);
    clear({.a = 0});
}

void RenderTexture::clear(Color color, std::optional<Rect> pixels) const {
    const Color stored = premultiplied(color);
    gl.bind_framebuffer(GL_FRAMEBUFFER, framebuffer);
    if (pixels)
        set_scissor(gl, *pixels);
    else
        gl.disable(GL_SCISSOR_TEST);
    gl.clear_color(stored.r / 255.0f, stored.g / 255.0f, stored.b / 255.0f, stored.a / 255.0f);
    gl.clear(GL_COLOR_BUFFER_BIT);
}

int RenderTexture::new_stencil_values(int count) {
    gl.bind_framebuffer(GL_FRAMEBUFFER, framebuffer);
    if (!stencil) {
        // The only format with a stencil that every driver must support.
        gl.bind_renderbuffer(GL_RENDERBUFFER, stencil.emplace(gl.gen_renderbuffers, gl.delete_renderbuffers));
        gl.renderbuffer_storage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, texture.size.x, texture.size.y);
        gl.framebuffer_renderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, *stencil);
    }
    if (stencil_value == 0 || stencil_value + count > 255) {
        gl.disable(GL_SCISSOR_TEST);
        gl.stencil_mask(0xff);
        gl.clear_bufferfi(GL_DEPTH_STENCIL, 0, 0, 0);
        stencil_value = 0;
    }
    return std::exchange(stencil_value, stencil_value + count) + 1;
}

void set_attribute(const Api& gl, GLuint index, int count, GLenum type, std::size_t stride, std::size_t offset) {
    gl.enable_vertex_attrib_array(index);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers.
    const auto* const start = reinterpret_cast<const void*>(offset);
    gl.vertex_attrib_pointer(index, count, type, type != GL_FLOAT, static_cast<GLsizei>(stride), start);
}

void set_uniform(const Api& gl, GLint location, Rect rect) {
    const std::array values{rect.x, rect.y, rect.width, rect.height};
    gl.uniform_4fv(location, 1, values.data());
}

void set_scissor(const Api& gl, Rect pixels) {
    gl.enable(GL_SCISSOR_TEST);
    gl.scissor(static_cast<int>(pixels.x), static_cast<int>(pixels.y), static_cast<int>(pixels.width),
               static_cast<int>(pixels.height));
}

void expect_context() {
    if (context_is_lost()) fail("cannot draw: the browser has taken the graphics context away");
}

int max_texture_side(const Api& gl) {
    GLint side = 0;
    gl.get_integerv(GL_MAX_TEXTURE_SIZE, &side);
    return side;
}

} // namespace reprise::gl
