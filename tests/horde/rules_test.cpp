#include "horde.hpp"

#include "support/allocations.hpp"
#include "support/files.hpp"

#include <reprise/replay/replay.hpp>

#include <gmock/gmock.h>

namespace reprise::test::horde_rules {

using namespace horde;

class Horde : public testing::Test {
protected:
    /// An empty graveyard, to which a test brings its own zombies.
    void practise() {
        sim.start(Play{.crowd = 0});
        sim.step();
    }
    void fight_for_real() {
        practise();
        play().crowd.reset();
    }
    void add_zombie(Vec2 from_hero, Breed breed = {}) {
        breed.sheet = assets::zombies::walker;
        spawn_zombie(sim.world(), breed, hero<Transform>().position + from_hero);
        ++play().zombies_left;
    }
    void choose(Action action) {
        sim.tap(action);
        sim.step(2);
    }
    Play& play() { return sim.world().get<Play>(); }
    template <class Component>
    Component& hero() {
        World& world = sim.world().is<Play>() ? sim.world() : *sim.world().below();
        return world.get<Component>(world.single<Hero>());
    }
    template <class Component>
    Component& zombie() {
        return sim.world().get<Component>(sim.world().single<Zombie>());
    }

    Assets files{source_dir() / "games/horde/assets"};
    Simulation sim{make_game(), files, {.screen_size = {384, 216}}};
    const std::vector<Logged<Struck>>& blows = sim.log<Struck>();
};

TEST_F(Horde, ConfirmOnTheFirstScreenStartsAGame) {
    choose(actions::confirm);
    ASSERT_TRUE(sim.world().is<Play>());
    EXPECT_EQ(play().wave, 1);
}

TEST_F(Horde, ASwingFindsAZombieBehindTheHeroHurtsItOnceAndKnocksItBack) {
    practise();
    add_zombie({-20, 0}, {.health = 3, .speed = 0});
    sim.step();
    sim.tap(attack);
    sim.step(40);
    EXPECT_EQ(zombie<Health>().left, 2);
    EXPECT_LT(zombie<Transform>().position.x, hero<Transform>().position.x - 35);
}

TEST_F(Horde, TheSwordCutsAGhostToo) {
    practise();
    add_zombie({20, 0}, {.health = 3, .speed = 0, .ghostly = true});
    choose(attack);
    EXPECT_EQ(zombie<Health>().left, 2);
}

TEST_F(Horde, AKillScoresAndItsCoinsComeToTheHero) {
    practise();
    play().streak = 10;
    add_zombie({20, 0}, {.points = 7, .coins = 2});
    sim.tap(attack);
    sim.step(70);
    EXPECT_EQ(sim.world().count<Zombie>(), 0);
    EXPECT_EQ(play().score, 14);
    EXPECT_EQ(play().coins, 2);
}

TEST_F(Horde, AZombieFindsItsWayAroundAWall) {
    practise();
    hero<Transform>().position = {8 * 16 + 8, 15 * 16 + 8};
    add_zombie({-32, 32}, {.speed = 60});
    sim.step(200);
    EXPECT_FALSE(blows.empty());
}

TEST_F(Horde, ADeadBloaterBurstsAfterAMomentAndHurtsOnlyThoseNearIt) {
    fight_for_real();
    add_zombie({24, 0}, {.speed = 0, .blast = 30});
    const Entity bloater = sim.world().single<Zombie>();
    add_zombie({44, 0}, {.speed = 0});
    add_zombie({-44, 0}, {.speed = 0});
    sim.world().send(Struck{1}, {.to = bloater});
    sim.step(30);
    EXPECT_EQ(blows.size(), 1U);
    sim.step(30);
    EXPECT_EQ(hero<Health>().left, 4);
    EXPECT_LT(zombie<Transform>().position.x, hero<Transform>().position.x);
}

TEST_F(Horde, APauseOnTheTickOfTheShopsOpeningDoesNotCallItOff) {
    practise();
    sim.world().send(WaveCleared{});
    sim.step(110);
    ASSERT_TRUE(sim.world().is<Play>());
    sim.tap(actions::pause);
    sim.step();
    EXPECT_TRUE(sim.world().is<Shop>());
}

TEST_F(Horde, AWaveThatNoBreedFitsIsAnErrorThatNamesTheFile) {
    const TempDir folder;
    std::filesystem::copy(source_dir() / "games/horde/assets", folder.path(), std::filesystem::copy_options::recursive);
    folder.write("breeds.json", "[]");
    const Assets edited{folder.path()};
    Simulation barren{make_game(), edited};
    EXPECT_THAT(error_of([&] { barren.start(Play{.crowd = 1}); }), testing::HasSubstr("breeds.json: wave 1 needs"));
}

TEST_F(Horde, AWaveBringsAsManyAsItAnnouncesAndEveryFifthAWraith) {
    const auto& risen = sim.log<ZombieStirred>();
    const auto& cleared = sim.log<WaveCleared>();
    practise();
    sim.world().send(WaveBegan{5});
    sim.step();
    const int announced = play().zombies_left;
    while (cleared.empty() && sim.tick() < 1500) {
        sim.world().each([&](Entity entity, const Zombie&) { sim.world().send(Struck{1000}, {.to = entity}); });
        sim.step();
    }
    EXPECT_EQ(cleared.size(), 1U);
    EXPECT_EQ(std::ssize(risen), announced);
    EXPECT_EQ(std::ranges::count_if(risen, [](const auto& logged) { return logged.event.breed.ghostly; }), 1);
}

TEST_F(Horde, ACrowdTakesOneHeartAtATimeAndEndsTheStreak) {
    fight_for_real();
    play().streak = 5;
    for (const float side : {-9.0f, 9.0f}) add_zombie({side, 0});
    sim.step(60);
    EXPECT_EQ(hero<Health>().left, 4);
    EXPECT_EQ(play().streak, 0);
}

TEST_F(Horde, ACrowdIsAliveAtOnceAndCannotKillTheHero) {
    sim.start(Play{.crowd = 60});
    EXPECT_EQ(sim.world().count<Zombie>(), 60);
    hero<Health>().left = 1;
    sim.step(240);
    EXPECT_FALSE(blows.empty());
    EXPECT_EQ(hero<Health>().left, 1);
}

TEST_F(Horde, EachWaveIsLargerThanTheLast) {
    practise();
    int last = 0;
    for (int wave = 1; wave <= 5; ++wave) {
        sim.world().send(WaveBegan{wave});
        sim.step();
        EXPECT_GT(play().zombies_left, last);
        last = std::exchange(play().zombies_left, 0);
    }
}

TEST_F(Horde, TheShopSellsUpgradesForCoinsAndLeadsToTheNextWave) {
    practise();
    play().coins = 100;
    const Powers before = play().powers;
    sim.world().send(WaveCleared{});
    sim.step(120);
    ASSERT_TRUE(sim.world().is<Shop>());
    sim.world().get<Shop>().offers = {0};
    sim.step();
    choose(actions::confirm);
    choose(actions::confirm);
    EXPECT_EQ(play().coins, 100 - 12 - 36);
    EXPECT_FLOAT_EQ(play().powers.damage, before.damage + 1.2f);

    play().coins = 35;
    sim.step();
    choose(actions::confirm);
    EXPECT_EQ(play().coins, 35);
    choose(actions::down);
    choose(actions::confirm);
    ASSERT_TRUE(sim.world().is<Play>());
    EXPECT_EQ(play().wave, 2);
}

TEST_F(Horde, PauseFreezesTheFight) {
    practise();
    add_zombie({60, 0});
    choose(actions::pause);
    ASSERT_TRUE(sim.world().is<Pause>());
    const World& fight = *sim.world().below();
    const Vec2 frozen = fight.get<Transform>(fight.single<Zombie>()).position;
    sim.step(30);
    EXPECT_EQ(fight.get<Transform>(fight.single<Zombie>()).position, frozen);
    choose(actions::pause);
    EXPECT_TRUE(sim.world().is<Play>());
}

TEST_F(Horde, AQuickLoadUndoesADeathButNotItsHighScore) {
    fight_for_real();
    choose(actions::quick_save);
    play().score = 50;
    sim.world().send(Struck{5}, {.to = sim.world().single<Hero>()});
    sim.step(100);
    ASSERT_TRUE(sim.world().is<GameOver>());
    choose(actions::quick_load);
    ASSERT_TRUE(sim.world().is<Play>());
    EXPECT_EQ(hero<Health>().left, 5);
    EXPECT_EQ(play().score, 0);
    EXPECT_EQ(sim.world().get<HighScore>().points, 50);
}

TEST_F(Horde, GivingUpKeepsTheScore) {
    fight_for_real();
    play().score = 70;
    for (const Action action : {actions::pause, actions::up, actions::confirm}) choose(action);
    ASSERT_TRUE(sim.world().is<Menu>());
    EXPECT_EQ(sim.world().get<HighScore>().points, 70);
}

// Only what must hold whatever has changed since it was recorded: the run need not be exact.
TEST_F(Horde, TheRunBehindTheMenuIsAFightFromEndToEnd) {
    Replay replay{make_game(), files, files.get(assets::attract)};
    const auto& deaths = replay.simulation().log<Died>();
    while (!replay.ended()) replay.step();
    ASSERT_TRUE(replay.simulation().world().is<Play>());
    EXPECT_FALSE(replay.simulation().world().get<Play>().shows_hud);
    EXPECT_GT(deaths.size(), 10U);
}

TEST_F(Horde, DeathEndsTheGameAndOnlyABetterScoreIsKept) {
    sim.start(Play{});
    for (const int score : {50, 20}) {
        play().score = score;
        sim.world().send(Struck{5}, {.to = sim.world().single<Hero>()});
        sim.step(100);
        ASSERT_TRUE(sim.world().is<GameOver>());
        EXPECT_EQ(sim.world().get<GameOver>().new_high_score, score == 50);
        EXPECT_EQ(sim.world().get<HighScore>().points, 50);
        choose(actions::confirm);
    }
}

TEST_F(Horde, ASteadyTickOfFightingAllocatesNothing) {
    Simulation quiet{make_game(), files};
    quiet.start(Play{.crowd = 30});
    quiet.world().each([](const Zombie&, Health& health) { health.left = 1e6f; });
    quiet.press(attack);
    const auto run_in_circles = [&](int laps) {
        for (int side = 0; side < 4 * laps; ++side) {
            const Action direction = std::array{actions::left, actions::up, actions::right, actions::down}[side % 4];
            quiet.press(direction);
            quiet.step(30);
            quiet.release(direction);
        }
    };
    run_in_circles(10);
    EXPECT_EQ(allocations_in([&] { run_in_circles(3); }), 0U);
}

TEST_F(Horde, NorDoesOneInWhichZombiesRiseDieAndDropLoot) {
    Simulation quiet{make_game(), files};
    quiet.start(Play{.crowd = 0});
    Play& fight = quiet.world().get<Play>();
    fight.zombies_left = 1'000'000;
    fight.powers.pull = 200;
    quiet.press(attack);
    const Vec2 middle = quiet.world().get<Transform>(quiet.world().single<Hero>()).position;
    const auto slay = [&](int zombies, int ticks_apart) {
        for (int zombie = 0; zombie < zombies; ++zombie) {
            const Breed breed{.sheet = assets::zombies::bloater, .blast = 8.0f * (zombie % 2), .points = 1, .coins = 1};
            quiet.world().send(ZombieStirred{breed, middle + from_angle(zombie) * 30});
            quiet.step(ticks_apart);
        }
    };
    // A thicker fight first, so that no pool has a new peak to come.
    quiet.world().send(Healed{1});
    slay(120, 5);
    const int score = fight.score;
    EXPECT_EQ(allocations_in([&] { slay(30, 20); }), 0);
    EXPECT_GE(fight.score, score + 25);
}

} // namespace reprise::test::horde_rules
