#include "render/batcher.hpp"

#include "render/pixel_grid.hpp"

#include <reprise/events/detail/compiler.hpp>

#include <algorithm>
#include <cstddef>

namespace reprise::detail {
namespace {

constexpr int quads_to_a_flush = 8192;

/// All colours have premultiplied alpha.
void use_blend(const gl::Api& gl, Blend blend) {
    const auto colors = [&](GLenum source, GLenum beneath) {
        gl.blend_func_separate(source, beneath, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    };
    switch (blend) {
    case Blend::alpha: colors(GL_ONE, GL_ONE_MINUS_SRC_ALPHA); break;
    case Blend::add: colors(GL_ONE, GL_ONE); break;
    case Blend::multiply: colors(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA); break;
    case Blend::screen: colors(GL_ONE, GL_ONE_MINUS_SRC_COLOR); break;
    case Blend::erase: gl.blend_func(GL_ZERO, GL_ONE_MINUS_SRC_ALPHA); break;
    }
}

void use_stencil(const gl::Api& gl, const BatchStyle& style) {
    if (style.stencil == 0) return gl.disable(GL_STENCIL_TEST);
    gl.enable(GL_STENCIL_TEST);
    gl.stencil_func(GL_GREATER, style.stencil, 0xff);
    gl.stencil_mask(style.stencil_write == StencilWrite::none ? 0 : 0xff);
    gl.stencil_op(GL_KEEP, GL_KEEP, GL_REPLACE);
}

bool may_need_soft_edges(const QuadCommand& quad) {
    return !quad.is_joined && quad.corners[0].x != quad.corners[1].x && quad.corners[0].y != quad.corners[1].y;
}

} // namespace

Rect DrawTarget::pixels_of(Rect area) const {
    const Vec2 low = snapped(area.position() * scale), high = snapped((area.position() + area.size()) * scale);
    return intersection(Rect::at(low - corner, high - low), Rect::at({}, Vec2(target->texture.size)));
}

Batcher::Batcher(const gl::Api& gl, const Assets& assets, FindImage find_image)
    : gl_(gl), assets_(assets), find_image_(std::move(find_image)), programs_(gl, assets) {
    gl_.bind_vertex_array(layout_);
    gl_.bind_buffer(GL_ARRAY_BUFFER, buffer_);
    const auto attribute = [&](GLuint index, GLenum type, std::size_t offset) {
        gl::set_attribute(gl_, index, 4, type, sizeof(QuadCommand), offset);
        gl_.vertex_attrib_divisor(index, 1);
    };
    attribute(0, GL_FLOAT, offsetof(QuadCommand, corners));
    attribute(1, GL_FLOAT, offsetof(QuadCommand, corners) + 2 * sizeof(Vec2));
    attribute(2, GL_FLOAT, offsetof(QuadCommand, source));
    attribute(3, GL_UNSIGNED_BYTE, offsetof(QuadCommand, tint));
    attribute(4, GL_UNSIGNED_BYTE, offsetof(QuadCommand, flash));
    attribute(5, GL_UNSIGNED_BYTE, offsetof(QuadCommand, is_joined));
}

void Batcher::begin_frame() {
    count_ = 0;
    stats_ = {};
    erasing_ = false;
    mask_ = {};
    bind();
}

void Batcher::bind() {
    gl_.active_texture(GL_TEXTURE0);
    gl_.bind_sampler(0, 0);
    gl_.disable(GL_DEPTH_TEST);
    gl_.disable(GL_CULL_FACE);
    // It is on by default, and some hardware obeys it even at eight bits a channel.
    gl_.disable(GL_DITHER);
    gl_.enable(GL_BLEND);
    gl_.blend_equation(GL_FUNC_ADD);
}

void Batcher::end_frame() {
    flush();
    gl_.disable(GL_SCISSOR_TEST);
    gl_.disable(GL_STENCIL_TEST);
    gl_.bind_vertex_array(0);
}

void Batcher::add(const QuadCommand& quad, std::span<const TextureRegion> regions) {
    for (const TextureRegion& region : regions) {
        QuadCommand part = regions.size() == 1 ? quad : quad.cut_to(region.area);
        part.is_joined |= regions.size() > 1;
        if (part.source.empty()) continue;
        if (region.texture != texture_ || count_ == capacity) flush();
        texture_ = region.texture;
        place(part, region, instances_[count_++]);
    }
}

void Batcher::add(std::span<const DrawRun> runs, const QuadCommand* quads,
                  std::span<const std::span<const TextureRegion>> regions) {
    constexpr std::size_t runs_ahead = 16;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        // Sorting has scattered the quads in memory.
        if (i + runs_ahead < runs.size()) REPRISE_PREFETCH(quads + runs[i + runs_ahead].first);
        const std::span<const QuadCommand> run(quads + runs[i].first, runs[i].count);
        const std::span<const TextureRegion> own = regions[runs[i].slot];
        if (own.size() == 1 && own[0].texture == texture_ && count_ + run.size() <= capacity) {
            QuadCommand* next = &instances_[std::exchange(count_, count_ + run.size())];
            for (const QuadCommand& quad : run) place(quad, own[0], *next++);
        } else if (own.size() == 1 && run.size() >= capacity / 2) {
            // So long a run is worth calls of its own, which need no copy.
            flush();
            texture_ = own[0].texture;
            for (std::size_t first = 0; first < run.size(); first += quads_to_a_flush)
                draw(run.subspan(first, std::min<std::size_t>(quads_to_a_flush, run.size() - first)), own[0].shift);
        } else {
            for (const QuadCommand& quad : run) add(quad, own);
        }
    }
}

void Batcher::flush() {
    if (count_ > 0) draw(std::span(instances_).first(std::exchange(count_, 0)), {});
}

void Batcher::draw(std::span<const QuadCommand> quads, Vec2 shift) {
    if (!can_use_mipmaps(*texture_)) return draw_call(quads, shift, false);

    // Reading mipmaps costs twice as much, so a large quad that needs none is kept out of the calls that do.
    constexpr float large = 256 * 256, slack = 1.02f;
    const float zoom = length(style_.state->to_screen.x) * destination_.scale;
    std::size_t first = 0;
    bool has_reduced = false, has_large = false;
    for (std::size_t i = 0; i < quads.size(); ++i) {
        const Vec2 across = (quads[i].corners[1] - quads[i].corners[0]) * zoom;
        const Vec2 down = (quads[i].corners[3] - quads[i].corners[0]) * zoom;
        const Vec2 texels = quads[i].source.size();
        const bool is_reduced =
            std::min(texels.x, texels.y) >= 2 &&
            (texels.x * texels.x > dot(across, across) * slack || texels.y * texels.y > dot(down, down) * slack);
        const bool is_large = !is_reduced && std::abs(cross(across, down)) >= large;
        if (is_reduced ? has_large : is_large && has_reduced) {
            draw_call(quads.subspan(first, i - first), shift, has_reduced);
            first = i;
            has_reduced = has_large = false;
        }
        has_reduced |= is_reduced;
        has_large |= is_large;
    }
    draw_call(quads.subspan(first), shift, has_reduced);
}

void Batcher::draw_call(std::span<const QuadCommand> quads, Vec2 shift, bool mipmaps) {
    const bool is_solid = style_.stencil_write == StencilWrite::solid;
    const bool flashes =
        !is_solid && (style_.state->effect.shader ||
                      std::ranges::any_of(quads, [](const QuadCommand& quad) { return quad.flash.a > 0; }));
    const bool softens = style_.soft_edges && std::ranges::any_of(quads, may_need_soft_edges);
    const Program* program =
        prepare(*texture_, {.flash = flashes, .solid = is_solid, .mipmaps = mipmaps, .soft_edges = softens});
    if (!program) return;
    gl_.uniform_2f(program->shift, shift.x, shift.y);

    const auto count = static_cast<GLsizei>(quads.size());
    gl_.bind_vertex_array(layout_);
    gl_.bind_buffer(GL_ARRAY_BUFFER, buffer_);
    gl_.buffer_data(GL_ARRAY_BUFFER, count * static_cast<GLsizeiptr>(sizeof(QuadCommand)), quads.data(),
                    GL_STREAM_DRAW);
    gl_.draw_arrays_instanced(GL_TRIANGLE_STRIP, 0, 4, count);
    // The driver then draws a large frame while the rest of it is still coming, and need not hold it all at once.
    if (stats_.quads / quads_to_a_flush != (stats_.quads + count) / quads_to_a_flush) gl_.flush();
    stats_.quads += count;
    ++stats_.draw_calls;
}

const Program* Batcher::prepare(const gl::Texture& texture, ProgramVariant variant) {
    const gl::RenderTexture& target = *destination_.target;
    const Rect clip = destination_.pixels_of(style_.state->clip);
    if (clip.empty()) return nullptr;

    variant.masked = mask_.texture != nullptr;
    const Program& program = programs_.of(style_.state->effect.shader, variant);
    gl_.use_program(program.name);
    set_uniforms(program, texture);
    bind_effect_images(program);
    if (mask_.texture) {
        gl_.uniform_1i(program.inverts, mask_.is_inverted);
        gl_.uniform_1i(program.replaces, style_.replaces);
        gl_.active_texture(GL_TEXTURE0 + mask_unit);
        mask_.texture->bind(GL_NEAREST);
        gl_.active_texture(GL_TEXTURE0);
    }
    // It comes last, since an effect's image may lie on the same page, and the filter belongs to the texture.
    if (variant.mipmaps)
        texture.bind_mipmaps();
    else
        texture.bind(is_linear(texture) ? GL_LINEAR : GL_NEAREST);

    gl_.bind_framebuffer(GL_FRAMEBUFFER, target.framebuffer);
    gl_.viewport(0, 0, target.texture.size.x, target.texture.size.y);
    gl::set_scissor(gl_, clip);
    if (style_.replaces)
        gl_.blend_func(GL_ONE, GL_ZERO);
    else
        use_blend(gl_, erasing_ ? Blend::erase : style_.state->blend);
    use_stencil(gl_, style_);
    return &program;
}

void Batcher::set_uniforms(const Program& program, const gl::Texture& texture) {
    const DrawState& state = *style_.state;
    const Affine view = state.to_screen.then({}, {destination_.scale, destination_.scale});
    const bool snaps = style_.sharp && view.x.y == 0 && view.y.x == 0;
    // With the view on a whole pixel, things that stand still keep their distances while the camera glides.
    const Vec2 offset = (snaps ? -snapped(-view.offset) : view.offset) - destination_.corner;
    const std::array axes{view.x.x, view.x.y, view.y.x, view.y.y};
    const auto set_vector = [&](GLint location, Vec2 v) { gl_.uniform_2f(location, v.x, v.y); };

    gl_.uniform_matrix_2fv(program.axes, 1, GL_FALSE, axes.data());
    set_vector(program.offset, offset);
    set_vector(program.target_size, Vec2(destination_.target->texture.size));
    set_vector(program.texture_size, Vec2(texture.size));
    gl_.uniform_1i(program.snaps, snaps);
    gl_.uniform_1f(program.time, state.time);
    gl_.uniform_4fv(program.values, 1, state.effect.values.data());
}

void Batcher::bind_effect_images(const Program& program) {
    const Effect& effect = style_.state->effect;
    for (std::size_t i = 0; i < effect.images.size(); ++i) {
        if (!program.reads_image[i]) continue;
        const auto refuse = [&](std::string_view cause) {
            fail("{}: the shader reads image{}, but its effect's images[{}] {}", assets_.path_of(effect.shader.id),
                 i + 1, i, cause);
        };
        if (!effect.images[i]) refuse("is empty");
        const std::span<const TextureRegion> regions = find_image_(effect.images[i]);
        if (regions.empty()) refuse("is neither an image with pixels nor a render target that has been drawn to");
        if (regions.size() > 1) refuse("is larger than a texture can be with this graphics driver");
        const gl::Texture& texture = *regions.front().texture;
        if (&texture == &destination_.target->texture) refuse("is the render target that it is drawing into");

        gl::set_uniform(gl_, program.image_areas[i], Rect::at(regions.front().shift, regions.front().area.size()));
        gl_.active_texture(GL_TEXTURE0 + first_image_unit + static_cast<GLenum>(i));
        texture.bind(is_linear(texture) ? GL_LINEAR : GL_NEAREST);
        gl_.active_texture(GL_TEXTURE0);
    }
}

} // namespace reprise::detail
