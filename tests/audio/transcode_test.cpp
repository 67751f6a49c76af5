#include "audio/decoders/formats.hpp"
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

/// An MO3 of 8 rows, which begins with a note of this MP3 and goes back from its last row to its third.
std::string mo3_with(const std::string& mp3) {
    const auto numbers = [](std::size_t size, std::initializer_list<std::size_t> values) {
        std::string bytes;
        for (const std::size_t value : values) bytes += little(value).substr(0, size);
        return bytes;
    };
    constexpr std::size_t is_it = 0x100, is_mp3_of_16_bits = 0x1001;
    // Each entry of a track is its rows and its number of commands, and then those.
    const std::string note = numbers(1, {0x12, 1, 60, 2, 0, 0}), jump = numbers(1, {0x50, 0x11, 0x0e, 1, 0});
    // No name or message; one channel; two orders, patterns and tracks; one sample; the speed, tempo and volumes.
    std::string music = numbers(1, {0, 0, 1}) + numbers(2, {2, 0, 2, 2, 0, 1}) + numbers(1, {6, 125}) + little(is_it) +
                        numbers(1, {128, 128, 0}) + std::string(64, 64) + std::string(64, '\x80') + std::string(272, 0);
    music += numbers(1, {0, 1}) + numbers(2, {0, 1, 2, 6}) + little(note.size()) + note + little(jump.size()) + jump;
    music += '\0' + little(44100) + numbers(1, {0, 64, 128, 0}) + numbers(4, {44100, 0, 0}) +
             numbers(2, {is_mp3_of_16_bits}) + numbers(1, {0, 0, 0, 0, 64}) + numbers(4, {0, 0, mp3.size()}) +
             numbers(2, {0});
    // After the first byte, a zero says that eight more follow uncompressed.
    std::string file = "MO3\3" + little(music.size()) + music.front();
    for (std::size_t at = 1; at < music.size(); at += 8) file += '\0' + music.substr(at, 8);
    return file + mp3;
}

TEST_F(Transcoding, AModuleWithMp3SamplesIsRenderedWithItsLengthAndLoop) {
    const std::string module = mo3_with(made("a.mp3", "", sweeps(1, 44100, 1)));
    const std::optional<std::string> vorbis = detail::module_as_vorbis("a.it", module);
    ASSERT_TRUE(vorbis && vorbis->starts_with("OggS"));
    const Assets assets;
    const MusicTrack& before = assets.get(assets.open<MusicTrack>(dir.write("before.it", module)));
    const MusicTrack& after = assets.get(assets.open<MusicTrack>(dir.write("after.it", *vorbis)));
    EXPECT_EQ(after.seconds, before.seconds);
    constexpr std::size_t row = 48000 * 12 / 100;
    EXPECT_EQ(after.loop, (LoopPoints{2 * row, 0}));

    const Samples rendered = *loaded("a.it", *vorbis).samples;
    Samples original = *loaded("a.it", module).samples;
    ASSERT_EQ(rendered.size(), 2 * 8 * row);
    original.resize(rendered.size());
    if (std::ranges::max(original) == 0) GTEST_SKIP() << "this libopenmpt has no MP3 decoder";
    EXPECT_LT(error_between(rendered, original), 0.05);
    EXPECT_EQ(detail::formats_in_sound("a.it", *vorbis),
              set_of(detail::OptionalFormat::ogg) | set_of(detail::OptionalFormat::vorbis));
}

TEST_F(Transcoding, AModuleWithOtherSamplesIsLeftAlone) {
    const std::string module = mo3_with(made("a.ogg", "", sweeps(1, 44100, 1)));
    ASSERT_GT(loaded("a.it", module).frames(), 0U);
    EXPECT_FALSE(detail::module_as_vorbis("a.it", module));
}

