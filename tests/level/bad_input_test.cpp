#include "level/asset_folder.hpp"

namespace reprise::test::levels {
namespace {

void expect_same_content(const Level& a, const Level& b) {
    EXPECT_EQ(a.properties, b.properties);
    ASSERT_EQ(a.layers.size(), b.layers.size());
    for (std::size_t index = 0; index < a.layers.size(); ++index) {
        EXPECT_EQ(a.layers[index].tiles, b.layers[index].tiles);
        EXPECT_EQ(a.layers[index].values, b.layers[index].values);
        EXPECT_EQ(a.layers[index].objects, b.layers[index].objects);
    }
}

} // namespace

TEST(MapInput, XmlAndJsonGiveTheSameLevel) {
    AssetFolder asset_dir;
    const Level &xml = asset_dir.level("keep.tmx"), &json = asset_dir.level("keep.tmj");
    expect_same_content(xml, json);
    for (const int index : {0, 1}) EXPECT_EQ(xml.tilesets[index].tileset->tiles, json.tilesets[index].tileset->tiles);
}

TEST(MapInput, AByteOrderMarkAndCrlfChangeNothing) {
    AssetFolder plain, windows;
    for (const AssetInfo& file : plain.assets().list()) {
        if (file.kind == AssetKind::image) continue;
        std::string text = "\xEF\xBB\xBF";
        for (const char letter : read_text(plain.dir / file.path))
            text += letter == '\n' ? "\r\n" : std::string{letter};
        windows.write(file.path, text);
    }
    for (const char* name : {"keep.tmx", "keep.tmj", "castle.ldtk"})
        expect_same_content(windows.level(name).level(), plain.level(name).level());
}

TEST(MapInput, UnknownKeysAndAnotherOrderChangeNothing) {
    AssetFolder asset_dir;
    const Level& wanted = asset_dir.load(tmx(stone + csv_layer("1,2,3,4")));
    const std::string odd = "<editorsettings><export format='json'/></editorsettings><!-- a note -->" +
                            csv_layer("1,2,3,4", "locked='1' future='yes'") + stone;
    expect_same_content(asset_dir.load(tmx(odd)), wanted);
    expect_same_content(asset_dir.load(R"({"tilewidth": 16, "layers": [{"data": [1, 2, 3, 4], "future": {"a": [null]},
        "type": "tilelayer"}], "height": 2, "tilesets": [{"source": "parts/stone.tsj", "firstgid": 1}], "width": 2,
        "tileheight": 16, "future": 1, "orientation": "orthogonal"})"),
                        wanted);
    EXPECT_THAT(asset_dir.assets().take_warnings(), IsEmpty());
}

TEST(MapInput, NamesMayHoldSpacesAccentsAndBackslashes) {
    AssetFolder asset_dir;
    asset_dir.write("forêt & mer/mes tuiles.tsx", read_text(asset_dir.dir / "parts/stone.tsx"));
    EXPECT_TRUE(
        asset_dir.load(tmx(R"(<tileset firstgid="1" source="forêt &amp; mer\mes tuiles.tsx"/>)" + csv_layer("1,0,0,0")))
            .has({0, 0}, "solid"));
}

TEST(MapInput, AMissingFileIsNamedWithTheFileThatAskedForIt) {
    AssetFolder asset_dir;
    EXPECT_THAT(asset_dir.error_loading(tmx("<tileset firstgid='1' source='Parts/Stone.tsx'/>")),
                HasSubstr(R"(map.tmx:2: tileset "Parts/Stone.tsx" not found; "parts/stone.tsx" differs only in case)"));
    EXPECT_THAT(asset_dir.error_loading(tmx(object_layer("<object template='bat.tx'/>"))),
                testing::EndsWith(R"(map.tmx:2: template "bat.tx" not found)"));
    asset_dir.edit("parts/stone.tsx", "tiles.png", "gone.png");
    EXPECT_THAT(asset_dir.error_in("keep.tmx"), HasSubstr(R"(stone.tsx:3: image "../gone.png" not found)"));
}

