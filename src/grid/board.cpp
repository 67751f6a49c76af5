#include <reprise/grid/board.hpp>
#include <reprise/level/level.hpp>

#include <set>

namespace reprise::grid {
namespace {

constexpr int block_side = Cells<Ground>::block_side;

/// The blocks of the level's grid in which any layer has something. An infinite map may be nearly all gaps.
std::set<Vec2i> blocks_in_use(const Level& level) {
    std::set<Vec2i> blocks;
    for (const LevelLayer& layer : level.layers) {
        const auto add = [&](Vec2i corner, int side) {
            const Rect pixels = layer.grid.bounds_of({corner.x, corner.y, side, side});
            const CellArea cells = level.grid.cells_near(pixels).clipped(level.area);
            const Vec2i first = Cells<Ground>::block_of({cells.x, cells.y});
            for (int y = first.y; y < cells.bottom(); y += block_side) {
                for (int x = first.x; x < cells.right(); x += block_side) blocks.insert({x, y});
            }
        };
        for (const auto& [corner, tiles] : layer.tiles.blocks) add(corner, block_side);
        for (const auto& [corner, values] : layer.values.blocks) add(corner, block_side);
        for (const LooseTile& loose : layer.loose_tiles) add(loose.cell, 1);
    }
    return blocks;
}

} // namespace

std::optional<Vec2i> Board::first_free() const {
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) {
            if (is_free({x, y})) return Vec2i{x, y};
        }
    }
    return std::nullopt;
}

Board board_of(const Level& level, std::string_view solid, std::string_view stairs) {
    Board board{.area = level.area, .grid = level.grid};
    for (const Vec2i corner : blocks_in_use(level)) {
        for (int y = corner.y; y < corner.y + block_side; ++y) {
            for (int x = corner.x; x < corner.x + block_side; ++x) {
                if (level.has({x, y}, solid)) board.cells[{x, y}].solid = true;
            }
        }
    }
    for (const Vec2i cell : level.cells_marked(stairs)) board.cells[cell].stairs = true;
    return board;
}

} // namespace reprise::grid
