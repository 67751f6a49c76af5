#include "audio/transcode.hpp"
#include "ffmpeg.hpp"

namespace reprise::test::transcoding {

class Transcoding : public FfmpegFiles {
protected:
    void expect_same_sound(const std::string& file, const std::string& bytes) const {
        const std::optional<std::string> vorbis = detail::mp3_as_vorbis(file, bytes);
        ASSERT_TRUE(vorbis && vorbis->starts_with("OggS"));
        EXPECT_TRUE(detail::mp3_as_vorbis(file, bytes) == vorbis) << "a pack must be reproducible";
        const SoundClip before = loaded(file, bytes), after = loaded(file, *vorbis);
        EXPECT_EQ(after.rate, before.rate);
        EXPECT_EQ(after.channels, before.channels);
        EXPECT_EQ(after.loop, before.loop);
        ASSERT_EQ(after.frames(), before.frames());
        EXPECT_LT(error_between(*after.samples, *before.samples), 0.05);
    }
};

TEST_F(Transcoding, AnMp3KeepsItsLengthAndItsSoundAtAnyRate) {
    for (const int rate : {8000, 11025, 22050, 44100}) {
        SCOPED_TRACE(rate);
        expect_same_sound("a.mp3", made("a.mp3", "", sweeps(rate == 11025 ? 1 : 2, rate, 0.51)));
    }
}

TEST_F(Transcoding, AnMp3KeepsItsLoop) {
    const std::string tagged = made("a.mp3", "-metadata LOOPSTART=0.25 -metadata LOOPLENGTH=30011");
    ASSERT_EQ(loaded("a.mp3", tagged).loop, (LoopPoints{12000, 42011}));
    expect_same_sound("a.mp3", tagged);
}

TEST_F(Transcoding, AnMp3IsFoundWhenShortJoinedMisnamedOrInAWav) {
    expect_same_sound("a.mp3", made("a.mp3", "", sweeps(1, 48000, 0.002)));
    expect_same_sound("a.ogg", made("a.mp3", "", sweeps(2, 44100, 0.3)) + made("a.mp3", "", sweeps(1, 22050, 0.3)));
    expect_same_sound("a.wav", made("a.wav", "-c:a libmp3lame"));
}

TEST_F(Transcoding, OtherSoundsAndBrokenOnesAreLeftAlone) {
    for (const char* file : {"a.wav", "a.ogg", "a.flac", "a.aac"})
        EXPECT_FALSE(detail::mp3_as_vorbis("a.mp3", made(file, "", sweeps(1, 48000, 0.1)))) << file;
}

} // namespace reprise::test::transcoding
