#include "replay/internal.hpp"
#include "replay/playing.hpp"

#include <reprise/replay/recording.hpp>

namespace reprise::test::replaying {

class Saves : public testing::Test {
protected:
    static std::string fixture(const std::string& name) { return source_dir() / "tests/replay/fixtures" / name; }

    TempDir folder;
    std::string file = folder / "a.save";
};

TEST_F(Saves, OpenInALaterVersionOfTheGameWhichSaysWhatItCouldNotPlace) {
    end_of("workshop", {"--ticks", "100", "--save", file, "--script", folder.write("script", "50 tap quick_save")});
    const Outcome later = headless("workshop_later", {"--load", file, "--ticks", "100", "--save", folder / "b.save"});
    EXPECT_EQ(later.status, 0);
    EXPECT_EQ(later.err, "warning: " + file + ": Crate.splinters was not loaded: there is no such field any more\n" +
                             "warning: " + file +
                             ": the component Dust was not loaded: the game no longer has that type\n");

    // Both go on alike, through a checkpoint and a slot of the old version.
    const std::string script = folder.write("more", "120 tap undo\n140 tap quick_load");
    end_of("workshop", {"--load", file, "--ticks", "200", "--script", script, "--dump", folder / "old"});
    end_of("workshop_later",
           {"--load", folder / "b.save", "--ticks", "200", "--script", script, "--dump", folder / "new"});
    const auto all = [&](const std::string& dump, const std::string& field) {
        std::string text = read_text(folder / dump), found;
        for (auto at = text.find(field); at != std::string::npos; at = text.find(field, at + 1)) {
            found += text.substr(at + field.size(), text.find_first_of(",}", at) - at - field.size());
        }
        return found;
    };
    EXPECT_THAT(all("old", "\"wood\""), HasSubstr(R"(:"oak":"pine")"));
    EXPECT_EQ(all("new", "\"wood\""), all("old", "\"wood\""));
    EXPECT_EQ(all("new", "\"position\""), all("old", "\"position\""));
    EXPECT_EQ(all("new", "\"knocks\""), all("old", "\"hits\""));
    EXPECT_THAT(all("new", "\"grams\""), testing::StartsWith(":2000:2000"));
}

TEST_F(Saves, ADamagedSlotOrAFailedWriteIsToldToTheGameAndStillReplays) {
    folder.write("saves/quick.save", "REPRISE-SAVE");
    const std::string script = folder.write("script", "3 tap quick_load\n9 tap quick_save");
    const Words flags{"--user-dir", folder.path(), "--ticks",        "20",       "--script",
                      script,       "--trace",     folder / "trace", "--record", folder / "rec"};
    const std::string played = headless("workshop", flags).last_line();
    EXPECT_THAT(read_text(folder / "trace"), testing::ContainsRegex("LoadFailed[^\n]*it is cut short"));
    EXPECT_EQ(end_of("workshop", {"--replay", folder / "rec"}), played);

    remove_all(folder / "saves");
    folder.write("saves", "a file in the folder's place");
    const Outcome outcome = headless("workshop", flags);
    EXPECT_THAT(outcome.err, HasSubstr("quick.save: cannot write it"));
    EXPECT_THAT(read_text(folder / "trace"),
                testing::AllOf(HasSubstr("\"SaveFailed\""), Not(HasSubstr("\"GameSaved\""))));
    EXPECT_EQ(end_of("workshop", {"--replay", folder / "rec"}), outcome.last_line());
}

TEST_F(Saves, ASlotThatWasLoadedTakesNoMoreOfTheRecordingThanItsFile) {
    const auto size_after = [&](const std::string& script) {
        end_of("workshop", {"--user-dir", folder.path(), "--ticks", "9", "--script", folder.write("script", script),
                            "--record", folder / "rec"});
        return file_size(folder / "rec");
    };
    size_after("3 tap quick_save");
    const auto idle = size_after("3 tap confirm"), loading = size_after("3 tap quick_load");
    const auto slot = file_size(folder / "saves/quick.save");
    EXPECT_THAT(loading - idle, testing::AllOf(testing::Gt(slot / 2), testing::Lt(slot + 64)));
}

TEST_F(Saves, ARunThatLoadsASlotReplaysThoughItWasAlsoHashedOrSnapshotted) {
    end_of("workshop",
           {"--user-dir", folder.path(), "--ticks", "9", "--script", folder.write("a", "3 tap quick_save")});
    const std::string played = end_of("workshop", {"--user-dir", folder.path(), "--ticks", "9", "--verify", "--script",
                                                   folder.write("b", "3 tap quick_load"), "--record", folder / "rec"});
    EXPECT_EQ(end_of("workshop", {"--replay", folder / "rec"}), played);
}

TEST_F(Saves, ASlotThatIsSavedAsTheGameStartsReachesTheDisk) {
    end_of("workshop",
           {"--user-dir", folder.path(), "--ticks", "3", "--script", folder.write("script", "event SaveGame")});
    EXPECT_THAT(run({program("reprise"), "info", folder / "saves/quick.save"}).out, HasSubstr("game         Workshop"));
}

TEST_F(Saves, ASlotsNameCannotLeadOutOfItsFolder) {
    end_of("workshop", {"--ticks", "1", "--save", folder / "outside.save"});
    const std::string script = folder.write("script", R"(1 event SaveGame {"slot": "../../new"}
                                                         2 event LoadGame {"slot": "../../outside"})");
    headless("workshop",
             {"--user-dir", folder / "home", "--ticks", "9", "--script", script, "--trace", folder / "trace"});
    EXPECT_THAT(read_text(folder / "trace"),
                testing::ContainsRegex("SaveFailed.*cannot name.*LoadFailed.*cannot name"));
    EXPECT_FALSE(exists(folder / "new.save"));
}

TEST_F(Saves, AnOldOneDoesNotTakeBackWhatThePlayerHasStoredSince) {
    end_of("workshop", {"--user-dir", folder.path(), "--ticks", "5", "--save", file});
    const std::string score = folder.write("stored/Score.json", "{\"best\":500}\n");
    end_of("workshop", {"--user-dir", folder.path(), "--load", file, "--ticks", "20", "--script",
                        folder.write("script", "9 tap confirm")});
    EXPECT_EQ(read_text(score), "{\"best\":500}\n");
}

TEST_F(Saves, TheCommandDescribesAndComparesThem) {
    end_of("workshop", {"--ticks", "50", "--save", file});
    end_of("workshop",
           {"--ticks", "50", "--save", folder / "b.save", "--script", folder.write("script", "48 tap confirm")});
    const std::string info = run({program("reprise"), "info", file}).out;
    EXPECT_THAT(info, testing::AllOf(HasSubstr("save, format version 2"), HasSubstr("Bench: 13 entities, 1 pending"),
                                     HasSubstr("12 Box"), HasSubstr("checkpoints  1")));
    EXPECT_EQ(run({program("reprise"), "diff", file, file}).status, 0);
    const Outcome diff = run({program("reprise"), "diff", file, folder / "b.save"});
    EXPECT_EQ(diff.status, 1);
    EXPECT_THAT(diff.out, testing::StartsWith("game-wide, Score.best: 0 -> 1\nBench, Bench.score: 0 -> 1\n"));
    EXPECT_EQ(run({program("reprise"), "info", folder / "script"}).status, 2);
    EXPECT_EQ(run({program("reprise"), "diff", file, folder / "script"}).status, 2);
}

// The fixtures are `workshop --script format-1.txt --ticks 130`, with --save and --record. They never change.
TEST_F(Saves, OneOfFormatVersion1OpensWhole) {
    end_of("workshop", {"--load", fixture("format-1.save"), "--ticks", "130", "--dump", folder / "dump"});
    EXPECT_THAT(read_text(folder / "dump"),
                testing::AllOf(HasSubstr("\"seed\": 7"), HasSubstr("\"score\":2"), HasSubstr("\"Paused\"")));
    end_of("workshop", {"--load", fixture("format-1.save"), "--ticks", "200", "--dump", folder / "dump", "--script",
                        folder.write("script", "140 tap quick_load")});
    EXPECT_THAT(read_text(folder / "dump"), testing::AllOf(HasSubstr("\"score\":1"), HasSubstr("\"best\":2")));
}

TEST_F(Saves, ARecordingOfFormatVersion1Plays) {
    EXPECT_EQ(format_script(load_recording(fixture("format-1.rec")).script()), read_text(fixture("format-1.txt")));
    const Outcome outcome = headless("workshop", {"--replay", fixture("format-1.rec"), "--dump", folder / "dump"});
    EXPECT_EQ(outcome.status, outcome.err.find("diverges") == std::string::npos ? 0 : 1) << outcome;
    EXPECT_THAT(outcome.last_line(), testing::StartsWith("tick=130 "));
    EXPECT_THAT(read_text(folder / "dump"), HasSubstr("\"score\":2"));
}

TEST_F(Saves, ARecordingOfFormatVersion1SaysOnceThatItCannotBeChecked) {
    const Outcome outcome = headless("workshop", {"--replay", fixture("format-1.rec"), "--record", folder / "again"});
    constexpr std::string_view words = "its checks are of an older kind";
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr(words));
    EXPECT_EQ(outcome.err.find(words), outcome.err.rfind(words));
    // What is recorded of it has today's checks.
    const Outcome again = headless("workshop", {"--replay", folder / "again"});
    EXPECT_EQ(again.status, 0) << again;
    EXPECT_THAT(again.err, testing::Not(HasSubstr(words)));
}

