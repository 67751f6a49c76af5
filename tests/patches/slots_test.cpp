#include "patches/player.hpp"
#include "support/desktop.hpp"

namespace reprise::test::patches {

using Slots = Player;

TEST_F(Slots, KeepTheirPreviousVersionAndNothingElseWhileAllIsWell) {
    EXPECT_EQ(earn_up_to(1, 10).err, "");
    EXPECT_EQ(earn_up_to(1, 20).err, "");
    EXPECT_THAT(files_in(home / "saves"), ElementsAre("auto.previous.save", "auto.save"));
    EXPECT_EQ(gold_in(1), 20);
}

TEST_F(Slots, OneThatLosesAValueToAPatchIsKeptForGood) {
    earn_up_to(1, 5000);
    const std::string before = read_text(slot);
    const Outcome patched = earn_up_to(3, 7);
    EXPECT_THAT(said(patched.out, "lost"), ElementsAre("0"));
    EXPECT_THAT(patched.err, testing::AllOf(HasSubstr("Mine.gold was not loaded"), HasSubstr("auto.backup-1.save")));
    for (int i = 0; i < 3; ++i) earn_up_to(3, 8 + i);
    EXPECT_EQ(read_text(home / "saves/auto.backup-1.save"), before);
    EXPECT_THAT(backups_of(1, 5000), ElementsAre("auto.backup-1"));
    EXPECT_EQ(gold_in(1, "auto.backup-1"), 5000);
}

TEST_F(Slots, OneThatWasNeverAskedForIsReadBeforeItIsReplaced) {
    earn_up_to(2, 900);
    play(1, {"--from", "", "--earn", "1"});
    EXPECT_EQ(gold_in(2, "auto.backup-1"), 900);
}

TEST_F(Slots, OneOfANewerVersionIsRefusedAndOneThatIsMigratedIsKept) {
    earn_up_to(1, 100);
    EXPECT_THAT(said(earn_up_to(2, 200).out, "loaded"), ElementsAre("100"));
    EXPECT_THAT(said(earn_up_to(1, 300).out, "failed"), ElementsAre(HasSubstr("a newer version of the game")));
    EXPECT_EQ(gold_in(1, backups_of(1, 100).at(0)), 100);
    EXPECT_EQ(gold_in(2, backups_of(2, 200).at(0)), 200);
}

TEST_F(Slots, ADamagedOneFallsBackOnItsPreviousVersionAndThatReplays) {
    earn_up_to(1, 50);
    std::filesystem::resize_file(slot, std::filesystem::file_size(slot) - 3);
    const std::string damaged = read_text(slot), recording = folder / "run.rec";
    const Outcome outcome = play(1, {"--earn", "60", "--record", recording});
    EXPECT_THAT(said(outcome.out, "loaded"), ElementsAre("49"));
    EXPECT_THAT(said(outcome.out, "fell_back"), ElementsAre(testing::StartsWith("auto.save: it is cut short")));
    EXPECT_EQ(read_text(home / "saves/auto.backup-1.save"), damaged);
    EXPECT_THAT(read_text(recording), Not(HasSubstr(home.string())));
    EXPECT_EQ(play(1, {"--replay", recording}).out, outcome.out);
}

TEST_F(Slots, OneWithAnotherIdIsRefusedAndKept) {
    id = "org.example.miner";
    earn_up_to(1, 70);
    id = "org.example.namesake";
    EXPECT_THAT(run(command(1, {"--load", slot}, 99)).err, HasSubstr("it is of another game"));
    EXPECT_THAT(said(earn_up_to(1, 5).out, "failed"), ElementsAre(HasSubstr("it is of another game")));
    id = "org.example.miner";
    EXPECT_EQ(gold_in(1, "auto.backup-1"), 70);
}

TEST_F(Slots, ASaveWaitsForTheLoadThatWasAskedForBeforeIt) {
    earn_up_to(1, 40);
    EXPECT_THAT(said(play(1, {"--impatient"}).out, "loaded"), ElementsAre("40"));
    EXPECT_EQ(gold_in(1), 40);
}

TEST_F(Slots, AreListedWithTimeSummaryAndPictureAndThatReplays) {
    earn_up_to(1, 30);
    EXPECT_THAT(said(play(1, {"--list"}).out, "listed"), ElementsAre("auto of auto gold:30 dated"));
    EXPECT_THAT(run({program("reprise"), "info", slot}).out, HasSubstr("summary      gold:30"));

    play(1, {"--earn", "31", "--screenshot", folder / "last.png"}, 2);
    const Outcome outcome = play(1, {"--list", "--record", folder / "run.rec"});
    EXPECT_THAT(said(outcome.out, "listed"), ElementsAre("auto of auto gold:31 dated picture:160"));
    std::filesystem::remove_all(home);
    EXPECT_EQ(play(1, {"--replay", folder / "run.rec"}).out, outcome.out);
}

TEST_F(Slots, CanBeDeletedButNotUnread) {
    const auto remove = [&](int version, const std::string& name) {
        const std::string script = folder.write("script", R"(1 event DeleteSlot {"slot": ")" + name + "\"}");
        EXPECT_THAT(said(play(version, {"--script", script, "--from", ""}).out, "deleted"), ElementsAre(name));
    };
    earn_up_to(1, 30);
    remove(1, "auto");
    EXPECT_THAT(files_in(home / "saves"), testing::IsEmpty());

