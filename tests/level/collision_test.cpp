#include "level/asset_folder.hpp"

#include "level/polygon_union.hpp"
#include "level/queries.hpp"

#include <reprise/components/transform.hpp>
#include <reprise/level/collision.hpp>
#include <reprise/physics/body.hpp>

namespace reprise::test::levels {
namespace {

using Points = std::vector<Vec2>;

/// Each outline's corners in cells of 16 pixels.
std::vector<Points> outlines_of(const Assets& assets, const TileMap& map) {
    std::vector<Points> all;
    for (const SolidOutline& outline : solid_outlines(MapView(assets, map))) {
        all.push_back(outline.chain.points);
        for (Vec2& point : all.back()) point /= 16;
    }
    return all;
}

std::vector<Points> outlines_of(const std::string& text) {
    AssetFolder asset_dir;
    asset_dir.load(text);
    return outlines_of(asset_dir.assets(), {written_map});
}

struct Sliding : testing::Test {
    void build(TileMap map) {
        sim.emplace(yard_with(asset_dir.assets()));
        world().get<Physics>().gravity = {0, 900};
        ground = world().spawn(std::move(map), MapCollider{.friction = 0});
    }
    Entity drop_box(Vec2 position, Vec2 velocity = {}) {
        return world().spawn(Transform{position}, Body{.velocity = velocity, .fixed_rotation = true},
                             Collider{.shape = Box{{12, 12}}, .friction = 0});
    }
    Vec2 position_of(Entity box) { return world().get<Transform>(box).position; }
    World& world() { return sim->world(); }

    static TileMap floor_at(int row) {
        TileMap map{.map = {asset_id("parts/stone.tsx")}, .size = {8, 8}};
        map.fill({0, row, 8, 1}, {1});
        return map;
    }

