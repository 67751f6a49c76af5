#include "signals.hpp"

#include <gmock/gmock.h>

namespace reprise::test::music {

class StreamedMusic : public testing::Test {
protected:
    Assets assets;
    Music low = add_music(assets, "low", tone(600, 0.25, 44100, 0.4), 44100);
    Music high = add_music(assets, "high", tone(1200, 0.25, Mixer::rate, 0.4));
    Music clock = add_music(assets, "clock", ramp(3, 8000), 8000);
    Mixer mixer{assets};
};

TEST_F(StreamedMusic, LoopsWithoutASeamPastTheEndOfItsRing) {
    mixer.music.play(PlayMusic{low});
    listen(mixer, 1);
    EXPECT_LT(error_between(listen(mixer, 150).left, tone(600, 2.5, Mixer::rate, 0.4)), 1e-4);
}

TEST_F(StreamedMusic, PlaysOnceIfAskedAndThenAgain) {
    for (int time = 0; time < 2; ++time) {
        mixer.music.play(PlayMusic{.music = high, .loop = false});
        EXPECT_EQ(listen(mixer, 15).right, tone(1200, 0.25, Mixer::rate, 0.4));
        EXPECT_EQ(peak_of(listen(mixer, 2).right), 0);
    }
}

TEST_F(StreamedMusic, ACrossFadeKeepsThePower) {
    mixer.music.play(PlayMusic{low});
    listen(mixer, 1);
    mixer.music.play(PlayMusic{.music = high, .fade_seconds = 0.5f});
    double last_low = 1;
    for (int tick = 0; tick < 30; ++tick) {
        const Samples heard = listen(mixer, 1).left;
        EXPECT_NEAR(std::hypot(level_of(600, heard), level_of(1200, heard)), 0.4, 0.005);
        EXPECT_LT(level_of(600, heard), last_low);
        last_low = level_of(600, heard);
    }
    EXPECT_LT(level_of(600, listen(mixer, 1).left), 1e-4);
}

TEST_F(StreamedMusic, AskedForAgainItGoesOnAtTheNewVolume) {
    mixer.music.play(PlayMusic{clock});
    listen(mixer, 30);
    mixer.music.play(PlayMusic{.music = clock, .volume = 0.5f});
    mixer.volumes = {.music = 0.5f, .effects = 0};
    EXPECT_NEAR(listen(mixer, 30).left.back(), 0.1 / 4, 1e-5);
}

TEST_F(StreamedMusic, StartsFromAnyTimeCountingRepeats) {
    mixer.music.play(PlayMusic{clock}, 7.5);
    EXPECT_NEAR(listen(mixer, 1).left.front(), 0.15, 1e-5);
    mixer.music.play(PlayMusic{.music = clock, .loop = false}, 7.5);
    EXPECT_EQ(listen(mixer, 1).left.back(), 0);
}

TEST_F(StreamedMusic, ASoundPlaysAsMusicAndMusicAsASound) {
    const TempDir dir;
    const Sound sound = assets.open<SoundClip>(dir.write("theme.wav", encoded(Samples(4800, 0.25f))));
    mixer.music.play(PlayMusic{sound});
    EXPECT_EQ(listen(mixer, 1).left.back(), 0.25f);
    mixer.effects.play(PlaySound{mixer.music.wanted().music});
    EXPECT_EQ(listen(mixer, 1).left.back(), 0.5f);
}

TEST_F(StreamedMusic, FadesOutWhenStopped) {
    mixer.music.play(PlayMusic{low});
    listen(mixer, 1);
    mixer.music.stop(0.1f);
    EXPECT_FALSE(mixer.music.wanted().music);
    EXPECT_GT(peak_of(listen(mixer, 6).left), 0.3);
    EXPECT_LT(peak_of(listen(mixer, 1).left), 1e-4);
}

TEST_F(StreamedMusic, TheLastOfManyQuickChangesIsHeard) {
    for (int change = 0; change < 9; ++change) {
        mixer.music.play(PlayMusic{.music = change % 2 ? low : clock, .fade_seconds = 10});
        listen(mixer, 1);
    }
    mixer.music.play(PlayMusic{high});
    listen(mixer, 2);
    EXPECT_NEAR(level_of(1200, listen(mixer, 1).left), 0.4, 1e-4);
}

TEST_F(StreamedMusic, WaitsOutAStallAndLosesNothing) {
    mixer.music.play(PlayMusic{clock});
    mixer.update();
    Samples starved(2 * Mixer::rate);
    mixer.mix(starved);
    EXPECT_EQ(starved.back(), 0);
    EXPECT_NEAR(listen(mixer, 1).left.front(), peak_of(starved), 1e-5);
}

TEST_F(StreamedMusic, AReloadedTrackTakesOverAtTheSameTime) {
    mixer.music.play(PlayMusic{clock});
    listen(mixer, 30);
    Samples inverted = ramp(3, 8000);
    for (float& sample : inverted) sample = -sample;
    add_music(assets, "clock", inverted, 8000);
    EXPECT_NEAR(listen(mixer, 30).left.back(), -0.1, 1e-4);
}

} // namespace reprise::test::music
