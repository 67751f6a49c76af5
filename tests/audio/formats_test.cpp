#include "signals.hpp"

#include <reprise/audio/wav.hpp>

#include <gmock/gmock.h>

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
    {"a.mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III},
};

/// A ProTracker module that holds a square wave of 259 Hz for one pattern of 7.68 s.
std::string tracker_module() {
    std::string file(1084 + 1024, '\0');
    file.replace(42, 8, {0, 16, 0, 64, 0, 0, 0, 16}); // 16 words long, at full volume, all of it looped
    file[950] = 1;                                    // one pattern in the song
    file.replace(1080, 8, "M.K.\x01\xAC\x10\0", 8);   // sample 1 at period 428
    return file + std::string(16, 100) + std::string(16, -100);
}

class SoundFiles : public testing::Test {
protected:
    template <class Content>
    std::string fault_of(const std::string& file, const std::string& bytes) {
        return error_of([&] { Assets().open<Content>(dir.write(file, bytes)); });
    }

    void expect_fault(const std::string& file, const std::string& bytes, const std::string& cause) {
        EXPECT_THAT(fault_of<SoundClip>(file, bytes), AllOf(HasSubstr(file + ": "), HasSubstr(cause)));
        EXPECT_THAT(fault_of<MusicTrack>(file, bytes), AllOf(HasSubstr(file + ": "), HasSubstr(cause)));
    }

    TempDir dir;
    Assets assets;
};

TEST_F(SoundFiles, EveryFormatPlaysAsASoundAndAsMusic) {
    for (const auto& [file, format] : sampled_formats) {
        const Sound sound = assets.open<SoundClip>(dir.write(file, encoded(tone(600, 0.5, 24000), format, 24000)));
        EXPECT_NEAR(assets.get(Music{sound.id}).seconds, 0.5, 0.001) << file;
        Mixer mixer(assets);
        mixer.play(PlaySound{sound});
        EXPECT_NEAR(level_of(600, listen(mixer, 30).left), 0.5, 0.02) << file;
        mixer.play(PlayMusic{{sound.id}}, 0.25);
        EXPECT_NEAR(level_of(600, listen(mixer, 30).left), 0.5, 0.03) << file;
    }
}

TEST_F(SoundFiles, ATrackerModulePlaysAndLoops) {
    const Music song = assets.open<MusicTrack>(dir.write("song.mod", tracker_module()));
    EXPECT_NEAR(assets.get(song).seconds, 7.68, 0.01);
    Mixer mixer(assets);
    mixer.play(PlayMusic{song}, 7.5);
    listen(mixer, 30);
    const Samples heard = listen(mixer, 12).left;
    EXPECT_GT(level_of(259, heard), 0.05);
    EXPECT_LT(level_of(400, heard), 0.005);
}

TEST_F(SoundFiles, AFileCutShortIsRefused) {
    for (const auto& [file, format] : sampled_formats) {
        const std::string whole = encoded(tone(600, 2, 24000), format, 24000);
        expect_fault(file, whole.substr(0, whole.size() * 3 / 4), "cut short");
        expect_fault(file, whole.substr(0, 20), "");
    }
}

TEST_F(SoundFiles, OtherFaultsAreNamedWithTheCause) {
    expect_fault("a.wav", "", "the sound file is empty");
    expect_fault("a.ogg", "These are notes about the sound.", "not a WAV, Ogg, MP3 or FLAC sound");
    expect_fault("a.xm", "These are notes about the song.", "not a tracker module");
    expect_fault("a.wav", encoded(Samples(60), wav_of_floats, 48000, 6), "has 6 channels");
    expect_fault("a.wav", encoded(Samples(60), wav_of_floats, 2000000), "the limit is 384000");
    EXPECT_THAT(fault_of<MusicTrack>("a.wav", encoded({})), HasSubstr("holds no sound"));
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
