#pragma once

#include <reprise/core/math.hpp>
#include <reprise/render/texture_filter.hpp>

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

/// The smallest mipmap that is read. Down to it, each texel is exactly four of the level before, if the texture's sides
/// are multiples of `1 << last_mipmap`.
inline constexpr int last_mipmap = 7;

/// RGBA with premultiplied alpha. Row 0 is the top, in a `RenderTexture` too.
struct Texture {
    /// Its pixels are undefined at first. Throws an `Error` if the driver has no room for them.
    Texture(const Api& api, Vec2i texture_size, bool repeat = false);

    /// Binds it, to be read with `GL_NEAREST` or `GL_LINEAR`.
    void bind(GLint filter) const;
    /// Binds it, to be read linearly from one level at a time. It brings the mipmaps up to date.
    void bind_mipmaps() const;

    const Api& gl;
    Object name{gl.gen_textures, gl.delete_textures};
    Vec2i size;
    /// Set if its images have another filter than the scaling gives.
    std::optional<TextureFilter> own_filter{};
    mutable bool has_mipmaps = false;
    /// Set it after changing pixels that are read with mipmaps.
    mutable bool has_stale_mipmaps = true;
};

/// A texture to draw into, transparent at first.
struct RenderTexture {
    RenderTexture(const Api& api, Vec2i size);

    /// Binds it, and fills all of it, or those pixels.
    void clear(Color color, std::optional<Rect> pixels = {}) const;
    /// The first of `count` stencil values that are above all in the buffer. It may clear that, and the depth to zero,
    /// so flush first.
    int new_stencil_values(int count);

    const Api& gl;
    Texture texture;
    Object framebuffer{gl.gen_framebuffers, gl.delete_framebuffers};
    std::optional<Object> stencil; ///< Made on first use.
    int stencil_value = 0;         ///< The highest that is in use.
};

/// Feeds an attribute from the bound buffer. Bytes count from 0 to 1.
void set_attribute(const Api& gl, GLuint index, int count, GLenum type, std::size_t stride, std::size_t offset);
/// Sets a `vec4` to the position and the size.
void set_uniform(const Api& gl, GLint location, Rect rect);
/// Limits drawing and clearing to these pixels.
void set_scissor(const Api& gl, Rect pixels);

/// Throws an `Error` if the context is lost.
void expect_context();

/// The longest side that a texture can have.
int max_texture_side(const Api& gl);

constexpr Color premultiplied(Color color) { return color * Color{color.a, color.a, color.a}; }

} // namespace reprise::gl
