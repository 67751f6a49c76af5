#include "level/asset_folder.hpp"

#include "level/summary.hpp"
#include "support/corpus.hpp"
#include "support/process.hpp"

namespace reprise::test::levels {
namespace {

/// Each row of a table must match what `reprise COMMAND info` prints.
void expect_info(const char* table, const char* command, std::initializer_list<std::string> columns) {
    for (auto& row : corpus_table(table)) {
        const Outcome outcome = run({program("reprise"), command, "info", corpus_dir() / row["path"]});
        EXPECT_EQ(outcome.status, 0) << outcome;
        for (const std::string& column : columns)
            EXPECT_THAT(outcome.out, testing::ContainsRegex(fmt::format(R"("{}":"?{}[",}}])", column, row.at(column))))
                << row["path"];
    }
}

/// The share of pixels whose premultiplied channels all differ by 3 at most.
double likeness(const Pixels& ours, const Pixels& theirs) {
    std::size_t alike = 0;
    const Color* other = theirs.colors.data();
    for (const Color *one = ours.colors.data(), *end = one + ours.colors.size(); one != end; ++one, ++other) {
        const Color a = *one, b = *other;
        constexpr int most = 3 * 255;
        alike += abs(a.r * a.a - b.r * b.a) <= most && abs(a.g * a.a - b.g * b.a) <= most &&
                 abs(a.b * a.a - b.b * b.a) <= most && abs(a.a - b.a) <= 3;
    }
    return static_cast<double>(alike) / static_cast<double>(ours.colors.size());
}

} // namespace

TEST(Corpus, TiledMapsHaveTheExpectedCounts) {
    REPRISE_NEEDS_CORPUS();
    expect_info("expected.tsv", "map", {"orientation", "width", "height", "tile_layers", "nonempty_tiles", "objects"});
}

TEST(Corpus, LdtkProjectsHaveTheExpectedCounts) {
    REPRISE_NEEDS_CORPUS();
    expect_info("expected-ldtk.tsv", "map", {"levels", "entities", "tiles"});
}

TEST(Corpus, SheetsHaveTheExpectedCounts) {
    REPRISE_NEEDS_CORPUS();
    expect_info("expected-aseprite.tsv", "sheet", {"frames", "tags", "total_ms"});
}

TEST(Corpus, PicturesMatchTiledsOwn) {
    REPRISE_NEEDS_CORPUS();
    const TempDir dir;
    for (auto& row : corpus_table("pictures.tsv")) {
        SCOPED_TRACE(row["picture"]);
        const std::filesystem::path picture = corpus_dir() / row["picture"];
        const std::string map = picture.parent_path() / picture.stem();
        const Outcome outcome = run({program("reprise"), "map", "render", map, "-o", dir / "ours.png"});
        ASSERT_EQ(outcome.status, 0) << outcome;

        Assets assets;
        assets.collect_warnings();
        const Pixels& ours = assets.get(assets.open<Pixels>(dir / "ours.png"));
        const Pixels& theirs = assets.get(assets.open<Pixels>(picture));
        ASSERT_EQ((Vec2i{ours.width, ours.height}), (Vec2i{theirs.width, theirs.height}));
        EXPECT_GE(likeness(ours, theirs), row["check"] == "model-viewed" ? 0.98 : 0.999);
        EXPECT_EQ(detail::picture_area(assets.get(assets.open<Level>(map))).position(),
                  -(Vec2{std::stof(row["origin_x"]), std::stof(row["origin_y"])}));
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

} // namespace reprise::test::levels
