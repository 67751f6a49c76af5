#include "level/asset_folder.hpp"

#include "canvas/frame_canvas.hpp"
#include "level/map_renderer.hpp"
#include "level/summary.hpp"
#include "render/renderer.hpp"

namespace reprise::test::levels {
namespace {

/// Draws maps whose tiles are 2x2 pixels: 1 has four colours, 2 is blue, 3 green and 4 half red.
struct Drawing : testing::Test {
    Drawing() { asset_dir.paint("art.png", {"RGBBGGR ", "BYBBGGR "}); }

    static std::string tileset(std::string_view more = "", std::string_view inside = "", std::string_view image = "") {
        return fmt::format("<tileset firstgid='1' {} {}><image source='art.png' {}/>{}</tileset>", more,
                           more.starts_with("tilewidth") ? "" : "tilewidth='2' tileheight='2'", image, inside);
    }

    Pixels shown(Vec2i size, FunctionRef<void(detail::FrameCanvas&)> draw) {
        Renderer renderer(asset_dir.assets());
        detail::FrameCanvas canvas(asset_dir.assets(), size);
        canvas.begin_frame(clear);
        draw(canvas);
        Pixels pixels = renderer.capture(canvas);
        quads = renderer.stats().quads;
        return pixels;
    }
    Pixels seen(const TileMap& map, Vec2i size, const Camera& camera, double seconds = 0) {
        return shown(size, [&](detail::FrameCanvas& canvas) {
            canvas.look_through(camera);
            canvas.set_time(seconds);
            detail::MapRenderer().draw(canvas, MapView(asset_dir.assets(), map));
        });
    }
    Pixels picture(const TileMap& map, bool objects = false) {
        const Rect area = detail::picture_area(MapView(asset_dir.assets(), map).level());
        return shown({static_cast<int>(area.width), static_cast<int>(area.height)},
                     [&](detail::FrameCanvas& canvas) { detail::draw_picture(canvas, map, objects); });
    }
    Art art(const std::string& text, bool objects = false) {
        asset_dir.load(text);
        return art_of(picture({written_map}, objects));
    }

