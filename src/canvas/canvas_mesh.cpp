#include <reprise/canvas/canvas.hpp>

#include "canvas/draw_list_builder.hpp"
#include "canvas/fast_trig.hpp"

#include <cmath>

namespace reprise {
namespace {

void check_indices(const Mesh& mesh) {
    const std::size_t count = mesh.indices.empty() ? mesh.vertices.size() : mesh.indices.size();
    if (count % 3 != 0)
        fail("a mesh has {} {}, but each triangle takes three", count,
             mesh.indices.empty() ? "vertices and no indices" : "indices");
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        if (mesh.indices[i] < 0 || mesh.indices[i] >= std::ssize(mesh.vertices))
            fail("a mesh's indices[{}] is {}, but it has {} vertices", i, mesh.indices[i], mesh.vertices.size());
    }
}

} // namespace

void Canvas::mesh(const Mesh& mesh) {
    check_indices(mesh);
    const bool repeats = mesh.repeat && mesh.image;
    const std::uint32_t slot = builder_->slot_of(mesh.image, repeats);
    detail::DrawList& list = builder_->list;
    const Rect source = builder_->source_in(slot, mesh.image ? mesh.source : Rect{});
    if (!repeats && !detail::lies_within(source, list.slots[slot].whole.size()))
        fail("a mesh's source, {} x {} at ({}, {}), reaches outside its image of {} x {}", source.width, source.height,
             source.x, source.y, list.slots[slot].whole.width, list.slots[slot].whole.height);

    const Transform& place = mesh.transform;
    const Vec2 right = detail::fast_from_angle(place.rotation), down{-right.y, right.x};
    const detail::Affine transform{right * place.scale.x, down * place.scale.y, place.position};
    std::vector<Vec2>& positions = builder_->scratch;
    positions.clear();
    for (const MeshVertex& vertex : mesh.vertices) {
        const Vec2 position = transform(vertex.position);
        if (!std::isfinite(position.x + position.y + vertex.uv.x + vertex.uv.y)) return;
        positions.push_back(position);
    }
    if (positions.empty() || !builder_->shows(detail::bounds_of(std::span<const Vec2>(positions)))) return;

    const auto size_of = [](const auto& items) { return static_cast<std::uint32_t>(items.size()); };
    const std::uint32_t index_count = mesh.indices.empty() ? size_of(positions) : size_of(mesh.indices);
    builder_->add_run(detail::DrawRun::Kind::mesh, list.meshes.size(), slot);
    list.meshes.push_back({size_of(list.vertices), size_of(positions), size_of(list.indices), index_count, source});
    for (std::size_t i = 0; i < positions.size(); ++i)
        list.vertices.push_back({positions[i], mesh.vertices[i].uv, mesh.vertices[i].color * mesh.tint});
    for (std::uint32_t i = 0; i < index_count; ++i)
        list.indices.push_back(mesh.indices.empty() ? i : static_cast<std::uint32_t>(mesh.indices[i]));
}

} // namespace reprise
