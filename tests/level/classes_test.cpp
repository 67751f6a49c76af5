#include "level/asset_folder.hpp"

#include "support/process.hpp"

#include <reprise/level/objects.hpp>

namespace reprise::test::levels {

enum class Weakness { none = 0, fire = 1, ice = 2 };
struct Armour {
    int defence = 0;
    Color color{};
    Image icon{};
};
struct Knight {
    int health = 0;
    Armour armour{};
    Weakness weakness = Weakness::ice;
    Entity squire{};
};

namespace {

const std::string class_types = R"([
    {"type": "enum", "name": "Weakness", "storageType": "string", "values": ["fire", "ice"], "valuesAsFlags": true},
    {"type": "class", "name": "Knight", "useAs": ["object", "tile"], "members": [
        {"name": "health", "type": "int", "value": 10},
        {"name": "armour", "type": "class", "propertyType": "Armour", "value": {"defence": 5}},
        {"name": "weakness", "type": "string", "propertyType": "Weakness", "value": ""},
        {"name": "squire", "type": "object", "value": 0}]},
    {"type": "class", "name": "Armour", "useAs": ["property"], "members": [
        {"name": "defence", "type": "int", "value": 1},
        {"name": "color", "type": "color", "value": "#ff102030"},
        {"name": "icon", "type": "file", "value": "tiles.png"}]},
    {"type": "class", "name": "Rock", "useAs": ["map", "layer", "tile", "tileset"], "members": [
        {"name": "health", "type": "int", "value": 99}, {"name": "solid", "type": "bool", "value": true}]}])";

std::string project_with(const std::string& types) { return R"({"folders": ["."], "propertyTypes": )" + types + "}"; }

std::string tileset_with(std::string_view tiles, std::string_view more = "") {
    return fmt::format(
        "<tileset firstgid='1' tilewidth='16' tileheight='16' {}><image source='tiles.png'/>{}</tileset>", more, tiles);
}

struct Classes : testing::Test {
    Classes() { asset_dir.write("game.tiled-project", project_with(class_types)); }

    const Properties& object_in(const std::string& body) {
        return asset_dir.load(tmx(body)).layers.at(0).objects.at(0).properties;
    }
    Knight spawned(const std::string& map) {
        Simulation sim = yard_with(asset_dir.assets());
        World& world = sim.world();
        return world.get<Knight>(
            spawn_objects(world, world.spawn(TileMap{{asset_id(map)}}), {{"Knight", Knight{}}}).at(0));
    }

    const std::string one_knight = tmx(object_layer("<object id='1' type='Knight'/>"));
    AssetFolder asset_dir;
};

} // namespace

TEST_F(Classes, DefaultsFillAComponentFromAProjectAboveTheMap) {
    asset_dir.write("maps/deep/keep.tmx", one_knight);
    const Knight knight = spawned("maps/deep/keep.tmx");
    EXPECT_EQ(knight.health, 10);
    EXPECT_EQ(knight.armour.defence, 5);
    EXPECT_EQ(knight.armour.color, Color::rgb(0x102030));
    EXPECT_EQ(knight.armour.icon.id, asset_id("tiles.png"));
    EXPECT_EQ(knight.weakness, Weakness::none);
    EXPECT_THAT(asset_dir.assets().take_warnings(), IsEmpty());
}

