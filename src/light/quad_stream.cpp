#include "light/quad_stream.hpp"

#include "light/light_shaders.hpp"

#include <algorithm>
#include <string>

namespace reprise::detail {

QuadStream::QuadStream(const gl::Api& gl) : gl_(gl) {
    constexpr std::size_t attribute_size = 4 * sizeof(float);
    gl_.bind_vertex_array(layout_);
    gl_.bind_buffer(GL_ARRAY_BUFFER, buffer_);
    for (GLuint index = 0; index < sizeof(LightQuad) / attribute_size; ++index) {
        gl_.enable_vertex_attrib_array(index);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers.
        const auto* const start = reinterpret_cast<const void*>(index * attribute_size);
        gl_.vertex_attrib_pointer(index, 4, GL_FLOAT, GL_FALSE, sizeof(LightQuad), start);
        gl_.vertex_attrib_divisor(index, 1);
    }
}

const QuadStream::LinkedShader& QuadStream::linked(unsigned shader) {
    if (const auto known = shaders_.find(shader); known != shaders_.end()) return known->second;
    constexpr std::array macros{"SURFACE", "SHADOW", "RIM", "LIGHT", "COMBINE", "SHADOWED", "SURFACES", "HAZE"};
    std::string header;
    for (std::size_t bit = 0; bit < macros.size(); ++bit)
        if (shader >> bit & 1) header.append("#define ").append(macros[bit]).append("\n");

    LinkedShader program{link_stages(gl_, header + light_vertex_source, header + light_fragment_source, own_shader)};
    program.target_size = gl_.get_uniform_location(program.name, "target_size");
    program.texel_sizes = gl_.get_uniform_location(program.name, "texel_sizes");
    gl_.use_program(program.name);
    gl_.uniform_1i(gl_.get_uniform_location(program.name, "second"), 1);
    return shaders_.emplace(shader, std::move(program)).first->second;
}

void QuadStream::draw_into(const gl::RenderTexture& target, Rect clip) const {
    gl_.bind_framebuffer(GL_FRAMEBUFFER, target.framebuffer);
    gl_.enable(GL_SCISSOR_TEST);
    gl_.scissor(static_cast<int>(clip.x), static_cast<int>(clip.y), static_cast<int>(clip.width),
                static_cast<int>(clip.height));
}

void QuadStream::clear(const gl::RenderTexture& target, Vec2i size, Color color) const {
    draw_into(target, Rect::at({}, Vec2(size)));
    gl_.clear_color(color.r / 255.0f, color.g / 255.0f, color.b / 255.0f, color.a / 255.0f);
    gl_.clear(GL_COLOR_BUFFER_BIT);
}

void QuadStream::draw(std::span<const LightQuad> quads, const LightCall& call, RenderStats& stats) {
    if (quads.empty() || call.clip.empty()) return;
    const LinkedShader& program = linked(call.shader);
    const Vec2i size = call.target->texture.size;
    draw_into(*call.target, call.clip);
    gl_.viewport(0, 0, size.x, size.y);
    gl_.disable(GL_STENCIL_TEST);

    std::array<float, 4> texel_sizes{};
    for (const std::size_t unit : {1, 0}) {
        const gl::Texture* texture = call.textures[unit];
        gl_.active_texture(GL_TEXTURE0 + static_cast<GLenum>(unit));
        if (!texture) {
            gl_.bind_texture(GL_TEXTURE_2D, 0);
            continue;
        }
        const GLint own_filter = texture->own_filter == TextureFilter::linear ? GL_LINEAR : GL_NEAREST;
        const GLint filter = texture->own_filter ? own_filter : call.filter;
        if (call.mipmaps && filter == GL_LINEAR)
            texture->bind_mipmaps();
        else
            texture->bind(filter);
        texel_sizes[2 * unit] = 1 / static_cast<float>(texture->size.x);
        texel_sizes[2 * unit + 1] = 1 / static_cast<float>(texture->size.y);
    }
    gl_.use_program(program.name);
    gl_.uniform_2f(program.target_size, static_cast<float>(size.x), static_cast<float>(size.y));
    gl_.uniform_4fv(program.texel_sizes, 1, texel_sizes.data());

    gl_.bind_vertex_array(layout_);
    gl_.bind_buffer(GL_ARRAY_BUFFER, buffer_);
    gl_.buffer_data(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(quads.size_bytes()), quads.data(), GL_STREAM_DRAW);
    gl_.draw_arrays_instanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(quads.size()));
    stats.quads += static_cast<int>(quads.size());
    ++stats.draw_calls;
}

gl::RenderTexture& with_room(std::optional<gl::RenderTexture>& texture, const gl::Api& gl, Vec2i size) {
    const Vec2i room = texture ? texture->texture.size : Vec2i{};
    if (size.x > room.x || size.y > room.y)
        texture.emplace(gl, Vec2i{std::max(size.x, room.x), std::max(size.y, room.y)});
    return texture.value();
}

Affine view_in(const DrawTarget& target, const DrawState& state, bool sharp) {
    Affine view = state.to_screen.then({}, {target.scale, target.scale});
    if (sharp && view.x.y == 0 && view.y.x == 0) view.offset = -snapped(-view.offset);
    view.offset -= target.corner;
    return view;
}

} // namespace reprise::detail
