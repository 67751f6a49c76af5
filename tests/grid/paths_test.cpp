#include "drawn_board.hpp"

#include <reprise/core/error.hpp>
#include <reprise/grid/paths.hpp>

#include <gtest/gtest.h>

#include <cstdlib>
#include <map>
#include <random>

namespace reprise::test::grid_paths {

using Way = std::vector<Vec2i>;

/// In hundredths of a step; nothing if the step is not allowed.
std::optional<int> cost_of_step(const grid::Board& board, Vec2i from, Vec2i to, bool diagonal) {
    const Vec2i step = to - from;
    const bool slanted = step.x != 0 && step.y != 0;
    if (from == to || std::abs(step.x) > 1 || std::abs(step.y) > 1 || !board.is_free(to)) return std::nullopt;
    if (slanted && !(diagonal && board.is_free({from.x, to.y}) && board.is_free({to.x, from.y}))) return std::nullopt;
    return (slanted ? 141 : 100) + board.cells.at(to).toll * 100;
}

int cost_of(const Way& way, const grid::Board& board, bool diagonal) {
    int total = 0;
    for (std::size_t i = 1; i < way.size(); ++i) total += cost_of_step(board, way[i - 1], way[i], diagonal).value();
    return total;
}

/// The slow and plain way: improves each cell from its neighbours until nothing changes.
std::map<Vec2i, int> costs_by_relaxing(const grid::Board& board, Vec2i goal, bool diagonal) {
    std::map<Vec2i, int> costs{{goal, 0}};
    for (std::map<Vec2i, int> before; before != costs;) {
        before = costs;
        for (const auto& [to, rest] : before) {
            for (int around = 0; around < 9; ++around) {
                const Vec2i from = to + Vec2i{around % 3 - 1, around / 3 - 1};
                const std::optional<int> step = cost_of_step(board, from, to, diagonal);
                if (!step || !board.is_free(from)) continue;
                if (!costs.contains(from) || rest + *step < costs[from]) costs[from] = rest + *step;
            }
        }
    }
    return costs;
}

Way way_down(const grid::FlowField& field, Vec2i from) {
    Way way{from};
    while (way.back() != field.goal) way.push_back(field.next(way.back()).value());
    return way;
}

TEST(Paths, BothSearchesFindTheCheapestWayOnRandomBoards) {
    constexpr int side = 9;
    std::mt19937 random{7};
    grid::FlowField field;
    for (int round = 0; round < 24; ++round) {
        std::vector<std::string> rows(side, std::string(side, '.'));
        for (std::string& row : rows) {
            for (char& letter : row) letter = "###15......."[random() % 12];
        }
        const Vec2i goal{static_cast<int>(random() % side), static_cast<int>(random() % side)};
        rows[goal.y][goal.x] = '.';
        const grid::Board board = drawn_board(rows);
        const bool diagonal = round % 2 == 1;
        const std::map<Vec2i, int> expected = costs_by_relaxing(board, goal, diagonal);
        field.lead_to(goal, board, {.diagonal = diagonal});

        for (int index = 0; index < side * side; ++index) {
            const Vec2i from{index % side, index / side};
            ASSERT_EQ(field.next(from).has_value(), expected.contains(from));
            if (!board.is_free(from)) continue;
            const Way way = grid::find_path(board, from, goal, {.diagonal = diagonal});
            ASSERT_EQ(!way.empty(), expected.contains(from));
            if (way.empty()) continue;
            ASSERT_EQ((Way{way.front(), way.back()}), (Way{from, goal}));
            ASSERT_EQ(cost_of(way, board, diagonal), expected.at(from));
            ASSERT_EQ(cost_of(way_down(field, from), board, diagonal), expected.at(from));
            ASSERT_FLOAT_EQ(*field.distance(from) * 100, expected.at(from));
        }
    }
}

TEST(Paths, AWayMayLeaveASolidCellButNotEndInOneOrOffTheBoard) {
    const grid::Board board = drawn_board({"#.#"});
    EXPECT_EQ(grid::find_path(board, {0, 0}, {1, 0}), (Way{{0, 0}, {1, 0}}));
    EXPECT_EQ(grid::find_path(board, {1, 0}, {2, 0}), Way{});
    EXPECT_EQ(grid::find_path(board, {1, 0}, {1, 1}), Way{});
    EXPECT_EQ(grid::find_path(board, {1, -1}, {1, 0}), Way{});
}

TEST(Paths, SearchesStopAtTheirRange) {
    const grid::Board board = drawn_board({"......"});
    EXPECT_EQ(grid::find_path(board, {0, 0}, {3, 0}, {.range = 3}).size(), 4U);
    EXPECT_EQ(grid::find_path(board, {0, 0}, {4, 0}, {.range = 3}), Way{});

    grid::FlowField field;
    field.lead_to({0, 0}, board, {.range = 3});
    EXPECT_EQ(field.distance({3, 0}), 3);
    EXPECT_EQ(field.distance({4, 0}), std::nullopt);
}

TEST(Paths, AVastBoardCostsOnlyWhatIsSearched) {
    const grid::Board board{.area = {-1'000'000, -1'000'000, 2'000'000, 2'000'000}};
    EXPECT_EQ(grid::find_path(board, {-200, -200}, {200, 200}).size(), 801U);

    grid::FlowField field;
    field.lead_to({-5, -5}, board, {.range = 20});
    EXPECT_EQ(field.next({-5, 9}), (Vec2i{-5, 8}));
    EXPECT_THROW(field.lead_to({0, 0}, board), Error);
    EXPECT_EQ(field.goal, (Vec2i{-5, -5}));
}

TEST(Paths, AFieldLeadsNowhereUntilItHasAGoalOnTheBoard) {
    grid::FlowField field;
    EXPECT_EQ(field.next({0, 0}), std::nullopt);
    field.lead_to({9, 9}, drawn_board({".."}));
    EXPECT_EQ(field.next({0, 0}), std::nullopt);
}

TEST(Paths, ABadRangeOrAHexagonalBoardIsRefused) {
    grid::Board board = drawn_board({".."});
    EXPECT_THROW(grid::find_path(board, {0, 0}, {1, 0}, {.range = -1}), Error);
    board.grid.orientation = Orientation::hexagonal;
    EXPECT_THROW(grid::find_path(board, {0, 0}, {1, 0}), Error);
}

} // namespace reprise::test::grid_paths
