#include "render/gl.hpp"

#include "core/internal.hpp"

namespace reprise::gl {
namespace {

/// Someone else's error must not be taken for the next call's. A driver may hold one of each kind.
void forget_errors() {
    constexpr int kinds_of_error = 8;
    for (int type = 0; type < kinds_of_error && glGetError() != GL_NO_ERROR;) ++type;
}

} // namespace

GLuint create(ObjectType type) {
    GLuint name = 0;
    switch (type) {
    case ObjectType::texture: glGenTextures(1, &name); break;
    case ObjectType::framebuffer: glGenFramebuffers(1, &name); break;
    case ObjectType::renderbuffer: glGenRenderbuffers(1, &name); break;
    case ObjectType::buffer: glGenBuffers(1, &name); break;
    case ObjectType::vertex_array: glGenVertexArrays(1, &name); break;
    case ObjectType::program: name = glCreateProgram(); break;
    }
    return name;
}

void destroy(ObjectType type, GLuint name) {
    if (name == 0) return;
    switch (type) {
    case ObjectType::texture: glDeleteTextures(1, &name); break;
    case ObjectType::framebuffer: glDeleteFramebuffers(1, &name); break;
    case ObjectType::renderbuffer: glDeleteRenderbuffers(1, &name); break;
    case ObjectType::buffer: glDeleteBuffers(1, &name); break;
    case ObjectType::vertex_array: glDeleteVertexArrays(1, &name); break;
    case ObjectType::program: glDeleteProgram(name); break;
    }
}

Texture::Texture(Vec2i texture_size, bool repeat) : size(texture_size) {
    if (const int limit = max_texture_side(); size.x > limit || size.y > limit)
        fail("a picture of {} x {} pixels is too large for this graphics driver, whose limit is {} a side", size.x,
             size.y, limit);
    bind(GL_NEAREST);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, axis, repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    forget_errors();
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

void RenderTexture::begin_stencil() {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (!stencil) {
        // The only format with a stencil that every driver must support.
        glBindRenderbuffer(GL_RENDERBUFFER, stencil.emplace());
        glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, texture.size.x, texture.size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, *stencil);
    }
    // Each use has a new value, so the buffer is cleared only when the values run out.
    stencil_value = stencil_value % 255 + 1;
    glStencilMask(0xff);
    if (stencil_value == 1) {
        glDisable(GL_SCISSOR_TEST);
        glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
    }
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_NOTEQUAL, stencil_value, 0xff);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
}

int max_texture_side() {
    GLint side = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    return side;
}

} // namespace reprise::gl
