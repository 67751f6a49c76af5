#pragma once

#include "render/batcher.hpp"

namespace reprise::detail {

/// Draws meshes and anti-aliased shapes as indexed triangles, with the destination and the mask of a `Batcher`.
class TriangleBatcher {
public:
    TriangleBatcher(const gl::Api& gl, Batcher& batcher);

    // The runs of each call share their kind and their state.
    void draw_shapes(const DrawList& list, std::span<const DrawRun> runs, const TextureRegion& white, bool sharp);
    void draw_meshes(const DrawList& list, std::span<const DrawRun> runs,
                     std::span<const std::span<const TextureRegion>> slots, bool sharp);

private:
    struct Vertex {
        MeshVertex given{};
        float coverage = 1;
    };

    /// What the triangles that are gathered have in common.
    struct Material {
        const gl::Texture* texture = nullptr;
        Rect source{}; ///< In the texture.
        bool is_blank = true;
        bool repeats = false;

        friend bool operator==(const Material&, const Material&) = default;
    };

    void start(const BatchStyle& style);
    void add(const ShapeCommand& shape);
    /// With `once`, each pixel takes only the triangle that covers it most.
    void flush(bool once = false);

    const gl::Api& gl_;
    Batcher& batcher_;
    gl::Object layout_{gl_.gen_vertex_arrays, gl_.delete_vertex_arrays};
    gl::Object vertex_buffer_{gl_.gen_buffers, gl_.delete_buffers};
    gl::Object index_buffer_{gl_.gen_buffers, gl_.delete_buffers};

    BatchStyle style_;
    Material material_;
    Tessellation tessellation_;
    std::vector<Vertex> vertices_;
    std::vector<std::uint32_t> indices_;
};

} // namespace reprise::detail
