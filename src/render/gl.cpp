#include "render/gl.hpp"

#include "core/internal.hpp"

namespace reprise::gl {

Texture::Texture(Vec2i texture_size, bool repeat) : size(texture_size) {
    if (const int limit = max_texture_side(); size.x > limit || size.y > limit)
        fail("a picture of {} x {} pixels is too large for this graphics driver, whose limit is {} a side", size.x,
             size.y, limit);
    bind(GL_NEAREST);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, axis, repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    // An earlier error must not be taken for this call's. A driver may hold one of each kind.
    constexpr int kinds_of_error = 8;
    for (int kind = 0; kind < kinds_of_error && glGetError() != GL_NO_ERROR;) ++kind;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    if (glGetError() != GL_NO_ERROR) fail("the graphics driver has no room for {} x {} pixels", size.x, size.y);
}

void Texture::bind(GLint filter) const {
    glBindTexture(GL_TEXTURE_2D, name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
}

RenderTexture::RenderTexture(Vec2i size) : texture(size) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.name, 0);
    // A driver may put off finding the memory until here.
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        fail("the graphics driver cannot draw into {} x {} pixels", size.x, size.y);
    clear({.a = 0});
}

void RenderTexture::clear(Color color) const {
    const Color stored = premultiplied(color);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glDisable(GL_SCISSOR_TEST);
    glClearColor(stored.r / 255.0f, stored.g / 255.0f, stored.b / 255.0f, stored.a / 255.0f);
    glClear(GL_COLOR_BUFFER_BIT);
}

int RenderTexture::new_stencil_values(int count) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (!stencil) {
        // The only format with a stencil that every driver must support.
        glBindRenderbuffer(GL_RENDERBUFFER, stencil.emplace(glGenRenderbuffers, glDeleteRenderbuffers));
        glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, texture.size.x, texture.size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, *stencil);
    }
    if (stencil_value == 0 || stencil_value + count > 255) {
        glDisable(GL_SCISSOR_TEST);
        glStencilMask(0xff);
        glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
        stencil_value = 0;
    }
    return std::exchange(stencil_value, stencil_value + count) + 1;
}

int max_texture_side() {
    GLint side = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    return side;
}

} // namespace reprise::gl