class PlainWav : public FfmpegFiles {
protected:
    /// Reads `plain` as the web does, and `original` through libsndfile.
    void expect_read_alike(const std::string& plain, const std::string& original) const {
        const SoundClip expected = loaded("a.wav", original);
        const std::unique_ptr<AudioDecoder> decoder = open_plain_wav(untagged_sound("a.wav", plain));
        ASSERT_EQ(decoder->format(), (AudioDecoder::Format{expected.rate, expected.channels, expected.frames()}));
        EXPECT_EQ(decoder->loop_tags().points(expected.rate, expected.frames()), expected.loop);
        Samples samples(expected.samples->size());
        const std::size_t rest = std::size_t{7} * expected.channels;
        decoder->seek(7);
        EXPECT_EQ(decoder->read(std::span(samples).subspan(rest)), expected.frames() - 7);
        EXPECT_EQ(decoder->read(samples), 0U);
        decoder->seek(0);
        decoder->read(std::span(samples).first(rest));
        EXPECT_TRUE(samples == *expected.samples);
    }

    static std::string with_chunk(std::string wav, const std::string& id, const std::string& content) {
        wav += id + little(content.size()) + content + std::string(content.size() % 2, '\0');
        return wav.replace(4, 4, little(wav.size() - 8));
    }

    static std::string looped(const std::string& wav) {
        const std::string loop = std::string(8, '\0') + little(100) + little(299) + std::string(8, '\0');
        return with_chunk(wav, "smpl", std::string(28, '\0') + little(1) + little(0) + loop);
    }

    std::string sweep(const std::string& options, int channels = 2) const {
        return made("a.wav", options, sweeps(channels, 22050, 0.1));
    }
};

TEST_F(PlainWav, PcmAndFloatsAreReadAsLibsndfileDoesAndPackedAsTheyAre) {
    int channels = 1;
    for (const char* coding : {"u8", "s16le", "s24le", "s32le", "f32le"}) {
        SCOPED_TRACE(coding);
        channels = 3 - channels;
        const std::string wav = sweep(std::string("-ar 24000 -c:a pcm_") + coding, channels);
        ASSERT_EQ(loaded("a.wav", looped(wav)).loop, (LoopPoints{100, 300}));
        for (const std::string& file : {wav, looped(wav)}) {
            expect_read_alike(file, file);
            EXPECT_FALSE(detail::as_plain_wav("a.wav", file));
        }
    }
}

TEST_F(PlainWav, AllElseThatLibsndfileReadsIsConvertedWithoutLoss) {
    const std::string mp3 = made("a.mp3", "-metadata LOOPSTART=0.01 -metadata LOOPLENGTH=1", sweeps(1, 22050, 0.1));
    const std::string tagged = with_chunk(sweep(""), "ID3 ", mp3.substr(0, id3_tag_size(mp3)));
    ASSERT_EQ(loaded("a.wav", tagged).loop, (LoopPoints{221, 222}));
    const std::string files[] = {looped(sweep("-c:a adpcm_ms")),
                                 sweep("-c:a adpcm_ima_wav", 1),
                                 sweep("-c:a pcm_mulaw"),
                                 sweep("-c:a pcm_f64le"),
                                 sweep("-f aiff"),
                                 sweep("-rf64 always"),
                                 sweep("", 6),
                                 tagged,
                                 sweep("").insert(36, 2, '\0')};
    for (const std::string& file : files) {
        SCOPED_TRACE(&file - files);
        const std::optional<std::string> plain = detail::as_plain_wav("a.wav", file);
        ASSERT_TRUE(plain);
        expect_read_alike(*plain, file);
        expect_read_alike(*plain, *plain);
    }
    EXPECT_LT(detail::as_plain_wav("a.wav", files[2]).value_or("").size(), 2 * files[2].size()) << "16 bits serve";
}

TEST_F(PlainWav, OtherFilesAreRefusedByTheReaderAndBrokenOnesLeftAlone) {
    const auto error_in = [](const std::string& file) { return error_of([&] { open_plain_wav({"a.wav", file}); }); };
    EXPECT_THAT(error_in(sweep("-c:a adpcm_ms")), testing::HasSubstr("a.wav: this build reads only WAV files of PCM"));
    const std::string cut = sweep("").substr(0, 1000);
    EXPECT_EQ(error_in(cut), "a.wav: the sound is cut short after 1000 bytes");
    EXPECT_FALSE(detail::as_plain_wav("a.wav", cut));
    EXPECT_FALSE(detail::as_plain_wav("a.wav", sweep("-f flac")));
}

} // namespace reprise::test::transcoding
