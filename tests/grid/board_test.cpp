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

TEST(Board, ATileBlocksThoughItIsTranslucentOrItsLayerIsFinerAndShifted) {
    const TileKind rock{.source = {0, 0, 16, 16},
                        .properties = {{{.name = "solid", .kind = PropertyKind::boolean, .number = 1}}}};
    Level level{.area = {0, 0, 99, 99}, .tilesets = {{1, std::make_shared<Tileset>(Tileset{.tiles = {rock}})}}};
    level.layers.push_back({.loose_tiles = {{.cell = {70, 70}, .tile = {1}, .opacity = 0.5f}}});
    level.layers.push_back({.offset = {800, 0}, .grid = {.cell_size = {4, 4}}});
    level.layers.back().tiles[{162, 162}] = {1};

    const grid::Board board = grid::board_of(level);
    for (const Vec2i cell : {Vec2i{70, 70}, Vec2i{40, 40}}) {
        EXPECT_TRUE(level.has(cell, "solid"));
        EXPECT_FALSE(board.is_free(cell));
    }
}

} // namespace reprise::test::grid_board