TEST(MapInput, AllMissingFilesAreNamedAtOnce) {
    AssetFolder asset_dir;
    const std::string body = "<tileset firstgid='1' source='a.tsx'/>\n<tileset firstgid='9'><tile id='0'><image "
                             "source='b.png'/></tile></tileset>\n" +
                             csv_layer("1,0,0,9") + object_layer("<object template='c.tx'/><object template='c.tx'/>");
    asset_dir.write("map.tmx", tmx(body));
    asset_dir.edit("castle.ldtk", "tiles.png", "d.png");
    asset_dir.edit("castle.ldtk", "Cellar.ldtkl", "e.ldtkl");
    asset_dir.assets().support<Level>();
    using testing::EndsWith;
    EXPECT_THAT(asset_dir.assets().check(),
                ElementsAre(EndsWith(R"(image "d.png" not found)"), EndsWith(R"(level "castle/e.ldtkl" not found)"),
                            EndsWith(R"(map.tmx:2: tileset "a.tsx" not found)"),
                            EndsWith(R"(map.tmx:3: image "b.png" not found)"),
                            EndsWith(R"(map.tmx:4: template "c.tx" not found)")));
}

TEST(MapInput, AListOfCellsMayHoldAnyFormOfNumberButNothingElse) {
    AssetFolder asset_dir;
    const auto tmj = [](std::string_view cells) {
        return fmt::format(R"({{"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 16, // a note
            "tileheight": 16, "tilesets": [{{"source": "parts/stone.tsj", "firstgid": 1}}],
            "layers": [{{"type": "tilelayer", "data": [{}]}}]}})",
                           cells);
    };
    expect_same_content(asset_dir.load(tmj("1, 2, 3.0, 4")), asset_dir.load(tmx(stone + csv_layer("1,2,3,4"))));
    EXPECT_THAT(asset_dir.error_loading(tmj("1, 2, [3], 4")), HasSubstr("layers[0].data[2]: expected a whole number"));
    EXPECT_THAT(asset_dir.error_loading(tmj("1, 4294967296, 3, 4")), HasSubstr("data[1]: expected a whole number"));
    asset_dir.edit("castle.ldtk", "5,0,0,0,", "5,0,4294967295,0,");
    EXPECT_THAT(asset_dir.error_in("castle.ldtk"),
                HasSubstr("intGridCsv[2]: expected a whole number from 0 to 2147483647, found 4294967295"));
}

TEST(MapInput, ATileTakesThePropertiesOfItsCollisionGroupAsTiledDoes) {
    AssetFolder asset_dir;
    const std::string tile = "<tile id='0'><objectgroup>" + property("ice", "bool", "true") + "</objectgroup></tile>";
    const std::string set = "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='tiles.png'/>";
    EXPECT_TRUE(asset_dir.load(tmx(set + tile + "</tileset>" + csv_layer("1,0,0,0"))).has({0, 0}, "ice"));
}

TEST(MapInput, LdtksExportToTiledHasNoIdsAndSpellsEmptyAsNull) {
    AssetFolder asset_dir;
    const Level& level = asset_dir.load(
        tmx(object_layer("<object>" + property("keys", "int", "null") + "</object><object id='4'/><object/>")));
    EXPECT_EQ(level.find_object("5")->properties.integer("keys", -1), -1);
    EXPECT_EQ(level.layers[0].objects[2].id, "6");
}

TEST(MapInput, ATilesetInJsonIsAnAssetAsOneInXmlIs) {
    AssetFolder asset_dir;
    asset_dir.write("parts/plain.json", read_text(asset_dir.dir / "parts/stone.tsj"));
    const Assets& assets = asset_dir.assets();
    EXPECT_EQ(assets.get(assets.find<Level>("plain")).tilesets.size(), 1u);
}

