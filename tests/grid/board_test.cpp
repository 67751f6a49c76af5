#include "drawn_board.hpp"

#include <reprise/level/level.hpp>

#include <gtest/gtest.h>

namespace reprise::test::grid_board {

TEST(Board, TheFirstFreeCellIsFoundRowByRow) {
    EXPECT_EQ(drawn_board({"###", "#..", "..."}).first_free(), (Vec2i{1, 1}));
    EXPECT_EQ(drawn_board({"#"}).first_free(), std::nullopt);
}

TEST(Board, AVastLevelGivesItsFewSolidCellsAndStairs) {
    constexpr int far = 500'000;
    Level level{.area = {-far, -far, 2 * far, 2 * far}};
    LevelLayer& walls = level.layers.emplace_back(LevelLayer{.legend = {{1, "solid"}}});
    walls.values[{-far, 3}] = 1;
    walls.values[{far - 1, far - 1}] = 1;
    const LevelObject stairs{.type = "stairs", .shape = ObjectShape::point, .position = {40, 8}, .outline = {{40, 8}}};
    level.layers.push_back({.kind = LayerKind::objects, .objects = {stairs}});

    const grid::Board board = grid::board_of(level);
    EXPECT_FALSE(board.is_free({-far, 3}));
    EXPECT_FALSE(board.is_free({far - 1, far - 1}));
    EXPECT_FALSE(board.is_free({far, 0}));
    EXPECT_TRUE(board.is_free({-far, 4}));
    EXPECT_TRUE(board.cells.at({2, 0}).stairs);
    EXPECT_EQ(board.cells.blocks.size(), 3U);
}

} // namespace reprise::test::grid_board
