#include "assets/compression.hpp"
#include "level/asset_folder.hpp"
#include "level/packed_data.hpp"

namespace reprise::test::levels {
namespace {

/// Each rule is checked on the same map in both of Tiled's formats.
struct Keep : testing::TestWithParam<const char*> {
    const LevelObject& object(const char* id) const { return *keep.find_object(id); }

    AssetFolder asset_dir;
    const Level& keep = asset_dir.level(GetParam());
};

INSTANTIATE_TEST_SUITE_P(Tiled, Keep, testing::Values("keep.tmx", "keep.tmj"),
                         [](const auto& format) { return format.index == 0 ? "Xml" : "Json"; });

} // namespace

TEST_P(Keep, HasItsSizeOrderAndBackground) {
    EXPECT_EQ(keep.name, "keep");
    EXPECT_EQ(keep.bounds, (Rect{0, 0, 64, 48}));
    EXPECT_EQ(keep.order, TileOrder::left_up);
    EXPECT_EQ(keep.background, (Color{0x10, 0x20, 0x30, 0x80}));
    EXPECT_EQ(keep.parallax_origin, (Vec2{8, 4}));
    EXPECT_THAT(asset_dir.assets().take_warnings(), IsEmpty());
}

TEST_P(Keep, SplitsFlagsFromTileIds) {
    const Cells<Tile>& tiles = keep.layer("ground").tiles;
    EXPECT_EQ(tiles.at({0, 0}), Tile{});
    EXPECT_EQ(tiles.at({3, 1}), (Tile{11, Tile::flip_x}));
    EXPECT_EQ(tiles.at({1, 2}), (Tile{11, Tile::flip_y}));
    EXPECT_EQ(tiles.at({2, 2}), (Tile{11, Tile::flip_diagonal}));
    EXPECT_EQ(object("8").tile, (Tile{4, Tile::flip_x}));
}

TEST_P(Keep, ReadsACollectionWithGapsAndSubRectangles) {
    EXPECT_EQ(keep.kind_of({1})->source, (Rect{4, 0, 20, 10}));
    EXPECT_EQ(keep.kind_of({2}), nullptr);
    EXPECT_EQ(keep.kind_of({4})->source, (Rect{48, 0, 16, 32}));
    const Tileset& props = *keep.tileset_of({4})->tileset;
    EXPECT_EQ(props.offset, (Vec2{2, -3}));
    EXPECT_TRUE(props.fit_cells && props.keep_aspect);
}

TEST_P(Keep, ReadsAnExternalTilesetWhosePathsCountFromItself) {
    EXPECT_EQ(keep.kind_of({16})->image.id, asset_id("tiles.png"));
    EXPECT_EQ(keep.kind_of({16})->source, (Rect{16, 16, 16, 16}));
    EXPECT_THAT(keep.kind_of({14})->animation, ElementsAre(TileFrame{4, 100}, TileFrame{5, 300}));
    EXPECT_THAT(keep.kind_of({12})->shapes.at(0).outline, ElementsAre(Vec2{0, 16}, Vec2{16, 0}, Vec2{16, 16}));
    EXPECT_TRUE(keep.has({0, 2}, "solid"));
    EXPECT_FALSE(keep.has({2, 1}, "solid"));
}

TEST_P(Keep, FoldsGroupsIntoTheirLayers) {
    const LevelLayer& mist = keep.layer("mist");
    EXPECT_THAT(mist.groups, ElementsAre("outer", "inner"));
    EXPECT_EQ(mist.offset, (Vec2{11, 2}));
    EXPECT_EQ(mist.opacity, 0.25f);
    EXPECT_EQ(mist.parallax, (Vec2{0.25f, 1}));
    EXPECT_EQ(mist.tint, Color::rgb(0x808000));
    EXPECT_EQ(mist.blend, Blend::add);
    EXPECT_FALSE(mist.visible);
    EXPECT_TRUE(mist.properties.flag("wet"));
    EXPECT_EQ(keep.layer("ground").type, "Floor");
}

TEST_P(Keep, ReadsAnImageLayer) {
    const LevelLayer& sky = keep.layers.at(0);
    EXPECT_EQ(Rect::at(sky.offset, sky.image_size), (Rect{3, 5, 64, 32}));
    EXPECT_TRUE(sky.repeat_x && !sky.repeat_y);
}

TEST_P(Keep, ReadsEveryTypeOfProperty) {
    const Properties& all = keep.properties;
    EXPECT_EQ(keep.find_object(all.text("boss"))->name, "boss");
    EXPECT_EQ(all.find("nobody")->kind, PropertyKind::none);
    EXPECT_TRUE(all.flag("dark"));
    EXPECT_EQ(all.integer("depth"), -12);
    EXPECT_EQ(all.color("fog"), (Color{255, 0, 0x10, 0x80}));
    EXPECT_EQ(all.number("gravity"), 9.5f);
    EXPECT_EQ(all.text("next"), "../caves/deep.tmx");
    EXPECT_EQ(all.text("story"), "Über\n<alles>");
    EXPECT_EQ(all.text("mood"), "Grim");
    EXPECT_EQ(all.find("mood")->type, "Mood");
    EXPECT_EQ(all.find("guard")->items.at(0).items.at(0).number, 4);
    EXPECT_EQ(all.find("guard")->items.at(1).number, 1.5);
    EXPECT_EQ(all.find("waves")->items.at(1).text, "bats");
    EXPECT_EQ(error_of([&] { all.integer("mood"); }),
              R"(property "mood" should be a whole number, but is the text "Grim")");
}

TEST_P(Keep, PlacesEveryShapeOfObject) {
    EXPECT_EQ(keep.objects("zone").size(), 2u);
    EXPECT_EQ(object("1").bounds(), (Rect{84, 16, 16, 32}));
    EXPECT_EQ(object("2").center, (Vec2{116, 12}));
    EXPECT_TRUE(object("2").contains({116, 9}) && !object("2").contains({109, 9}) && !object("2").visible);
    EXPECT_THAT(object("3").outline, ElementsAre(Vec2{124, 40}));
    EXPECT_THAT(object("4").outline, ElementsAre(Vec2{116, 0}, Vec2{132, 0}, Vec2{116, 16}));
    EXPECT_THAT(object("5").outline, ElementsAre(Vec2{108, 8}, Vec2{140, 8.5f}));
    EXPECT_EQ(object("5").shape, ObjectShape::polyline);
    EXPECT_TRUE(object("6").contains({100.5f, 9}) && !object("6").contains({101, 1}));
    EXPECT_EQ(object("6").opacity, 0.5f);
    EXPECT_EQ(object("7").text, (ObjectText{"Keep out", 8, red, true, {0.5f, 1}}));
    EXPECT_EQ(object("8").bounds(), (Rect{136, 32, 8, 16}));
}

TEST_P(Keep, LaysAnObjectOverItsTemplateAndThatOverItsTile) {
    const LevelObject& chest = object("9");
    EXPECT_EQ(chest.name, "chest");
    EXPECT_EQ(chest.type, "Chest");
    EXPECT_EQ(chest.tile.id, 13u);
    EXPECT_EQ(chest.bounds(), (Rect{116, 16, 32, 16}));
    EXPECT_EQ(chest.properties.integer("coins"), 9);
    EXPECT_TRUE(chest.properties.flag("locked"));
    EXPECT_EQ(chest.properties.text("wood"), "oak");
    EXPECT_EQ(chest.properties.text("icon"), "tiles.png");
}

TEST(Tiled, EveryEncodingGivesTheSameTiles) {
    AssetFolder asset_dir;
    const Cells<Tile>& wanted = asset_dir.load(tmx(stone + csv_layer("1,0,\n2147483650,8"))).layers[0].tiles;
    EXPECT_EQ(wanted.at({0, 1}), (Tile{2, Tile::flip_x}));
    const std::string elements =
        "<layer><data><tile gid='1'/><tile/><tile gid='2147483650'/><tile gid='8'/></data></layer>";
    EXPECT_EQ(asset_dir.load(tmx(stone + elements)).layers[0].tiles, wanted);

    const std::string ids("\1\0\0\0\0\0\0\0\2\0\0\x80\x08\0\0\0", 16);
    for (const char* compression : {"", "zlib", "gzip", "zstd"}) {
        if (compression == std::string_view("zstd") && !detail::has_zstd()) continue;
        const std::string bytes = packed(ids, compression);
        const std::string json =
            fmt::format(R"("encoding": "base64", "compression": "{}", "data": "{}")", compression, base64(bytes));
        EXPECT_EQ(asset_dir.load(tmx(stone + packed_layer(bytes, compression))).layers[0].tiles, wanted) << compression;
        EXPECT_EQ(asset_dir.load(json_map(json)).layers[0].tiles, wanted) << compression;
    }
}

TEST(Tiled, PackedDataOfTheWrongLengthIsRefusedWithoutUnpackingIt) {
    AssetFolder asset_dir;
    for (const char* compression : {"zlib", "gzip", "zstd"}) {
        if (compression == std::string_view("zstd") && !detail::has_zstd()) continue;
        const auto fault = [&](const std::string& bytes) {
            return asset_dir.error_loading(tmx(packed_layer(bytes, compression)));
        };
        EXPECT_THAT(fault(packed(std::string(1 << 20, '\0'), compression)), HasSubstr("more tiles than the layer has"));
        EXPECT_THAT(fault(packed(std::string(12, '\0'), compression)), HasSubstr("3 tiles, but its 2x2 cells need 4"));
        EXPECT_THAT(fault(packed("0123456789abcdef", compression).substr(0, 14)),
                    HasSubstr(fmt::format("the {} data is broken", compression)));
    }
}

TEST(Tiled, AnInfiniteMapSpansTheBlocksThatHoldATile) {
    AssetFolder asset_dir;
    const Level& level = asset_dir.load(tmx(stone + R"(<layer width="9" height="9"><data encoding="csv">
        <chunk x="-2" y="-1" width="2" height="1">5,6</chunk>
        <chunk x="16" y="0" width="1" height="1">7</chunk>
        <chunk x="64" y="64" width="1" height="1">0</chunk></data></layer>
        <layer width="9" height="9"><data encoding="csv"/></layer>)",
                                            {9, 9}, {16, 16}, "orientation='orthogonal' infinite='1'"));
    EXPECT_EQ(level.layers[0].tiles.at({-1, -1}), Tile{6});
    EXPECT_NEAR(level.memory(), 2 * 256 * sizeof(Tile) + 8 * sizeof(TileKind), 100);
    EXPECT_EQ(level.area, (CellArea{-16, -16, 48, 32}));
    EXPECT_EQ(level.size, (Vec2i{9, 9}));
}