TEST(MapInput, AFaultIsNamedWithItsPlaceAndCause) {
    AssetFolder asset_dir;
    const std::pair<std::string, const char*> cases[] = {
        {" \n", "map.tmx: the file is empty"},
        {"<map>\n<layer>\n</map>", "map.tmx:3: not valid XML"},
        {"{\n\"layers\": [1,\n}", "map.tmx:3:1: not valid JSON"},
        {"<html/>", "not a Tiled map"},
        {tmx("", {2, 2}, {16, 16}, "orientation='round'"), "orientation: expected one of orthogonal, isometric"},
        {tmx("", {2, 2}, {0, 16}), "<map> tilewidth: expected a whole number from 1 to 32768, found \"0\""},
        {tmx("", {2, 2}, {8, 8}, "orientation='oblique' skewx='8' skewy='8'"), "flattens the map to a line"},
        {tmx(stone + csv_layer("1,2,3")), "map.tmx:2: <data>: layer \"ground\" has 3 tiles, but its 2x2 cells need 4"},
        {tmx(stone + csv_layer("1,x,3,4")), "value 2 should be a tile's id, but is \"x\""},
        {tmx(stone + csv_layer("1,2,9,4")), "cell 0, 1 of layer \"ground\" has the tile id 9, but tileset \"stone\""},
        {tmx(csv_layer("0,0,0,1")), "the tile id 1, which belongs to no tileset"},
        {tmx("<layer><data encoding='base64'>AA*A</data></layer>"), "not valid base64"},
        {tmx("<layer><data encoding='base64' compression='lzma'/></layer>"), "one of none, zlib, gzip, zstd"},
        {tmx(object_layer("<object x='nan'/>")), "<object> x: expected a number, found \"nan\""},
        {tmx(object_layer("<object><polygon points='0,0 5'/></object>")), "expected points such as"},
        {tmx(property("depth", "int", "deep")), "<property> value: expected a whole number"},
        {tmx("<tileset firstgid='1' source='keep.tmx'/>"), "\"keep.tmx\" is not a tileset"},
        {tmx("<imagelayer><image source='keep.tmx'/></imagelayer>"), "keep.tmx: not a PNG"},
    };
    for (const auto& [text, message] : cases) EXPECT_THAT(asset_dir.error_loading(text), HasSubstr(message));
}

TEST(MapInput, AFileThatIsCutShortIsRefused) {
    AssetFolder asset_dir;
    for (const char* name : {"keep.tmx", "keep.tmj", "castle.ldtk"}) {
        const std::string text = read_text(asset_dir.dir / name);
        for (std::size_t length = 1; length < text.size() - 2; length += 397)
            EXPECT_THAT(asset_dir.error_loading(text.substr(0, length)), HasSubstr("not valid"))
                << name << ' ' << length;
    }
}

TEST(MapInput, WhatIsNotSupportedGivesAWarning) {
    AssetFolder asset_dir;
    const auto with_tiles = [](std::string_view attributes, std::string_view inside) {
        return fmt::format(
            "<tileset firstgid='1' tilewidth='16' tileheight='16' {}><image source='tiles.png'/>{}</tileset>",
            attributes, inside);
    };
    const std::pair<std::string, const char*> cases[] = {
        {csv_layer("0,0,0,0", "mode='overlay'"), "the blend mode \"overlay\" is not supported"},
        {"<imagelayer><image format='png'><data encoding='base64'/></image></imagelayer>", "images inside the file"},
        {object_layer("<object><text bold='1'>a</text></object>"), "fonts and styles of text are not supported"},
        {object_layer("<object><text pixelsize='5000'>a</text></object>"), "no larger than 1024 pixels"},
        {property("a", "matrix", "1"), "the property type \"matrix\" is not supported"},
        {with_tiles("columns='3'", ""), "saved with 3 columns, but its image now has 4"},
        {"<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='tiles.png' width='80'/></tileset>",
         "saved with 5 columns"},
        {with_tiles("", "<tile id='0'><animation><frame tileid='8' duration='1'/></animation></tile>"), "shows tile 8"},
    };
    for (const auto& [body, message] : cases) {
        asset_dir.load(tmx(body));
        EXPECT_THAT(asset_dir.assets().take_warnings(),
                    ElementsAre(AllOf(HasSubstr("map.tmx:2: "), HasSubstr(message))));
    }
}

