#include "signals.hpp"

#include <reprise/audio/wav.hpp>

#include <gmock/gmock.h>

#include <thread>

namespace reprise::test::formats {

using testing::AllOf;
using testing::HasSubstr;

struct Format {
    const char* file;
    int format;
};

constexpr Format sampled_formats[] = {
    {"8 bit.WAV", SF_FORMAT_WAV | SF_FORMAT_PCM_U8},      {"16 bit.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16},
    {"24 bit.wav", SF_FORMAT_WAVEX | SF_FORMAT_PCM_24},   {"a.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16},
    {"a.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS},          {"a.opus", SF_FORMAT_OGG | SF_FORMAT_OPUS},
    {"a.mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III}, {"rf64.wav", SF_FORMAT_RF64 | SF_FORMAT_PCM_16},
    {"aiff.wav", SF_FORMAT_AIFF | SF_FORMAT_PCM_16},
};

constexpr int vorbis = SF_FORMAT_OGG | SF_FORMAT_VORBIS, flac = SF_FORMAT_FLAC | SF_FORMAT_PCM_16;
constexpr int mp3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III;

/// A FLAC file as an encoder writes it to a pipe.
std::string with_no_length(std::string file) { return file.replace(22, 4, 4, '\0'); }

class SoundFiles : public testing::Test {
protected:
    template <class Content>
    std::string load_error(const std::string& file, const std::string& bytes) {
        return error_of([&] { Assets().open<Content>(dir.write(file, bytes)); });
    }

    void expect_error(const std::string& file, const std::string& bytes, const std::string& cause) {
        EXPECT_THAT(load_error<SoundClip>(file, bytes), AllOf(HasSubstr(file + ": "), HasSubstr(cause)));
        EXPECT_THAT(load_error<MusicTrack>(file, bytes), AllOf(HasSubstr(file + ": "), HasSubstr(cause)));
    }

    TempDir dir;
    Assets assets;
};

TEST_F(SoundFiles, EveryFormatPlaysAsASoundAndAsMusic) {
    for (const auto& [file, format] : sampled_formats) {
        const Sound sound = assets.open<SoundClip>(dir.write(file, encoded(tone(600, 0.5, 24000), format, 24000)));
        EXPECT_NEAR(assets.get(Music{sound.id}).seconds, 0.5, 0.001) << file;
        Mixer mixer(assets);
        mixer.effects.play(PlaySound{sound});
        EXPECT_NEAR(level_of(600, listen(mixer, 30).left), 0.5, 0.02) << file;
        mixer.music.play(PlayMusic{{sound.id}}, 0.25);
        EXPECT_NEAR(level_of(600, listen(mixer, 30).left), 0.5, 0.03) << file;
    }
}

TEST_F(SoundFiles, AFileCutShortIsRefused) {
    for (const auto& [file, format] : sampled_formats) {
        const std::string whole = encoded(tone(600, 2, 24000), format, 24000);
        const bool plays_in_part = (format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
        if (!plays_in_part) expect_error(file, whole.substr(0, whole.size() * 3 / 4), "cut short");
        expect_error(file, whole.substr(0, 20), "");
    }
}

TEST_F(SoundFiles, OtherErrorsAreNamedWithTheCause) {
    expect_error("a.wav", "", "the sound file is empty");
    expect_error("a.ogg", "These are notes about the sound.", "not a WAV, Ogg, MP3 or FLAC sound");
    expect_error("a.xm", "These are notes about the song.", "not a tracker module");
    expect_error("a.wav", encoded(Samples(60), wav_of_floats, 2000000), "the limit is 384000");
    expect_error("a.wav", encoded({}), "holds no sound");
    const std::string ogg = encoded(tone(600, 0.1), vorbis);
    std::string many;
    for (int i = 0; i < 257; ++i) many += ogg;
    expect_error("a.ogg", many, "over 256 sounds are joined");
}

TEST_F(SoundFiles, DamageInTheMiddleIsAnErrorOrInFlacMusicAWarning) {
    const auto with_hole = [](int format) {
        std::string file = encoded(tone(600, 6, 24000), format, 24000);
        return file.replace(file.size() * 3 / 5, 1500, 1500, '\0');
    };
    expect_error("a.opus", with_hole(SF_FORMAT_OGG | SF_FORMAT_OPUS), "damaged");
    expect_error("a.ogg", with_hole(vorbis), "damaged");
    expect_error("a.mp3", with_hole(mp3), "damaged at byte");

    EXPECT_THAT(load_error<SoundClip>("a.flac", with_hole(flac)), HasSubstr("damaged"));
    testing::internal::CaptureStderr();
    Mixer mixer(assets);
    mixer.music.play(PlayMusic{assets.open<MusicTrack>(dir / "a.flac")}, 2.5);
    EXPECT_GT(peak_of(listen(mixer, 10).left), 0.4);
    EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("a.flac: the sound is damaged"));
}

TEST_F(SoundFiles, MusicWithATagAtItsEndOrNoStatedLengthIsMeasuredAndResumed) {
    const std::string tagged = encoded(tone(600, 0.5), vorbis) + "TAG" + std::string(125, ' ');
    for (const auto& file :
         {dir.write("a.ogg", tagged), dir.write("a.flac", with_no_length(encoded(tone(600, 0.5), flac)))}) {
        const Music music = assets.open<MusicTrack>(file);
        EXPECT_EQ(assets.get(music).seconds, 0.5) << file;
        Mixer mixer(assets);
        mixer.music.play(PlayMusic{music}, 100.25);
        EXPECT_NEAR(level_of(600, listen(mixer, 6).left), 0.5, 0.03) << file;
    }
}

TEST_F(SoundFiles, ATagAfterTheSoundIsNoDamage) {
    for (const auto& [file, format] : sampled_formats) {
        const auto path =
            dir.write(file, encoded(tone(600, 0.5, 24000), format, 24000) + "TAG" + std::string(125, ' '));
        const SoundClip& clip = assets.get(assets.open<SoundClip>(path));
        EXPECT_EQ(clip.frames(), clip.rate / 2) << file;
    }
}

TEST_F(SoundFiles, AnMp3InsideAWavPlays) {
    using namespace std::string_literals;
    const std::string frames = encoded(tone(600, 0.5), mp3);
    const std::string format = "\x55\0\1\0\x80\xbb\0\0\0\x20\0\0\1\0\0\0\x0c\0\1\0\2\0\0\0\x80\4\1\0\x71\5"s;
    // With its header of lengths spoilt, the length is an estimate.
    const std::string data =
        std::string(frames).replace(std::min(frames.find("Xing"), frames.find("Info")), 4, 4, '\0');
    const std::string wav =
        chunk("RIFF", "WAVE" + chunk("fmt ", format) + chunk("data", data + std::string(data.size() % 2, '\0')));
    EXPECT_GT(assets.get(assets.open<SoundClip>(dir.write("a.wav", wav))).frames(), 0u);
}

TEST_F(SoundFiles, ASoundTooLongForAnEffectLoadsAndPlaysOnlyAsMusic) {
    const std::string format = "fmt " + little(16) + little(0x10001) + little(48000) + little(48000) + little(0x80001);
    const std::string wav =
        chunk("RIFF", "WAVE" + format + chunk("data", std::string(SoundClip::max_frames + 2, '\xa0')));
    const Sound sound = assets.open<SoundClip>(dir.write("a.wav", wav));
    Mixer mixer(assets);
    EXPECT_THAT(error_of([&] { mixer.effects.play(PlaySound{sound}); }),
                HasSubstr("a.wav: a sound effect may last 699 s at most; play it with PlayMusic"));
    mixer.music.play(PlayMusic{{sound.id}}, 690);
    EXPECT_EQ(listen(mixer, 1).left.back(), 0.25f);
}

TEST_F(SoundFiles, EachOfTwoThreadsIsToldItsOwnError) {
    const auto notes = dir.write("notes.wav", encoded(Samples(8)).substr(0, 36));
    const auto sound = dir.write("sound.wav", encoded(Samples(8)));
    const std::jthread other([&](const std::stop_token& token) {
        while (!token.stop_requested()) Assets().open<SoundClip>(sound);
    });
    for (int i = 0; i < 200; ++i)
        ASSERT_THAT(error_of([&] { Assets().open<SoundClip>(notes); }), HasSubstr("No 'data' chunk"));
}

TEST_F(SoundFiles, AClipMadeByHandIsCheckedWhenItIsPlayed) {
    const Sound sound = add_sound(assets, "hum", Samples(8), 48000, 0);
    EXPECT_THAT(error_of([&] { Mixer(assets).effects.play(PlaySound{sound}); }),
                HasSubstr("hum: a sound cannot have 0 channels"));
}

TEST_F(SoundFiles, AWavOfUnknownLengthAsFromAPipeIsReadWhole) {
    std::string wav = encoded(tone(600, 0.1), SF_FORMAT_WAV | SF_FORMAT_PCM_16);
    wav.replace(4, 4, 4, '\xff').replace(wav.find("data") + 4, 4, 4, '\xff');
    EXPECT_EQ(assets.get(assets.open<SoundClip>(dir.write("a.wav", wav))).frames(), 4800);
}

TEST_F(SoundFiles, NanInAFileIsSilence) {
    const Sound sound = assets.open<SoundClip>(dir.write("a.wav", encoded({0.5f, std::nanf("")})));
    EXPECT_EQ(*assets.get(sound).samples, (Samples{0.5f, 0}));
}

TEST_F(SoundFiles, AWrittenWavReadsBack) {
    const Samples samples{0.5f, -0.25f, 1, -1};
    WavWriter(dir / "out.wav").write(samples);
    const SoundClip& clip = assets.get(assets.open<SoundClip>(dir / "out.wav"));
    EXPECT_EQ(clip.frames(), 2);
    EXPECT_EQ(clip.rate, Mixer::rate);
    EXPECT_LT(error_between(*clip.samples, samples), 1e-4);
    EXPECT_THAT(error_of([&] { WavWriter{dir / "none/out.wav"}; }), HasSubstr("none/out.wav: cannot write it"));
}

} // namespace reprise::test::formats
