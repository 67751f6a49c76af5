#pragma once

#include <reprise/canvas/canvas.hpp>
#include <reprise/light/lighting.hpp>
#include <reprise/world/world.hpp>

#include "core/internal.hpp"
#include "level/internal.hpp"

#include <limits>
#include <span>
#include <vector>

namespace reprise::detail {

/// A side of a caster, whose inside is on its right as the screen shows it. A line has one such side each way.
struct ShadowEdge {
    static constexpr float no_depth = std::numeric_limits<float>::infinity();

    Vec2 from{}, to{};
    float depth = no_depth; ///< As in `ShadowCaster`.
    bool is_line = false;

    /// How far beyond itself it can affect the light that falls inside the caster.
    float reach() const { return depth < no_depth ? depth : 0; }
    /// How far it is from the origin.
    float distance() const;
};

/// The casters near one view, as edges in the world.
class Casters {
public:
    /// One shape, or one chunk of a tile map.
    struct Piece {
        Entity entity{};
        Rect bounds{}; ///< With its edges' reach.
        std::size_t first = 0, count = 0;
    };

    void begin_frame() { ++frame_; }
    /// Forgets the last view's casters. Only those that touch `area` are added from now on.
    void begin_view(Rect area, float zoom);
    void add(const World& world, const Canvas& canvas);

    std::span<const Piece> pieces() const { return pieces_; }
    std::span<const ShadowEdge> edges_of(const Piece& piece) const {
        return std::span(edges_).subspan(piece.first, piece.count);
    }

private:
    struct TracedEntity {
        const World* world = nullptr;
        Entity entity{};
        std::uint64_t last_frame = 0;
        MapEdges edges{};
    };

    void add_shape(Entity entity, const Shape& shape, const Affine& to_world, float depth);
    void add_outline(const Shape& shape, float pixels_per_unit);
    void add_map(const World& world, Entity entity, const TileMap& map, Vec2 position, std::optional<float> depth);
    const physics::TileCollider& traced(const World& world, Entity entity, const TileMap& map);

    std::uint64_t frame_ = 0;
    Rect area_;
    float zoom_ = 1;
    std::vector<Piece> pieces_;
    std::vector<ShadowEdge> edges_;
    std::vector<Vec2> points_;
    std::vector<TracedEntity> maps_;
};

/// From an entity's own pixels to the world.
Affine placement_of(const Transform& transform);

} // namespace reprise::detail
