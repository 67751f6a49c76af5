// Colliders that the game moves by their `Transform`.
#include "physics/lab.hpp"
#include "support/allocations.hpp"

#include <reprise/components/teleported.hpp>
#include <reprise/grid/walking.hpp>
#include <reprise/level/collision.hpp>
#include <reprise/sprite/parent.hpp>
#include <reprise/sprite/tween.hpp>

namespace reprise::test::lab::moves {

enum class Kind : std::uint8_t { bare, fixed, kinematic, one_way, changing, synced, tile_map, child, kinematic_child };

/// A platform of each kind, 96 wide with its top at y = 0, and what moves it.
struct Platforms : testing::TestWithParam<Kind>, Lab {
    Platforms() {
        const Collider slab{.shape = Box{{96, 16}}, .offset = {0, 8}, .one_way = is(Kind::one_way), .friction = 9};
        mover = platform = world().spawn(Transform{});
        if (is(Kind::child) || is(Kind::kinematic_child)) {
            platform = world().spawn(Parent{world().spawn(Parent{mover}, Transform{})}, Transform{});
        }
        if (is(Kind::fixed)) world().add(mover, Body{.type = BodyType::fixed});
        if (is(Kind::kinematic) || is(Kind::kinematic_child)) world().add(mover, Body{.type = BodyType::kinematic});
        if (is(Kind::tile_map)) {
            TileMap map{.solid_tiles = {1}};
            map.fill({-3, 0, 6, 1}, {1});
            world().add(platform, map);
            world().add(platform, MapCollider{.friction = 9});
        } else {
            world().add(platform, slab);
        }
    }

    static bool is(Kind kind) { return GetParam() == kind; }

    void move_by(Vec2 way) {
        if (is(Kind::kinematic_child)) {
            body(mover).velocity = way * 60;
        } else {
            position(mover) += way;
        }
        if (is(Kind::changing)) world().get<Collider>(platform).shape = Box{{96.0f + sim.tick() % 2, 16}};
        if (is(Kind::synced)) sync_physics(world());
        sim.step();
    }
    Entity hero_at(Vec2 feet) {
        return world().spawn(Transform{feet}, Body{}, Collider{Capsule{{10, 16}}, {0, -8}}, Platformer{});
    }

