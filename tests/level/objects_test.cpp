#include "level/asset_folder.hpp"

#include <reprise/components/sprite.hpp>
#include <reprise/level/objects.hpp>

namespace reprise::test::levels {

enum class Mood { merry, grim };
enum class Item { coin, key };
enum class Senses { sight = 1, hearing = 2, smell = 4 };

struct Door {
    Entity leads_to{};
};

struct Guard {
    int health = 3;
    float speed = 1;
    bool asleep = false;
    Color coat{};
    Mood mood = Mood::merry;
    Senses senses = Senses::sight;
    std::vector<Item> loot{};
    std::vector<Vec2> patrol{};
    Image portrait{};
    std::string motto = "halt";
    Handle<Door> post{};
    Vec2i home{1, 1};
    std::uint8_t rank = 0;
};

namespace {

struct Spawning : testing::Test {
    std::vector<Entity> spawn(TileMap map, const ObjectPrefabs& prefabs) {
        sim.emplace(yard_with(asset_dir.assets()));
        return spawn_objects(world(), world().spawn(std::move(map), Transform{{1000, 0}}), prefabs);
    }
    std::vector<Entity> spawn_guard(std::string_view properties, std::string_view others = "") {
        asset_dir.write("map.tmx", tmx(object_layer(fmt::format(
                                       "<object id='1' name='Bob' type='Guard'><properties>{}</properties></object>{}",
                                       properties, others))));
        return spawn({written_map}, cast);
    }
    World& world() { return sim->world(); }

    const ObjectPrefabs cast{{"Guard", Guard{}}, {"door", Door{}}};
    AssetFolder asset_dir;
    std::optional<Simulation> sim;
};

} // namespace

TEST_F(Spawning, LdtkFieldsFillComponentsByName) {
    const std::vector<Entity> made = spawn({{asset_id("castle.ldtk")}}, cast);
    ASSERT_EQ(made.size(), 2u);
    const Guard& guard = world().get<Guard>(made[0]);
    EXPECT_EQ(world().get<Transform>(made[0]).position, (Vec2{1026, 20}));
    EXPECT_EQ(guard.health, 7);
    EXPECT_EQ(guard.speed, 1.5f);
    EXPECT_TRUE(guard.asleep);
    EXPECT_EQ(guard.coat, Color::rgb(0xff8000));
    EXPECT_EQ(guard.mood, Mood::grim);
    EXPECT_THAT(guard.loot, ElementsAre(Item::key, Item::coin));
    EXPECT_THAT(guard.patrol, ElementsAre(Vec2{1010, 24}, Vec2{1058, 24}));
    EXPECT_EQ(guard.portrait.id, asset_id("tiles.png"));
    EXPECT_EQ(guard.motto, "halt");
    EXPECT_EQ(Entity{guard.post}, made[1]);
    EXPECT_FALSE(world().get<Door>(made[1]).leads_to) << "it is in another level";
    EXPECT_THAT(asset_dir.assets().take_warnings(), IsEmpty());
}

TEST_F(Spawning, AnEmptySpriteLooksAsTheObjectDoesInTheEditor) {
    const ObjectPrefabs pictured{{"Guard", Sprite{}}};
    const Entity fitted = spawn({{asset_id("castle.ldtk")}}, pictured).at(0);
    EXPECT_EQ(world().get<Sprite>(fitted).size, (Vec2{16, 16}));
    EXPECT_EQ(world().get<Sprite>(fitted).origin, (Vec2{0.5f, 0.25f})) << "it stands on the foot of its box";

    asset_dir.write("map.tmx", tmx(stone + "<objectgroup tintcolor='#ff0000' opacity='0.2'>"
                                           "<object type='Guard' gid='3' width='16' height='16'/></objectgroup>"));
    const Entity tinted = spawn({written_map}, pictured).at(0);
    EXPECT_EQ(world().get<Sprite>(tinted).tint, (Color{255, 0, 0, 51}));
}

TEST_F(Spawning, TiledPropertiesFillEnumsClassesReferencesAndPaths) {
    const std::vector<Entity> made = spawn_guard(R"(<property name="Health" value="12"/>
        <property name="mood" type="int" propertytype="Mood" value="1"/>
        <property name="senses" propertytype="Senses" value="Hearing,Smell"/>
        <property name="home" type="class"><properties><property name="y" type="int" value="5"/></properties></property>
        <property name="Guard.rank" type="int" value="2"/>
        <property name="post" type="object" value="2"/><property name="patrol" type="object" value="3"/>)",
                                                 R"(<object id="2" class="Door"/>
        <object id="3" x="4" y="4"><polyline points="0,0 8,0"/></object>)");
    const Guard& guard = world().get<Guard>(made.at(0));
    EXPECT_EQ(guard.health, 12);
    EXPECT_EQ(guard.mood, Mood::grim);
    EXPECT_EQ(static_cast<int>(guard.senses), 6);
    EXPECT_EQ(guard.home, (Vec2i{1, 5}));
    EXPECT_EQ(guard.rank, 2);
    EXPECT_EQ(Entity{guard.post}, made.at(1));
    EXPECT_THAT(guard.patrol, ElementsAre(Vec2{1004, 4}, Vec2{1012, 4}));
    EXPECT_EQ(world().get<MapObject>(made[0]).name, "Bob");
}