TEST(MapInput, WarningsEndAfterFifty) {
    AssetFolder asset_dir;
    asset_dir.load(tmx(object_layer(repeated("<object>" + property("a", "matrix", "1") + "</object>", 80))));
    const std::vector<std::string> warnings = asset_dir.assets().take_warnings();
    ASSERT_EQ(warnings.size(), 51u);
    EXPECT_THAT(warnings.back(), HasSubstr("further warnings are left out"));
}

TEST(MapLimits, CellsAreCountedBeforeAnyLayerIsRead) {
    AssetFolder asset_dir;
    const auto past_the_limit = HasSubstr("more than the limit of 67108864 cells");
    EXPECT_THAT(asset_dir.error_loading(tmx("", {100000, 100000})), past_the_limit);
    EXPECT_THAT(asset_dir.error_loading(tmx(repeated(csv_layer("unread"), 5), {4096, 4096})), past_the_limit);
    EXPECT_THAT(asset_dir.error_loading(tmx(repeated(csv_layer("unread"), 5), {1 << 20, 1})), past_the_limit);
    EXPECT_THAT(asset_dir.error_loading(tmx(csv_layer("<chunk x='2000000' y='0' width='1' height='1'>0</chunk>"))),
                HasSubstr("from -1048576 to 1048576"));
    asset_dir.edit("castle.ldtk", R"("__gridSize": 16, "__cWid": 4, "__cHei": 3,
      "__opacity")",
                   R"("__gridSize": 16, "__cWid": 9000, "__cHei": 9000, "__opacity")");
    EXPECT_THAT(asset_dir.error_in("castle.ldtk"), past_the_limit);
}

TEST(MapLimits, TilesAndImagesAreBounded) {
    AssetFolder asset_dir;
    EXPECT_THAT(asset_dir.error_loading(tmx("<tileset firstgid='1'><tile id='2000000000'/></tileset>")),
                HasSubstr("more than the limit of 1048576 tiles"));
    EXPECT_THAT(asset_dir.error_loading(tmx("<imagelayer><image height='999999999'><data/></image></imagelayer>")),
                HasSubstr("height: expected a whole number from 0 to 32768"));
    asset_dir.write("huge.gif", std::string("GIF89a\x40\x9c\x40\x9c\0\0\0", 13));
    EXPECT_THAT(asset_dir.error_loading(tmx("<imagelayer><image source='huge.gif'/></imagelayer>")),
                HasSubstr("the image is 40000 x 40000; the limit is 32768 a side"));
}

TEST(MapLimits, NestingIsBounded) {
    AssetFolder asset_dir;
    EXPECT_EQ(asset_dir.error_loading(tmx(repeated("<group>", 200) + repeated("</group>", 200))), "no error");
    EXPECT_THAT(asset_dir.error_loading(tmx(repeated("<group>", 50000) + repeated("</group>", 50000))),
                HasSubstr("nested more than 256 deep"));
    EXPECT_THAT(asset_dir.error_loading(repeated("{\"layers\":[", 50000)), HasSubstr("nested more than 256 deep"));
}

TEST(MapLimits, FilesThatReferToEachOtherEndInAnError) {
    AssetFolder asset_dir;
    const auto refer = [&](int from, int to) {
        asset_dir.write(fmt::format("{}.tx", from), fmt::format("<template><object template='{}.tx'/></template>", to));
    };
    const std::string map = tmx(object_layer("<object template='0.tx'/>"));
    for (int number = 0; number < 20; ++number) refer(number, number + 1);
    EXPECT_THAT(asset_dir.error_loading(map), HasSubstr("deeper than the limit of 16"));
    refer(1, 0);
    EXPECT_THAT(asset_dir.error_loading(map), HasSubstr("templates refer to each other in a circle"));

    asset_dir.edit("parts/stone.tsx", "<object id=\"1\"", "<object template=\"chest.tx\"");
    EXPECT_THAT(asset_dir.error_in("keep.tmx"), HasSubstr("needs itself, through a template"));
    asset_dir.write("all.world", R"({"maps": [{"fileName": "all.world"}]})");
    EXPECT_THAT(asset_dir.error_in("all.world"), HasSubstr("not a Tiled map"));
}

} // namespace reprise::test::levels