    Entity mover, platform;
};
INSTANTIATE_TEST_SUITE_P(, Platforms,
                         testing::Values(Kind::bare, Kind::fixed, Kind::kinematic, Kind::one_way, Kind::changing,
                                         Kind::synced, Kind::tile_map, Kind::child, Kind::kinematic_child));

TEST_P(Platforms, CarryAPlatformerRoundSharpTurnsAndThroughAJump) {
    const Entity hero = hero_at({0, -1});
    sim.step(30);
    for (const Vec2 way : {Vec2{2, 0}, Vec2{-2, -2}, Vec2{0, 2}, Vec2{9, 0}, Vec2{}, Vec2{1, 0}}) {
        for (int tick = 0; tick < 30; ++tick) {
            move_by(way);
            ASSERT_EQ(world().get<Platformer>(hero).ground, platform);
            ASSERT_THAT(position(hero) - position(platform), is_near(Vec2{}, 1)) << way.x << " " << way.y;
        }
    }
    world().get<Platformer>(hero).jump = true;
    for (int tick = 0; tick < 60; ++tick) move_by({1, 0});
    EXPECT_THAT(position(hero) - position(platform), is_near(Vec2{}, 1));
}

TEST_P(Platforms, CarryACrateThatWasAsleep) {
    const Entity crate = thing({0, -8.4f});
    sim.step(60);
    ASSERT_TRUE(body(crate).asleep);
    for (int tick = 0; tick < 120; ++tick) move_by({0.5f, -0.5f});
    EXPECT_THAT(position(platform), is_near(Vec2{60, -60}, 0.01f));
    EXPECT_THAT(position(crate), is_near(Vec2{60, -68.4f}, 1));
    EXPECT_EQ(begins(crate).size(), 1U);
    for (int tick = 0; tick < 90; ++tick) move_by({});
    EXPECT_NEAR(position(crate).y, -68, skin);
    EXPECT_EQ(body(crate).asleep, !is(Kind::changing));
}

TEST_P(Platforms, LaunchNothingByOneMove) {
    const Entity crate = thing({20, -8.4f}), top = thing({20, -24.8f});
    const Entity ball = thing({-20, -4.4f}, {.shape = Circle{4}, .bounce = 0.8f});
    sim.step(60);
    for (const Vec2 way : {Vec2{0, -16}, Vec2{16, 0}, Vec2{0, 16}, Vec2{-16, -16}}) {
        for (int tick = 0; tick < 30; ++tick) {
            move_by(tick == 0 ? way : Vec2{});
            ASSERT_THAT(position(crate) - position(platform), is_near(Vec2{20, -8.4f}, 1)) << way.x << " " << way.y;
            ASSERT_THAT(position(top) - position(platform), is_near(Vec2{20, -24.8f}, 1)) << way.x << " " << way.y;
            ASSERT_THAT(position(ball) - position(platform), is_near(Vec2{-20, -4.4f}, 1)) << way.x << " " << way.y;
        }
    }
}

TEST_P(Platforms, AddNoSpeedToAJumpByOneMove) {
    const Entity hero = hero_at({0, -1});
    for (const Vec2 way : {Vec2{0, -16}, Vec2{16, 0}}) {
        for (int tick = 0; tick < 60; ++tick) move_by({});
        move_by(way);
        world().get<Platformer>(hero).jump = true;
        float height = 0;
        for (int tick = 0; tick < 60; ++tick) {
            move_by({});
            height = std::max(height, position(platform).y - position(hero).y);
        }
        world().get<Platformer>(hero).jump = false;
        EXPECT_NEAR(height, 40, 1.5f) << way.x;
        EXPECT_NEAR(position(hero).x, position(platform).x, 1) << way.x;
    }
}

TEST(MovedColliders, AddNoSpeedByOneMoveToAPlatformerThatLandsOrRunsOffMeanwhile) {
    for (int move_at = 0; move_at < 40; ++move_at) {
        Lab lab;
        const Entity lift = lab.wall({0, 4}, {Box{{60, 8}}});
        const Entity hero = lab.world().spawn(Transform{{0, -12}}, Body{}, Collider{}, Platformer{.move = 1});
        for (int tick = 0; tick < 45; ++tick) {
            if (tick == move_at) lab.position(lift).x += 10;
            lab.sim.step();
            ASSERT_NEAR(lab.body(hero).velocity.x, 45, 45.1f) << move_at << " " << tick;
        }
    }
}

TEST(MovedColliders, CarryAStackAndAPlatformerOnItAtAnyPace) {
    for (const int substeps : {1, 4}) {
        for (const int every : {1, 2, 7}) {
            Lab lab{{.gravity = {0, gravity}, .substeps = substeps}};
            const Entity lift = lab.wall({0, 4}, {Box{{60, 8}}});
            const Entity crate = lab.thing({0, -8.4f}), top = lab.thing({0, -24.8f});
            const Entity hero = lab.world().spawn(Transform{{0, -41.2f}}, Body{}, Collider{}, Platformer{});
            lab.sim.step(60);
            for (int tick = 0; tick < 120; ++tick) {
                if (tick % every == 0) lab.position(lift).x += 2.5f;
                lab.sim.step();
            }
            lab.sim.step(30);
            for (const Entity rider : {crate, top, hero}) {
                EXPECT_NEAR(lab.position(rider).x, lab.position(lift).x, 1) << substeps << " " << every;
            }
        }
    }
}

TEST(MovedColliders, LeaveAStackAtRestAgainstAWallOrOnTheFloorThatTheySinkInto) {
    for (const Vec2 way : {Vec2{2, 0}, Vec2{0, 2}}) {
        Lab lab;
        lab.floor();
        lab.wall({36, -60}, {Box{{16, 120}}});
        const Entity lift = lab.wall({0, -16}, {Box{{200, 8}}});
        const Entity crate = lab.thing({0, -28.4f}), top = lab.thing({0, -44.8f});
        lab.sim.step(60);
        for (int tick = 0; tick < 20; ++tick) {
            lab.position(lift) += way;
            lab.sim.step();
        }
        lab.sim.step(30);
        const Vec2 rest = way.x > 0 ? Vec2{19.6f, -28.4f} : Vec2{0, -8.4f};
        EXPECT_THAT(lab.position(crate), is_near(rest, 1));
        EXPECT_THAT(lab.position(top), is_near(rest + Vec2{0, -16.4f}, 2));
    }
}

TEST(MovedColliders, DisplaceWhatTheyShoveAndLeaveItNoSpeed) {
    for (const float gap : {0.4f, 6.0f}) {
        for (const bool is_hero : {false, true}) {
            Lab lab;
            lab.floor();
            const Entity door = lab.wall({-16 - gap, -20}, {Box{{16, 40}}});
            const Entity first = lab.thing({0, -8.4f}), second = lab.thing({16.4f, -8.4f});
            if (is_hero) lab.world().add(first, Platformer{});
            lab.sim.step(60);
            lab.position(door).x += 16;
            lab.sim.step(60);
            EXPECT_NEAR(lab.position(first).x, 16.4f - gap, 2) << gap << " " << is_hero;
            EXPECT_NEAR(lab.position(second).x, 32.8f - gap, 2) << gap << " " << is_hero;
        }
    }
}

TEST(MovedColliders, ReturnABallAsFastAsItCame) {
    Lab lab{weightless};
    const Entity bat = lab.wall({}, {Box{{8, 40}}});
    const Entity ball = lab.thing({40, 0}, {.shape = Circle{4}, .bounce = 1}, {.velocity = {-200, 0}});
    for (int tick = 0; tick < 20; ++tick) {
        lab.position(bat).x += 1;
        lab.sim.step();
    }
    EXPECT_THAT(lab.body(ball).velocity, is_near(Vec2{200, 0}, 1));
}

TEST_P(Platforms, FlingNothingWhenTheyAreTeleported) {
    for (const bool by_event : {false, true}) {
        const Vec2 start = position(mover);
        const Entity crate = thing(start + Vec2{20, -8.4f}), hero = hero_at(start + Vec2{-20, -1});
        sim.step(30);
        if (by_event) {
            position(mover) += {0, -40};
            world().send(Teleported{}, {.to = mover});
        } else {
            teleport(world(), mover, start + Vec2{0, -40});
        }
        if (is(Kind::synced)) sync_physics(world());
        sim.step(3);
        for (const Entity rider : {crate, hero}) {
            EXPECT_GT(body(rider).velocity.y, 0) << by_event;
            world().destroy(rider);
        }
    }
}

TEST_P(Platforms, GoOnExactlyFromASnapshotOfAnyTick) {
    Lab other;
    hero_at({-20, -1});
    thing({20, -8.4f});
    for (int tick = 0; tick < 40; ++tick) {
        move_by({1, -0.5f});
        position(mover).x += 1;
        if (tick % 3 == 0) sync_physics(world());
        if (tick % 7 == 0) teleport(world(), mover, position(mover));
        other.sim.restore(sim.snapshot());
        for (Simulation* run : {&sim, &other.sim}) run->step(2);
        ASSERT_EQ(other.sim.hash(), sim.hash()) << tick;
    }
}

TEST(MovedColliders, CarryTheirRiderAllTheWayOfATween) {
    Lab lab;
    const Entity lift = lab.wall({}, {Box{{200, 8}}});
    const Entity hero = lab.world().spawn(Transform{{0, -13}}, Body{}, Collider{Capsule{{10, 16}}}, Platformer{});
    lab.sim.step(30);
    tween(lab.world(), lift, lab.position(lift).x, 50, {.seconds = 1});
    lab.sim.step(90);
    EXPECT_NEAR(lab.position(hero).x, 50, 0.01f);
}

TEST(MovedColliders, PushWhatIsInTheirWayAndTurnWhatIsOnThem) {
    Lab lab{weightless};
    const Entity ram = lab.wall({}, {}), crate = lab.thing({30, 0}, {}, {.damping = 20});
    const Entity paddle = lab.wall({0, 200}, {Box{{100, 4}}}), ball = lab.thing({40, 220}, {Circle{4}});
    lab.sim.step(60);
    for (int tick = 0; tick < 20; ++tick) {
        lab.position(ram).x += 5;
        lab.rotation(paddle) += 0.05f;
        lab.sim.step();
    }
    EXPECT_NEAR(lab.position(crate).x, 116, 1);
    EXPECT_GT(distance(lab.position(ball), Vec2{40, 220}), 15);
    EXPECT_LT(length(lab.body(ball).velocity), 5);
}

TEST(MovedColliders, CostNoAllocationOnASteadyTick) {
    Lab lab;
    const Entity lift = lab.wall({}, {Box{{200, 8}}});
    lab.world().get<Transform>(lift).scale.x = -1;
    lab.world().spawn(Parent{lift}, Transform{}, Collider{.shape = cup(), .offset = {500, 0}, .sensor = true});
    lab.thing({0, -12.4f});
    const auto sway = [&] {
        for (int tick = 0; tick < 60; ++tick) {
            lab.position(lift).x += tick < 30 ? 0.1f : -0.1f;
            lab.sim.step();
        }
    };
    for (int round = 0; round < 3; ++round) sway();
    EXPECT_EQ(allocations_in(sway), 0);
}

enum class Shot : std::uint8_t { bare, fixed, kinematic, dynamic, child, synced };

/// How often a shot that flies along the x axis meets a thin pane.
std::size_t hits_of(Shot kind, float pixels_a_tick, float start, bool shot_is_sensor = true) {
    Lab lab{weightless};
    const Entity pane = lab.wall({2000, 0}, {.shape = Box{{2, 40}}, .sensor = !shot_is_sensor});
    const Entity mover = lab.world().spawn(Transform{{start, 0}});
    const Entity shot = kind == Shot::child ? lab.world().spawn(Parent{mover}, Transform{}) : mover;
    lab.world().add(shot, Collider{.shape = Circle{1}, .sensor = shot_is_sensor});
    if (kind == Shot::fixed) lab.world().add(shot, Body{.type = BodyType::fixed});
    if (kind == Shot::kinematic) lab.world().add(shot, Body{.type = BodyType::kinematic});
    if (kind == Shot::dynamic) lab.world().add(shot, Body{});
    lab.sim.step();
    while (lab.position(mover).x < 2010 + 2 * pixels_a_tick) {
        const float wanted = lab.position(mover).x += pixels_a_tick;
        if (kind == Shot::synced) sync_physics(lab.world());
        lab.sim.step();
        EXPECT_NEAR(lab.position(shot).x, wanted, 0.01f);
    }
    for (const ContactBegan& hit : lab.begins(pane)) EXPECT_THAT(hit.point, is_near(Vec2{2000, 0}, 2));
    EXPECT_EQ(lab.ends(pane).size(), lab.begins(pane).size());
    return lab.begins(pane).size();
}

TEST(MovedSensors, MeetWhatTheyCrossAtAnySpeedThatABodyCanHave) {
    for (const Shot kind : {Shot::bare, Shot::fixed, Shot::kinematic, Shot::dynamic, Shot::child, Shot::synced}) {
        for (const float pixels_a_tick : {10.0f, 50.0f, 67.0f, 333.0f, 1000.0f}) {
            for (const float start : {900.0f, 903.3f, 906.6f}) {
                EXPECT_EQ(hits_of(kind, pixels_a_tick, start), 1U) << static_cast<int>(kind) << " " << pixels_a_tick;
            }
        }
        EXPECT_EQ(hits_of(kind, 1100, 0), 0U);
    }
}

TEST(MovedSensors, MeetWhatTheyCrossOnTheirFirstTickByTheirVelocity) {
    Lab lab{weightless};
    const Entity pane = lab.wall({20, 0}, {Box{{2, 40}}});
    lab.thing({}, {.shape = Circle{1}, .sensor = true}, {.type = BodyType::kinematic, .velocity = {2400, 0}});
    lab.sim.step();
    EXPECT_EQ(lab.begins(pane).size(), 1U);
}

struct Flying {
    Vec2 move{};
};

void fly(const Flying& flying, Transform& at) { at.position += flying.move; }

Entity fire(World& world, Vec2 from, float pixels_a_tick = 50) {
    return world.spawn(Flying{{pixels_a_tick, 0}}, Transform{from}, Collider{.shape = Circle{1}, .sensor = true});
}

/// How often a pane at (120, 0) is hit, if `Shoot` runs on one tick and a later system moves the shots.
template <void (*Shoot)(World&), Stage When = Stage::update>
std::size_t first_tick_hits() {
    const auto add_rules = [](Rules& room) {
        room.system([](World& world) { world.now() == 2 ? Shoot(world) : void(); }, {.stage = When}).each(fly);
    };
    Lab lab{weightless, add_rules}, restored{weightless, add_rules};
    const Entity pane = lab.wall({120, 0}, {Box{{2, 40}}});
    fire(lab.world(), {0, 900}, 0);
    for (int tick = 0; tick < 5; ++tick) {
        restored.sim.restore(lab.sim.snapshot());
        for (Simulation* run : {&lab.sim, &restored.sim}) run->step();
        EXPECT_EQ(restored.sim.hash(), lab.sim.hash()) << tick;
    }
    return lab.begins(pane).size();
}

void shoot(World& world) { fire(world, {100, 0}); }
void shoot_from_origin(World& world) { fire(world, {}, 125); }
void shoot_and_sync(World& world) {
    shoot(world);
    sync_physics(world);
}
void shoot_kinematic(World& world) { world.add(fire(world, {100, 0}), Body{.type = BodyType::kinematic}); }
void shoot_parent(World& world) {
    const Entity parent = world.spawn(Flying{{50, 0}}, Transform{{100, 0}});
    world.spawn(Parent{parent}, Collider{.shape = Circle{1}, .sensor = true});
}
void shoot_from_pool(World& world) {
    const Entity shot = world.single<Flying>();
    teleport(world, shot, {100, 0});
    world.get<Flying>(shot).move = {50, 0};
}

TEST(MovedSensors, MeetWhatTheyCrossOnTheTickOfTheirSpawnOrTeleport) {
    EXPECT_EQ(first_tick_hits<shoot>(), 1U);
    EXPECT_EQ((first_tick_hits<shoot, Stage::input>()), 1U);
    EXPECT_EQ((first_tick_hits<shoot, Stage::late>()), 1U);
    EXPECT_EQ(first_tick_hits<shoot_from_origin>(), 1U);
    EXPECT_EQ(first_tick_hits<shoot_and_sync>(), 1U);
    EXPECT_EQ(first_tick_hits<shoot_kinematic>(), 1U);
    EXPECT_EQ(first_tick_hits<shoot_parent>(), 1U);
    EXPECT_EQ(first_tick_hits<shoot_from_pool>(), 1U);
}

struct Launched {};

TEST(MovedSensors, MeetWhatTheyCrossWhenAListenerMovesThemAfterTheLastSystem) {
    Lab lab{weightless, [](Rules& room) {
                room.on([](World&, const Launched&, const Flying& flying, Transform& at) { fly(flying, at); });
                room.system(
                    [](World& world) {
                        if (world.now() == 2) world.send(Launched{}, {.to = fire(world, {100, 0})});
                    },
                    {.priority = -2'000'000});
            }};
    const Entity pane = lab.wall({120, 0}, {Box{{2, 40}}});
    lab.sim.step(5);
    EXPECT_EQ(lab.begins(pane).size(), 1U);
}

void spawn_and_place(World& world) { world.get<Transform>(fire(world, {100, 0}, 0)).position.x = 150; }
void spawn_unplaced(World& world) { fire(world, {}, 300); }
void spawn_and_announce_jump(World& world) { world.send(Teleported{}, {.to = fire(world, {100, 0})}); }
void spawn_child(World& world) { world.spawn(Parent{{}, {{150, 0}}}, Transform{{100, 0}}, Collider{.sensor = true}); }

TEST(MovedSensors, MeetNothingOnTheWayToWhereTheyAreFirstPlaced) {
    EXPECT_EQ(first_tick_hits<spawn_and_place>(), 0U);
    EXPECT_EQ(first_tick_hits<spawn_unplaced>(), 0U);
    EXPECT_EQ(first_tick_hits<spawn_and_announce_jump>(), 0U);
    EXPECT_EQ(first_tick_hits<spawn_child>(), 0U);
}

TEST(MovedSensors, OfAWalkerMeetNothingOnTheWayToACellThatItIsPutOn) {
    Lab lab{weightless, [](Rules& room) { room.state(grid::Board{.area = {0, 0, 20, 20}}); }};
    for (const float x : {40.0f, 104.0f}) lab.wall({x, 8}, {Box{{2, 40}}});
    const auto walker = lab.world().spawn(grid::Walker{.cell = {4, 0}}, Transform{}, Collider{.sensor = true});
    const auto bearer = lab.world().spawn(grid::Walker{.cell = {4, 1}}, Transform{});
    lab.world().spawn(Parent{bearer}, Collider{.shape = Circle{2}, .sensor = true});
    lab.sim.step();
    lab.world().get(walker).cell = {9, 0};
    lab.world().get(bearer).cell = {9, 1};
    lab.sim.step();
    EXPECT_EQ(lab.position(walker), (Vec2{152, 8}));
    EXPECT_THAT(lab.began, IsEmpty());
}

TEST(MovedSensors, AndStillOnesMeetASolidThatIsMovedAcross) {
    for (const Shot kind : {Shot::bare, Shot::kinematic, Shot::child}) {
        for (const float pixels_a_tick : {30.0f, 333.0f}) EXPECT_EQ(hits_of(kind, pixels_a_tick, 905, false), 1U);
    }
}

TEST(MovedSensors, MeetWhatTheySwingThroughButNotWhatLiesBesideAHalfTurn) {
    for (const float turn : {1.2f, pi}) {
        Lab lab{weightless};
        const Entity blade = lab.wall({}, {.shape = Box{{40, 2}}, .offset = {30, 0}, .sensor = true});
        for (const float side : {-0.6f, 0.6f}) lab.wall(from_angle(side) * 40, {Circle{2}});
        lab.sim.step();
        lab.rotation(blade) = turn;
        lab.sim.step();
        EXPECT_EQ(lab.begins(blade).size(), turn < 2 ? 1U : 0U);
    }
}

TEST(MovedSensors, MeetNothingOnTheWayOfAJump) {
    using Jump = void (*)(World&, Entity);
    const Jump jumps[] = {
        [](World& world, Entity sensor) { teleport(world, sensor, {60, 0}); },
        [](World& world, Entity sensor) {
            world.get<Transform>(sensor).position = {60, 0};
            world.send(Teleported{}, {.to = sensor});
        },
        // It is picked up.
        [](World& world, Entity sensor) { world.add(sensor, Parent{world.spawn(Transform{{60, 0}})}); },
        // It is switched on where it is needed.
        [](World& world, Entity sensor) {
            world.get<Transform>(sensor).position = {60, 0};
            world.get<Collider>(sensor).mask = collision_layer(0);
        },
        // Another is put in its place after a query has seen it.
        [](World& world, Entity) {
            const Entity late = world.spawn(Transform{}, Collider{.sensor = true});
            sync_physics(world);
            world.get<Transform>(late).position = {60, 0};
        }};
    for (const Jump jump : jumps) {
        Lab lab{weightless};
        const Entity sensor = lab.wall({}, {.sensor = true}), pane = lab.wall({30, 0}, {Box{{2, 40}}});
        const Entity goal = lab.wall({60, 0}, {Circle{1}});
        lab.sim.step();
        jump(lab.world(), sensor);
        lab.sim.step(2);
        EXPECT_THAT(lab.begins(pane), IsEmpty());
        EXPECT_EQ(lab.begins(goal).size(), 1U);
    }
}

TEST(MovedSensors, JumpWithAParentThatIsPutElsewhereOrTurnsRound) {
    Lab lab{weightless};
    const Entity hero = lab.thing({}, {.mask = 0});
    const Entity reach = lab.world().spawn(Parent{hero, {{20, 0}}}, Transform{}, Collider{Circle{2}, {}, 0, true});
    for (const float x : {50.0f, 100.0f}) lab.wall({x, 0}, {Box{{2, 40}}});
    lab.sim.step();
    lab.position(hero).x = 100;
    lab.sim.step();
    lab.world().get<Transform>(hero).scale.x = -1;
    lab.sim.step();
    EXPECT_NEAR(lab.position(reach).x, 80, 0.01f);
    EXPECT_THAT(lab.began, IsEmpty());
}

} // namespace reprise::test::lab::moves
