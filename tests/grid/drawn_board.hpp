#pragma once

#include <reprise/grid/board.hpp>

#include <ostream>
#include <string>
#include <vector>

namespace reprise {
inline void PrintTo(Vec2i cell, std::ostream* out) { *out << '(' << cell.x << ", " << cell.y << ')'; }
} // namespace reprise

namespace reprise::test {

/// A board from rows of text: # is solid, H stairs, and a digit a toll.
inline grid::Board drawn_board(const std::vector<std::string>& rows) {
    grid::Board board{.area = {0, 0, static_cast<int>(rows.front().size()), static_cast<int>(rows.size())}};
    for (int y = 0; y < board.area.height; ++y) {
        for (int x = 0; x < board.area.width; ++x) {
            const char letter = rows[y][x];
            const int toll = letter >= '1' && letter <= '9' ? letter - '0' : 0;
            board.cells[{x, y}] = {letter == '#', letter == 'H', static_cast<std::uint8_t>(toll)};
        }
    }
    return board;
}

} // namespace reprise::test
