#pragma once

#include <reprise/core/math.hpp>

#include <epoxy/gl.h>

#include <optional>
#include <utility>

/// OpenGL's objects, each deleted with its owner.
namespace reprise::gl {

/// The name of an object, such as `Object{glGenBuffers, glDeleteBuffers}`.
class Object {
public:
    Object(PFNGLGENBUFFERSPROC generate, PFNGLDELETEBUFFERSPROC destroy) : destroy_(destroy) { generate(1, &name_); }
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)), destroy_(other.destroy_) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }
    ~Object() {
        if (name_ != 0) destroy_(1, &name_);
    }

    operator GLuint() const { return name_; }

private:
    GLuint name_ = 0;
    PFNGLDELETEBUFFERSPROC destroy_;
};

/// RGBA with premultiplied alpha. Row 0 is the top, in a `RenderTexture` too.
struct Texture {
    /// Its pixels are undefined at first. Throws an `Error` if the driver has no room for them.
    explicit Texture(Vec2i texture_size, bool repeat = false);

    /// Binds it, to be read with `GL_NEAREST` or `GL_LINEAR`.
    void bind(GLint filter) const;

    Object name{glGenTextures, glDeleteTextures};
    Vec2i size;
};

/// A texture to draw into, transparent at first.
struct RenderTexture {
    explicit RenderTexture(Vec2i size);

    /// Binds it, and fills all of it.
    void clear(Color color) const;
    /// The first of `count` stencil values that are above all in the buffer. It may clear that, so flush first.
    int new_stencil_values(int count);

    Texture texture;
    Object framebuffer{glGenFramebuffers, glDeleteFramebuffers};
    std::optional<Object> stencil; ///< Made on first use.
    int stencil_value = 0;         ///< The highest that is in use.
};

/// The longest side that a texture can have.
int max_texture_side();

constexpr Color premultiplied(Color color) { return color * Color{color.a, color.a, color.a}; }

} // namespace reprise::gl
