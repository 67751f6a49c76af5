#pragma once

#include "canvas/internal.hpp"
#include "core/internal.hpp"
#include "render/pixel_grid.hpp"

#include <bit>

namespace reprise::detail {

/// Gives a sprite the same size in pixels wherever it is.
///
/// The renderer rounds each edge of an upright quad by itself, so a sprite that is 20.8 pixels wide would flicker
/// between 20 and 21. This rounds the size up instead, which never opens a gap. It skips sprites that lie edge to edge
/// on one layer: those must round their common edge alike, or they would overlap. The sprite of a dynamic body
/// gets the nearest size, since any of its edges may have been snapped onto a floor or a wall.
class SizeSnapper {
public:
    /// Records a sprite's quad, if it is upright and its size is not whole.
    void add(std::span<const QuadCommand> quads, std::size_t index, int layer, bool is_dynamic, PixelGrid grid) {
        const Corners& corners = quads[index].corners;
        const bool is_upright = corners[0].x == corners[1].x || corners[0].y == corners[1].y;
        const Rect box = bounds_of(corners);
        if (!is_upright || (is_whole(box.width * grid.density()) && is_whole(box.height * grid.density()))) return;
        entries_.push_back({index, layer, box, is_dynamic});
        has_neighbor_.set(corner_key(layer, box.x, box.y), false);
    }

    /// Resizes the quads that were recorded.
    void apply(std::span<QuadCommand> quads, PixelGrid grid) {
        for (const auto& [quad, layer, box, is_dynamic] : entries_) {
            const std::uint64_t own = corner_key(layer, box.x, box.y);
            for (const std::uint64_t next :
                 {corner_key(layer, box.right(), box.y), corner_key(layer, box.x, box.bottom())}) {
                if (next == own || !has_neighbor_.find(next)) continue;
                has_neighbor_.set(own, true);
                has_neighbor_.set(next, true);
            }
        }
        for (const auto& [quad, layer, box, is_dynamic] : entries_) {
            if (*has_neighbor_.find(corner_key(layer, box.x, box.y))) continue;
            const Vec2 exact = box.size() * grid.density();
            const Vec2 pixels = is_dynamic ? -snapped(-exact) : Vec2{rounded_up(exact.x), rounded_up(exact.y)};
            const float left = grid.snap(box.x), right = left + std::max(pixels.x, 1.0f) / grid.density();
            const float top = grid.snap(box.y), bottom = top + std::max(pixels.y, 1.0f) / grid.density();
            for (Vec2& corner : quads[quad].corners)
                corner = {corner.x == box.x ? left : right, corner.y == box.y ? top : bottom};
        }
    }

    /// Forgets the quads that were recorded.
    void clear() {
        entries_.clear();
        has_neighbor_.clear();
    }

private:
    struct Entry {
        std::size_t quad = 0;
        int layer = 0;
        Rect box{};
        bool is_dynamic = false;
    };

    /// In pixels. A size that is this close to a whole number counts as whole.
    static constexpr float size_tolerance = 1.0f / 256;

    static float rounded_up(float pixels) { return std::ceil(pixels - size_tolerance); }
    static bool is_whole(float pixels) { return rounded_up(pixels) - pixels <= size_tolerance; }

    /// Corners that differ only by rounding errors get the same key.
    static std::uint64_t corner_key(int layer, float x, float y) {
        // The odd offset keeps round coordinates away from the points at which the result changes.
        const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(std::floor(value * 16 + 0.37f)); };
        return (std::uint64_t{bits(x)} << 32 | bits(y)) + static_cast<std::uint64_t>(layer) * 0x9e3779b97f4a7c15;
    }

    std::vector<Entry> entries_;
    /// By the layer and the top left corner.
    LookupTable<bool> has_neighbor_;
};

} // namespace reprise::detail
