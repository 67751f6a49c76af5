// What players' machines do to a game's files.
#include "replay/playing.hpp"
#include "support/desktop.hpp"

#include <reprise/replay/recording.hpp>

#include <map>

namespace reprise::test::replaying {

namespace fs = std::filesystem;

class Trouble : public testing::Test {
protected:
    ~Trouble() override { run({"chmod", "-R", "u+w", folder.path()}); }

    /// A run that changes a stored value and saves a slot.
    Words player(const Words& more = {}) const {
        Words words{game_file("workshop"), "--ticks", "12", "--script", script};
        words.insert(words.end(), more.begin(), more.end());
        return words;
    }

    /// No file can grow beyond `bytes`. All that it prints goes through a pipe to `out`.
    static Outcome with_room_for(int bytes, Words command) {
        command.insert(command.begin(), {"bash", "-o", "pipefail", "-c", R"("$@" 2>&1 | cat)", "-", "prlimit",
                                         "--fsize=" + std::to_string(bytes)});
        return run(std::move(command));
    }

    /// Permissions then hold for root too.
    static Outcome unprivileged(Words command) {
        const Words drop{"setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"};
        if (geteuid() == 0) command.insert(command.begin(), drop.begin(), drop.end());
        return run(std::move(command));
    }

    std::map<fs::path, std::string> files_at_home() const {
        std::map<fs::path, std::string> files;
        for (const auto& entry : fs::recursive_directory_iterator{home}) {
            if (entry.is_regular_file()) files[entry] = read_text(entry);
        }
        return files;
    }

    TempDir folder;
    std::string home = folder / "home";
    std::string script = folder.write("script", "2 tap confirm\n4 tap quick_save\n6 tap quick_load");
};

TEST_F(Trouble, OnAFullDiskTheGameGoesOnAndThePlayersFilesStayAsTheyWere) {
    for (int i = 0; i < 10; ++i)
        folder.write("home/recordings/run-2000-01-01-000000-00000" + std::to_string(i) + ".rec", "old");
    folder.write("home/saves/quick.save", "old");
    folder.write("home/settings.json", "{}");
    folder.write("home/stored/Score.json", "{}");
    const auto before = files_at_home();
    folder.write("script", read_text(script) + "\n1 state Settings {\"music_volume\": 0.5}");

    const Outcome outcome = with_room_for(5, player({"--headless", "--user-dir", home}));
    EXPECT_EQ(outcome.status, 0) << outcome;
    for (const std::string file : {".rec", "quick.save", "settings.json", "Score.json"}) {
        EXPECT_THAT(outcome.out, HasSubstr(file + ": cannot write it: File too large"));
    }
    EXPECT_THAT(files_at_home(), testing::IsSupersetOf(before));

    // Nor does it matter if the warnings cannot be written.
    Words silent = player({"--headless", "--user-dir", home});
    silent.insert(silent.begin(), {"sh", "-c", R"("$@" >/dev/null 2>/dev/full)", "-", "prlimit", "--fsize=5"});
    EXPECT_EQ(run(silent).status, 0);
}

TEST_F(Trouble, AnOutputThatFindsNoRoomIsNamedAndGivesStatusTwo) {
    for (const std::string flag : {"--save", "--record", "--trace", "--dump", "--audio"}) {
        const Outcome outcome = with_room_for(200, player({"--headless", flag, folder / "output"}));
        EXPECT_EQ(outcome.status, 2) << flag;
        EXPECT_THAT(outcome.out, testing::ContainsRegex("output: cannot write it: .*File too large")) << flag;
    }
    Words unheard = player({"--headless"});
    unheard.insert(unheard.begin(), {"sh", "-c", R"("$@" >/dev/full)", "-"});
    EXPECT_THAT(run(unheard).err, HasSubstr("standard output: cannot write it: No space"));
}

TEST_F(Trouble, ARecordingThatFillsTheDiskPlaysAsFarAsItGot) {
    const std::string file = folder / "run.rec";
    EXPECT_EQ(with_room_for(2000, {game_file("workshop"), "--headless", "--ticks", "999", "--record", file}).status, 2);
    EXPECT_GT(load_recording(file).end, 100U);
    EXPECT_EQ(headless("workshop", {"--replay", file}).status, 0);
}

TEST_F(Trouble, AFileThatFailsAtTheEndDoesNotCostTheOthers) {
    const Outcome outcome =
        run(player({"--headless", "--save", "/dev/full", "--record", folder / "rec", "--dump", folder / "dump"}));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("/dev/full: cannot write it"));
    EXPECT_TRUE(load_recording(folder / "rec").final_hash);
    EXPECT_THAT(read_text(folder / "dump"), HasSubstr("\"tick\": 12"));
}

TEST_F(Trouble, AReadOnlyFolderIsStillReadAndAnOutputThereIsRefusedBeforeTheRun) {
    ASSERT_EQ(run(player({"--headless", "--user-dir", home})).status, 0);
    run({"chmod", "-R", "a-w", home});
    const auto before = files_at_home();

    folder.write("script", "1 tap quick_load\n4 tap confirm\n6 tap quick_save");
    const Outcome outcome = unprivileged(player({"--headless", "--user-dir", home, "--trace", folder / "trace"}));
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr("quick.save: cannot write it: Permission denied"));
    EXPECT_THAT(read_text(folder / "trace"), testing::AllOf(HasSubstr("\"GameLoaded\""), HasSubstr("\"SaveFailed\"")));
    EXPECT_EQ(files_at_home(), before);

    const Outcome refused =
        unprivileged(player({"--headless", "--save", home + "/a.save", "--trace", folder / "none"}));
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("a.save: cannot write it: Permission denied"));
    EXPECT_FALSE(fs::exists(folder / "none"));
}

TEST_F(Trouble, InAWindowAReadOnlyHomeIsAWarningAndSlotsLastForTheRun) {
    fs::create_directory(home);
    run({"chmod", "a-w", home});
    Words command = player({"--trace", folder / "trace"});
    command.insert(command.begin(), {"env", "-u", "XDG_DATA_HOME", "HOME=" + home, "SDL_VIDEODRIVER=offscreen",
                                     "SDL_AUDIODRIVER=dummy"});
    const Outcome outcome = unprivileged(command);
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr("nothing will be kept from this run"));
    EXPECT_THAT(read_text(folder / "trace"), HasSubstr("\"GameLoaded\""));
}

TEST_F(Trouble, CopiesThatShareAFolderAndAreKilledWhileTheySaveLeaveAWholeSlot) {
    std::string saving;
    for (int tick = 0; tick < 5000; ++tick) saving += std::to_string(tick) + " event SaveGame\n";
    const Words command{game_file("workshop"), "--headless", "--ticks",  "5000",
                        "--user-dir",          home,         "--script", folder.write("saving", saving)};
    const std::string slot = home + "/saves/quick.save";
    for (int round = 0; round < 3; ++round) {
        Process copies[] = {Process{command}, Process{command}};
        for (int changes = 0; changes < 3; ++changes) {
            const std::string seen = read_text(slot);
            ASSERT_TRUE(eventually([&] { return read_text(slot) != seen; }));
            EXPECT_EQ(run({program("reprise"), "info", slot}).status, 0);
        }
        for (Process& copy : copies) copy.signal(SIGKILL);
        for (Process& copy : copies)
            EXPECT_THAT(copy.wait().err, testing::MatchesRegex("([^\n]*(was cut short|by another copy)[^\n]*\n)*"));
        EXPECT_EQ(run({program("reprise"), "info", slot}).status, 0);
    }
}

} // namespace reprise::test::replaying