    const OffscreenContext context;
    AssetFolder asset_dir;
    int quads = 0;
};

std::string flipped(unsigned id, unsigned flips) { return std::to_string(flips << 28 | id); }

} // namespace

TEST_F(Drawing, TheDiagonalFlipComesFirst) {
    std::string ids;
    for (unsigned flips = 0; flips < 16; flips += 2) ids += flipped(1, flips) + ",";
    EXPECT_EQ(art(tmx(tileset() + csv_layer(ids), {8, 1}, {2, 2})), (Art{"RGRBBYGYGRBRYBYG", "BYGYRGRBYBYGGRBR"}));
}

TEST_F(Drawing, ATileStandsOnItsCellsBottomLeftPlusItsOffset) {
    EXPECT_EQ(art(tmx(tileset() + csv_layer("1"), {1, 1}, {3, 3})), (Art{"   ", "RG ", "BY "}));
    EXPECT_EQ(art(tmx(tileset("", "<tileoffset x='1' y='-1'/>") + csv_layer("1"), {1, 1}, {3, 3})),
              (Art{" RG", " BY", "   "}));
    EXPECT_EQ(
        art(tmx(tileset("tilewidth='3' tileheight='1'") + csv_layer(flipped(1, Tile::flip_diagonal)), {1, 1}, {3, 3})),
        (Art{"R  ", "G  ", "B  "}));
}

TEST_F(Drawing, LargeTilesOverlapInTheRenderOrder) {
    const auto in_order = [&](std::string_view order) {
        return art(tmx(tileset() + csv_layer("2,0,3,2"), {2, 2}, {1, 1},
                       fmt::format("orientation='orthogonal' renderorder='{}'", order)));
    };
    EXPECT_EQ(in_order("right-down"), (Art{"GB", "GB"}));
    EXPECT_EQ(in_order("right-up"), (Art{"BB", "GB"}));
    EXPECT_EQ(in_order("left-down"), (Art{"GG", "GG"}));
    EXPECT_EQ(in_order("left-up"), (Art{"BB", "GG"}));
}

TEST_F(Drawing, TileRenderSizeFitsTilesToTheGrid) {
    EXPECT_EQ(art(tmx(tileset("tilerendersize='grid'") + csv_layer("1"), {1, 1}, {4, 2})), (Art{"RRGG", "BBYY"}));
    EXPECT_EQ(
        art(tmx(tileset("tilerendersize='grid' fillmode='preserve-aspect-fit'") + csv_layer("1"), {1, 1}, {4, 2})),
        (Art{" RG ", " BY "}));
}

TEST_F(Drawing, EachOrientationHasItsCanvas) {
    const auto on = [&](Vec2i cell, std::string_view grid) {
        return art(tmx(tileset() + csv_layer("1,2,3,4"), {2, 2}, cell, grid));
    };
    EXPECT_EQ(on({4, 2}, "orientation='isometric'"), (Art{"  RG    ", "GGBYBB  ", "GGR BB  ", "  R     "}));
    EXPECT_EQ(on({4, 2}, "orientation='staggered' staggeraxis='y' staggerindex='even'"),
              (Art{"  RG  BB  ", "GGBYR BB  ", "GG  R     "}));
    EXPECT_EQ(on({2, 2}, "orientation='oblique' skewx='1'"), (Art{" RGBB ", " BYBB ", "  GGR ", "  GGR "}));
}

TEST_F(Drawing, OnAHexagonalMapTheFlagsTurnATile) {
    const std::string half_turn = csv_layer(flipped(1, Tile::flip_diagonal | Tile::turn_120));
    EXPECT_EQ(art(tmx(tileset() + half_turn, {1, 1}, {2, 2}, "orientation='hexagonal' hexsidelength='2'")),
              (Art{"YB", "GR"}));
}

TEST_F(Drawing, ColourKeysTintsAndOpacityApply) {
    EXPECT_EQ(art(tmx(tileset("", "", "trans='00ff00'") + csv_layer("1", "tintcolor='#ff0000'"), {1, 1}, {2, 2})),
              (Art{"R ", ".R"}));
    asset_dir.load(tmx(tileset() + csv_layer("2") + csv_layer("3", "opacity='0.25'") + csv_layer("1", "visible='0'"),
                       {1, 1}, {2, 2}));
    EXPECT_THAT(picture({written_map}).at(0, 0), is_near_color(Color{0, 64, 191}));
}

TEST_F(Drawing, OffsetsGrowTheCanvasAndImagesRepeat) {
    asset_dir.paint("sky.png", {"RGB"});
    EXPECT_EQ(art(tmx("<imagelayer offsetx='1' offsety='-1' repeatx='1'><image source='sky.png'/></imagelayer>", {3, 1},
                      {2, 1})),
              (Art{"BRGBRGB", "       "}));
}

TEST_F(Drawing, AFractionalOffsetLandsOnTheNearestPixel) {
    const auto row = [&](const char* offset) {
        return art(tmx(tileset() + csv_layer("1", offset), {1, 1}, {2, 2}))[0];
    };
    EXPECT_EQ(row("offsetx='0.499'"), "RG ");
    EXPECT_EQ(row("offsetx='0.5'"), " RG");
    EXPECT_EQ(row("offsetx='-1.7'"), "RG  ");
    const Level& level = asset_dir.load(tmx("<imagelayer offsetx='-9.7'/><imagelayer offsetx='9'/>"));
    EXPECT_EQ(detail::picture_area(level), (Rect{-10, 0, 51, 32}));
}

TEST_F(Drawing, ObjectsAreDrawnWhenAskedFor) {
    const std::string map = tmx(tileset() + object_layer("<object gid='1' y='2' width='4' height='2'/>"
                                                         "<object gid='1' x='4' rotation='90'/>"),
                                {3, 1}, {2, 2});
    EXPECT_EQ(art(map), (Art{"      ", "      "}));
    EXPECT_EQ(art(map, true), (Art{"RRGGBR", "BBYYYG"}));
}

TEST_F(Drawing, AnimatedTilesFollowTheClock) {
    const auto colors = [&](int last_duration) {
        const std::string frames = fmt::format("<tile id='0'><animation><frame tileid='1' duration='100'/><frame "
                                               "tileid='2' duration='{}'/></animation></tile>",
                                               last_duration);
        asset_dir.load(tmx(tileset("", frames) + csv_layer("1"), {1, 1}, {2, 2}));
        std::string letters;
        for (const double seconds : {0., 0.15, 0.35, 0.45})
            letters += art_of(seen({written_map}, {2, 2}, {{1, 1}}, seconds))[0][0];
        return letters;
    };
    EXPECT_EQ(colors(300), "BGGB");
    EXPECT_EQ(colors(0), "BGGG");
}

TEST_F(Drawing, ParallaxMovesALayerByPartOfTheCamerasWay) {
    asset_dir.load(tmx(tileset() + csv_layer("1", "parallaxx='0.5'"), {1, 1}, {2, 2}));
    EXPECT_EQ(art_of(seen({written_map}, {8, 2}, {{0, 1}}))[0], "    RG  ");
    EXPECT_EQ(art_of(seen({written_map}, {8, 2}, {{4, 1}}))[0], "  RG    ");
}

TEST_F(Drawing, TheParallaxOriginCountsAsInTheTiledThatSavedTheMap) {
    const auto row = [&](std::string_view version) {
        asset_dir.load(tmx(tileset() + "<group parallaxx='0.25'>" + csv_layer("1", "parallaxx='2'") + "</group>",
                           {1, 1}, {2, 2},
                           fmt::format("orientation='orthogonal' parallaxoriginx='4' tiledversion='{}'", version)));
        return art_of(seen({written_map}, {8, 2}, {{0, 1}}))[0];
    };
    for (const char* version : {"", "1.8.2", "1.10.2", "2021.11.02"}) EXPECT_EQ(row(version), "  RG    ") << version;
    for (const char* version : {"1.11.0", "1.12.1"}) EXPECT_EQ(row(version), "      RG") << version;
}

TEST_F(Drawing, LdtksParallaxScalingShrinksALayerTowardsTheMiddleOfTheView) {
    asset_dir.write("far.ldtk", R"({"defs": {"layers": [{"uid": 1, "parallaxFactorX": 0.5, "parallaxFactorY": 0.5,
        "parallaxScaling": true, "intGridValues": [{"value": 1, "color": "#FF0000"}]}]},
        "levels": [{"identifier": "Far", "pxWid": 16, "pxHei": 4, "layerInstances": [{"__identifier": "Hills",
        "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 4, "__cWid": 4, "__cHei": 1, "__pxTotalOffsetX": 1,
        "intGridCsv": [1, 0, 0, 1]}]}]})");
    const TileMap far{Map{asset_id("far.ldtk")}};
    EXPECT_EQ(art_of(seen(far, {10, 4}, {{8, 2}})), (Art{"          ", "  RR    RR", "  RR    RR", "          "}));
    EXPECT_EQ(art_of(seen(far, {10, 4}, {{12, 2}}))[1], "RR    RR  ");
}

