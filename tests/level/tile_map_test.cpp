#include "level/asset_folder.hpp"

#include "level/queries.hpp"
#include "save/schema.hpp"

#include <reprise/core/json.hpp>

namespace reprise::test::levels {
namespace {

std::vector<CellGrid> grids_of_every_kind() {
    std::vector<CellGrid> grids{{.cell_size = {16, 12}},
                                {.orientation = Orientation::isometric, .cell_size = {32, 16}, .origin = {48, 0}},
                                {.orientation = Orientation::oblique, .cell_size = {16, 16}, .skew = {8, -4}}};
    for (const Orientation orientation : {Orientation::staggered, Orientation::hexagonal})
        for (const bool columns : {false, true})
            for (const bool even : {false, true}) grids.push_back({orientation, {28, 24}, columns, even, 12});
    return grids;
}

/// `LayerChanges` as release 0.1 declared it.
struct PlainLayerChanges {
    Cells<CellChange> cells{};
    std::optional<bool> visible{};
    std::optional<int> sprite_layer{};
};

} // namespace

TEST(CellGrids, PlaceCellsAsTiledDoes) {
    const std::vector<CellGrid> grids = grids_of_every_kind();
    std::vector<Vec2> centers;
    centers.reserve(grids.size());
    for (const CellGrid& grid : grids) centers.push_back(grid.center_of({2, 1}));
    EXPECT_EQ(centers, (std::vector<Vec2>{{40, 18},
                                          {80, 32},
                                          {52, 14},
                                          {84, 24},
                                          {70, 24},
                                          {42, 36},
                                          {42, 48},
                                          {84, 30},
                                          {70, 30},
                                          {54, 36},
                                          {54, 48}}));
}

TEST(CellGrids, EveryPixelLiesInTheCellThatIsFoundForIt) {
    for (const CellGrid& grid : grids_of_every_kind()) {
        for (int step = 0; step < 40 * 40; ++step) {
            const Vec2 pixel = Vec2(Vec2i{step % 40 - 20, step / 40 - 20}) * 3 + Vec2{0.37f, 0.11f};
            const Vec2i cell = grid.cell_at(pixel);
            ASSERT_TRUE(detail::encloses(grid.corners_of(cell), pixel)) << to_json(grid) << to_json(pixel);
            ASSERT_EQ(grid.cell_at(grid.center_of(cell)), cell);
            ASSERT_TRUE(grid.cells_near({-61, -61, 122, 122}).contains(cell));
        }
    }
}

TEST(MapObjects, MarkTheCellsWhoseCentresTheyHold) {
    AssetFolder asset_dir;
    const Level& level = asset_dir.load(tmx(object_layer(R"(<object type="box" x="7" y="9" width="18" height="16"/>
        <object type="spot" x="31" y="16"><point/></object><object type="spot" x="-1" y="0"/>
        <object type="line" x="1" y="1"><polyline points="0,0 40,0"/></object>
        <object type="far" x="20"><polyline points="0,-900000000 0,900000000"/></object>)"),
                                            {3, 3}));
    EXPECT_THAT(level.cells_marked("box"), ElementsAre(Vec2i{0, 1}, Vec2i{1, 1}));
    EXPECT_THAT(level.cells_marked("spot"), ElementsAre(Vec2i{1, 1}));
    EXPECT_THAT(level.cells_marked("far"), ElementsAre(Vec2i{1, 0}, Vec2i{1, 1}, Vec2i{1, 2}));
    EXPECT_THAT(level.cells_marked("line"), ElementsAre(Vec2i{0, 0}, Vec2i{1, 0}, Vec2i{2, 0}));
}

TEST(TileMaps, ChangesLieOverTheLevelWhichStaysAsItWas) {
    AssetFolder asset_dir;
    const Level& level = asset_dir.load(tmx(stone + csv_layer("1,5,5,5")));
    TileMap map{written_map};
    const MapView view(asset_dir.assets(), map, {100, 0});
    EXPECT_TRUE(view.solid({0, 0}) && !view.solid({1, 1}) && view.solid({2, 0}));

    map.set({0, 0}, {});
    map.set({1, 1}, {1}, 2);
    EXPECT_TRUE(!view.solid({0, 0}) && view.solid({1, 1}));
    EXPECT_EQ(view.tile({1, 1}), Tile{5});
    EXPECT_TRUE(view.properties({1, 1}, 2).flag("solid"));
    EXPECT_TRUE(level.has({0, 0}, "solid"));
    EXPECT_EQ(view.cell_at({117, 3}), (Vec2i{1, 0}));
    EXPECT_EQ(view.bounds(), (Rect{100, 0, 32, 32}));
}

TEST(TileMaps, ALevelBuiltInCodeIsPartOfTheState) {
    AssetFolder asset_dir;
    Simulation sim = yard_with(asset_dir.assets());
    const auto map =
        sim.world().spawn(TileMap{.size = {40, 30}, .tileset = {asset_id("tiles.png")}, .solid_tiles = {2}});
    sim.world().get(map).fill({0, 0, 40, 30}, {1});
    sim.world().get(map).set({20, 20}, {2, Tile::flip_x});
    sim.save(asset_dir.dir / "before.sav");
    const std::uint64_t hash = sim.hash();

    sim.world().get(map).tint({3, 3}, red);
    EXPECT_NE(sim.hash(), hash);
    sim.world().get(map).set({20, 20}, {1});
    EXPECT_FALSE(MapView(sim.world()).solid({20, 20}));

    Simulation other = yard_with(asset_dir.assets());
    EXPECT_THAT(other.load(asset_dir.dir / "before.sav"), IsEmpty());
    EXPECT_EQ(other.hash(), hash);
    EXPECT_EQ(MapView(other.world()).tile({20, 20}), (Tile{2, Tile::flip_x}));
    EXPECT_TRUE(MapView(other.world()).solid({20, 20}));
    EXPECT_EQ(MapView(other.world()).bounds(), (Rect{0, 0, 640, 480}));
}

TEST(TileMaps, ACopySharesEachBlockUntilACellOfItChanges) {
    TileMap map{.size = {48, 16}};
    map.fill({0, 0, 48, 16}, {1});
    const TileMap copy = map;
    map.set({0, 0}, {1});
    map.tint({0, 0}, {});
    map.set({16, 0}, {2});
    map.tint({32, 0}, red);

    const detail::ChangedCells &now = map.changes[0].cells, &before = copy.changes[0].cells;
    const auto is_shared = [&](Vec2i corner) {
        const Vec2i place = detail::ChangedCells::place_of(corner);
        return now.grid.find(place) == before.grid.find(place);
    };
    EXPECT_TRUE(is_shared({0, 0}));
    EXPECT_FALSE(is_shared({16, 0}) || is_shared({32, 0}));
    EXPECT_EQ(now.at({16, 0}), (CellChange{true, {2}}));
    EXPECT_EQ(now.at({32, 0}), (CellChange{true, {1}, red}));
    EXPECT_EQ(before.at({16, 0}), (CellChange{true, {1}}));
    EXPECT_EQ(before.at({32, 0}), (CellChange{true, {1}}));
}

TEST(TileMaps, ChangesThatWereSavedInPlainBlocksLoadWhole) {
    PlainLayerChanges old{.visible = false};
    old.cells[{3, 4}] = {true, {7, Tile::flip_y}};
    old.cells[{-20, 40}] = {.tint = red};
    detail::Bytes bytes;
    detail::write_described({}, detail::type_of<PlainLayerChanges>(), &old, bytes);

    // It throws if anything is lost.
    detail::LayerChanges loaded;
    detail::read_described(bytes, detail::type_of<detail::LayerChanges>(), &loaded);
    EXPECT_EQ(loaded.cells.at({3, 4}), old.cells.at({3, 4}));
    EXPECT_EQ(loaded.cells.at({-20, 40}), old.cells.at({-20, 40}));
    EXPECT_EQ(loaded.cells.at({4, 4}), CellChange{});
    EXPECT_EQ(loaded.visible, old.visible);
}

TEST(TileMaps, MisuseIsAnError) {
    TileMap map;
    EXPECT_THAT(error_of([&] { map.set({0, 0}, {1}, -1); }), HasSubstr("layer index must be from 0 to 1023"));
    EXPECT_THAT(error_of([&] { map.fill({0, 0, 100000, 100000}, {1}); }), HasSubstr("cannot have 100000x100000 cells"));
    EXPECT_THAT(error_of([&] { map.tint({INT32_MAX, 0}, red); }), HasSubstr("within 1048576 of the origin"));
    map.tile_size = {};
    EXPECT_THAT(error_of([&] { MapView(Assets{}, map); }), HasSubstr("must be 1 to 32768 pixels a side"));
}

} // namespace reprise::test::levels