    earn_up_to(2, 30);
    remove(1, "auto");
    const std::string backup = backups_of(2, 30).at(0);
    remove(1, backup);
    EXPECT_THAT(backups_of(2, 30), testing::IsEmpty());
}

TEST_F(Slots, OneOnDiskBeatsAnOlderOneThatASaveCarried) {
    const std::string save = folder / "run.save", load = folder.write("load", "5 event LoadGame {\"slot\": \"auto\"}");
    const std::string stop = folder.write("stop", "4 state Flags {\"earn\": 0}");
    earn_up_to(1, 10);
    const std::string oldest = read_text(slot);
    play(1, {"--earn", "20", "--script", stop, "--save", save});
    const auto gold_after_load = [&] { return said(play(1, {"--load", save, "--script", load}, 9).out, "loaded"); };
    EXPECT_THAT(gold_after_load(), ElementsAre("22"));
    earn_up_to(1, 90);
    EXPECT_THAT(gold_after_load(), ElementsAre("90"));
    folder.write("home/saves/auto.save", oldest);
    EXPECT_THAT(gold_after_load(), ElementsAre("22"));
}

TEST_F(Slots, WhatAnotherCopyOfTheGameHasSavedMeanwhileIsKept) {
    Process first{command(1, {"--earn", "1"}, 1'000'000)};
    ASSERT_TRUE(eventually([&] { return !said(first.output(), "saved").empty(); }));
    play(1, {"--earn", "7000000"});
    EXPECT_TRUE(eventually([&] { return !backups_of(1, 7'000'003).empty(); }));
    first.signal(SIGKILL);
    EXPECT_THAT(first.wait().err, HasSubstr("was saved by another copy of the game"));
}

TEST_F(Slots, OneThatAppearsWhileAnotherCopyRunsIsKeptByThatCopy) {
    const std::string script = folder.write("script", R"(1 state Flags {"earn": 1})");
    Process late{command(1, {"--from", "", "--script", script, "--wait"})};
    ASSERT_TRUE(eventually([&] { return !said(late.output(), "best").empty(); }));
    earn_up_to(1, 5000);
    EXPECT_TRUE(eventually([&] {
        late.signal(SIGCONT);
        return !said(late.output(), "saved").empty();
    }));
    late.wait();
    EXPECT_THAT(backups_of(1, 5000), testing::SizeIs(1));
}

TEST_F(Slots, ThePreviousVersionOfOneThatIsMissingIsKept) {
    earn_up_to(1, 80);
    std::filesystem::remove(slot);
    earn_up_to(1, 5);
    EXPECT_EQ(gold_in(1, "auto.backup-1"), 79);
}

using StoredValues = Player;

TEST_F(StoredValues, AreMigratedOnceThoughTheyComeFromAKeptVersion) {
    earn_up_to(1, 5000);
    earn_up_to(3, 7);
    EXPECT_THAT(said(play(2).out, "best"), ElementsAre("5000"));
}

TEST_F(StoredValues, AFieldThatAPatchRemovedIsBackAfterIt) {
    folder.write("home/stored/Best.json.damaged", R"({"gold": 5000})");
    folder.write("home/stored/Best.json", "{}");
    EXPECT_THAT(said(play(1).out, "best"), ElementsAre("5000"));
}

TEST_F(StoredValues, FollowThePlayerThroughARollBackOfARenamedType) {
    earn_up_to(1, 100);
    earn_up_to(4, 200);
    const Outcome rolled_back = earn_up_to(1, 300);
    EXPECT_THAT(said(rolled_back.out, "best"), ElementsAre("100"));
    EXPECT_THAT(rolled_back.err, HasSubstr("gave that name another meaning"));

    const std::filesystem::path record = home / "stored/Record.json";
    last_write_time(record, last_write_time(record) - std::chrono::hours{1});
    for (int launch = 0; launch < 2; ++launch) EXPECT_THAT(said(play(2).out, "best"), ElementsAre("300"));
    EXPECT_THAT(read_text(home / "stored/Record.json.backup"), HasSubstr("100200"));
}