TEST_F(Drawing, ATextObjectRotatesAboutItsPosition) {
    const std::string dash = "<object x='6' y='0' width='8' height='12' rotation='90'>"
                             "<text pixelsize='8' color='#ff0000'>-</text></object>";
    EXPECT_EQ(art(tmx(object_layer(dash), {1, 1}, {2, 5}), true), (Art{"R ", "R ", "R ", "R ", "  "}));
}

TEST_F(Drawing, LdtkStacksTilesAndColoursABareIntGrid) {
    const Map castle{asset_id("castle.ldtk")};
    const Pixels hall = picture({castle});
    EXPECT_EQ(hall.at(8, 40), yellow);
    // The background's green, then red and blue at half strength.
    EXPECT_THAT(hall.at(20, 4), is_near_color(Color{64, 64, 127}));
    EXPECT_EQ(hall.at(20, 13), green);
    EXPECT_EQ(picture({castle, "Cellar"}).at(28, 12), blue);
}

TEST_F(Drawing, APictureOfLdtksTilesHasABareIntGridOnlyWithTheObjects) {
    asset_dir.edit("castle.ldtk", R"("__tilesetDefUid": 7, "intGridCsv")", R"("intGridCsv")");
    asset_dir.edit("castle.ldtk", R"("autoLayerTiles")", R"("unread")");
    const Map castle{asset_id("castle.ldtk")};
    EXPECT_EQ(picture({castle}, true).at(8, 40), Color::rgb(0x808080));
    EXPECT_NE(picture({castle}).at(8, 40), Color::rgb(0x808080));
}

