// No path in a recording names the user, and the replay finds its files all the same.
#include "replay/playing.hpp"
#include "replay/recording_format.hpp"
#include "save/byte_reader.hpp"
#include "save/save_file.hpp"

#include <reprise/replay/recording.hpp>

namespace reprise::test::replaying {

class PrivatePaths : public testing::Test {
protected:
    Outcome as_user(const std::string& user, Words flags) const {
        flags.insert(flags.begin(), {"env", "HOME=" + (folder / "people" / user).string(), "USER=" + user,
                                     game_file("faulty"), "--headless"});
        return run(std::move(flags));
    }

    /// The hash of a run that must go well and say nothing.
    std::string end_as(const std::string& user, Words flags) const {
        const Outcome outcome = as_user(user, std::move(flags));
        EXPECT_EQ(outcome.status, 0) << outcome;
        EXPECT_EQ(outcome.err, "");
        return outcome.last_line();
    }

    TempDir folder;
    std::string file = folder / "run.rec";
};

TEST_F(PrivatePaths, FlagsAndOpenedFilesNameNoUserAndReplayHereAndElsewhere) {
    for (const std::string place : {"people/lovelace/maps/", "media/lovelace/stick/", "tmp/Lovelace-2/"}) {
        SCOPED_TRACE(place);
        const std::string notes = folder.write(place + "notes.json", "{}");
        const std::string level = folder.write(place + "more/level.json", R"({"width": 7})");
        const std::string played = end_as("lovelace", {"--ticks", "9", "--notes", notes, "--level", level, "--record",
                                                       file, "--save", folder / "save"});
        EXPECT_THAT(read_text(file), testing::AllOf(HasSubstr("level.json"), Not(HasSubstr("ovelace"))));
        const detail::SaveFile save = detail::unpack_save(detail::bytes_of(read_text(folder / "save")), "save");
        for (const auto& [key, piece] : *save.schema.pieces)
            EXPECT_THAT(std::string{detail::text_of(piece)}, Not(HasSubstr("ovelace")));
        EXPECT_THAT(run({program("reprise"), "info", folder / "save"}).out,
                    testing::AllOf(HasSubstr("level.json"), Not(HasSubstr("ovelace"))));
        EXPECT_EQ(end_as("lovelace", {"--replay", file}), played);

        std::filesystem::remove_all(folder / place);
        EXPECT_THAT(as_user("babbage", {"--replay", file}).err, HasSubstr("give the game's flag for it again"));
        EXPECT_EQ(end_as("babbage", {"--replay", file, "--notes", folder.write("people/babbage/notes.json", "{}"),
                                     "--level", folder.write("people/babbage/bug/level.json", R"({"width": 7})")}),
                  played);
    }
}

TEST_F(PrivatePaths, APathInAnInjectionReachesTheGameWholeAndTheRecordingWithoutTheName) {
    const std::string path = folder.write("people/lovelace/my maps/cave.tmx", "");
    const std::string stick = folder.write("media/lovelace/cave.tmx", "");
    folder.write("player/stored/Progress.json", R"({"last_file": ")" + path + "\"}");
    const std::string script =
        folder.write("script", R"(7 state Progress {"last_file": "cannot read )" + stick + "\"}");
    end_as("lovelace", {"--ticks", "2", "--user-dir", folder / "player"});
    EXPECT_THAT(read_text(folder / "player/stored/Progress.json"), HasSubstr(path));

    const std::string played =
        end_as("lovelace", {"--ticks", "9", "--user-dir", folder / "player", "--script", script, "--record", file});
    EXPECT_THAT(read_text(file), testing::AllOf(HasSubstr("~/my maps/cave.tmx"), Not(HasSubstr("lovelace"))));
    EXPECT_EQ(end_as("lovelace", {"--replay", file}), played);
}

TEST(PrivateJson, APathWithBackslashesNamesNoUserAndKeepsThem) {
    const std::string json = R"({"file": "C:\\Users\\lovelace\\cave.tmx\nnext", "other": "D:\\maps\\"})";
    const std::string read = detail::with_local_paths(detail::with_private_paths(json));
    EXPECT_THAT(read, testing::AllOf(testing::StartsWith(R"({"file": "C:\\Users\\<)"), Not(HasSubstr("lovelace")),
                                     testing::EndsWith(R"(>\\cave.tmx\nnext", "other": "D:\\maps\\"})")));
}

} // namespace reprise::test::replaying
