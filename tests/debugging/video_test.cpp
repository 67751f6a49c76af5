#include "debugging/helpers.hpp"
#include "support/desktop.hpp"

#include <algorithm>
#include <cstring>

namespace reprise::test::debugging {

/// What ffprobe says of one stream, such as "v:0".
std::string probe(const std::string& file, const std::string& stream, const std::string& entries) {
    return run({"ffprobe", "-v", "error", "-count_frames", "-select_streams", stream, "-show_entries",
                "stream=" + entries, "-of", "csv=p=0", "file:" + file})
        .last_line();
}

std::string decoded(const std::string& file, std::vector<std::string> format) {
    format.insert(format.begin(), {"ffmpeg", "-v", "error", "-i", "file:" + file});
    format.emplace_back("-");
    return run(std::move(format)).out;
}

/// The red, green and blue of the first pixel, where the sample game shows its background.
std::vector<int> corner_of(const std::string& file) {
    const std::string bytes = decoded(file, {"-frames:v", "1", "-f", "rawvideo", "-pix_fmt", "rgb24"});
    const auto at = [&](std::size_t index) { return static_cast<unsigned char>(bytes.at(index)); };
    return {at(0), at(1), at(2)};
}

TEST(Video, AnMp4HasPictureAndSoundOfTheRunsLengthAndInStep) {
    const TempDir folder;
    // No shell and no protocol may read this name.
    const std::string name = "-a:b $(x) 'y' %d.MP4", file = folder / name;
    const Outcome outcome =
        run({"env", "-C", folder.path(), sample_game(), "--headless", "--ticks", "60", "--video=" + name, "--beep",
             source_dir() / "games/cliffs/assets/sounds/bump.wav", "--script", folder.write("script", "30 tap jump")});
    ASSERT_EQ(outcome.status, 0) << outcome;
    EXPECT_EQ(probe(file, "v:0", "codec_name,width,height,duration,nb_read_frames"), "h264,1280,640,1.000000,60");
    EXPECT_EQ(probe(file, "a:0", "codec_name,sample_rate,channels,duration"), "aac,48000,2,1.000000");
    EXPECT_THAT(corner_of(file), ElementsAre(testing::Le(3), testing::Le(3), testing::Ge(252)));

    const std::string bytes = decoded(file, {"-ac", "1", "-f", "s16le"});
    std::vector<short> samples(bytes.size() / 2);
    std::memcpy(samples.data(), bytes.data(), bytes.size());
    const auto onset = std::ranges::find_if(samples, [](short sample) { return std::abs(sample) > 500; });
    EXPECT_NEAR(onset - samples.begin(), 30 * 800, 400);
}

TEST(Video, AGifHasTheLogicalSizeAndEverySecondTickAlsoFromAWindow) {
    const Desktop desktop;
    const TempDir folder;
    const std::string file = folder / "run.gif";
    const Outcome outcome =
        run(desktop.here({sample_game(), "--ticks", "30", "--video", file, "--screenshot", folder / "last.png"}));
    ASSERT_EQ(outcome.status, 0) << outcome;
    EXPECT_EQ(probe(file, "v:0", "codec_name,width,height,nb_read_frames"), "gif,64,32,15");
    EXPECT_NEAR(std::stod(probe(file, "v:0", "duration")), 0.5, 0.02);
    EXPECT_THAT(corner_of(file), ElementsAre(0, 0, 255));
    EXPECT_THAT(corner_of(folder / "last.png"), ElementsAre(0, 0, 255));
}

TEST(Video, AMissingOrFailingFfmpegOrABadNameIsSaidPlainly) {
    const TempDir folder;
    namespace fs = std::filesystem;
    fs::permissions(folder.write("broken/ffmpeg", "#!/bin/sh\necho no such codec\nexit 3\n"), fs::perms::owner_all);
    const auto film = [&](const std::string& path, const std::string& name, const std::string& ticks = "99") {
        return run({"env", "PATH=" + path, sample_game(), "--headless", "--ticks", ticks, "--video", folder / name});
    };
    const std::string path = std::getenv("PATH");
    fs::create_symlink("/dev/full", folder / "full.gif");
    const std::pair<Outcome, std::string> cases[] = {
        {film(folder.path(), "a.mp4"), "--video needs the program ffmpeg"},
        {film(folder / "broken", "a.mp4"), "ffmpeg failed, with exit status 3:\nno such codec"},
        {film(path, "a.avi"), "must end in .mp4 or .gif"},
        {film(path, "a.mp4", "0"), "the run had no tick"},
        {film(path, "full.gif", "2"), "No space left"},
    };
    for (const auto& [outcome, cause] : cases) {
        EXPECT_EQ(outcome.status, 2) << cause;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
    EXPECT_FALSE(fs::exists(folder / "a.mp4"));
}

} // namespace reprise::test::debugging
