#include "level/asset_folder.hpp"

#include "level/chunk_tracer.hpp"

#include <reprise/components/transform.hpp>
#include <reprise/physics/body.hpp>
#include <reprise/physics/contact.hpp>
#include <reprise/physics/joint.hpp>
#include <reprise/physics/platformer.hpp>
#include <reprise/physics/queries.hpp>

#include <utility>

namespace reprise::test::levels {
namespace {

using physics::TileCollider;

double length_of(const physics::EdgeChunks& chunks) {
    double sum = 0;
    chunks.each_in({-9999, -9999}, {9999, 9999}, [&](Vec2i, const std::vector<physics::Edge>& edges) {
        for (const physics::Edge& edge : edges) sum += distance(edge.from, edge.to);
    });
    return sum;
}

double length_of(const std::vector<SolidOutline>& outlines) {
    double sum = 0;
    for (const auto& [chain, one_way] : outlines) {
        const std::size_t count = chain.points.size();
        for (std::size_t at = 0; at + (chain.loop ? 0 : 1) < count; ++at)
            sum += distance(chain.points[at], chain.points[(at + 1) % count]);
    }
    return sum;
}

/// A hollow square of solid tiles.
TileMap pen_of(int side) {
    TileMap map{.size = {side, side}, .solid_tiles = {1}};
    map.fill({0, 0, side, side}, {1});
    map.fill({1, 1, side - 2, side - 2}, {});
    return map;
}

struct Terrains : testing::Test {
    void build(TileMap map, Vec2 gravity = {0, 900}) {
        sim.emplace(yard_with(asset_dir.assets()));
        world().get<Physics>().gravity = gravity;
        ground = world().spawn(std::move(map), MapCollider{}, Transform{});
        sim->step();
    }
    World& world() { return sim->world(); }
    const TileCollider& terrain() { return std::as_const(world()).get<TileCollider>(ground); }
    Vec2 position_of(Entity entity) { return world().get<Transform>(entity).position; }
    Entity ball(Vec2 position, Vec2 velocity = {}, float bounce = 0) {
        return world().spawn(Transform{position}, Body{.velocity = velocity},
                             Collider{.shape = Circle{4}, .friction = 0, .bounce = bounce});
    }

    void expect_edits_to_give_a_fresh_trace(TileMap map) {
        build(std::move(map));
        Random random{5};
        for (int tick = 0; tick < 40; ++tick) {
            for (int edits = random.between(1, 6); edits > 0; --edits) {
                const Tile tile{static_cast<std::uint32_t>(random.between(0, 2)),
                                static_cast<std::uint8_t>(random.between(0, 7) * 2)};
                world().get(ground).fill({random.between(-4, 36), random.between(-4, 36), random.between(1, 4), 2},
                                         tile, random.between(0, 1));
            }
            sim->step();
            const MapView view(world(), ground);
            ASSERT_TRUE(terrain().chunks == detail::ChunkTracer(view, 32).trace_all(view)) << "tick " << tick;
        }
        const double whole = length_of(solid_outlines(MapView(world(), ground)));
        EXPECT_NEAR(length_of(terrain().chunks), whole, whole * 1e-3);
    }

