#pragma once

#include <reprise/core/detail/shared_grid.hpp>
#include <reprise/physics/collider.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace reprise::physics {

/// One side of an outline, solid from both sides, in its entity's pixels.
struct Edge {
    /// `before` and `after` lie along its neighbours, so that nothing catches on a seam. An open end turns back.
    Vec2 before{}, from{}, to{}, after{};
    bool one_way = false;

    Edge reversed() const { return {after, to, from, before, one_way}; }
    friend bool operator==(const Edge&, const Edge&) = default;
};

/// Which chunk each point is in.
struct ChunkLayout {
    Vec2 origin{};
    Vec2 size{1, 1};

    /// Keeps any input, NaN too, far from the ends of `int`.
    Vec2i chunk_at(Vec2 point) const {
        const auto whole = [](float chunks) {
            constexpr float farthest = 1 << 28;
            return static_cast<int>(chunks > -farthest ? std::floor(std::min(chunks, farthest)) : -farthest);
        };
        return {whole((point.x - origin.x) / size.x), whole((point.y - origin.y) / size.y)};
    }
    Vec2 corner_of(Vec2i chunk) const { return origin + Vec2(chunk) * size; }

    friend bool operator==(const ChunkLayout&, const ChunkLayout&) = default;
};

/// What all of a tile collider's edges are made of, as in `Collider`.
struct EdgeMaterial {
    Layers layers = collision_layer(0);
    Layers mask = all_layers;
    float friction = 0.3f;
    float bounce = 0;

    friend bool operator==(const EdgeMaterial&, const EdgeMaterial&) = default;
};

using EdgeChunks = detail::SharedGrid<std::vector<Edge>>;

/// A component: the outlines of a tile map, cut at the borders of chunks. It counts as two colliders after the entity's
/// own: all that is solid, and all that is one-way.
///
/// Unless its body moves, Box2D is given only the edges that a dynamic body is near (see tile_contacts.hpp), and the
/// solver keeps the rest by pointer. So its size costs nothing in a tick, a hash, a snapshot or a restore.
struct TileCollider {
    EdgeMaterial material{};
    ChunkLayout layout{};
    EdgeChunks chunks{};
};

} // namespace reprise::physics