TEST(Tiled, AMarginIsNeededOnlyBeforeTheTiles) {
    AssetFolder asset_dir;
    const Level& level = asset_dir.load(tmx("<tileset firstgid='1' tilewidth='14' tileheight='14' margin='2' "
                                            "spacing='2'><image source='tiles.png'/></tileset>"));
    EXPECT_EQ(level.tilesets[0].tileset->tiles.size(), 8u);
    EXPECT_EQ(level.kind_of({8})->source, (Rect{50, 18, 14, 14}));
}

TEST(Tiled, TileObjectsHonourTheirAlignment) {
    AssetFolder asset_dir;
    const auto corner = [&](std::string_view alignment, std::string_view orientation = "orthogonal") {
        const std::string body =
            fmt::format(R"(<tileset firstgid="1" tilewidth="16" tileheight="16" objectalignment="{}">
            <image source="tiles.png"/></tileset><objectgroup><object id="1" gid="1" width="20" height="10"/></objectgroup>)",
                        alignment);
        const LevelObject& object =
            *asset_dir.load(tmx(body, {2, 2}, {16, 16}, fmt::format("orientation='{}'", orientation))).find_object("1");
        return object.bounds().position() - object.position;
    };
    EXPECT_EQ(corner("unspecified"), (Vec2{0, -10}));
    EXPECT_EQ(corner("unspecified", "isometric"), (Vec2{-10, -10}));
    EXPECT_EQ(corner("topleft"), (Vec2{0, 0}));
    EXPECT_EQ(corner("top"), (Vec2{-10, 0}));
    EXPECT_EQ(corner("right"), (Vec2{-20, -5}));
    EXPECT_EQ(corner("bottomright", "isometric"), (Vec2{-20, -10}));
}