TEST_F(Drawing, LdtkMirrorsALargeTileAboutItsCell) {
    asset_dir.edit("castle.ldtk", R"("layerDefUid": 2, "__gridSize": 16)", R"("layerDefUid": 2, "__gridSize": 8)");
    const LooseTile& flipped_in_x = asset_dir.level("castle.ldtk").level().layer("Decor").loose_tiles.at(0);
    EXPECT_EQ(flipped_in_x.shift, (Vec2{-8, 8}));
}

TEST_F(Drawing, AFrameOfAnotherSizeIsFittedToItsTileWithItsOffset) {
    asset_dir.paint("dot.png", {"R"});
    const std::string set =
        "<tileset firstgid='1'><tileoffset x='1' y='0'/><tile id='0'><image source='dot.png'/></tile>"
        "<tile id='1' width='2' height='2'><image source='art.png'/><animation>"
        "<frame tileid='0' duration='9'/></animation></tile></tileset>";
    EXPECT_EQ(art(tmx(set + csv_layer("2,0"), {2, 1}, {2, 2})), (Art{"  RR", "  RR"}));
}

TEST_F(Drawing, AGamesChangesShow) {
    TileMap map{.size = {3, 1}, .tileset = {asset_id("art.png")}, .tile_size = {2, 2}};
    map.fill({0, 0, 3, 1}, {1});
    map.tint({1, 0}, green);
    map.set({2, 0}, {4, Tile::flip_x}, 1);
    EXPECT_EQ(art_of(seen(map, {6, 2}, {{3, 1}})), (Art{"RG.GRR", "BY.GBR"}));
    map.show(0, false);
    EXPECT_EQ(art_of(seen(map, {6, 2}, {{3, 1}}))[0], "     R");
    map.set({0, 0}, {5}, 1);
    EXPECT_THAT(error_of([&] { seen(map, {6, 2}, {{3, 1}}); }),
                HasSubstr("tile 5, but the TileMap's tileset has only 4"));
}

TEST_F(Drawing, NoSeamShowsAtAnyZoomOrAngle) {
    // In its image, the green tile lies among other colours.
    TileMap map{.size = {48, 48}, .tileset = {asset_id("tiles.png")}};
    map.fill({0, 0, 48, 48}, {2});
    for (const Scaling scaling : {Scaling::pixels, Scaling::smooth}) {
        Renderer renderer(asset_dir.assets(), scaling);
        detail::FrameCanvas canvas(asset_dir.assets(), {64, 48});
        for (int step = 0; step < 60; ++step) {
            const auto n = static_cast<float>(step);
            canvas.begin_frame(red);
            canvas.look_through({.center = {384 + n * 0.173f, 384 - n * 0.31f},
                                 .zoom = 0.13f + n * n * 0.002f,
                                 .rotation = step % 3 == 2 ? n : 0});
            detail::MapRenderer().draw(canvas, MapView(asset_dir.assets(), map));
            ASSERT_EQ(count_of(renderer.capture(canvas), green), 64 * 48) << step;
        }
    }
}

TEST_F(Drawing, OnlyWhatIsInViewIsDrawn) {
    // Drawing a tile that the tileset lacks is an error, so this shows that no other cell is even looked at.
    TileMap map{.size = {256, 256}, .tileset = {asset_id("tiles.png")}};
    map.fill({0, 0, 256, 256}, {99});
    map.fill({98, 98, 8, 7}, {2});
    EXPECT_EQ(count_of(seen(map, {64, 48}, {{1632, 1624}}), green), 64 * 48);
    EXPECT_LE(quads, 6 * 5);
}

TEST_F(Drawing, ALargeTileShowsWhileItsCellIsOutOfView) {
    std::string ids = "1";
    for (int cell = 1; cell < 64; ++cell) ids += ",0";
    asset_dir.load(
        tmx("<tileset firstgid='1'><tile id='0'><image source='tiles.png'/></tile></tileset>" + csv_layer(ids), {8, 8},
            {2, 2}));
    EXPECT_EQ(art_of(seen({written_map}, {2, 2}, {{60, -28}})), (Art{"YY", "YY"}));
}

} // namespace reprise::test::levels
