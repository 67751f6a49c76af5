#include <reprise/assets/assets.hpp>

#include "level/summary.hpp"
#include "support/corpus.hpp"

#include <gmock/gmock.h>

namespace reprise::test::level_corpus {

TEST(Corpus, TiledMapsHaveTheExpectedCountsAndNoWarnings) {
    REPRISE_NEEDS_CORPUS();
    constexpr const char* orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"};
    for (auto& row : corpus_table("expected.tsv")) {
        SCOPED_TRACE(row["path"]);
        Assets assets;
        assets.collect_warnings();
        const Map map = assets.open<Level>(corpus_dir() / row["path"]);
        const std::string fault = error_of([&] { assets.get(map); });
        EXPECT_EQ(fault, "no error");
        if (fault != "no error") continue;
        const Level& level = assets.get(map);
        const detail::LevelCounts counts = detail::count_level(level);
        EXPECT_EQ(orientations[static_cast<int>(level.grid.orientation)], row["orientation"]);
        EXPECT_EQ(level.size, (Vec2i{std::stoi(row["width"]), std::stoi(row["height"])}));
        EXPECT_EQ(counts.tile_layers, std::stoi(row["tile_layers"]));
        EXPECT_EQ(counts.tiles, std::stoi(row["nonempty_tiles"]));
        EXPECT_EQ(counts.objects, std::stoi(row["objects"]));
        EXPECT_THAT(assets.take_warnings(), testing::IsEmpty());
    }
}

TEST(Corpus, LdtkProjectsHaveTheExpectedCounts) {
    REPRISE_NEEDS_CORPUS();
    for (auto& row : corpus_table("expected-ldtk.tsv")) {
        SCOPED_TRACE(row["path"]);
        const Assets assets;
        const Level& project = assets.get(assets.open<Level>(corpus_dir() / row["path"]));
        EXPECT_EQ(std::ssize(project.levels), std::stoi(row["levels"]));
        EXPECT_EQ(detail::count_level(project).objects, std::stoi(row["entities"]));
        EXPECT_EQ(detail::count_level(project).tiles, std::stoi(row["tiles"]));
    }
}

TEST(Corpus, WorldsPlaceTheirMaps) {
    REPRISE_NEEDS_CORPUS();
    const Assets assets;
    const Level& listed = assets.get(assets.open<Level>(corpus_dir() / "tiled/sticker-knight/sticker-knight.world"));
    EXPECT_EQ(listed.levels.size(), 3u);
    EXPECT_EQ(listed.level("sandbox").position, (Vec2{0, -1792}));
    const Level& matched = assets.get(assets.open<Level>(corpus_dir() / "pytiled_parser/world_tests/both/world.world"));
    EXPECT_EQ(matched.levels.size(), 3u);
    EXPECT_EQ(matched.level("map_p0-n1").position, (Vec2{0, 160}));
}

} // namespace reprise::test::level_corpus
