#pragma once

#include <reprise/core/math.hpp>

#include <epoxy/gl.h>

#include <optional>
#include <utility>

/// OpenGL's objects, each deleted with its owner.
namespace reprise::gl {

enum class ObjectType { texture, framebuffer, renderbuffer, buffer, vertex_array, program };

GLuint create(ObjectType type);
void destroy(ObjectType type, GLuint name);

template <ObjectType type>
class Object {
public:
    Object() : name_(create(type)) {}
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object() { destroy(type, name_); }

    operator GLuint() const { return name_; }

private:
    GLuint name_;
};

/// RGBA with premultiplied alpha. Row 0 is the top, in a `RenderTexture` too.
struct Texture {
    /// Its pixels are undefined at first. Throws an `Error` if the driver has no room for them.
    explicit Texture(Vec2i texture_size, bool repeat = false);

    /// Binds it, to be read with `GL_NEAREST` or `GL_LINEAR`.
    void bind(GLint filter) const;

    Object<ObjectType::texture> name;
    Vec2i size;
};

/// A texture to draw into, transparent at first.
struct RenderTexture {
    explicit RenderTexture(Vec2i size);

    /// Binds it, and fills all of it.
    void clear(Color color) const;
    /// Turns the stencil test on, so that each pixel is drawn only once until the caller turns it off.
    void begin_stencil();

    Texture texture;
    Object<ObjectType::framebuffer> framebuffer;
    std::optional<Object<ObjectType::renderbuffer>> stencil; ///< Made on first use.
    int stencil_value = 0;                                   ///< What the last `begin_stencil` marked its pixels with.
};

/// The longest side that a texture can have.
int max_texture_side();

constexpr Color premultiplied(Color color) { return color * Color{color.a, color.a, color.a}; }

} // namespace reprise::gl
