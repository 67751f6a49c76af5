#include "level/asset_folder.hpp"

#include "support/aseprite_writer.hpp"

namespace reprise::test::levels {
namespace {

struct Ldtk : testing::Test {
    AssetFolder asset_dir;
    const Level& castle = asset_dir.level("castle.ldtk");
    const Level& hall = castle.level();
};

} // namespace

TEST_F(Ldtk, GathersTheLevelsOfAllWorlds) {
    EXPECT_EQ(castle.levels.size(), 3u);
    EXPECT_EQ(&castle.level("Hall"), &hall);
    EXPECT_EQ(hall.position, (Vec2{256, -64}));
    EXPECT_EQ(hall.depth, 1);
    EXPECT_EQ(hall.size, (Vec2i{4, 3}));
    EXPECT_EQ(hall.properties.text("title"), "The hall");
    EXPECT_EQ(castle.level("Below/Hall").position, (Vec2{32, 0}));
    EXPECT_THAT(asset_dir.assets().take_warnings(), IsEmpty());
}

TEST_F(Ldtk, ListsLayersFromTheBottom) {
    std::vector<std::string> names;
    names.reserve(hall.layers.size());
    for (const LevelLayer& layer : hall.layers) names.push_back(layer.name);
    EXPECT_THAT(names, ElementsAre("Background", "Walls", "Decor", "Things"));
    EXPECT_EQ(hall.background, Color::rgb(0x102030));
    EXPECT_EQ(hall.layers[0].image_source, (Rect{10, 0, 42, 32}));
    EXPECT_EQ(hall.layers[0].image_size, (Vec2{63, 48}));
}

TEST_F(Ldtk, KeepsTheEditorsIdsOfLayersAndTilesets) {
    EXPECT_EQ(hall.layer("Walls").id, 3);
    EXPECT_EQ(hall.tilesets.at(0).tileset->id, 7);
}

TEST_F(Ldtk, ATilesetMayBeAnAsepriteFile) {
    asset_dir.write("tiles.aseprite",
                    ase::file({{64, 32}}, {ase::frame({ase::layer({}), ase::row({}, {green, blue})})}));
    asset_dir.edit("castle.ldtk", R"("relPath": "tiles.png")", R"("relPath": "tiles.aseprite")");
    const Image image = asset_dir.level("castle.ldtk").level().kind_of({1})->image;
    EXPECT_EQ(asset_dir.assets().get(image).at(1, 0), blue);
    EXPECT_THAT(asset_dir.assets().take_warnings(), IsEmpty());
}

TEST_F(Ldtk, ReadsAnIntGridAndItsAutomaticTiles) {
    const LevelLayer& walls = hall.layer("Walls");
    EXPECT_EQ(walls.values.at({2, 1}), 2);
    EXPECT_TRUE(hall.has({0, 0}, "water"));
    EXPECT_FALSE(hall.has({0, 0}, "rock"));
    EXPECT_EQ(hall.kind_of(walls.tiles.at({0, 2}))->source, (Rect{48, 0, 16, 16}));
    EXPECT_FALSE(walls.shows_values);
}

TEST_F(Ldtk, KeepsStackedAndTranslucentTiles) {
    const LevelLayer& decor = hall.layer("Decor");
    EXPECT_EQ(decor.offset, (Vec2{0, -4}));
    EXPECT_EQ(decor.parallax, (Vec2{0.75f, 1}));
    EXPECT_EQ(decor.tiles.at({1, 0}), (Tile{1, Tile::flip_x}));
    ASSERT_EQ(decor.loose_tiles.size(), 2u);
    EXPECT_EQ(decor.loose_tiles[0].tile, (Tile{3, Tile::flip_y}));
    EXPECT_EQ(decor.loose_tiles[1].opacity, 0.5f);
    EXPECT_TRUE(hall.has({1, 0}, "spikes"));
    EXPECT_EQ(hall.kind_of({3})->properties.text("data"), "ouch");
}

TEST_F(Ldtk, ReadsEntitiesAndEveryTypeOfField) {
    const LevelObject& guard = *hall.objects("Guard").at(0);
    EXPECT_EQ(guard.bounds(), (Rect{18, 8, 16, 24}));
    EXPECT_EQ(guard.image_source, (Rect{16, 0, 16, 16}));
    const Properties& fields = guard.properties;
    EXPECT_EQ(fields.integer("health"), 7);
    EXPECT_EQ(fields.number("speed"), 1.5f);
    EXPECT_TRUE(fields.flag("asleep"));
    EXPECT_EQ(fields.color("coat"), Color::rgb(0xff8000));
    EXPECT_EQ(fields.find("mood")->type, "Mood");
    EXPECT_EQ(fields.find("loot")->items.at(1).text, "Coin");
    EXPECT_EQ(fields.find("patrol")->items.at(1).point, (Vec2{58, 24}));
    EXPECT_EQ(fields.text("motto", "none"), "none");
    EXPECT_EQ(fields.find("tags")->items.at(0).text, "foe");
    EXPECT_EQ(castle.find_object(fields.text("post"))->type, "Door");
}

TEST_F(Ldtk, FitsAnEntitysPictureAsItsDefinitionSays) {
    const struct {
        std::string mode;
        Rect source, area;
    } cases[] = {
        {"FitInside", {16, 0, 16, 16}, {22, 24, 8, 8}},
        {"Cover", {20, 0, 8, 16}, {22, 16, 8, 16}},
        {"Stretch", {16, 0, 16, 16}, {22, 16, 8, 16}},
        {"FullSizeCropped", {20, 0, 8, 16}, {22, 16, 8, 16}},
        {"FullSizeUncropped", {16, 0, 16, 16}, {18, 16, 16, 16}},
    };
    for (const auto& [mode, source, area] : cases) {
        AssetFolder edited;
        edited.edit("castle.ldtk", R"("width": 16, "height": 24)", R"("defUid": 9, "width": 8, "height": 16)");
        edited.edit("castle.ldtk", R"("tilesets")",
                    R"("entities": [{"uid": 9, "tileRenderMode": ")" + mode + R"("}], "tilesets")");
        const LevelObject& guard = *edited.level("castle.ldtk").level().objects("Guard").at(0);
        EXPECT_EQ(guard.image_source, source) << mode;
        EXPECT_EQ(guard.image_area, area) << mode;
        EXPECT_THAT(edited.assets().take_warnings(), IsEmpty()) << mode;
    }
}

TEST_F(Ldtk, RepeatsOrNineSlicesAnEntitysPicture) {
    const auto picture = [](const std::string& mode, const std::string& size = R"("width": 7, "height": 4)") {
        AssetFolder edited;
        Pixels tiles = filled({64, 32}, black);
        const Pixels panel = pixels_of({"RGWB", "YYYY", "BGWR"});
        for (int y = 0; y < 3; ++y)
            for (int x = 0; x < 4; ++x) tiles.at(16 + x, y) = panel.at(x, y);
        edited.write("tiles.png", encode_png(tiles));
        edited.edit("castle.ldtk", R"("w": 16, "h": 16)", R"("w": 4, "h": 3)");
        edited.edit("castle.ldtk", R"("width": 16, "height": 24)", R"("defUid": 9, )" + size);
        edited.edit("castle.ldtk", R"("tilesets")",
                    R"("entities": [{"uid": 9, "nineSliceBorders": [1, 1, 1, 1], "tileRenderMode": ")" + mode +
                        R"("}], "tilesets")");
        const LevelObject& guard = *edited.level("castle.ldtk").level().objects("Guard").at(0);
        const std::vector<std::string> warnings = edited.assets().take_warnings();
        return warnings.empty() ? art_of(edited.assets().get(guard.image)) : warnings;
    };
    EXPECT_EQ(picture("Repeat"), (Art{"RGWBRGW", "YYYYYYY", "BGWRBGW", "RGWBRGW"}));
    EXPECT_EQ(picture("NineSlice"), (Art{"RGWGWGB", "YYYYYYY", "YYYYYYY", "BGWGWGR"}));
    EXPECT_THAT(picture("Repeat", R"("width": 30000, "height": 30000)"), ElementsAre(HasSubstr("is stretched")));
}

