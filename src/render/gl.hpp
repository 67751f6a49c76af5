#pragma once

#include <reprise/core/math.hpp>

#include "render/gl_api.hpp"

#include <functional>
#include <optional>
#include <utility>

/// OpenGL's objects, each deleted with its owner. The `Api` that one is given must outlive it.
namespace reprise::gl {

/// The name of an object, such as `Object{gl.gen_buffers, gl.delete_buffers}`.
class Object {
public:
    Object(void (*generate)(GLsizei, GLuint*), void (*destroy)(GLsizei, const GLuint*))
        : destroy_([destroy](GLuint name) { destroy(1, &name); }) {
        generate(1, &name_);
    }
    /// Takes over a program or a shader.
    Object(GLuint name, void (*destroy)(GLuint)) : name_(name), destroy_(destroy) {}
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)), destroy_(std::move(other.destroy_)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }
    ~Object() {
        if (name_ != 0) destroy_(name_);
    }

    operator GLuint() const { return name_; }

private:
    GLuint name_ = 0;
    std::function<void(GLuint)> destroy_;
};

/// RGBA with premultiplied alpha. Row 0 is the top, in a `RenderTexture` too.
struct Texture {
    /// Its pixels are undefined at first. Throws an `Error` if the driver has no room for them.
    Texture(const Api& api, Vec2i texture_size, bool repeat = false);

    /// Binds it, to be read with `GL_NEAREST` or `GL_LINEAR`.
    void bind(GLint filter) const;

    const Api& gl;
    Object name{gl.gen_textures, gl.delete_textures};
    Vec2i size;
};

/// A texture to draw into, transparent at first.
struct RenderTexture {
    RenderTexture(const Api& api, Vec2i size);

    /// Binds it, and fills all of it.
    void clear(Color color) const;
    /// The first of `count` stencil values that are above all in the buffer. It may clear that, so flush first.
    int new_stencil_values(int count);

    const Api& gl;
    Texture texture;
    Object framebuffer{gl.gen_framebuffers, gl.delete_framebuffers};
    std::optional<Object> stencil; ///< Made on first use.
    int stencil_value = 0;         ///< The highest that is in use.
};

/// Throws an `Error` if the context is lost.
void expect_context();

/// The longest side that a texture can have.
int max_texture_side(const Api& gl);

constexpr Color premultiplied(Color color) { return color * Color{color.a, color.a, color.a}; }

} // namespace reprise::gl
