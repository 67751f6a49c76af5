#include "signals.hpp"

#include <gmock/gmock.h>

#include <limits>

namespace reprise::test::effects {

class SoundEffects : public testing::Test {
protected:
    /// The level on either side once a change has settled.
    std::pair<float, float> settled() {
        const Stereo heard = listen(mixer, 1);
        return {heard.left.back(), heard.right.back()};
    }

    Assets assets;
    Sound beep = add_sound(assets, "beep", tone(600, 0.1));
    Sound steady = add_sound(assets, "steady", Samples(Mixer::rate, 0.1f));
    Mixer mixer{assets, {.voices = 4}};
};

TEST_F(SoundEffects, ASoundComesOutAsItIsAndThenEnds) {
    mixer.effects.play(PlaySound{beep});
    const Stereo heard = listen(mixer, 6);
    EXPECT_EQ(heard.left, tone(600, 0.1));
    EXPECT_EQ(heard.right, heard.left);
    EXPECT_EQ(mixer.effects.in_use(), 0);
    EXPECT_EQ(peak_of(listen(mixer, 1).left), 0);
}

TEST_F(SoundEffects, StereoKeepsItsSides) {
    mixer.effects.play(PlaySound{.sound = add_sound(assets, "wide", {0.25f, -0.5f}, Mixer::rate, 2), .loop = true});
    EXPECT_EQ(settled(), std::pair(0.25f, -0.5f));
}

TEST_F(SoundEffects, VolumesMultiply) {
    mixer.volumes = {.master = 0.5f, .music = 0.1f, .effects = 0.25f};
    mixer.effects.play(PlaySound{.sound = steady, .volume = 2});
    EXPECT_FLOAT_EQ(settled().first, 0.025f);
    mixer.volumes = {.master = 0.5f};
    EXPECT_FLOAT_EQ(settled().first, 0.1f);
}

TEST_F(SoundEffects, PanTurnsTheFarSideDown) {
    mixer.effects.play(PlaySound{.sound = steady, .pan = -1});
    EXPECT_EQ(settled(), std::pair(0.1f, 0.0f));
    mixer.effects.adjust({.pan = 0.5f});
    const auto [left, right] = settled();
    EXPECT_NEAR(left, 0.0707, 1e-4);
    EXPECT_EQ(right, 0.1f);
}

TEST_F(SoundEffects, DoublePitchIsAnOctaveUpAndHalfAsLong) {
    mixer.effects.play(PlaySound{.sound = beep, .pitch = 2});
    EXPECT_NEAR(level_of(1200, listen(mixer, 3).left), 0.5, 0.001);
    EXPECT_EQ(mixer.effects.in_use(), 0);
}

TEST_F(SoundEffects, AnotherRateLoopsTrueAndWithoutASeam) {
    mixer.effects.play(PlaySound{.sound = add_sound(assets, "slow", tone(600, 0.1, 44100), 44100), .loop = true});
    listen(mixer, 1);
    EXPECT_LT(error_between(listen(mixer, 60).left, tone(600, 1)), 1e-4);
}

TEST_F(SoundEffects, StopPicksBySoundAndTagAndDoesNotClick) {
    mixer.effects.play(PlaySound{.sound = steady, .tag = 1});
    mixer.effects.play(PlaySound{.sound = steady, .volume = 2, .tag = 2});
    mixer.effects.stop(StopSound{beep});
    EXPECT_FLOAT_EQ(settled().first, 0.3f);
    mixer.effects.stop(StopSound{.tag = 2});
    const Stereo heard = listen(mixer, 1);
    EXPECT_FLOAT_EQ(heard.left.front(), 0.3f);
    EXPECT_FLOAT_EQ(heard.left.back(), 0.1f);
    EXPECT_LT(largest_jump(heard.left), 0.002);

    mixer.effects.stop(StopSound{.fade_seconds = 0.1f});
    EXPECT_NEAR(listen(mixer, 3).left.back(), 0.0707, 1e-3);
    EXPECT_EQ(listen(mixer, 4).left.back(), 0);
}

TEST_F(SoundEffects, TheOldestGivesWayAtTheLimit) {
    for (const float volume : {1, 0, 0, 0}) mixer.effects.play(PlaySound{.sound = steady, .volume = volume});
    EXPECT_EQ(settled().first, 0.1f);
    mixer.effects.play(PlaySound{.sound = steady, .volume = 2});
    EXPECT_EQ(settled().first, 0.2f);
    EXPECT_EQ(mixer.effects.in_use(), 4);
}

TEST_F(SoundEffects, AFloodSparesLoopsAndHigherPriorities) {
    mixer.effects.play(PlaySound{.sound = steady, .priority = 1});
    mixer.effects.play(PlaySound{.sound = steady, .loop = true});
    for (int tick = 0; tick < 5; ++tick) {
        for (int i = 0; i < 200; ++i) mixer.effects.play(PlaySound{.sound = steady, .volume = 0.5f});
        mixer.effects.play(PlaySound{.sound = steady, .volume = 4, .priority = -1});
        EXPECT_FLOAT_EQ(settled().first, 0.3f);
    }
}

TEST_F(SoundEffects, ASustainedLoopLastsAsLongAsItIsAskedFor) {
    Samples heard;
    for (int tick = 0; tick < 12; ++tick) {
        mixer.effects.sustain({beep}, 0, 7);
        for (const float sample : listen(mixer, 1).left) heard.push_back(sample);
    }
    EXPECT_LT(error_between(heard, tone(600, 0.2)), 1e-6);
    listen(mixer, 1);
    EXPECT_EQ(peak_of(listen(mixer, 1).left), 0);
}

TEST_F(SoundEffects, APositionIsHeardFromTheNearestListenerOfItsScene) {
    const auto heard_from = [&](std::initializer_list<AudioListener> listeners) {
        mixer.effects.listeners = listeners;
        return settled();
    };
    const Vec2 size{400, 300};
    mixer.effects.play(PlaySound{.sound = steady, .position = Vec2{1000, 0}}, 1);
    EXPECT_EQ(heard_from({{1, {1000, 100}, size}}), std::pair(0.1f, 0.1f));

    const auto [left, right] = heard_from({{1, {500, 0}, size}});
    EXPECT_FLOAT_EQ(right, 0.05f);
    EXPECT_LT(left, right / 2);
    EXPECT_FLOAT_EQ(heard_from({{1, {500, 0}, size, pi}}).first, 0.05f);

    EXPECT_EQ(heard_from({{1, {0, 0}, size}, {2, {1000, 0}, size}}), std::pair(0.0f, 0.0f));
    EXPECT_EQ(heard_from({{1, {0, 0}, size}, {1, {1000, 0}, size}}), std::pair(0.1f, 0.1f));
}

TEST_F(SoundEffects, TooLoudAMixIsTurnedDownRatherThanClipped) {
    for (int i = 0; i < 4; ++i) mixer.effects.play(PlaySound{.sound = beep, .volume = 2, .loop = true});
    EXPECT_LE(peak_of(listen(mixer, 1).left), 1);
    const Samples heard = listen(mixer, 6).left;
    EXPECT_NEAR(level_of(600, heard), 1, 0.01);
    EXPECT_LT(level_of(1800, heard), 0.001);
}

TEST_F(SoundEffects, SenselessValuesDoNotSpoilTheMix) {
    const Sound empty = add_sound(assets, "empty", {});
    const Sound tiny = add_sound(assets, "tiny", {0.1f});
    for (const float odd : {std::nanf(""), std::numeric_limits<float>::infinity(), -1e30f, 0.0f}) {
        mixer.effects.listeners = {AudioListener{}};
        mixer.volumes = {.music = odd};
        for (const Sound sound : {beep, empty, tiny, Sound{}}) {
            mixer.effects.play(PlaySound{sound, odd, odd, odd, Vec2{odd, odd}, true});
        }
        for (const float sample : listen(mixer, 1).left) ASSERT_LE(std::abs(sample), 1);
        mixer.effects.stop(StopSound{.fade_seconds = odd});
    }
}

TEST_F(SoundEffects, AVoiceOutlivesTheReloadOfItsSound) {
    mixer.effects.play(PlaySound{steady});
    listen(mixer, 1);
    add_sound(assets, "steady", Samples(Mixer::rate, 0.4f));
    EXPECT_EQ(settled().first, 0.1f);
    mixer.effects.play(PlaySound{steady});
    EXPECT_EQ(settled().first, 0.5f);
}

} // namespace reprise::test::effects
