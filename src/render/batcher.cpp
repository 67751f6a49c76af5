#include "render/batcher.hpp"

#include <cmath>
#include <cstddef>

namespace reprise::detail {
namespace {

Vec2 snapped(Vec2 point) { return {std::ceil(point.x - snap_point), std::ceil(point.y - snap_point)}; }

/// All colours have premultiplied alpha.
void use_blend(Blend blend) {
    const auto colors = [](GLenum source, GLenum beneath) {
        glBlendFuncSeparate(source, beneath, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    };
    switch (blend) {
    case Blend::alpha: colors(GL_ONE, GL_ONE_MINUS_SRC_ALPHA); break;
    case Blend::add: colors(GL_ONE, GL_ONE); break;
    case Blend::multiply: colors(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA); break;
    case Blend::screen: colors(GL_ONE, GL_ONE_MINUS_SRC_COLOR); break;
    case Blend::erase: glBlendFunc(GL_ZERO, GL_ONE_MINUS_SRC_ALPHA); break;
    }
}

void set_filter(GLuint sampler, GLint filter) {
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filter);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
}

} // namespace

Rect Destination::pixels_of(Rect area) const {
    const Vec2 low = snapped(area.position() * scale), high = snapped((area.position() + area.size()) * scale);
    return intersection(Rect::at(low - corner, high - low), Rect::at({}, Vec2(target->texture.size)));
}

Batcher::Batcher(const Assets& assets) : programs_(assets) {
    set_filter(sharp_sampler_, GL_NEAREST);
    set_filter(smooth_sampler_, GL_LINEAR);

    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    const auto attribute = [](GLuint index, GLenum type, std::size_t offset) {
        glEnableVertexAttribArray(index);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers.
        glVertexAttribPointer(index, 4, type, type != GL_FLOAT, sizeof(Instance), reinterpret_cast<void*>(offset));
        glVertexAttribDivisor(index, 1);
    };
    attribute(0, GL_FLOAT, offsetof(Instance, corners));
    attribute(1, GL_FLOAT, offsetof(Instance, corners) + 2 * sizeof(Vec2));
    attribute(2, GL_FLOAT, offsetof(Instance, source));
    attribute(3, GL_UNSIGNED_BYTE, offsetof(Instance, tint));
    attribute(4, GL_UNSIGNED_BYTE, offsetof(Instance, flash));
}

void Batcher::begin_frame() {
    count_ = 0;
    quad_count_ = call_count_ = 0;
    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glActiveTexture(GL_TEXTURE0);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
}

void Batcher::end_frame() {
    flush();
    glDisable(GL_SCISSOR_TEST);
    glBindSampler(0, 0);
    glBindVertexArray(0);
}

void Batcher::add_parts(const QuadCommand& quad, std::span<const Piece> pieces) {
    const auto place = [&](Vec2 in_image) {
        const Vec2 share = (in_image - quad.source.position()) / quad.source.size();
        const Corners& c = quad.corners;
        return lerp(lerp(c[0], c[1], share.x), lerp(c[3], c[2], share.x), share.y);
    };
    for (const Piece& piece : pieces) {
        QuadCommand part = quad;
        part.source = intersection(quad.source, piece.area);
        if (part.source.empty()) continue;
        part.corners = corners_of(part.source);
        for (Vec2& corner : part.corners) corner = place(corner);
        add_whole(part, piece);
    }
}

void Batcher::use_program() {
    const DrawState& state = *style_.state;
    const Affine view = state.to_screen.then({}, {destination_.scale, destination_.scale});
    const bool snaps = style_.sharp && view.x.y == 0 && view.y.x == 0;
    // With the view on a whole pixel, things that stand still keep their distances while the camera glides.
    const Vec2 offset = (snaps ? -snapped(-view.offset) : view.offset) - destination_.corner;
    const std::array axes{view.x.x, view.x.y, view.y.x, view.y.y};
    const auto set_vector = [](GLint location, Vec2 v) { glUniform2f(location, v.x, v.y); };

    const Program& program = programs_.of(state.effect.shader);
    glUseProgram(program.name);
    glUniformMatrix2fv(program.axes, 1, GL_FALSE, axes.data());
    set_vector(program.offset, offset);
    set_vector(program.target_size, Vec2(destination_.target->texture.size));
    set_vector(program.texture_size, Vec2(texture_->size));
    glUniform1i(program.snaps, snaps);
    glUniform1f(program.time, state.time);
    glUniform4fv(program.values, 1, state.effect.values.data());
}

void Batcher::flush() {
    if (count_ == 0) return;
    const auto count = static_cast<GLsizei>(std::exchange(count_, 0));
    const gl::Target& target = *destination_.target;
    const Rect clip = destination_.pixels_of(style_.state->clip);
    if (clip.empty()) return;

    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glViewport(0, 0, target.texture.size.x, target.texture.size.y);
    glEnable(GL_SCISSOR_TEST);
    glScissor(static_cast<int>(clip.x), static_cast<int>(clip.y), static_cast<int>(clip.width),
              static_cast<int>(clip.height));
    if (style_.replaces)
        glBlendFunc(GL_ONE, GL_ZERO);
    else
        use_blend(style_.state->blend);
    use_program();
    glBindTexture(GL_TEXTURE_2D, texture_->name);
    glBindSampler(0, style_.sharp ? sharp_sampler_ : smooth_sampler_);

    glBufferData(GL_ARRAY_BUFFER, count * static_cast<GLsizeiptr>(sizeof(Instance)), instances_.data(), GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    quad_count_ += count;
    ++call_count_;
}

} // namespace reprise::detail
