#include "physics/lab.hpp"

namespace reprise::test::lab {
namespace {

struct Sword {};
struct Zombie {
    int number = 0;
};
struct Tally {
    std::vector<int> numbers{};
};

TEST(Contacts, ReachBothEntitiesWithPointNormalAndImpulse) {
    Lab lab{weightless};
    const Entity ground = lab.floor(), ball = lab.thing({30, -20}, {Circle{8}}, {.velocity = {0, 120}, .mass = 3});
    lab.sim.step(20);
    ASSERT_EQ(lab.began.size(), 2U);
    const ContactBegan mine = lab.begins(ball).at(0), its = lab.begins(ground).at(0);
    EXPECT_EQ(mine.self, ball);
    EXPECT_EQ(mine.other, ground);
    EXPECT_EQ(its.other, ball);
    EXPECT_THAT(mine.point, is_near(Vec2{30, 0}, skin));
    EXPECT_THAT(mine.normal, is_near(Vec2{0, 1}, 0.001f));
    EXPECT_THAT(its.normal, is_near(Vec2{0, -1}, 0.001f));
    EXPECT_NEAR(mine.impulse, 3 * 120, 1);
    EXPECT_FALSE(mine.sensor);
    EXPECT_THAT(lab.ended, IsEmpty());
    lab.body(ball).velocity = {0, -120};
    lab.sim.step(5);
    EXPECT_EQ(lab.ends(ball).at(0).other, ground);
    EXPECT_EQ(lab.ends(ground).at(0).other, ball);
}

TEST(Contacts, AreSelectedByComponent) {
    Lab lab{weightless, [](Rules& room) {
                room.state<Tally>().on([](World& world, const ContactBegan&, Sword&, Other<Zombie> zombie) {
                    world.get<Tally>().numbers.push_back(zombie->number);
                });
            }};
    lab.world().spawn(Zombie{1}, Transform{{-10, 0}}, Body{}, Collider{});
    lab.world().spawn(Sword{}, Transform{}, Collider{.shape = Circle{30}, .sensor = true});
    lab.world().spawn(Zombie{2}, Transform{{20, 0}}, Body{}, Collider{});
    lab.world().spawn(Zombie{3}, Transform{{200, 0}}, Body{}, Collider{});
    lab.thing({0, 20});
    lab.sim.step(5);
    EXPECT_THAT(lab.world().get<Tally>().numbers, ElementsAre(1, 2));
}

TEST(Contacts, ComeOnceForAColliderOfManyPieces) {
    Lab lab;
    std::vector<Vec2> ground;
    for (int i = -10; i < 100; ++i) ground.push_back({4.0f * i, 0});
    lab.wall({}, {.shape = Chain{ground}, .friction = 0});
    const Entity sledge = lab.thing({0, -1}, {cup()}, {.velocity = {100, 0}});
    lab.sim.step(120);
    EXPECT_NEAR(lab.body(sledge).velocity.x, 100, 2);
    EXPECT_EQ(lab.begins(sledge).size(), 1U);
    EXPECT_THAT(lab.ended, IsEmpty());
}

TEST(Contacts, NameWhichOfSeveralCollidersTouched) {
    Lab lab;
    const Entity ground = lab.floor();
    const Entity robot = lab.world().spawn(
        Transform{{0, -30}}, Body{.fixed_rotation = true}, Collider{},
        Colliders{
            {{.offset = {0, -16}}, {.shape = Circle{4}, .offset = {0, 16}}, {.offset = {0, 16}, .sensor = true}}});
    lab.sim.step(60);
    EXPECT_NEAR(lab.position(robot).y, -20, skin);
    const std::vector<ContactBegan> heard = lab.begins(robot);
    ASSERT_EQ(heard.size(), 2U);
    EXPECT_TRUE(heard[0].sensor);
    EXPECT_EQ(heard[0].collider, 3);
    EXPECT_EQ(heard[1].collider, 2);
    EXPECT_EQ(lab.begins(ground).at(1).other_collider, 2);
}

TEST(Contacts, NeedEachColliderInTheOthersMask) {
    constexpr Layers ghosts = collision_layer(31);
    Lab lab;
    lab.wall({0, 16}, {.shape = Box{{400, 32}}, .mask = ~ghosts});
    const Entity ghost = lab.thing({0, -20}, {.layers = ghosts}), aloof = lab.thing({50, -20}, {.mask = ghosts});
    const Entity both = lab.thing({100, -20}, {.layers = ghosts | collision_layer(4)});
    lab.sim.step(60);
    EXPECT_GT(lab.position(ghost).y, 100);
    EXPECT_GT(lab.position(aloof).y, 100);
    EXPECT_NEAR(lab.position(both).y, -8, skin);
    EXPECT_EQ(lab.began.size(), 2U);
}

TEST(Contacts, OfASensorStopNothing) {
    Lab lab{weightless};
    const Entity gate = lab.wall({50, 0}, {.sensor = true}), ball = lab.thing({}, {Circle{4}}, {.velocity = {60, 0}});
    lab.sim.step(100);
    EXPECT_NEAR(lab.position(ball).x, 100, 0.01f);
    ASSERT_EQ(lab.begins(gate).size(), 1U);
    EXPECT_TRUE(lab.begins(gate)[0].sensor);
    EXPECT_THAT(lab.begins(gate)[0].normal, is_near(Vec2{-1, 0}, 0.001f));
    EXPECT_NEAR(lab.began[0].tick, 38, 1);
    ASSERT_EQ(lab.ends(gate).size(), 1U);
    EXPECT_NEAR(lab.ended[0].tick, 61, 1);
}

TEST(Contacts, EndWhenTheOtherBecomesInactiveAndBeginAgainAfter) {
    Lab lab;
    const Entity ground = lab.floor(), crate = lab.thing({0, -8});
    lab.sim.step(60);
    lab.world().set_active(crate, false);
    lab.sim.step();
    EXPECT_EQ(lab.ends(ground).size(), 1U);
    lab.world().set_active(crate, true);
    lab.sim.step(5);
    EXPECT_EQ(lab.begins(ground).size(), 2U);
}

TEST(Contacts, LastThroughAChangeOfTheCollider) {
    Lab lab;
    lab.floor();
    const Entity crate = lab.thing({0, -8});
    for (int tick = 0; tick < 30; ++tick) {
        lab.world().get<Collider>(crate).shape = Box{{16.0f + tick, 16}};
        lab.sim.step();
    }
    EXPECT_EQ(lab.begins(crate).size(), 1U);
    EXPECT_THAT(lab.ended, IsEmpty());
}

TEST(OneWayPlatforms, LetABodyUpAndThenBearIt) {
    for (const Shape& shape : {Shape{Box{{64, 8}}}, Shape{Chain{{{-32, -4}, {32, -4}}}}}) {
        Lab lab;
        lab.wall({0, 4}, {.shape = shape, .one_way = true});
        const Entity jumper = lab.thing({0, 40}, {}, {.velocity = {0, -400}});
        lab.sim.step(25);
        EXPECT_THAT(lab.began, IsEmpty());
        lab.sim.step(120);
        EXPECT_NEAR(lab.position(jumper).y, -8, skin);
        EXPECT_TRUE(lab.body(jumper).asleep);
        EXPECT_EQ(lab.begins(jumper).size(), 1U);
        EXPECT_THAT(lab.ended, IsEmpty());

        lab.body(jumper).drop = true;
        lab.sim.step(30);
        EXPECT_GT(lab.position(jumper).y, 50);
        EXPECT_EQ(lab.ends(jumper).size(), 1U);
    }
}

TEST(OneWayPlatforms, LetThroughWhatGotOnlyHalfwayOrCameFromTheSide) {
    Lab lab;
    lab.wall({0, 4}, {.shape = Box{{64, 8}}, .one_way = true});
    const Entity weak = lab.thing({0, 40}, {}, {.velocity = {0, -280}});
    const Entity sideways =
        lab.thing({-100, 4}, {.mask = collision_layer(0)}, {.velocity = {400, 0}, .gravity_scale = 0});
    lab.world().get<Collider>(weak).layers = collision_layer(1);
    lab.sim.step(60);
    EXPECT_GT(lab.position(weak).y, 100);
    EXPECT_THAT(lab.position(sideways), is_near(Vec2{300, 4}, 0.1f));
    EXPECT_THAT(lab.began, IsEmpty());
}

TEST(OneWayPlatforms, BearABodyOfManyPiecesOnlyByWhatIsLowestThere) {
    const Colliders capsule{{{Capsule{{10, 30}}, {0, -15}}}};
    const Colliders snowman{{{Circle{8}, {0, -8}}, {Box{{8, 8}}, {0, -24}}}};
    const Colliders egg{{{Polygon{ring_of(24, 15)}, {0, -15}}}};
    for (const Colliders& colliders : {capsule, snowman, egg}) {
        for (int sunk = 4; sunk < 30; ++sunk) {
            Lab lab;
            lab.wall({}, {.shape = Chain{{{-32, 0}, {32, 0}}}, .one_way = true});
            const Entity faller = lab.world().spawn(Transform{{0, static_cast<float>(sunk)}}, Body{}, colliders);
            lab.sim.step(30);
            EXPECT_GT(lab.position(faller).y, 100) << sunk;
        }
    }
    Lab lab;
    lab.wall({0, 2}, {.shape = Box{{20, 4}}, .one_way = true});
    const Colliders table{{{Box{{60, 4}}}, {Box{{4, 20}}, {-28, 12}}, {Box{{4, 20}}, {28, 12}}}};
    const Entity astride = lab.world().spawn(Transform{{0, -40}}, Body{}, table);
    lab.sim.step(60);
    EXPECT_NEAR(lab.position(astride).y, -2, skin);
}

TEST(OneWayPlatforms, CatchAFastFall) {
    Lab lab;
    lab.wall({}, {.shape = Chain{{{-32, 0}, {32, 0}}}, .one_way = true});
    const Entity stone = lab.thing({0, -300}, {Circle{3}}, {.velocity = {0, 3000}});
    lab.sim.step(30);
    EXPECT_NEAR(lab.position(stone).y, -3, skin);
}

// What Box2D forbids inside its callbacks.

TEST(ContactListeners, MaySpawnDestroyTeleportAndDeactivate) {
    Lab lab{{.gravity = {0, gravity}}, [](Rules& room) {
                room.on([](World& world, const ContactBegan& hit, Sword&, Other<Zombie> zombie) {
                    if (zombie->number == 0) world.destroy(zombie);
                    if (zombie->number == 1) teleport(world, zombie, {5000, 0});
                    if (zombie->number == 2) world.set_active(zombie, false);
                    if (zombie->number == 3) world.destroy(hit.self);
                    world.spawn(Transform{{-5000, 0}}, Body{}, Collider{});
                });
            }};
    const Entity blade = lab.floor();
    lab.world().add(blade, Sword{});
    Entity zombies[4];
    for (int i = 0; i < 4; ++i) {
        zombies[i] = lab.world().spawn(Zombie{i}, Transform{{50.0f * i, -10 - 20.0f * i}}, Body{}, Collider{});
    }
    lab.sim.step(60);
    EXPECT_FALSE(lab.world().alive(zombies[0]));
    EXPECT_EQ(lab.position(zombies[1]).x, 5000);
    EXPECT_FALSE(lab.world().active(zombies[2]));
    EXPECT_FALSE(lab.world().alive(blade));
    EXPECT_GT(lab.position(zombies[3]).y, 50);
    EXPECT_EQ(lab.world().count<Body>(), 6);
    EXPECT_EQ(lab.ends(blade).size(), 3U);
    EXPECT_EQ(lab.begins(zombies[3]).size(), 1U);
    EXPECT_EQ(lab.ends(zombies[3]).size(), 1U);
}

struct Coin {
    int worth = 0;
};
struct Purse {};

void tally(World& world, int number) { world.get<Tally>().numbers.push_back(number); }

/// A simulation with no log, or with one, which has the router deliver contacts another way.
struct ListenersToOneContact : testing::TestWithParam<bool> {
    /// Touches a purse with each of these coins, which is spawned before it or after it.
    static std::vector<int> tally_of(void (*add_rules)(Rules&), bool coins_first, const std::vector<int>& worths) {
        Simulation sim{Lab::rulebook(weightless, add_rules)};
        if (GetParam()) sim.log<ContactBegan>();
        sim.start();
        const Collider purse{.sensor = true, .layers = collision_layer(1)};
        if (!coins_first) sim.world().spawn(Purse{}, Transform{}, purse);
        for (const int worth : worths) sim.world().spawn(Coin{worth}, Transform{{1, 0}}, Collider{});
        if (coins_first) sim.world().spawn(Purse{}, Transform{}, purse);
        sim.step(3);
        std::vector<int> numbers = sim.world().get<Tally>().numbers;
        std::ranges::sort(numbers);
        return numbers;
    }
};
INSTANTIATE_TEST_SUITE_P(, ListenersToOneContact, testing::Bool());

void listen_on_both_sides(Rules& room) {
    room.state<Tally>()
        .on([](World& world, const ContactBegan&, Purse&, Other<Coin> coin) { tally(world, 100 + coin->worth); })
        .on([](World& world, const ContactBegan&, Coin& coin, Other<Purse>) { tally(world, 200 + coin.worth); })
        .on([](World& world, const ContactBegan& hit, Purse&, Other<const Coin>) {
            tally(world, 300 + world.get<Coin>(hit.other).worth);
        });
}

TEST_P(ListenersToOneContact, AllHearItThoughTheFirstDestroysEitherSide) {
    void (*const games[])(Rules&) = {
        [](Rules& room) {
            listen_on_both_sides(room.on([](World& world, const ContactBegan&, Purse&, Other<Coin> coin) {
                world.destroy(coin);
                EXPECT_EQ(world.count<Coin>(), 0);
            }));
        },
        [](Rules& room) {
            listen_on_both_sides(
                room.on([](World& world, const ContactBegan& hit, Coin&) { world.destroy(hit.self); }));
        },
        [](Rules& room) {
            listen_on_both_sides(room.on([](World& world, const ContactBegan& hit) {
                world.destroy(hit.self);
                world.destroy(hit.other);
            }));
        }};
    for (const auto add_rules : games) {
        for (const bool coins_first : {false, true}) {
            EXPECT_THAT(tally_of(add_rules, coins_first, {5}), ElementsAre(105, 205, 305));
        }
    }
}

TEST_P(ListenersToOneContact, HearNoSecondHitOfWhatTheFirstDestroyed) {
    const auto add_rules = [](Rules& room) {
        listen_on_both_sides(room.on([](World& world, const ContactBegan& hit, Purse&) { world.destroy(hit.self); }));
    };
    for (const bool coins_first : {false, true}) {
        EXPECT_THAT(tally_of(add_rules, coins_first, {5, 7}), ElementsAre(105, 205, 305));
    }
}

TEST_P(ListenersToOneContact, OneThatMergesTwoEqualsRunsOnce) {
    const auto add_rules = [](Rules& room) {
        room.state<Tally>()
            .on_enter([](World& world) {
                for (const int worth : {1, 2}) world.spawn(Coin{worth}, Transform{}, Collider{.sensor = true});
            })
            .on([](World& world, const ContactBegan& hit, Coin& coin, Other<Coin> other) {
                tally(world, coin.worth + other->worth);
                world.destroy(hit.self);
                world.destroy(other);
            });
    };
    EXPECT_THAT(tally_of(add_rules, false, {}), ElementsAre(3));
}

TEST_P(ListenersToOneContact, AreTheLastThatCanReadWhatTheyDestroyed) {
    const auto add_rules = [](Rules& room) {
        room.state<Tally>()
            .on([](World& world, const ContactBegan&, Purse&, Other<Coin> coin) {
                world.destroy(coin);
                world.send(Sword{}, {.from = coin});
            })
            .on([](World& world, const Sword&) { tally(world, world.get<Coin>(world.event().from).worth); });
    };
    EXPECT_THAT(error_of([&] { tally_of(add_rules, false, {5}); }), HasSubstr("which is dead"));
}

// Box2D ends a contact inside `DestroyBody`.

TEST(ContactListeners, HearTheEndOnTheTickThatTheOtherIsDestroyedAndCanStillReadIt) {
    for (const bool sensor : {false, true}) {
        Lab lab{weightless, [](Rules& room) {
                    room.state<Tally>()
                        .each(
                            [](World& world, Entity entity, Zombie&) {
                                if (world.now() == 1) world.destroy(entity);
                            },
                            {.stage = Stage::late})
                        .on([](World& world, const ContactEnded&, Sword&, Other<Zombie> zombie) {
                            world.get<Tally>().numbers.push_back(zombie->number);
                        });
                }};
        lab.world().spawn(Sword{}, Transform{}, Collider{.sensor = sensor});
        lab.world().spawn(Zombie{7}, Transform{{15, 0}}, Body{}, Collider{});
        lab.sim.step(10);
        EXPECT_THAT(lab.world().get<Tally>().numbers, ElementsAre(7));
        ASSERT_EQ(lab.ended.size(), 1U);
        EXPECT_EQ(lab.ended[0].tick, 1U);
    }
}

} // namespace
} // namespace reprise::test::lab
