#include "ffmpeg.hpp"

#include "audio/loop_tags.hpp"

#include <reprise/sim/simulation.hpp>

namespace reprise::test::loops {

using namespace std::string_literals;
using testing::HasSubstr;

LoopPoints points_of(std::initializer_list<const char*> comments) {
    LoopTags tags;
    for (const char* comment : comments) tags.add(comment);
    return tags.points(1000, 10'000'000);
}

/// So many frames of `once`, played to `end` and from then on from `start`.
Samples unrolled(const Samples& once, std::size_t start, std::size_t end, std::size_t frames) {
    Samples samples(frames);
    for (std::size_t i = 0; i < frames; ++i) samples[i] = once[i < end ? i : start + (i - end) % (end - start)];
    return samples;
}

std::string with_sampler_loop(const std::string& wav, std::size_t first, std::size_t last) {
    const std::string loop = std::string(8, '\0') + little(first) + little(last) + std::string(8, '\0');
    return chunk("RIFF", wav.substr(8) + chunk("smpl", std::string(28, '\0') + little(1) + little(0) + loop));
}

TEST(LoopTagValues, AreSamplesOrTimesUnderAnySpelling) {
    EXPECT_EQ(points_of({"LOOPSTART=100", "LOOPLENGTH=50"}), (LoopPoints{100, 150}));
    EXPECT_EQ(points_of({"loop_start= 100\r\n", "Loop-End=300", "TITLE=5"}), (LoopPoints{100, 300}));
    EXPECT_EQ(points_of({"LoopStart=1.25", "LOOP END=1:02.5"}), (LoopPoints{1250, 62500}));
    EXPECT_EQ(points_of({"LOOPSTART=01:00:02", "LOOPLENGTH=0:01"}), (LoopPoints{3602000, 3603000}));
    EXPECT_EQ(points_of({"LOOPEND=7"}), (LoopPoints{0, 7}));
    EXPECT_EQ(points_of({"LOOPSTART=7", "LOOPLENGTH=0"}), (LoopPoints{7, 0}));
    EXPECT_EQ(points_of({"LOOPSTART=7", "LOOPEND=99999999999999999999999"}), (LoopPoints{7, 0}));
}

TEST(LoopTagValues, ThatMakeNoSenseAreNamed) {
    EXPECT_THAT(error_of([] { points_of({"LOOPSTART=-5"}); }), HasSubstr("LOOPSTART is \"-5\""));
    EXPECT_THAT(error_of([] { points_of({"LOOPEND=1.2.3"}); }), HasSubstr("LOOPEND is \"1.2.3\""));
    EXPECT_THAT(error_of([] { points_of({"LOOPSTART=9", "LOOPEND=9"}); }), HasSubstr("not after its start at 9"));
    EXPECT_THAT(error_of([] { points_of({"LOOPSTART=10000000"}); }), HasSubstr("has only 10000000"));
}

class Loops : public FfmpegFiles {
protected:
    Samples heard(const PlayMusic& request, int ticks, double from_seconds = 0) const {
        Mixer mixer(assets);
        mixer.music.play(request, from_seconds);
        return listen(mixer, ticks).left;
    }

