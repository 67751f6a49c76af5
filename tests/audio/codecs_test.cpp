#include "ffmpeg.hpp"

#include "audio/decoder.hpp"

#include <random>

namespace reprise::test::codecs {

using namespace std::string_literals;

struct Recipe {
    const char* file;
    const char* options;
};

constexpr Recipe listed_formats[] = {{"a.wav", ""},  {"a.flac", ""},         {"a.ogg", "-c:a libvorbis"},
                                     {"a.opus", ""}, {"a.oga", "-c:a flac"}, {"a.mp3", ""}};

/// Bytes like a picture's.
std::string noise(std::size_t size) {
    std::mt19937 random(1);
    std::string bytes(size, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random());
    return bytes;
}

class Codecs : public FfmpegFiles {
protected:
    void expect_as_ffmpeg(const std::string& file, const std::string& bytes, float tolerance = 1e-3f) const {
        const SoundClip clip = loaded(file, bytes);
        const Samples expected = decoded_by_ffmpeg(file, clip.channels);
        EXPECT_EQ(clip.samples->size(), expected.size()) << file;
        EXPECT_LT(error_between(*clip.samples, expected), tolerance) << file;
        expect_exact_seeks(file, bytes, clip);
    }

    static void expect_exact_seeks(const std::string& file, const std::string& bytes, const SoundClip& clip) {
        const std::unique_ptr<AudioDecoder> decoder = open_decoder(file, bytes);
        EXPECT_EQ(decoder->measure(), clip.frames()) << file;
        for (const double share : {0.7, 0.0, 0.31, 0.01, 0.99}) {
            const auto frame = static_cast<std::size_t>(share * static_cast<double>(clip.frames()));
            decoder->seek(frame);
            Samples piece(200);
            piece.resize(decoder->read(piece) * clip.channels);
            EXPECT_FALSE(piece.empty()) << file << " at " << frame;
            EXPECT_LT(error_between(piece, std::span(*clip.samples).subspan(frame * clip.channels)), 1e-4)
                << file << " at " << frame;
        }
    }
};

TEST_F(Codecs, EachCodingOfWavDecodesAsFfmpegDoes) {
    for (const char* codec : {"pcm_u8", "pcm_s24le", "pcm_s32le", "pcm_f64le", "pcm_alaw", "pcm_mulaw", "adpcm_ms"}) {
        expect_as_ffmpeg(codec + ".wav"s, made("a.wav", "-c:a "s + codec), 1e-6f);
    }
    // IMA's own decoder rounds otherwise than ffmpeg's.
    expect_as_ffmpeg("ima.wav", made("a.wav", "-c:a adpcm_ima_wav"), 0.005f);
    expect_as_ffmpeg("gsm.wav", made("a.wav", "-c:a libgsm_ms", sweeps(1, 8000, 1)));
    expect_as_ffmpeg("rf64.wav", made("a.wav", "-rf64 always -write_bext 1", sweeps(2, 192000, 0.1)));
}

TEST_F(Codecs, AWavOfAdpcmAbove48kHzOrOf64BitIntegersOrOfMp2DecodesAsFfmpegDoes) {
    for (const int channels : {1, 2}) {
        expect_as_ffmpeg("ms.wav", made("a.wav", "-c:a adpcm_ms", sweeps(channels, 96000, 0.2)), 1e-6f);
        expect_as_ffmpeg("ima.wav", made("a.wav", "-c:a adpcm_ima_wav", sweeps(channels, 96000, 0.2)), 0.005f);
    }
    expect_as_ffmpeg("s64.wav", made("a.wav", "-c:a pcm_s64le", sweeps(2, 48000, 0.2)), 1e-6f);
    expect_as_ffmpeg("mp2.wav", made("a.wav", "-c:a mp2"));
}

TEST_F(Codecs, EachFormatDecodesAsFfmpegDoesFromAFileAPipeOrACutPiece) {
    for (const auto& [file, options] : listed_formats) {
        expect_as_ffmpeg(file, made(file, options, sweeps(2, 48000, 4)));
        const std::string ending = file + 2;
        if (ending != "mp3") {
            expect_as_ffmpeg("piece." + ending,
                             made("piece." + ending, "-c copy -t 2", {"-ss", "1.5", "-i", dir / file}));
        }
        expect_as_ffmpeg("piped." + ending, ffmpeg(sweeps(1, 48000, 1.5), options + " -f "s + ending, "-"));
    }
}

TEST_F(Codecs, Mp3DecodesAsFfmpegDoesAtAnyBitRateWithOrWithoutAXingHeader) {
    for (const char* options : {"-q:a 4", "-q:a 4 -write_xing 0", "-write_xing 0", "-ar 8000 -ac 1 -b:a 8k"}) {
        expect_as_ffmpeg("a.mp3", made("a.mp3", options));
    }
}

TEST_F(Codecs, ATinySoundHasTheLengthThatItWasMadeWith) {
    for (const auto& [file, options] : listed_formats) {
        EXPECT_EQ(loaded(file, made(file, options, sweeps(1, 48000, 0.002))).frames(), 96) << file;
    }
}

TEST_F(Codecs, VorbisWhosePagesStateWrongPositionsDecodesAndSeeksAsFfmpegDoes) {
    // Clicks make short blocks, whose lengths ffmpeg's muxer gets wrong.
    const std::vector<std::string> clicks{"-f", "lavfi", "-i",
                                          "aevalsrc=0.5*sin(2*PI*900*t)*lt(mod(t\\,0.37)\\,0.05):d=5"};
    expect_as_ffmpeg("a.ogg", made("a.ogg", "-c:a libvorbis", clicks));
}

TEST_F(Codecs, TagsPaddingAndAWrongExtensionChangeNothing) {
    const std::string cover = noise(100'000);
    const std::string id3 = id3_tag("APIC", "\0image/jpeg\0\3\0"s + cover);
    const std::string ape = cover + "APETAGEX" + little(2000) + little(cover.size() + 32) + std::string(16, '\0');
    const std::string zeros(777, '\0');
    const std::pair<std::string, std::string> wrappings[] = {
        {id3, ""}, {id3 + zeros + id3, zeros}, {zeros, id3}, {"", ape + "TAG" + std::string(125, ' ')}};
    for (const auto& [file, options] : listed_formats) {
        const std::string plain = made(file, options);
        const Samples expected = *loaded(file, plain).samples;
        for (const auto& [before, after] : wrappings) {
            EXPECT_TRUE(*loaded(file, std::string(before).append(plain).append(after)).samples == expected) << file;
        }
        EXPECT_TRUE(*loaded(file == "a.mp3"s ? "a.wav" : "a.mp3", plain).samples == expected) << file;
    }
}

TEST_F(Codecs, ACoverChangesNothing) {
    const std::string picture = "-f lavfi -i color=s=64x64:d=0.04 -map 1 -map 0 ";
    for (const auto& [file, options] :
         {Recipe{"a.ogg", "-c:a libvorbis -c:v libtheora"}, Recipe{"opus.ogg", "-c:a libopus -c:v libtheora"},
          Recipe{"flac.ogg", "-c:a flac -c:v libtheora"}, Recipe{"a.flac", "-c:v png -disposition:v attached_pic"},
          Recipe{"a.mp3", "-c:v png"}}) {
        expect_as_ffmpeg(file, made(file, picture + options));
    }
}

TEST_F(Codecs, AWavLoadsWhateverItsOtherChunksAndSizesSay) {
    const std::string plain = made("a.wav", "-bitexact");
    const Samples expected = *loaded("a.wav", plain).samples;
    const std::string format = plain.substr(12, 24);
    const std::string data = plain.substr(36);
    const auto with = [&](const std::string& extra) { return chunk("RIFF", "WAVE" + format + extra + data); };
    for (const std::string& odd :
         {with(chunk("note", "odd")), with(chunk("PEAK", std::string(16, '\0'))), with(chunk("bext", "short")),
          with(chunk("id3 ", "")), std::string(plain).replace(4, 4, little(plain.size() + 500)),
          std::string(plain).replace(40, 4, little(plain.size())),
          std::string(plain).replace(4, 4, little(36)).replace(40, 4, little(0))}) {
        EXPECT_TRUE(*loaded("a.wav", odd).samples == expected) << odd.substr(36, 4);
    }
}

TEST_F(Codecs, SurroundSoundIsMixedDownAsFfmpegDoes) {
    const std::pair<int, const char*> layouts[] = {{3, "3.0"}, {4, "quad"}, {5, "5.0"},
                                                   {6, "5.1"}, {7, "6.1"},  {8, "7.1"}};
    for (const auto& [channels, layout] : layouts) {
        for (const char* file : {"a.wav", "a.flac", "a.ogg", "a.opus"}) {
            SCOPED_TRACE(layout);
            const SoundClip clip = loaded(file, made(file, "", sweeps(channels, 48000, 0.2, layout)));
            EXPECT_EQ(clip.samples->size(), 2 * 9600) << file;
            EXPECT_LT(error_between(*clip.samples, decoded_by_ffmpeg(file, 2)), 1e-3) << file;
        }
    }
    expect_as_ffmpeg("a.opus", made("a.opus", "-mapping_family 255", sweeps(6, 48000, 0.2, "5.1(side)")));
    for (const char* file : {"a.wav", "a.flac"}) expect_as_ffmpeg(file, made(file, "", sweeps(3, 48000, 0.2, "2.1")));
}

TEST_F(Codecs, JoinedFilesPlayOneAfterTheOther) {
    for (const auto& [file, options] : std::span(listed_formats).subspan(2)) {
        const std::string one = made(file, options);
        const Samples once = *loaded(file, one).samples;
        Samples expected = once;
        expected.insert(expected.end(), once.begin(), once.end());
        const SoundClip twice = loaded(file, one + one);
        EXPECT_TRUE(*twice.samples == expected) << file;
        expect_exact_seeks(file, one + one, twice);

        const std::string mixed = one + made(file, options, {"-f", "lavfi", "-i", "sine=600:r=16000:d=0.5"});
        const SoundClip clip = loaded(file, mixed);
        ASSERT_EQ(clip.frames(), 2 * 48000) << file;
        Stereo second;
        second.append(std::span(*clip.samples).last(48000));
        EXPECT_NEAR(level_of(600, second.right), 0.125, 0.01) << file;
        expect_exact_seeks(file, mixed, clip);
    }
}

TEST_F(Codecs, AnOggFileThatStopsAfterAWholePageLoads) {
    const std::string whole = made("a.ogg", "", sweeps(2, 48000, 3));
    expect_as_ffmpeg("a.ogg", whole.substr(0, whole.rfind("OggS")));
}

TEST_F(Codecs, AnOggFileThatStopsInMidPagePlaysItsWholePagesWithAWarning) {
    for (const auto& [file, options] : std::span(listed_formats).subspan(2, 3)) {
        const std::string whole = made(file, options, sweeps(2, 48000, 3));
        for (const std::size_t of_last_page : {2, 40}) {
            expect_as_ffmpeg(file, whole.substr(0, whole.rfind("OggS") + of_last_page));
            Assets assets;
            assets.collect_warnings();
            assets.open<MusicTrack>(dir / file);
            EXPECT_THAT(assets.take_warnings(), testing::ElementsAre(testing::HasSubstr("is cut short"))) << file;
        }
    }
}

TEST_F(Codecs, WhatIsInNoListedCodingIsRefusedByName) {
    const auto refusal = [&](const std::string& file, const std::string& bytes) {
        return error_of([&] { loaded(file, bytes); });
    };
    EXPECT_THAT(refusal("a.mp3", noise(500'000)), testing::HasSubstr("a.mp3: not a WAV, Ogg, MP3 or FLAC sound"));
    EXPECT_THAT(refusal("a.mp3", made("a.aac", "")), testing::HasSubstr("a.mp3: not a WAV, Ogg, MP3 or FLAC sound"));
    EXPECT_THAT(refusal("a.ogg", made("a.spx", "-ar 16000")),
                testing::HasSubstr("holds no Vorbis, Opus or FLAC sound"));
    EXPECT_THAT(refusal("a.wav", made("a.wav", "-c:a adpcm_yamaha")), testing::HasSubstr("save it as PCM"));
}

TEST_F(Codecs, AacNamedAsMp3IsRefusedWithAdvice) {
    const std::vector<std::string> tones{"-f", "lavfi", "-i",
                                         "aevalsrc=0.4*sin(2*PI*440*t)|0.3*sin(2*PI*700*t):s=44100:d=0.7"};
    const std::vector<std::string> steady{"-f", "lavfi", "-i", "sine=1000:r=48000:d=20"};
    for (const auto& [options, input] :
         {std::pair("-f adts", tones), std::pair("-f mp4", tones), std::pair("-aac_coder fast -f adts", steady)}) {
        const std::string aac = made("a.mp3", options, input);
        EXPECT_THAT(error_of([&] { loaded("a.mp3", aac); }), testing::HasSubstr("such as AAC, convert it")) << options;
    }
}

TEST_F(Codecs, AFewMp3FramesCountOnlyIfTheyAreMostOfTheFile) {
    const std::string frames = made("a.mp3", "-write_xing 0 -id3v2_version 0", sweeps(1, 48000, 0.002));
    const Samples expected = *loaded("a.mp3", frames).samples;
    for (const std::string& after : {std::string(5000, '\0'), id3_tag("APIC", std::string(5000, 'x'))})
        EXPECT_TRUE(*loaded("a.mp3", frames + after).samples == expected);
    EXPECT_THAT(error_of([&] { loaded("a.mp3", std::string(5000, 'x') + frames); }), testing::HasSubstr("not a WAV"));
}

TEST_F(Codecs, AnMp3ThatLacksItsLastBytesStartsOnTime) {
    for (const int rate : {48000, 22050}) {
        const std::string whole = made("a.mp3", "", sweeps(2, rate, 2));
        const Samples expected = *loaded("a.mp3", whole).samples;
        for (const std::size_t missing : {1, 100, 700}) {
            const std::string cut = whole.substr(0, whole.size() - missing);
            const SoundClip clip = loaded("a.mp3", cut);
            EXPECT_GT(clip.samples->size(), expected.size() * 9 / 10);
            EXPECT_LE(clip.samples->size(), expected.size());
            EXPECT_LT(error_between(*clip.samples, expected), 1e-5) << missing;
            expect_exact_seeks("a.mp3", cut, clip);
        }
    }
}

TEST_F(Codecs, AWavLoadsWithPaddingOddNamesOrItsChunksInAnyOrder) {
    for (const char* options : {"-bitexact", "-bitexact -c:a libmp3lame"}) {
        const std::string plain = made("a.wav", options);
        const Samples expected = *loaded("a.wav", plain).samples;
        const std::string format = plain.substr(12, plain.find("data") - 12);
        const std::string data = plain.substr(plain.find("data"));
        const auto with = [&](std::string extra) { return extra.insert(0, format).append(data); };
        for (const std::string& chunks :
             {with(std::string(16, '\0')), with(std::string(3, '\0')), with(chunk("\xa9nam", "odd")), data + format}) {
            const std::string wav = chunk("RIFF", "WAVE" + chunks);
            EXPECT_TRUE(*loaded("a.wav", wav).samples == expected) << options;
        }
        const std::string cut = chunk("RIFF", "WAVE" + with(std::string(16, '\0'))).substr(0, 9000);
        EXPECT_THAT(error_of([&] { loaded("a.wav", cut); }), testing::HasSubstr("cut short after 9000 bytes"));
    }
}

} // namespace reprise::test::codecs