TEST_F(Saves, ARecordingPackedForATargetWithoutZstandardPlaysTheSame) {
    const std::string old_save = read_text(fixture("format-1.save"));
    std::filesystem::create_directory(folder / "assets");
    const std::string end = end_of(
        "workshop", {"--load", fixture("format-1.save"), "--ticks", "200", "--monkey", "--record", folder / "run.rec"});
    // As if the run had been given this very file, and no later form of it.
    const auto keep = [](const std::string&, std::string_view) -> std::optional<std::string> { return std::nullopt; };
    const auto make_old = [&](std::string_view) -> std::optional<std::string> { return old_save; };
    folder.write("assets/run.rec",
                 detail::with_files_replaced(read_text(folder / "run.rec"), "", {make_old, keep}).value());

    // One of 0.1 has a slot's file in an event. This one is also cut short.
    const std::string json = R"({"slot":"hex","hex":")" + detail::to_hex(old_save) + "\"}";
    detail::RecordingWriter writer{{}};
    writer.tick(0, {.injections = {{.type = "reprise::detail::SlotRead", .json = json}}});
    std::string old(detail::text_of(writer.bytes()));
    old[detail::recording_kind.magic.size()] = 1;
    const std::size_t header_end = detail::RecordingWriter{{}}.bytes().size() - 4;
    const std::uint32_t crc = detail::crc32_of(old.substr(0, header_end));
    std::memcpy(&old[header_end], &crc, 4);
    old.back() = static_cast<char>(detail::crc32_of(old.substr(header_end + 4, old.size() - header_end - 5), crc));
    folder.write("assets/old.rec", old + "\x80\1");

    detail::RecordingWriter with_slot{{}};
    with_slot.tick(0, {.slot_files = {{"quick", old_save}}});
    folder.write("assets/slot.rec", std::string(detail::text_of(with_slot.bytes())));

    const Outcome outcome =
        run({program("reprise"), "pack", folder / "assets", "-o", folder / "zip", "--target", "web"});
    ASSERT_THAT(outcome.out, HasSubstr("(3 converted)")) << outcome;
    const auto packed = [&](const std::string& name) {
        return folder.write(name, open_pack(folder / "zip")->read(name));
    };
    EXPECT_EQ(end_of("workshop", {"--replay", packed("run.rec")}), end);

    const std::string stored = load_recording(folder / "run.rec").save;
    EXPECT_THAT(stored, HasSubstr("Paused")) << "it is not compressed";
    for (const char* name : {"old.rec", "slot.rec"})
        EXPECT_TRUE(load_recording(packed(name)).frames.at(0).slot_files.at(0).bytes == stored) << name;
}

} // namespace reprise::test::replaying