    AssetFolder asset_dir;
    std::optional<Simulation> sim;
    Handle<TileMap> ground;
};

/// Digs or builds, and now and then throws in a body.
void churn(World& world) {
    Random& random = world.random();
    const Tile tile{random.chance(0.4f) ? 1U : 0U};
    if (random.chance(0.5f))
        world.get(world.single<TileMap>()).set({random.between(8, 22), random.between(24, 28)}, tile);
    if (!random.chance(0.1f)) return;
    world.spawn(Transform{random.point_in({130, 300, 200, 60})}, Body{.velocity = random.direction() * 900},
                Collider{.shape = random.chance(0.5f) ? Shape{Capsule{{8, 14}}} : Shape{Box{{9, 9}}}, .bounce = 0.4f});
}

} // namespace

TEST_F(Terrains, EditsGiveWhatAFreshTraceGivesInEveryOrientation) {
    const std::string objects = object_layer("<object type='solid' x='-900' y='200' width='3000' height='90'/>"
                                             "<object type='solid' x='240' y='20' width='40' height='30'/>"
                                             "<object type='solid'><polyline points='-9,9 700,2000 900,9'/></object>");
    const std::string content = stone + csv_layer("1,2,1,0", "offsetx='5' offsety='-3'") + objects;
    asset_dir.edit("parts/stone.tsx", "<polygon", "<polygon points='-20,-30 25,16 0,16'/></object><object><polygon");
    for (const char* orientation :
         {"orientation='orthogonal'", "orientation='isometric'", "orientation='staggered' staggeraxis='x'",
          "orientation='hexagonal' hexsidelength='8'", "orientation='oblique' skewx='24'"}) {
        SCOPED_TRACE(orientation);
        asset_dir.write("map.tmx", tmx(content, {2, 2}, {16, 16}, orientation));
        expect_edits_to_give_a_fresh_trace({written_map});
    }
}

TEST_F(Terrains, EditsGiveWhatAFreshTraceGivesInLdtkAndInCode) {
    expect_edits_to_give_a_fresh_trace({{asset_id("castle.ldtk")}});
    expect_edits_to_give_a_fresh_trace(pen_of(30));
}

TEST_F(Terrains, AnEditLeavesTheOtherChunksShared) {
    build(pen_of(200));
    const physics::EdgeChunks before = terrain().chunks;
    world().get(ground).tint({5, 0}, {1, 2, 3});
    sim->step();
    EXPECT_TRUE(terrain().chunks.regions.is(before.regions));
    world().get(ground).set({5, 0}, {});
    sim->step();
    int changed = 0;
    before.each_unshared_with(terrain().chunks, [&](Vec2i, const auto&, const auto&) { ++changed; });
    EXPECT_EQ(changed, 1);
}

TEST_F(Terrains, ARestoreBringsBackTheOutlinesWithoutTracingThem) {
    asset_dir.write("map.tmx", tmx(stone + csv_layer("0,0,1,1")));
    build({written_map});
    const physics::EdgeChunks before = terrain().chunks;
    const Snapshot snapshot = sim->snapshot();
    world().get(ground).set({0, 0}, {1});
    sim->step();
    Simulation other = yard_with(asset_dir.assets());
    for (Simulation* run : {&*sim, &other}) {
        run->restore(snapshot);
        run->step();
        EXPECT_TRUE(run->world().get<TileCollider>(ground).chunks.regions.is(before.regions));
    }
}

TEST_F(Terrains, ARunThatDigsGoesOnExactlyFromAnySnapshotOrSave) {
    const auto start = [&] {
        Rulebook book;
        book.first_scene<Yard>()
            .scene<Yard>()
            .state(Physics{.gravity = {0, 900}})
            .system(churn)
            .on_enter([](World& world) { world.spawn(pen_of(30), MapCollider{}); });
        Simulation made(book, asset_dir.assets());
        made.start();
        return made;
    };
    Simulation unbroken = start(), rolled_back = start(), reloaded = start();
    for (int tick = 0; tick < 150; ++tick) {
        const Snapshot snapshot = rolled_back.snapshot();
        rolled_back.step(tick % 4);
        rolled_back.restore(snapshot);
        if (tick % 25 == 0) {
            reloaded.save(asset_dir.dir / "run.save");
            reloaded = start();
            EXPECT_THAT(reloaded.load(asset_dir.dir / "run.save"), IsEmpty());
        }
        for (Simulation* run : {&unbroken, &rolled_back, &reloaded}) run->step();
        ASSERT_EQ(rolled_back.hash(), unbroken.hash()) << "tick " << tick;
        ASSERT_EQ(reloaded.hash(), unbroken.hash()) << "tick " << tick;
    }
}

TEST_F(Terrains, NothingGetsOutOfAPenHoweverFastItBounces) {
    build(pen_of(24), {});
    Random random{2};
    for (int count = 0; count < 30; ++count)
        ball(random.point_in({30, 30, 320, 320}), random.direction() * random.uniform(100, 9000), 1);
    for (int tick = 0; tick < 200; ++tick) {
        sim->step();
        world().each([&](const Body&, const Transform& at) {
            ASSERT_TRUE((Rect{16, 16, 352, 352}).contains(at.position)) << "tick " << tick;
        });
    }
}

TEST_F(Terrains, RunnersAndBallsCrossTheBordersOfChunksUnhindered) {
    build(pen_of(100));
    const auto& began = sim->log<ContactBegan>();
    const auto& ended = sim->log<ContactEnded>();
    const Entity rolling = ball({500, 1579.6f}, {300, 0});
    const auto runner = world().spawn(Platformer{.move = 1, .speed = 200}, Transform{{40, 1574.6f}}, Body{},
                                      Collider{Capsule{{10, 18}}});
    sim->step(20);
    for (int tick = 0; tick < 180; ++tick) {
        sim->step();
        ASSERT_NEAR(world().get<Body>(rolling).velocity.x, 300, 0.01f) << tick;
        ASSERT_NEAR(world().get<Body>(runner).velocity.x, 200, 0.01f) << tick;
        ASSERT_EQ(world().get(runner).ground, ground) << tick;
    }
    EXPECT_EQ(began.size(), 4U);
    EXPECT_THAT(ended, IsEmpty());
}

TEST_F(Terrains, AnEditWakesOnlyTheSleepersNearIt) {
    build(pen_of(40));
    const Entity near = ball({40, 610}), far = ball({400, 610});
    sim->step(90);
    ASSERT_TRUE(world().get<Body>(near).asleep);
    world().get(ground).set({2, 39}, {});
    sim->step(1);
    EXPECT_TRUE(world().get<Body>(far).asleep);
    sim->step(29);
    EXPECT_GT(position_of(near).y, 660);
}

TEST_F(Terrains, QueriesAndSensorsSeeItAsTheLastStepLeftIt) {
    build(pen_of(40));
    const Entity sensor = world().spawn(Transform{{300, 620}}, Collider{.shape = Circle{8}, .sensor = true});
    const auto& began = sim->log<ContactBegan>();
    sim->step();
    EXPECT_EQ(began.size(), 2U);
    EXPECT_TRUE(touching(world(), sensor, ground) && touching(world(), ground, sensor));

    world().get(ground).set({30, 20}, {1});
    sim->restore(sim->snapshot());
    const auto hit = [&] { return cast_ray(world(), {40, 328}, {2000, 328}).value(); };
    EXPECT_NEAR(hit().point.x, 624, 0.01f);
    sim->step();
    EXPECT_NEAR(hit().point.x, 480, 0.01f);
    EXPECT_EQ(hit().normal, (Vec2{-1, 0}));
    EXPECT_EQ(hit().entity, ground);
    int found = 0;
    each_in_circle(world(), {470, 328}, 9, [&](Entity) { ++found; });
    each_in_circle(world(), {470, 328}, 11, [&](Entity) { found += 10; });
    EXPECT_EQ(found, 10);
}

TEST_F(Terrains, FollowTheirTransformAndGoWithTheirEntity) {
    build(pen_of(10));
    const Entity resting = ball({80, 130});
    sim->step(90);
    world().get<Transform>(ground) = {.position = {160, 180}, .rotation = pi};
    sim->step(60);
    EXPECT_NEAR(position_of(resting).y, 160, 0.7f);
    EXPECT_NEAR(cast_ray(world(), {40, 99}, {-99, 99}).value().point.x, 16, 0.01f);
    world().destroy(ground);
    sim->step(30);
    EXPECT_GT(position_of(resting).y, 200);
}

TEST_F(Terrains, OneWithAKinematicBodyCarriesWhatIsOnIt) {
    build(pen_of(10));
    world().add(ground, Body{.type = BodyType::kinematic, .velocity = {0, -60}});
    const Entity rider = ball({80, 130});
    sim->step(30);
    world().get(ground).set({1, 1}, {1});
    sim->restore(sim->snapshot());
    sim->step(30);
    EXPECT_NEAR(position_of(rider).y, 80, 0.7f);
}

TEST_F(Terrains, ABodyThatIsJoinedToOneMeetsItOnceTheJointIsGone) {
    build(pen_of(10));
    const Entity pinned = ball({80, 139});
    world().add(pinned, Joint{.base = ground});
    sim->step(5);
    world().remove<Joint>(pinned);
    sim->step(30);
    EXPECT_NEAR(position_of(pinned).y, 140, 0.7f);
}

TEST_F(Terrains, ABodyRollsFromOneMapOntoTheNext) {
    TileMap floor{.size = {20, 1}, .solid_tiles = {1}};
    floor.fill({0, 0, 20, 1}, {1});
    build(floor);
    for (const float x : {320.0f, 640.0f}) world().spawn(floor, MapCollider{}, Transform{{x, 0}});
    const Entity rolling = ball({20, -4.4f}, {400, 0});
    sim->step(120);
    EXPECT_GT(position_of(rolling).x, 700);
    EXPECT_NEAR(position_of(rolling).y, -4, 0.7f);
}

TEST_F(Terrains, ALevelThatWasPatchedSinceASaveIsTracedAfresh) {
    asset_dir.write("map.tmx", tmx(stone + csv_layer("0,0,1,1")));
    build({written_map});
    sim->save(asset_dir.dir / "run.save");
    asset_dir.write("map.tmx", tmx(stone + csv_layer("1,1,1,1")));
    Simulation patched = yard_with(asset_dir.assets());
    patched.load(asset_dir.dir / "run.save");
    patched.step();
    EXPECT_NEAR(cast_ray(patched.world(), {8, -9}, {8, 99}).value().point.y, 0, 0.01f);
}

TEST_F(Terrains, TheTraceThatFollowsALoadOutlivesARestore) {
    asset_dir.write("map.tmx", tmx(stone + csv_layer("0,0,1,1")));
    build({written_map});
    sim->save(asset_dir.dir / "run.save");
    sim.emplace(yard_with(asset_dir.assets()));
    sim->load(asset_dir.dir / "run.save");
    const Snapshot loaded = sim->snapshot();
    sim->step();
    world().get(ground).set({1, 1}, {});
    sim->step();
    sim->restore(loaded);
    EXPECT_NE(world().get<MapCollider>(ground).made_from.value, nullptr);
    sim->step();
    EXPECT_TRUE(cast_ray(world(), {24, -9}, {24, 99}));
}

TEST_F(Terrains, GoWithTheirMapCollider) {
    build(pen_of(4));
    const Entity inside = ball({32, 32});
    sim->step(60);
    EXPECT_LT(position_of(inside).y, 48);
    world().remove<MapCollider>(ground);
    sim->step(60);
    EXPECT_GT(position_of(inside).y, 100);
}

// Release 0.1 saved this after 30 ticks: a box on a map built in code, and beside it a pile with sensors, falling over.
TEST(OldSaves, AMapAndASolverOfTheFirstReleaseLoadWholeAndGoOn) {
    const Assets none;
    Simulation sim = yard_with(none);
    EXPECT_THAT(sim.load(source_dir() / "tests/level/saves/yard-0.1.save"), IsEmpty());
    const Entity map = sim.world().single<TileMap>();
    const MapView view(sim.world());
    EXPECT_EQ(view.tile({-3, 20}), Tile{2});
    EXPECT_EQ(view.change({1, 4}), (CellChange{true, {1}, {1, 2, 3}}));

    const auto& began = sim.log<ContactBegan>();
    const auto& ended = sim.log<ContactEnded>();
    sim.step(30);
    EXPECT_FALSE(sim.world().has<Colliders>(map));
    for (const auto& heard : began) EXPECT_NE(heard.event.other, map);
    for (const auto& heard : ended) EXPECT_NE(heard.event.other, map);
    std::vector<Vec2> places;
    sim.world().each([&](const Body&, const Transform& at) { places.push_back(at.position); });
    // Where that release went on to put them.
    const std::vector<Vec2> wanted{{40, 55.52002f},
                                   {999.232f, 55.55017f},
                                   {1013.9116f, 41.73876f},
                                   {1030.7977f, 38.08836f},
                                   {1046.0127f, 30.51308f}};
    ASSERT_EQ(places.size(), wanted.size());
    for (std::size_t at = 0; at < wanted.size(); ++at) EXPECT_LT(distance(places[at], wanted[at]), 1e-3f) << at;
}

TEST_F(Terrains, WhatIsSolidBeyondTheRangeOfPhysicsIsAnError) {
    build(pen_of(4));
    world().get(ground).set({-30000, 0}, {1});
    EXPECT_THAT(error_of([&] { sim->step(); }), HasSubstr("reaches more than 320000 pixels from the level's origin"));
}

} // namespace reprise::test::levels