TEST_F(Classes, AValueOfAClassGetsTheMembersThatWereNotSetInBothFormats) {
    asset_dir.paint("maps/crest.png", {"R"});
    asset_dir.write("maps/a.tmx", tmx(object_layer(R"(<object id="1" class="Knight"><properties>
        <property name="armour" type="class" propertytype="Armour"><properties>
            <property name="icon" type="file" value="crest.png"/></properties></property></properties></object>)")));
    asset_dir.write("maps/a.tmj",
                    R"({"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
        "layers": [{"type": "objectgroup", "objects": [{"id": 1, "type": "Knight", "properties": [
            {"name": "armour", "type": "class", "propertytype": "Armour", "value": {"icon": "crest.png"}}]}]}]})");
    EXPECT_EQ(asset_dir.level("maps/a.tmx").find_object("1")->properties,
              asset_dir.level("maps/a.tmj").find_object("1")->properties);
    const Armour armour = spawned("maps/a.tmj").armour;
    EXPECT_EQ(armour.icon.id, asset_id("maps/crest.png"));
    EXPECT_EQ(armour.defence, 1);
}

TEST_F(Classes, MapsLayersTilesetsAndTilesHaveDefaults) {
    const Level& level =
        asset_dir.load(tmx(tileset_with("<tile id='0' type='Rock'/>", "class='Rock'") + csv_layer("1,2") +
                               csv_layer("0,0", "class='Rock' id='6'") + csv_layer("0,0", "class='Knight'"),
                           {2, 1}, {16, 16}, "orientation='orthogonal' class='Rock'"));
    EXPECT_EQ(level.properties.integer("health"), 99);
    EXPECT_EQ(level.tilesets.at(0).tileset->properties.integer("health"), 99);
    EXPECT_EQ(level.layers[1].properties.integer("health"), 99);
    EXPECT_EQ(level.layers[1].id, 6);
    EXPECT_THAT(level.layers[2].properties.all, IsEmpty()) << "a Knight is no class for layers";
    EXPECT_TRUE(level.has({0, 0}, "solid"));
    EXPECT_FALSE(level.has({1, 0}, "solid"));
}

TEST_F(Classes, AnObjectGoesBeforeItsTemplateItsTileAndItsClass) {
    const auto health = [](const char* value) { return property("health", "int", value); };
    const std::string tiles = tileset_with("<tile id='0' type='Knight'/><tile id='1' type='Knight'>" + health("20") +
                                           "</tile><tile id='2' type='Rock'/>");
    asset_dir.write("a.tx", "<template><object>" + health("30") + "</object></template>");
    const std::pair<std::string, int> cases[] = {
        {"<object type='knight'/>", 10},
        {"<object gid='1'/>", 10},
        {"<object gid='2'/>", 20},
        {"<object gid='2' template='a.tx'/>", 30},
        {"<object gid='2' template='a.tx'>" + health("40") + "</object>", 40},
        {"<object gid='3' type='Knight'/>", 10},
    };
    for (const auto& [object, wanted] : cases)
        EXPECT_EQ(object_in(tiles + object_layer(object)).integer("health"), wanted) << object;
}

TEST_F(Classes, ExportedTypesServeWhereNoNearerProjectDoes) {
    const std::pair<std::string, std::string> files[] = {
        {"a/propertytypes.json", R"([{"type": "class", "name": "Knight", "useAs": ["object"], "members": [
                                      {"name": "health", "type": "int", "value": 7}]}])"},
        {"b/objecttypes.json",
         R"([{"name": "Knight", "properties": [{"name": "health", "type": "int", "value": 7}]}])"},
        {"c/objecttypes.xml", "<objecttypes><objecttype name='Knight'><property name='health' type='int' default='7'/>"
                              "</objecttype></objecttypes>"},
    };
    for (const auto& [file, text] : files) {
        const std::string map = file.substr(0, 2) + "keep.tmx";
        asset_dir.write(file, text);
        asset_dir.write(map, one_knight);
        EXPECT_EQ(spawned(map).health, 7) << file;
    }
}

TEST_F(Classes, AMapIsReloadedWhenItsProjectChanges) {
    asset_dir.load(one_knight);
    Assets& assets = asset_dir.assets();
    asset_dir.edit("game.tiled-project", R"("value": 10)", R"("value": 1000)");
    assets.reload_changed();
    EXPECT_EQ(assets.get(written_map).find_object("1")->properties.integer("health"), 1000);
}

TEST_F(Classes, ABrokenProjectFailsOnlyTheMapsThatHaveClasses) {
    asset_dir.edit("game.tiled-project", R"("value": 10)", R"("value": "ten")");
    EXPECT_THAT(asset_dir.error_loading(one_knight),
                HasSubstr("game.tiled-project:4: propertyTypes[1].members[0].value: expected"));
    EXPECT_EQ(asset_dir.error_loading(tmx(object_layer("<object/>"))), "no error");
}

TEST_F(Classes, ClassesWithoutEndAreRefused) {
    const auto doubling = [](const std::string& name, const std::string& inner) {
        return fmt::format(R"({{"type": "class", "name": "{0}", "members": [
            {{"name": "a", "type": "class", "propertyType": "{1}", "value": {{}}}},
            {{"name": "b", "type": "class", "propertyType": "{1}", "value": {{}}}}]}},)",
                           name, inner);
    };
    asset_dir.write("game.tiled-project", project_with("[" + doubling("Knight", "Knight") + "]"));
    EXPECT_THAT(asset_dir.error_loading(one_knight), HasSubstr(R"(class "Knight" holds itself)"));

    // Long names reach the limit in few steps.
    const auto long_name = [](int depth) { return std::to_string(depth) + std::string(20000, 'x'); };
    std::string types = doubling("Knight", long_name(0));
    for (int depth = 0; depth < 30; ++depth) types += doubling(long_name(depth), long_name(depth + 1));
    asset_dir.write("game.tiled-project", project_with("[" + types + "]"));
    EXPECT_THAT(asset_dir.error_loading(one_knight), HasSubstr("more than the limit of 256 MB"));
}

TEST_F(Classes, AProjectAboveTheAssetsFolderServesItAndItsPack) {
    asset_dir.edit("game.tiled-project", "tiles.png", "assets/art/crest.png");
    asset_dir.paint("assets/art/crest.png", {"R"});
    asset_dir.write("assets/maps/keep.tmx", one_knight);
    const TempDir elsewhere;
    const Outcome packed = run({program("reprise"), "pack", asset_dir.dir / "assets", "-o", elsewhere / "pack.zip"});
    ASSERT_EQ(packed.status, 0) << packed;

    for (const auto& place : {asset_dir.dir / "assets", elsewhere / "pack.zip"}) {
        const Assets assets(place);
        EXPECT_EQ(assets.list().size(), 2u) << place;
        const Properties& knight = assets.get(Map{asset_id("maps/keep.tmx")}).find_object("1")->properties;
        EXPECT_EQ(knight.integer("health"), 10) << place;
        EXPECT_EQ(Properties{knight.find("armour")->items}.text("icon"), "art/crest.png") << place;
    }
}

} // namespace reprise::test::levels