TEST_F(Ldtk, WarnsOfAnEntityWithABuiltInIcon) {
    asset_dir.edit("castle.ldtk", R"("relPath": "tiles.png")", R"("relPath": null, "embedAtlas": "LdtkIcons")");
    asset_dir.level("castle.ldtk");
    EXPECT_THAT(asset_dir.assets().take_warnings(),
                testing::Contains(HasSubstr("some entities have no picture: LDtk's")));
}

TEST_F(Ldtk, ReadsAnExternalLevelWhosePathsCountFromTheProject) {
    const Level& cellar = castle.level("Cellar");
    EXPECT_EQ(cellar.layers[0].image.id, asset_id("tiles.png"));
    EXPECT_EQ(cellar.layer("Walls").grid.cell_size, (Vec2i{8, 8}));
    EXPECT_TRUE(cellar.has({1, 0}, "water"));
    EXPECT_NE(cellar.find_object("door-2"), nullptr);
}

TEST_F(Ldtk, NamesWhatIsWrong) {
    const auto fault = [](std::string_view before, std::string_view after) {
        AssetFolder broken;
        broken.edit("castle.ldtk", before, after);
        return broken.error_in("castle.ldtk");
    };
    EXPECT_THAT(fault("5,0,0,0,", ""),
                AllOf(HasSubstr("castle.ldtk:"), HasSubstr("worlds[0].levels[0].layerInstances[2].intGridCsv: has 8 "
                                                           "values, but the layer has 4x3 cells")));
    EXPECT_THAT(fault("[48, 0], \"f\"", "[64, 0], \"f\""), HasSubstr("tileset \"Tiles\" has no tile at 64, 0"));
    EXPECT_THAT(fault("\"uid\": 7", "\"uid\": 8"), HasSubstr("the project defines no tileset 7"));
    EXPECT_THAT(fault("Cellar.ldtkl", "cellar.ldtkl"), HasSubstr("\"castle/Cellar.ldtkl\" differs only in case"));
    EXPECT_THAT(asset_dir.error_in("castle/Cellar.ldtkl"), HasSubstr("open the project's .ldtk file"));
}

TEST_F(Ldtk, AnEntityOutlivesTheTilesetOfItsPicture) {
    asset_dir.edit("castle.ldtk", "\"tilesetUid\": 7", "\"tilesetUid\": 70");
    EXPECT_FALSE(asset_dir.level("castle.ldtk").find_object("guard-1")->image);
    EXPECT_THAT(asset_dir.assets().take_warnings(), ElementsAre(HasSubstr("__tile: its tileset has been deleted")));
}

TEST_F(Ldtk, WarnsOfWhatItCannotDraw) {
    asset_dir.edit("castle.ldtk", "\"relPath\": \"tiles.png\"", "\"relPath\": null");
    asset_dir.level("castle.ldtk");
    EXPECT_THAT(asset_dir.assets().take_warnings(),
                ElementsAre(HasSubstr("some entities have no picture"), HasSubstr("layer \"Decor\" are not drawn"),
                            HasSubstr("layer \"Walls\" are not drawn")));
}

} // namespace reprise::test::levels