    Assets assets;
    Samples clock_samples = ramp(3, Mixer::rate);
    Music clock = add_music(assets, "clock", clock_samples);
};

TEST_F(Loops, TaggedMusicLoopsExactlyInEachFormatAndResumesAtTheRightPlace) {
    // The loop is longer than the ring, so each repeat takes a seek.
    const std::string tags = "-metadata LOOPSTART=30011 -metadata looplength=100003";
    for (const char* file : {"a.ogg", "a.opus", "a.flac", "a.oga", "a.mp3"}) {
        const Samples once = *loaded(file, made(file, tags, sweeps(1, 48000, 3))).samples;
        const Samples expected = unrolled(once, 30011, 130014, 480000);
        const PlayMusic request{assets.open<MusicTrack>(dir / file)};
        EXPECT_LT(error_between(heard(request, 300), expected), 1e-4) << file;
        EXPECT_LT(error_between(heard(request, 60, 8.5), std::span(expected).subspan(408000)), 1e-4) << file;
    }
}

TEST_F(Loops, AWavLoopsByItsSamplerChunkAsMusicAndAsAnEffect) {
    const Samples once = ramp(1, Mixer::rate);
    const Sound sound = assets.open<SoundClip>(dir.write("a.wav", with_sampler_loop(encoded(once), 1000, 1016)));
    const Samples expected = unrolled(once, 1000, 1017, 150 * 800);
    EXPECT_TRUE(heard(PlayMusic{{sound.id}}, 150) == expected);
    EXPECT_TRUE(heard(PlayMusic{.music = {sound.id}, .loop = false}, 60) == once);

    Mixer mixer(assets);
    mixer.effects.play(PlaySound{sound});
    EXPECT_TRUE(listen(mixer, 60).left == once);
    mixer.effects.play(PlaySound{.sound = sound, .loop = true});
    EXPECT_TRUE(listen(mixer, 150).left == expected);
}

TEST_F(Loops, AWavLoopsByItsId3Chunk) {
    const std::string tag = chunk("id3 ", id3_tag("TXXX", "\0Loop_Start\0"s + "0.25"));
    const std::string wav = encoded(ramp(1, 8000), wav_of_floats, 8000);
    EXPECT_EQ(loaded("a.wav", chunk("RIFF", wav.substr(8) + tag)).loop, (LoopPoints{2000, 0}));
}

TEST_F(Loops, ALoopAtAnotherRateHasNoSeam) {
    // Seven periods, after which the file holds something else.
    Samples samples = tone(700, 0.2, 44100);
    std::fill(samples.begin() + 1441, samples.end(), 0.9f);
    const std::string wav = with_sampler_loop(encoded(samples, wav_of_floats, 44100), 1000, 1440);
    const Sound sound = assets.open<SoundClip>(dir.write("a.wav", wav));
    const Samples expected = tone(700, 1);
    EXPECT_LT(error_between(std::span(expected).subspan(800), heard(PlayMusic{{sound.id}}, 59, 1.0 / 60)), 1e-4);
    Mixer mixer(assets);
    mixer.effects.play(PlaySound{.sound = sound, .loop = true});
    listen(mixer, 1);
    EXPECT_LT(error_between(std::span(expected).subspan(800), listen(mixer, 59).left), 1e-4);
}

TEST_F(Loops, ARequestOverridesThePointsOfTheFile) {
    const Music tagged =
        assets.open<MusicTrack>(dir.write("a.wav", with_sampler_loop(encoded(clock_samples), 4800, 47999)));
    EXPECT_TRUE(heard({.music = tagged, .loop_start = 0.5}, 120) == unrolled(clock_samples, 24000, 48000, 96000));
    EXPECT_TRUE(heard({.music = tagged, .loop_end = 0.5}, 120) == unrolled(clock_samples, 4800, 24000, 96000));
    EXPECT_TRUE(heard({.music = clock, .loop_start = 2, .loop_end = 99}, 300) ==
                unrolled(clock_samples, 96000, 144000, 240000));
}

TEST_F(Loops, PointsOutsideTheSoundGiveAWarningAndALoopOfTheWhole) {
    assets.collect_warnings();
    const auto file = dir.write("a.wav", with_sampler_loop(encoded(Samples(100)), 200, 300));
    EXPECT_EQ(assets.get(assets.open<MusicTrack>(file)).loop, LoopPoints{});
    EXPECT_THAT(assets.take_warnings(), testing::ElementsAre(HasSubstr("a.wav: the loop starts at sample 200")));

    testing::internal::CaptureStderr();
    EXPECT_TRUE(heard({.music = clock, .loop_start = 48000}, 200) == unrolled(clock_samples, 0, 144000, 160000));
    EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("clock: its loop ends at 3 s, so it cannot start"));
}

struct Stage {};

Rulebook one_stage() {
    Rulebook rules;
    rules.scene<Stage>();
    rules.first_scene<Stage>();
    return rules;
}

TEST_F(Loops, MusicIsAtItsPlaceInTheLoopAfterALoadOrASkip) {
    Simulation played(one_stage(), assets);
    Simulation restored(one_stage(), assets);
    played.start();
    restored.start();
    Soundtrack skipping{played};
    Soundtrack resuming{restored};
    played.world().send(PlayMusic{.music = clock, .loop_start = 1, .loop_end = 1.75});
    played.step(290);
    skipping.skip();
    restored.restore(played.snapshot());
    for (const auto& [sim, sound] : {std::pair(&played, &skipping), std::pair(&restored, &resuming)}) {
        float last = 0;
        for (int tick = 0; tick < 10; ++tick) {
            sim->step();
            last = sound->mix_tick().back();
        }
        // Of 5 s, 1.75 lead to the first repeat and 3 are four more.
        EXPECT_NEAR(last, 0.125, 1e-5);
    }
}

TEST_F(Loops, ARequestThatEndsBeforeItStartsIsAnError) {
    Simulation sim(one_stage(), assets);
    sim.start();
    sim.world().send(PlayMusic{.music = clock, .loop_start = 2, .loop_end = 1});
    EXPECT_THAT(error_of([&] { sim.step(); }), HasSubstr("loop_end is 1, which is not after the loop's start at 2 s"));
}

/// A ProTracker module of two patterns of 7.68 s. The first holds a square wave of 259 Hz. The second holds one of
/// 518 Hz, and ends with a jump to its own start.
std::string tracker_module() {
    std::string file(1084 + 2048, '\0');
    file.replace(42, 8, {0, 16, 0, 64, 0, 0, 0, 16}); // 16 words long, at full volume, all of it looped
    file.replace(950, 4, {2, 0, 0, 1});               // two patterns in the song
    file.replace(1080, 8, "M.K.\x01\xAC\x10\0", 8);   // sample 1 at period 428
    file.replace(1084 + 1024, 4, "\0\xD6\x10\0", 4);  // and at period 214
    file.replace(file.size() - 2, 2, "\x0B\x01");
    return file + std::string(16, 100) + std::string(16, -100);
}

TEST_F(Loops, ATrackerModuleLoopsAndResumesByItsOwnJump) {
    const Music song = assets.open<MusicTrack>(dir.write("song.mod", tracker_module()));
    EXPECT_NEAR(assets.get(song).seconds, 15.36, 0.01);
    EXPECT_GT(level_of(259, heard({song}, 12, 4)), 0.05);
    for (const double seconds : {15.3, 17.0, 1000.0}) {
        const Samples samples = heard({song}, 30, seconds);
        EXPECT_GT(level_of(518, std::span(samples).last(9600)), 0.05) << seconds;
        EXPECT_LT(level_of(259, std::span(samples).last(9600)), 0.005) << seconds;
    }
    EXPECT_GT(level_of(259, heard({.music = song, .loop_start = 0}, 12, 17)), 0.05);
}

} // namespace reprise::test::loops
