#include "app/helpers.hpp"
#include "app/stored_values.hpp"

#include <reprise/core/json.hpp>
#include <reprise/sim/simulation.hpp>

namespace reprise::test::app {
struct Wayward {
    int best = 0;
};
} // namespace reprise::test::app

template <>
struct reprise::Describe<reprise::test::app::Wayward> {
    static constexpr const char* name = "../../Wayward";
};

namespace reprise::test::app {

struct StoredValue : testing::Test {
    Outcome play(const std::string& script = {}) const {
        return run_headless({"--ticks", "9", "--user-dir", folder.path(), "--script", scripts.write("script", script)});
    }
    Record record() const { return from_json<Record>(read_text(folder / record_file)); }

    const std::string record_file = "stored/reprise--test--sample--Record.json";
    TempDir folder, scripts;
};

TEST_F(StoredValue, LastsFromRunToRun) {
    play("1 tap jump\n3 tap jump");
    EXPECT_THAT(play("1 tap jump").err, IsEmpty());
    EXPECT_EQ(record().best, 2);
    EXPECT_EQ(record().runs, 2);
}

TEST_F(StoredValue, IsWrittenOnlyIfItChanges) {
    const std::string by_hand = "\xEF\xBB\xBF{\r\n  \"music_volume\": 0.5\r\n}\r\n";
    folder.write("settings.json", by_hand);
    EXPECT_THAT(play().err, IsEmpty());
    EXPECT_EQ(read_text(folder / "settings.json"), by_hand);

    play("1 event RebindRequested {\"action\": \"jump\"}\n2 event ControlChosen {\"control\": \"k\"}");
    const auto settings = from_json<Settings>(read_text(folder / "settings.json"));
    EXPECT_EQ(settings.music_volume, 0.5f);
    EXPECT_THAT(settings.controls, ElementsAre(Binding{jump, Control::k}, Binding{jump, Control::pad_x}));
}

TEST_F(StoredValue, ADamagedFileIsSetAsideAndNeverOverwritten) {
    for (const std::string ending : {".damaged", ".damaged-2"}) {
        const std::string damaged = "{\"best\": 9" + ending;
        folder.write(record_file, damaged);
        const Outcome outcome = play();
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("warning: "), HasSubstr("set aside"), HasSubstr(ending)));
        EXPECT_EQ(read_text(folder / (record_file + ending)), damaged);
        EXPECT_EQ(record().best, 0);
    }
    EXPECT_EQ(read_text(folder / (record_file + ".damaged")), "{\"best\": 9.damaged");
}

TEST_F(StoredValue, KeepsItsSoundFieldsWhenOthersNoLongerFit) {
    folder.write("settings.json", R"({"music_volume": 0.5, "full_screen": "maybe", "dropped": 1})");
    EXPECT_THAT(play("1 state Settings {\"master_volume\": 0.5}").err, HasSubstr("set aside"));
    EXPECT_EQ(from_json<Settings>(read_text(folder / "settings.json")).music_volume, 0.5f);
}

TEST_F(StoredValue, ThatCannotBeWrittenIsAWarning) {
    folder.write("stored", "a file in the folder's place");
    const Outcome outcome = play();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("Record.json: cannot write it"));
}

TEST_F(StoredValue, CannotLeadOutOfTheFolderByItsName) {
    Game game;
    game.stored<Wayward>();
    StoredValues{game, folder / "home"}.write_changes(Simulation{game}.world());
    EXPECT_EQ(read_text(folder / "home/stored/..-..-Wayward.json"), "{\"best\":0}\n");
}

TEST_F(StoredValue, StaysWholeWhileSeveralCopiesOfTheGameShareTheFolder) {
    const std::vector<std::string> command{sample_program(), "--headless", "--ticks=9", "--user-dir", folder.path()};
    int reported = 0;
    for (int round = 1; round <= 5; ++round) {
        Process copies[] = {Process{command}, Process{command}, Process{command}};
        for (Process& copy : copies) {
            const Outcome outcome = copy.wait();
            EXPECT_EQ(outcome.status, 0);
            if (outcome.err.find("another copy of the game has changed Record.runs") != std::string::npos) ++reported;
        }
        EXPECT_GE(record().runs + reported, 3 * round);
    }
}

TEST_F(StoredValue, TheChangesOfTwoCopiesAreMergedAndAClashIsKept) {
    const Game game;
    Simulation one{game}, other{game};
    StoredValues of_one{game, folder.path()}, of_other{game, folder.path()};
    of_one.read(one.world().assets());
    of_other.read(other.world().assets());
    const auto settings_in = [&](const std::string& file) { return from_json<Settings>(read_text(folder / file)); };

    one.world().get<Settings>().music_volume = 0.25f;
    of_one.write_changes(one.world());
    other.world().get<Settings>().full_screen = true;
    of_other.write_changes(other.world());
    EXPECT_EQ(settings_in("settings.json").music_volume, 0.25f);
    EXPECT_TRUE(settings_in("settings.json").full_screen);
    EXPECT_FALSE(exists(folder / "settings.json.backup"));

    other.world().get<Settings>().music_volume = 0.5f;
    of_other.write_changes(other.world());
    EXPECT_EQ(settings_in("settings.json").music_volume, 0.5f);
    EXPECT_EQ(settings_in("settings.json.backup").music_volume, 0.25f);
}

TEST_F(StoredValue, StaysInMemoryWhenHeadlessWithNoUserDir) {
    const std::string home = folder.path();
    const Outcome outcome =
        run({"env", "HOME=" + home, "XDG_DATA_HOME=" + home, sample_program(), "--headless", "--ticks=9"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(std::filesystem::is_empty(home));
}

} // namespace reprise::test::app
