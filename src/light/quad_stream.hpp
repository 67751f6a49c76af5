#pragma once

#include "core/internal.hpp"
#include "render/internal.hpp"

#include <array>
#include <map>
#include <span>

namespace reprise::detail {

/// A convex quad in pixels of its target, and the values that light_shaders.hpp describes for each shader.
struct LightQuad {
    Corners corners{};
    std::array<float, 4> a{}, b{}, c{}, d{};
};

/// One of the first five, with any of the others that it knows.
enum LightShader : unsigned {
    surface_shader = 1,
    shadow_shader = 2,
    rim_shader = 4,
    light_shader = 8,
    combine_shader = 16,
    with_shadows = 32,
    with_surfaces = 64,
    with_haze = 128,
};

/// All of a draw call's state but for blending.
struct LightCall {
    const gl::RenderTexture* target = nullptr;
    Rect clip{};
    unsigned shader = 0;
    std::array<const gl::Texture*, 2> textures{};
    GLint filter = GL_NEAREST;
    bool mipmaps = false; ///< Of a texture that is filtered.

    friend bool operator==(const LightCall&, const LightCall&) = default;
};

/// Draws `LightQuad`s, and compiles each shader on first use.
class QuadStream {
public:
    explicit QuadStream(const gl::Api& gl);

    void draw(std::span<const LightQuad> quads, const LightCall& call, RenderStats& stats);
    /// Fills the top left `size` of a target with a premultiplied colour.
    void clear(const gl::RenderTexture& target, Vec2i size, Color color) const;

private:
    struct LinkedShader {
        gl::Object name;
        GLint target_size = -1, texel_sizes = -1;
    };

    const LinkedShader& linked(unsigned shader);
    void draw_into(const gl::RenderTexture& target, Rect clip) const;

    const gl::Api& gl_;
    gl::Object layout_{gl_.gen_vertex_arrays, gl_.delete_vertex_arrays};
    gl::Object buffer_{gl_.gen_buffers, gl_.delete_buffers};
    std::map<unsigned, LinkedShader> shaders_;
};

/// Makes `texture` at least so large. It never shrinks, so that views of several sizes can share it.
gl::RenderTexture& with_room(std::optional<gl::RenderTexture>& texture, const gl::Api& gl, Vec2i size);

/// From the space of `state` to the pixels of `target`, just as the renderer has it.
Affine view_in(const DrawTarget& target, const DrawState& state, bool sharp);

} // namespace reprise::detail
