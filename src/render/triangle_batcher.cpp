#include "render/triangle_batcher.hpp"

#include <cstddef>

namespace reprise::detail {
namespace {

constexpr std::size_t vertices_to_a_flush = 16384;

} // namespace

TriangleBatcher::TriangleBatcher(const gl::Api& gl, Batcher& batcher) : gl_(gl), batcher_(batcher) {
    gl_.bind_vertex_array(layout_);
    gl_.bind_buffer(GL_ARRAY_BUFFER, vertex_buffer_);
    gl_.bind_buffer(GL_ELEMENT_ARRAY_BUFFER, index_buffer_);
    gl::set_attribute(gl_, 0, 4, GL_FLOAT, sizeof(Vertex), offsetof(MeshVertex, position));
    gl::set_attribute(gl_, 1, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(MeshVertex, color));
    gl::set_attribute(gl_, 2, 1, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, coverage));
    gl_.bind_vertex_array(0);
}

void TriangleBatcher::start(const BatchStyle& style) {
    batcher_.flush();
    style_ = style;
    // A frame that threw may have left some behind.
    vertices_.clear();
    indices_.clear();
}

void TriangleBatcher::draw_shapes(const DrawList& list, std::span<const DrawRun> runs, const TextureRegion& white,
                                  bool sharp) {
    const DrawState& state = list.states[runs.front().state];
    start({&state, sharp});
    material_ = {white.texture, Rect::at(white.shift, {1, 1})};
    tessellation_.pixel = 1 / (length(state.to_screen.x) * batcher_.destination().scale);
    tessellation_.fringe = tessellation_.pixel / 2;
    for (const DrawRun& run : runs) {
        const ShapeCommand& shape = list.shapes[run.first];
        tessellation_.quads.clear();
        const Overlap overlap =
            shape.tessellate(shape, std::span(list.points).subspan(shape.first, shape.count), tessellation_);
        const bool is_alone = overlap == Overlap::joins || (overlap == Overlap::crossings &&
                                                            !hides_overlaps(shape.color, state.blend, state.effect));
        if (is_alone || vertices_.size() >= vertices_to_a_flush) flush();
        add(shape);
        if (is_alone) flush(true);
    }
    flush();
}

void TriangleBatcher::add(const ShapeCommand& shape) {
    const Affine to_uv = style_.state->effect.shader ? shape.box.inverse() : Affine{};
    for (const ShapeQuad& quad : tessellation_.quads) {
        const auto first = static_cast<std::uint32_t>(vertices_.size());
        for (std::size_t i = 0; i < quad.corners.size(); ++i)
            vertices_.push_back({{quad.corners[i], to_uv(quad.corners[i]), shape.color}, quad.coverage[i]});
        for (const std::uint32_t corner : {0u, 1u, 2u}) indices_.push_back(first + corner);
        if (quad.corners[2] == quad.corners[3]) continue;
        for (const std::uint32_t corner : {0u, 2u, 3u}) indices_.push_back(first + corner);
    }
}

void TriangleBatcher::draw_meshes(const DrawList& list, std::span<const DrawRun> runs,
                                  std::span<const std::span<const TextureRegion>> slots, bool sharp) {
    start({.state = &list.states[runs.front().state], .sharp = sharp, .mipmaps = !sharp});
    for (const DrawRun& run : runs) {
        const MeshCommand& mesh = list.meshes[run.first];
        if (slots[run.slot].empty()) continue;
        if (slots[run.slot].size() > 1)
            fail("a mesh's image can be at most {} pixels on a side with this graphics driver",
                 gl::max_texture_side(gl_));
        const TextureRegion& region = slots[run.slot].front();
        const Material material{region.texture, Rect::at(mesh.source.position() + region.shift, mesh.source.size()),
                                run.slot == white_slot, list.slots[run.slot].repeat};
        if (material != material_ || vertices_.size() >= vertices_to_a_flush) flush();
        material_ = material;

        const auto first = static_cast<std::uint32_t>(vertices_.size());
        for (std::uint32_t i = 0; i < mesh.vertex_count; ++i)
            vertices_.push_back({list.vertices[mesh.first_vertex + i]});
        for (std::uint32_t i = 0; i < mesh.index_count; ++i)
            indices_.push_back(first + list.indices[mesh.first_index + i]);
    }
    flush();
}

void TriangleBatcher::flush(bool once) {
    if (indices_.empty()) return;
    BatchStyle style = style_;
    if (once) {
        style.stencil = batcher_.destination().target->new_stencil_values(1);
        style.stencil_write = StencilWrite::all;
    }
    batcher_.set_style(style);
    const ProgramVariant variant{.mipmaps = !material_.is_blank && batcher_.can_use_mipmaps(*material_.texture),
                                 .triangles = true,
                                 .blank = material_.is_blank};
    if (const Program* program = batcher_.prepare(*material_.texture, variant)) {
        constexpr float endless = 1 << 20;
        gl::set_uniform(gl_, program->source, material_.source);
        gl::set_uniform(gl_, program->readable, material_.repeats ? Rect{}.grown(endless) : material_.source);
        // The depth rises with the stencil value, so that earlier shapes leave nothing to clear.
        gl_.uniform_1f(program->depth, static_cast<float>(style.stencil));

        gl_.bind_vertex_array(layout_);
        gl_.bind_buffer(GL_ARRAY_BUFFER, vertex_buffer_);
        gl_.buffer_data(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(vertices_).size_bytes()), vertices_.data(),
                        GL_STREAM_DRAW);
        gl_.buffer_data(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(indices_).size_bytes()),
                        indices_.data(), GL_STREAM_DRAW);
        const auto draw = [&] {
            gl_.draw_elements(GL_TRIANGLES, static_cast<GLsizei>(indices_.size()), GL_UNSIGNED_INT, nullptr);
            ++batcher_.stats().draw_calls;
        };
        if (once) {
            // The first call leaves each pixel's highest coverage as its depth. In the second, the stencil breaks ties.
            gl_.enable(GL_DEPTH_TEST);
            gl_.depth_func(GL_GEQUAL);
            gl_.disable(GL_STENCIL_TEST);
            gl_.color_mask(0, 0, 0, 0);
            draw();
            gl_.color_mask(1, 1, 1, 1);
            gl_.enable(GL_STENCIL_TEST);
        }
        draw();
        gl_.disable(GL_DEPTH_TEST);
        batcher_.stats().triangles += static_cast<int>(indices_.size() / 3);
    }
    vertices_.clear();
    indices_.clear();
}

} // namespace reprise::detail
