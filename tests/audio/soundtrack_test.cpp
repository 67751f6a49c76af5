#include "playing.hpp"

#include <reprise/components/camera.hpp>

#include <gmock/gmock.h>

namespace reprise::test::soundtrack {

class GameSound : public testing::Test {
protected:
    World& world() { return game.sim.world(); }

    Assets assets;
    Sound steady = add_sound(assets, "steady", Samples(Mixer::rate, 0.25f));
    Music clock = add_music(assets, "clock", ramp(3, 8000), 8000);
    Playing game{assets};
};

TEST_F(GameSound, ASoundStartsOnTheFirstSampleOfItsTick) {
    world().send(PlaySound{steady}, {.after = 3});
    const Samples heard = game.run(5).left;
    EXPECT_EQ(std::ranges::find(heard, 0.25f) - heard.begin(), 3 * 800);
}

TEST_F(GameSound, TicksOfAnyLengthAddUpToTheRate) {
    EXPECT_EQ(Playing(assets, {.ticks_per_second = 7}).run(7).left.size(), Mixer::rate);
}

TEST_F(GameSound, HearingDoesNotChangeTheRun) {
    Simulation silent(two_scenes(), assets);
    silent.start();
    for (Simulation* sim : {&silent, &game.sim}) {
        sim->world().send(PlayMusic{clock});
        sim->world().send(PlaySound{.sound = steady, .loop = true});
    }
    silent.step(5);
    game.run(5);
    EXPECT_EQ(game.sim.hash(), silent.hash());
}

TEST_F(GameSound, APositionFollowsTheCamera) {
    const auto camera = world().spawn(Camera{.center = {1000, 0}});
    world().send(PlaySound{.sound = steady, .position = Vec2{1000, 0}});
    EXPECT_EQ(game.level(), 0.25f);
    world().get(camera).center.x = 900;
    const Stereo heard = game.run(1);
    EXPECT_LT(heard.left.back(), 0.2f);
    EXPECT_EQ(heard.right.back(), 0.25f);
    world().get(camera).center.x = 0;
    EXPECT_EQ(game.level(), 0);
}

TEST_F(GameSound, ASoundPlaysOnAfterItsSceneAndCamera) {
    world().spawn(Camera{.center = {5000, 0}});
    world().send(PlaySound{.sound = steady, .position = Vec2{5000, 0}});
    game.run(1);
    world().go_to(Pause{});
    EXPECT_EQ(game.level(), 0.25f);
}

TEST_F(GameSound, ALoopRestsUnderAPauseAndEndsWithItsScene) {
    world().send(PlaySound{.sound = steady, .loop = true});
    EXPECT_EQ(game.level(), 0.25f);
    world().clock().held_for = 3;
    EXPECT_EQ(game.run(5).left, Samples(5 * 800, 0.25f));
    world().push(Pause{});
    EXPECT_EQ(game.level(), 0);
    world().pop();
    EXPECT_EQ(game.level(), 0.25f);
    world().go_to(Field{});
    EXPECT_EQ(game.level(), 0);
}

TEST_F(GameSound, ALoopIsAdjustedAndFadedByItsTag) {
    world().send(PlaySound{.sound = steady, .loop = true, .tag = 5});
    world().send(AdjustSound{.tag = 5, .volume = 2});
    EXPECT_EQ(game.level(), 0.5f);
    world().send(StopSound{.tag = 5, .fade_seconds = 0.1f});
    EXPECT_NEAR(game.run(3).left.back(), 0.354, 0.001);
    EXPECT_EQ(game.run(4).left.back(), 0);
}

TEST_F(GameSound, ThePlayersVolumesMultiplyTheGames) {
    world().send(PlaySound{steady});
    world().send(SetVolumes{.effects = 0.5f});
    world().send(SetVolumes{.music = 0});
    game.sound.set_volumes({.master = 0.5f});
    EXPECT_EQ(game.level(), 0.0625f);
}

TEST_F(GameSound, MusicAndLoopsResumeAfterALoad) {
    game.run(7);
    world().send(PlayMusic{clock});
    world().send(PlaySound{.sound = steady, .loop = true});
    game.run(40);
    Playing loaded(assets);
    loaded.sim.restore(game.sim.snapshot());
    game.run(5);
    loaded.run(5);
    EXPECT_LT(error_between(loaded.run(5).left, game.run(5).left), 1e-4);
}

TEST_F(GameSound, ARewindSilencesWhatHadNotBegun) {
    const Snapshot before = game.sim.snapshot();
    world().send(PlayMusic{clock});
    world().send(PlaySound{.sound = steady, .loop = true});
    EXPECT_GT(game.level(), 0.25f);
    game.sim.restore(before);
    EXPECT_EQ(game.run(5).left.back(), 0);
}

TEST_F(GameSound, ARewindDoesNotJoltTheMusic) {
    world().send(PlayMusic{clock});
    game.run(10);
    const Snapshot before = game.sim.snapshot();
    game.run(20);
    game.sim.restore(before);
    EXPECT_NEAR(game.run(30).left.back(), 0.1, 1e-4);
}

TEST_F(GameSound, ALoopSentWithoutEndIsAnError) {
    for (int i = 0; i < 5000; ++i) world().send(PlaySound{.sound = steady, .loop = true});
    EXPECT_THAT(error_of([&] { game.run(1); }), testing::HasSubstr("over 4096 sounds are looping"));
}

TEST_F(GameSound, ARewindCutsOffOldSoundsButNotTheOneThatAnnouncesIt) {
    const Snapshot before = game.sim.snapshot();
    world().send(PlaySound{steady});
    EXPECT_EQ(game.level(), 0.25f);
    world().send(PlaySound{.sound = steady, .volume = 0.5f});
    game.sim.step();
    game.sim.restore(before);
    EXPECT_EQ(game.level(), 0.125f);
}

TEST_F(GameSound, MusicThatHasRunOutSoundsAgainAfterALoad) {
    world().send(PlayMusic{.music = clock, .loop = false});
    game.run(60);
    const Snapshot saved = game.sim.snapshot();
    const float unbroken = game.run(10).left.back();
    EXPECT_EQ(game.run(180).left.back(), 0);
    game.sim.restore(saved);
    EXPECT_GT(unbroken, 0.1f);
    EXPECT_NEAR(game.run(10).left.back(), unbroken, 1e-4);
}

TEST_F(GameSound, SkippedTicksLeaveOnlyTheMusicAndAtItsRightPlace) {
    Playing heard(assets);
    for (Playing* each : {&game, &heard}) each->sim.world().send(PlayMusic{clock});
    world().send(PlaySound{steady});
    game.sim.step(30);
    game.sound.skip();
    heard.run(30);
    EXPECT_NEAR(game.run(10).left.back(), heard.run(10).left.back(), 1e-4);
}

} // namespace reprise::test::soundtrack