TEST_F(Spawning, AWrongTypeNamesTheMapTheObjectAndTheProperty) {
    const std::pair<const char*, const char*> cases[] = {
        {"name='health' value='lots'", R"(map.tmx: object 1 "Bob" of class Guard: property "health" does not fit )"
                                       R"(Guard::health: expected a whole number, found the text "lots")"},
        {"name='health' type='float' value='1.5'", "expected a whole number, found the number 1.5"},
        {"name='rank' type='int' value='256'", "expected a number from 0 to 255"},
        {"name='motto' type='bool' value='true'", "expected text, found the bool true"},
        {"name='mood' value='Grin'", R"(Mood has no value "Grin"; the nearest is "grim")"},
        {"name='post' type='object' value='9'", "it refers to object 9, which does not exist"},
        {"name='portrait' type='file' value='tile.png'", R"(no image named "tile.png"; the nearest is "tiles.png")"},
    };
    for (const auto& [attributes, message] : cases) {
        const std::string wrong = fmt::format("<property {}/>", attributes);
        EXPECT_THAT(error_of([&] { spawn_guard(wrong); }), HasSubstr(message));
        EXPECT_EQ(world().count<Guard>(), 0);
    }
}

TEST_F(Spawning, AMisspeltPropertyGivesAWarning) {
    spawn_guard("<property name='helth' type='int' value='1'/>");
    EXPECT_THAT(asset_dir.assets().take_warnings(),
                ElementsAre(HasSubstr(R"("helth" fills no field; the nearest is "health")")));
}

TEST_F(Spawning, AnObjectLendsItsShapeAndItsPicture) {
    const std::vector<Entity> made =
        spawn({{asset_id("keep.tmx")}}, {{"Zone", Collider{object_shape}}, {"Chest", Sprite{}}});
    ASSERT_EQ(made.size(), 3u);
    EXPECT_EQ(world().get<Collider>(made[0]).shape, Shape(Box{{32, 16}}));
    EXPECT_EQ(world().get<Transform>(made[0]).position, (Vec2{1092, 32}));
    EXPECT_FLOAT_EQ(world().get<Transform>(made[0]).rotation, pi / 2);
    EXPECT_EQ(world().get<Sprite>(made[2]).source, (Rect{32, 0, 16, 16}));
    EXPECT_EQ(world().get<Sprite>(made[2]).size, (Vec2{32, 16}));
    EXPECT_THAT(MapView(world()).component().hidden_objects, ElementsAre("Zone", "Chest"));
}

TEST_F(Spawning, ASpriteKeepsTheOffsetOfItsTileset) {
    asset_dir.write("shifted.tmx", tmx("<tileset firstgid='1' tilewidth='16' tileheight='16'><tileoffset x='4' y='-8'/>"
                                       "<image source='tiles.png'/></tileset>" +
                                       object_layer("<object type='Chest' gid='1'/>")));
    const std::vector<Entity> made = spawn({{asset_id("shifted.tmx")}}, {{"Chest", Sprite{}}});
    EXPECT_EQ(world().get<Sprite>(made.at(0)).origin, (Vec2{0.25f, 1}));
}

} // namespace reprise::test::levels