TEST(Tiled, ObjectsAreProjectedOntoIsometricAndObliqueGrids) {
    AssetFolder asset_dir;
    const auto cells = [&](std::string_view grid, std::string_view box) {
        const Level& level =
            asset_dir.load(tmx(object_layer(fmt::format("<object type='a' {}/>", box)), {4, 4}, {32, 16}, grid));
        EXPECT_EQ(level.objects("a").at(0)->center, level.grid.center_of({2, 1}));
        return level.cells_marked("a");
    };
    EXPECT_THAT(cells("orientation='isometric'", "x='32' y='16' width='16' height='16'"), ElementsAre(Vec2i{2, 1}));
    EXPECT_THAT(cells("orientation='oblique' skewx='8' skewy='-4'", "x='64' y='16' width='32' height='16'"),
                ElementsAre(Vec2i{2, 1}));
}

TEST(Tiled, ATemplateBringsATilesetThatTheMapLacks) {
    AssetFolder asset_dir;
    const Level& level = asset_dir.load(tmx(object_layer("<object id='1' template='parts/chest.tj'/>")));
    EXPECT_EQ(level.kind_of(level.find_object("1")->tile)->source, (Rect{32, 0, 16, 16}));
}

TEST(Tiled, ReadsTheJsonOfVersionOne) {
    AssetFolder asset_dir;
    const Level& level = asset_dir.load(R"({"version": 1, "orientation": "orthogonal", "width": 1, "height": 1,
        "tilewidth": 16, "tileheight": 16, "properties": {"fog": "#ff0000", "depth": 3}, "propertytypes": {"fog": "color"},
        "layers": [{"type": "tilelayer", "data": [3]}],
        "tilesets": [{"firstgid": 1, "image": "tiles.png", "tilewidth": 16, "tileheight": 16,
                      "tiles": {"2": {"type": "Wall", "animation": [{"tileid": 1, "duration": 50}]}},
                      "tileproperties": {"2": {"solid": true}}, "tilepropertytypes": {"2": {"solid": "bool"}}}]})");
    EXPECT_EQ(level.properties.find("fog")->color, red);
    EXPECT_EQ(level.properties.integer("depth"), 3);
    EXPECT_EQ(level.kind_of({3})->type, "Wall");
    EXPECT_TRUE(level.has({0, 0}, "solid"));
}

TEST(Tiled, AWorldPlacesListedAndMatchingMaps) {
    AssetFolder asset_dir;
    for (const char* name : {"room_1_-2.tmx", "room_0_0.tmx", "parts/keep.tmx"}) asset_dir.write(name, tmx(""));
    asset_dir.write("room_0_0.tmx.png", "");
    asset_dir.write("all.world",
                    R"world({"maps": [{"fileName": "keep.tmj", "x": -64, "y": 8}, {"fileName": "parts/keep.tmx"}],
        "patterns": [{"regexp": "room_(\\d+)_(-?\\d+)\\.tmx", "multiplierX": 32, "multiplierY": 32, "offsetX": 5}]})world");
    const Level& world = asset_dir.level("all.world");
    EXPECT_EQ(world.levels.size(), 4u);
    EXPECT_EQ(world.level("keep").position, (Vec2{-64, 8}));
    EXPECT_EQ(world.level("parts/keep.tmx").size, (Vec2i{2, 2}));
    EXPECT_EQ(world.level("room_1_-2").position, (Vec2{37, -64}));
    EXPECT_THAT(error_of([&] { world.level("kep"); }), HasSubstr(R"(no level named "kep"; the nearest is "keep")"));
}

} // namespace reprise::test::levels
