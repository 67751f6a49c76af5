#include <reprise/level/cell_grid.hpp>

#include "core/internal.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace reprise {
namespace {

/// Rounds down, and keeps any input, NaN too, far from the ends of `int`.
int cell_floor(double value) {
    constexpr double farthest = 1 << 29;
    return static_cast<int>(value > -farthest ? std::floor(std::min(value, farthest)) : -farthest);
}

bool is_staggered(const CellGrid& grid) {
    return grid.orientation == Orientation::staggered || grid.orientation == Orientation::hexagonal;
}

/// The measures of a staggered or hexagonal grid, told as if its rows were the ones shifted: for columns, x and y swap.
struct StaggeredGrid {
    explicit StaggeredGrid(const CellGrid& grid) : swapped(grid.stagger_columns), even(grid.stagger_even) {
        // Tiled rounds odd sizes down, so that half a cell is whole pixels.
        const Vec2i size = oriented(grid.cell_size);
        width = std::max(size.x & ~1, 2);
        height = std::max(size.y & ~1, 2);
        const int side = grid.orientation == Orientation::hexagonal ? grid.hex_side : 0;
        slope = (height - side) / 2;
        pitch = std::max(slope + side, 1);
    }

    template <class Pair>
    Pair oriented(Pair pair) const {
        return swapped ? Pair{pair.y, pair.x} : pair;
    }
    bool is_shifted(int row) const { return (row & 1) != even; }
    float shift(int row) const { return is_shifted(row) ? width / 2 : 0; }
    Vec2 corner(Vec2i cell) const {
        return {static_cast<float>(cell.x) * width + shift(cell.y), static_cast<float>(cell.y) * pitch};
    }
    Vec2 size() const { return Vec2(Vec2i{width, height}); }

    Vec2i cell_at(Vec2 pixel) const {
        const auto in_row = [&](int row) { return Vec2i{cell_floor((pixel.x - shift(row)) / width), row}; };
        const Vec2i cell = in_row(cell_floor(pixel.y / pitch));
        const Vec2 inside = pixel - corner(cell);
        const bool above_its_roof = inside.y < slope * std::abs(inside.x * 2 / width - 1);
        return above_its_roof ? in_row(cell.y - 1) : cell;
    }

    bool swapped, even;
    int width, height;
    /// The height of a cell's pointed top, and the distance between rows.
    int slope, pitch;
};

/// For the other orientations, in which a step along a row or a column is always the same.
struct AffineGrid {
    explicit AffineGrid(const CellGrid& grid) : start(grid.origin) {
        const Vec2 size(grid.cell_size);
        if (grid.orientation == Orientation::isometric) {
            start.x += size.x / 2;
            across = size / 2;
            down = {-across.x, across.y};
        } else {
            const Vec2 skew = grid.orientation == Orientation::oblique ? Vec2(grid.skew) : Vec2{};
            across = {size.x, skew.y};
            down = {skew.x, size.y};
        }
    }

    Vec2 corner(Vec2i cell) const { return start + across * cell.x + down * cell.y; }
    std::array<Vec2, 4> corners(CellArea cells) const {
        return {corner({cells.x, cells.y}), corner({cells.right(), cells.y}), corner({cells.right(), cells.bottom()}),
                corner({cells.x, cells.bottom()})};
    }
    Vec2i cell_at(Vec2 pixel) const {
        const double x = double{pixel.x} - start.x, y = double{pixel.y} - start.y;
        const double area = double{across.x} * down.y - double{across.y} * down.x;
        return {cell_floor((x * down.y - y * down.x) / area), cell_floor((y * across.x - x * across.y) / area)};
    }

    Vec2 start, across, down;
};

} // namespace

CellArea CellArea::clipped(CellArea other) const {
    const int left = std::max(x, other.x), top = std::max(y, other.y);
    const CellArea both{left, top, std::min(right(), other.right()) - left, std::min(bottom(), other.bottom()) - top};
    return both.empty() ? CellArea{} : both;
}

CellArea CellArea::joined(CellArea other) const {
    if (empty()) return other;
    if (other.empty()) return *this;
    const int left = std::min(x, other.x), top = std::min(y, other.y);
    return {left, top, std::max(right(), other.right()) - left, std::max(bottom(), other.bottom()) - top};
}

Vec2i CellGrid::cell_at(Vec2 pixel) const {
    if (!is_staggered(*this)) return AffineGrid(*this).cell_at(pixel);
    const StaggeredGrid rows(*this);
    return rows.oriented(rows.cell_at(rows.oriented(pixel - origin)));
}

Vec2 CellGrid::center_of(Vec2i cell) const {
    if (is_staggered(*this)) return bounds_of({cell.x, cell.y, 1, 1}).center();
    const AffineGrid affine(*this);
    return affine.corner(cell) + (affine.across + affine.down) / 2;
}

std::vector<Vec2> CellGrid::corners_of(Vec2i cell) const {
    if (!is_staggered(*this)) {
        const std::array<Vec2, 4> corners = AffineGrid(*this).corners({cell.x, cell.y, 1, 1});
        return {corners.begin(), corners.end()};
    }
    const StaggeredGrid rows(*this);
    const float width = rows.width, slope = rows.slope, pitch = rows.pitch;
    std::vector<Vec2> corners{{width / 2, 0}, {width, slope}, {width, pitch}, {width / 2, pitch + slope},
                              {0, pitch},     {0, slope}};
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    for (Vec2& corner : corners) corner = origin + rows.oriented(rows.corner(rows.oriented(cell)) + corner);
    if (rows.swapped) std::reverse(corners.begin(), corners.end());
    return corners;
}

Vec2 CellGrid::foot_of(Vec2i cell) const {
    if (is_staggered(*this)) {
        const StaggeredGrid rows(*this);
        return origin + rows.oriented(rows.corner(rows.oriented(cell))) + Vec2{0, rows.oriented(rows.size()).y};
    }
    const AffineGrid affine(*this);
    if (orientation != Orientation::isometric) return affine.corner({cell.x, cell.y + 1});
    return affine.corner(cell) + Vec2(Vec2i{-(cell_size.x / 2), cell_size.y});
}

Rect CellGrid::bounds_of(CellArea cells) const {
    if (!is_staggered(*this)) return detail::bounds_of(AffineGrid(*this).corners(cells));
    const StaggeredGrid rows(*this);
    const Vec2i first = rows.oriented(Vec2i{cells.x, cells.y});
    const Vec2 count(rows.oriented(Vec2i{cells.width, cells.height}));
    Vec2 corner = rows.corner(first);
    Vec2 size{count.x * rows.width, count.y * rows.pitch + rows.slope};
    if (count.y > 1) {
        corner.x -= rows.shift(first.y);
        size.x += rows.size().x / 2;
    }
    return Rect::at(origin + rows.oriented(corner), rows.oriented(size));
}

CellArea CellGrid::cells_near(Rect pixels) const {
    CellArea cells;
    for (const float x : {pixels.x, pixels.right()})
        for (const float y : {pixels.y, pixels.bottom()}) {
            const Vec2i cell = cell_at({x, y});
            cells = cells.joined({cell.x - 1, cell.y - 1, 3, 3});
        }
    return cells;
}

} // namespace reprise