    AssetFolder asset_dir;
    std::optional<Simulation> sim;
    Handle<TileMap> ground;
};

} // namespace

TEST(Outlines, SolidTilesMergeWithNoCornerInAStraightSide) {
    EXPECT_THAT(outlines_of(tmx(stone + csv_layer("1,5,0,1,1,1"), {3, 2})),
                ElementsAre(Points{{0, 0}, {1, 0}, {1, 1}, {3, 1}, {3, 2}, {0, 2}}));
    EXPECT_THAT(outlines_of(tmx(stone + csv_layer("1,1,1,1,0,1,1,1,1"), {3, 3})),
                ElementsAre(Points{{0, 0}, {3, 0}, {3, 3}, {0, 3}}, Points{{1, 1}, {1, 2}, {2, 2}, {2, 1}}));
    EXPECT_EQ(outlines_of(tmx(stone + csv_layer("1,0,0,1"))).size(), 2u);
}

TEST(Outlines, TileShapesFollowTheirFlipsAndMergeWithBlocks) {
    EXPECT_THAT(outlines_of(tmx(stone + csv_layer("0,2,2147483650,0,2,1,1,2147483650"), {4, 2})),
                ElementsAre(Points{{2, 0}, {4, 2}, {0, 2}}));
}

TEST(Outlines, LayersAndObjectsMergeUnlessTheySayOtherwise) {
    const std::string ghost =
        "<layer>" + property("solid", "bool", "false") + "<data encoding='csv'>0,0,1,1</data></layer>";
    EXPECT_THAT(outlines_of(tmx(stone + csv_layer("1,0,0,0", "visible='0'") + ghost +
                                object_layer("<object type='Solid' x='8' width='40' height='16'/>"
                                             "<object y='16' width='8' height='8'/>"))),
                ElementsAre(Points{{0, 0}, {3, 0}, {3, 1}, {0, 1}}));
}

TEST(Outlines, SolidSetToFalseTakesATileOutForBodiesAndWalkersAlike) {
    const std::string no = "<property name='solid' type='bool' value='false'/>";
    const std::string tiles = "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='tiles.png'/>"
                              "<tile id='0'>" +
                              property("solid", "bool", "true") + "</tile><tile id='1'><properties>" + no +
                              "<property name='one_way' type='bool' value='true'/></properties></tile></tileset>";
    AssetFolder asset_dir;
    asset_dir.load(tmx(tiles + csv_layer("0,2,0,0") + "<layer><properties>" + no +
                       "</properties><data encoding='csv'>1,0,0,0</data></layer>"));
    const TileMap map{.map = written_map, .solid_tiles = {2}};
    EXPECT_THAT(outlines_of(asset_dir.assets(), map), IsEmpty());
    for (const int x : {0, 1}) EXPECT_FALSE(MapView(asset_dir.assets(), map).solid({x, 0})) << x;
}

TEST(Outlines, IntGridValuesTakeTheShapesThatTheGameGives) {
    AssetFolder asset_dir;
    TileMap map{.map = {asset_id("castle.ldtk")}, .solid_values = {"Rock"}};
    map.value_shapes = {{"ramp", {{0, 1}, {1, 0}, {1, 1}}}, {.value = "5", .one_way = true}};
    EXPECT_THAT(outlines_of(asset_dir.assets(), map),
                ElementsAre(Points{{3, 1}, {4, 1}, {4, 3}, {0, 3}, {0, 2}, {2, 2}}, Points{{0, 0}, {1, 0}}));
    EXPECT_TRUE(solid_outlines(MapView(asset_dir.assets(), map)).back().one_way);
    map.solid_values = {"rokc"};
    EXPECT_THAT(error_of([&] { outlines_of(asset_dir.assets(), map); }),
                HasSubstr(R"(castle.ldtk: no IntGrid value named "rokc"; the nearest is "rock")"));
}

TEST(Outlines, EncloseJustWhatRandomPolygonsCover) {
    Random random{7};
    const auto up_to = [&](int count) { return static_cast<float>(random.index(count)); };
    for (int round = 0; round < 200; ++round) {
        detail::PolygonUnion all(16);
        std::vector<Points> parts;
        for (int count = 0; count < 8; ++count) {
            // Corners on a coarse lattice make sides overlap and meet, as tiles do.
            const float step = round % 2 ? 8 : 1;
            const auto corner = [&] { return Vec2{up_to(64 / step), up_to(64 / step)} * step; };
            const Vec2 a = corner(), b = corner();
            parts.push_back(count % 2 ? Points{a, b, corner()} : Points{a, {b.x, a.y}, b, {a.x, b.y}});
            // This one may cross itself.
            if (count == 7) parts.back().push_back(corner());
            all.add(parts.back());
        }
        const std::vector<Chain> chains = all.outlines(false);
        for (const Chain& chain : chains) ASSERT_TRUE(chain.loop) << round;
        for (int probe = 0; probe < 40; ++probe) {
            const Vec2 point{up_to(64) + 0.31f, up_to(64) + 0.57f};
            const auto covered = [&](Vec2 nudge) {
                return std::ranges::any_of(parts,
                                           [&](const Points& part) { return detail::encloses(part, point + nudge); });
            };
            if (covered({0.2f, 0}) != covered({-0.2f, 0}) || covered({0, 0.2f}) != covered({0, -0.2f})) continue;
            const auto around =
                std::ranges::count_if(chains, [&](const Chain& c) { return detail::encloses(c.points, point); });
            ASSERT_EQ(around % 2 == 1, covered({})) << round;
        }
    }
}

TEST_F(Sliding, ABoxNeverSnagsOnAFloorOfManyKindsOfTile) {
    // Whole tiles, a shape drawn a little short of its tile, a second layer and an object, in turn.
    asset_dir.edit("parts/stone.tsx", "</tileset>", R"(<tile id="5"><objectgroup>
        <object x="0.25" y="0.125" width="15.5" height="6"/></objectgroup></tile></tileset>)");
    std::string lower, upper, objects;
    for (int cell = 0; cell < 120; cell += 4) {
        lower += "1,6,0,0,";
        upper += "0,0,1,0,";
        objects += fmt::format("<object type='solid' x='{}' width='20' height='9'/>", cell * 16 + 46);
    }
    asset_dir.write("map.tmx", tmx(stone + csv_layer(lower) + csv_layer(upper) + object_layer(objects), {120, 1}));
    build({written_map});
    sim->step();
    const Snapshot start = sim->snapshot();

    for (int run = 0; run < 100; ++run) {
        sim->restore(start);
        const float speed = static_cast<float>(30 + run * 8) * (run % 2 ? 1 : -1);
        const Entity box =
            drop_box({960 + static_cast<float>(run) * 0.37f, -6.5f - static_cast<float>(run % 7)}, {speed, 0});
        for (int tick = 0; tick < 60; ++tick) {
            world().get<Body>(box).apply_force({0, 3000});
            sim->step();
            ASSERT_NEAR(world().get<Body>(box).velocity.x, speed, 0.01f) << "run " << run << ", tick " << tick;
        }
        ASSERT_NEAR(position_of(box).y, -6, 0.6f);
    }
}

TEST_F(Sliding, ABoxPressedAgainstAWallOfTilesFallsFreely) {
    TileMap map = floor_at(60);
    map.fill({2, 0, 1, 60}, {1});
    build(map);
    const Entity box = drop_box({25, 8}), free = drop_box({100, 8});
    for (int tick = 0; tick < 60; ++tick) {
        world().get<Body>(box).apply_force({4000, 0});
        sim->step();
    }
    EXPECT_NEAR(position_of(box).x, 26, 0.6f);
    EXPECT_NEAR(position_of(box).y, position_of(free).y, 0.5f);
}

TEST_F(Sliding, AOneWayTileStopsOnlyWhatComesDown) {
    asset_dir.edit("parts/stone.tsx", "solid", "one_way");
    build(floor_at(4));
    const Entity box = drop_box({40, 100}, {0, -400});
    sim->step(120);
    EXPECT_NEAR(position_of(box).y, 58, 0.6f);
}

TEST_F(Sliding, CollidersFollowTheGamesChanges) {
    build(floor_at(2));
    world().get(ground).fill({0, 6, 8, 1}, {1});
    const Entity box = drop_box({40, 10});
    sim->step(120);
    EXPECT_NEAR(position_of(box).y, 26, 0.6f);
    world().get(ground).set({2, 2}, {});
    sim->step(60);
    EXPECT_NEAR(position_of(box).y, 90, 0.6f);
}

TEST_F(Sliding, CollidersFollowAMapThatIsReplacedByOneOfAsManyTiles) {
    build(floor_at(2));
    sim->step();
    world().get(ground) = floor_at(5);
    const Entity box = drop_box({40, 10});
    sim->step(60);
    EXPECT_NEAR(position_of(box).y, 74, 0.6f);
}

TEST_F(Sliding, ARestoredRunGoesOnExactly) {
    build(floor_at(2));
    drop_box({10, 10}, {40, 0});
    sim->step(30);
    Simulation other = yard_with(asset_dir.assets());
    other.restore(sim->snapshot());
    for (Simulation* run : {&*sim, &other}) {
        run->step(10);
        run->world().get(ground).fill({2, 2, 2, 1}, {});
        run->step(40);
    }
    EXPECT_EQ(other.hash(), sim->hash());
}

} // namespace reprise::test::levels