TEST_F(StoredValues, FollowTheGamesMigrationsAlsoWhenTheOldNameIsUsedAgain) {
    earn_up_to(1, 900);
    for (const int version : {4, 4, 2}) {
        const Outcome outcome = play(version, {"--from", ""});
        EXPECT_THAT(said(outcome.out, "best"), ElementsAre("900")) << version;
        EXPECT_EQ(outcome.err, "");
    }
    EXPECT_THAT(read_text(home / "stored/Best.json"), HasSubstr("\"gold\":-2"));
}

TEST_F(StoredValues, ComeBackWhenAPatchThatLostThemIsRolledBack) {
    earn_up_to(1, 5000);
    const Outcome patched = earn_up_to(3, 7);
    EXPECT_THAT(said(patched.out, "best"), ElementsAre("0"));
    EXPECT_THAT(patched.err, HasSubstr("Best.json.damaged"));
    earn_up_to(3, 17);
    EXPECT_THAT(said(play(1).out, "best"), ElementsAre("5000"));
}

TEST_F(StoredValues, TheGameHearsOfWhatCouldNotBeReadAndThatReplays) {
    EXPECT_THAT(said(earn_up_to(1, 5000).out, "damaged"), ElementsAre());
    const std::string recording = folder / "run.rec";
    const Outcome patched = play(3, {"--from", "", "--record", recording});
    EXPECT_THAT(said(patched.out, "damaged"),
                ElementsAre(testing::AllOf(testing::StartsWith("Best.json: "), HasSubstr("gold"))));
    EXPECT_EQ(play(3, {"--replay", recording}).out, patched.out);
}

TEST_F(StoredValues, TheGameHearsOfEntriesLostFromAListAndTheirFileIsKept) {
    const std::string pouch = R"({"gems":["ruby","opal","ruby","opal"]})";
    folder.write("home/stored/Pouch.json", pouch);
    const Outcome whole = play(1);
    EXPECT_THAT(said(whole.out, "gems"), ElementsAre("4"));
    EXPECT_THAT(said(whole.out, "damaged"), ElementsAre());

    const Outcome patched = play(3);
    EXPECT_THAT(said(patched.out, "gems"), ElementsAre("2"));
    EXPECT_THAT(said(patched.out, "damaged"),
                ElementsAre(testing::AllOf(testing::StartsWith("Pouch.json: gems[1]: "), HasSubstr("opal"),
                                           HasSubstr("(and 1 more)"))));
    EXPECT_EQ(read_text(home / "stored/Pouch.json.damaged"), pouch);
    EXPECT_THAT(said(play(1).out, "gems"), ElementsAre("4"));
}

TEST_F(StoredValues, ADamagedOneFallsBackOnItsPreviousVersion) {
    earn_up_to(1, 10);
    earn_up_to(1, 20);
    folder.write("home/stored/Best.json", std::string(12, 0));
    EXPECT_THAT(said(play(1).out, "best"), ElementsAre("10"));
}

/// Runs in a window, which has a player's folder of its own accord.
class Identity : public Player {
protected:
    Outcome play_as(const std::string& title, const std::string& game_id, const Words& flags = {}) const {
        Words words{"env",
                    "HOME=" + home.string(),
                    "XDG_DATA_HOME=",
                    "SDL_VIDEODRIVER=offscreen",
                    "SDL_AUDIODRIVER=dummy",
                    "TITLE=" + title,
                    "ID=" + game_id,
                    miner(1),
                    "--ticks",
                    "5"};
        words.insert(words.end(), flags.begin(), flags.end());
        return run(words);
    }
    Words loaded_as(const std::string& title, const std::string& game_id) const {
        return said(play_as(title, game_id).out, "loaded");
    }
};

TEST_F(Identity, AnIdKeepsThePlayersFolderThroughANewTitleAndApartFromANamesake) {
    play_as("Miner", "", {"--earn", "10"});
    EXPECT_TRUE(exists(home / ".local/share/reprise/Miner/saves/auto.save"));
    EXPECT_THAT(said(play_as("Miner", "org.example.miner", {"--earn", "20"}).out, "loaded"), ElementsAre("13"));
    play_as("Miner", "org.example.namesake", {"--earn", "30"});
    EXPECT_THAT(loaded_as("Miner Deluxe", "org.example.miner"), ElementsAre("23"));
    EXPECT_THAT(loaded_as("Miner", ""), ElementsAre("13"));
    EXPECT_THAT(play_as("Miner", "../up").err, HasSubstr("GameOptions::id"));
}

} // namespace reprise::test::patches
