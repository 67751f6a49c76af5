#include "os/child.hpp"
#include "os/native.hpp"

#include <chrono>

namespace reprise::test::files {

namespace fs = std::filesystem;
using testing::EndsWith;

TEST(Paths, AStringIsUtf8ToEveryFunctionThatTakesAName) {
    const TempDir folder;
    const std::string name = many_scripts;
    EXPECT_EQ(fs::path{name}, fs::path{std::u8string(name.begin(), name.end())});
    fs::create_directory(folder / name);
    const std::string file = (folder / name / name).string();
    write_file_atomically(file, "a\nb\x1a");
    EXPECT_EQ(fs::directory_iterator { folder / name } -> path().filename().string(), name);
    EXPECT_EQ(read_file(file, 9), "a\nb\x1a");

    Child{{"write-by-stream", file}}.process.wait();
    EXPECT_EQ(read_file(file, 9), "text");
}

TEST(Paths, BytesThatAreNotUtf8AreAMissingFile) {
    for (const char* name : {"\xff", "a\xe2\x82", "\xf0\x9f\x8e", "\x80z"})
        EXPECT_THAT(error_of([&] { read_file(name, 9); }), EndsWith("cannot read it: No such file or directory"));
}

TEST(Paths, NamesThatWindowsReservesGiveOrdinaryFiles) {
    const TempDir folder;
    const std::vector<std::string> names{"con.save", "NUL.previous.save", "Aux.json", "com1", "lpt9.save", "Wait..."};
    for (const std::string& name : names) write_file_atomically(folder / unreserved_name(name), name);
    for (const std::string& name : names) EXPECT_EQ(read_file(folder / unreserved_name(name), 99), name);
    EXPECT_EQ(std::distance(fs::directory_iterator{folder.path()}, {}), std::ssize(names));
    EXPECT_EQ(unreserved_name("con.save"), on_windows() ? "con+.save" : "con.save");
    for (const char* plain : {"console.save", "com.save", "com10.save", "a", "a.con"})
        EXPECT_EQ(unreserved_name(plain), plain);
}

TEST(Files, ErrorsNameTheFileAndTheCause) {
    const TempDir folder;
    const std::string absent = folder / "absent/file";
    const std::string message = absent + ": cannot write it: No such file or directory";
    EXPECT_EQ(error_of([&] { write_file_atomically(absent, ""); }), message);
    EXPECT_EQ(error_of([&] { expect_writable(absent, true); }), message);
    EXPECT_EQ(error_of([&] { expect_writable(folder / "new", true); }), "no error");
    EXPECT_THAT(error_of([&] { read_file(folder.path(), 9); }), EndsWith("cannot read it: Is a directory"));
}

TEST(Files, ADeviceIsWrittenInPlace) {
    const std::string device = on_windows() ? "NUL" : "/dev/null";
    EXPECT_EQ(error_of([&] { expect_writable(device, true); }), "no error");
    EXPECT_EQ(error_of([&] { write_file_atomically(device, "bytes"); }), "no error");
    EXPECT_FALSE(status_of_file(device));
}

TEST(Files, AnOpenOneCanBeRenamedAndShowsItsSize) {
    const TempDir folder;
    OpenFile file{folder / "run", OpenFile::Mode::write};
    file.write("one");
    fs::rename(folder / "run", folder / "crash");
    file.write("two");
    EXPECT_EQ(status_of_file(folder / "crash").value_or(FileStatus{}).size, 6U);
    EXPECT_FALSE(status_of_file(folder.path()));
}

TEST(Files, TwoVersionsWithinASecondDiffer) {
    const TempDir folder;
    std::int64_t earlier = 0;
    for (int i = 0; i < 3; ++i) {
        const std::int64_t modified = status_of_file(folder.write("file", "same"))->modified;
        EXPECT_NE(std::exchange(earlier, modified), modified);
        sleep_for(std::chrono::milliseconds{50});
    }
}

TEST(AtomicFile, AKilledWriterLeavesOneWholeVersion) {
    const TempDir folder;
    for (int round = 0; round < 5; ++round) {
        Child writer{{"keep-saving", folder / "save"}};
        ASSERT_TRUE(writer.becomes_ready());
        sleep_for(std::chrono::milliseconds{round * 7});
        writer.kill();
        const std::string bytes = read_text(folder / "save");
        ASSERT_EQ(bytes.size(), 1U << 20);
        EXPECT_EQ(bytes.find_first_not_of(bytes.front()), std::string::npos);
    }
}

TEST(AtomicFile, WaitsForAReaderToLetGo) {
    const TempDir folder;
    const auto reader = std::make_shared<std::ifstream>(fs::path{folder.write("save", "old")});
    WorkerThread scanner;
    scanner.post([reader] {
        sleep_for(std::chrono::milliseconds{100});
        reader->close();
    });
    write_file_atomically(folder / "save", "new");
    EXPECT_EQ(read_text(folder / "save"), "new");
}

TEST(FileClaims, FollowARenameHinderNoWriterAndEndWithTheirProcess) {
    const TempDir folder;
    Child holder{{"claim", folder / "run"}};
    ASSERT_TRUE(holder.becomes_ready());
    write_file(folder / "run", "bytes");
    fs::rename(folder / "run", folder / "crash");
    EXPECT_TRUE(FileClaim::is_claimed(folder / "crash"));
    EXPECT_EQ(read_text(folder / "crash"), "bytes");
    holder.kill();
    EXPECT_FALSE(FileClaim::is_claimed(folder / "crash"));
}

TEST(FolderLocks, HoldAnotherProcessBackUntilTheyGo) {
    const TempDir folder;
    auto lock = std::make_unique<FolderLock>(folder.path());
    const auto start = std::chrono::steady_clock::now();
    Child other{{"lock", folder / "."}};
    sleep_for(std::chrono::milliseconds{700});
    const std::string output = other.output();
    // After two seconds it goes on regardless, and a busy machine may take so long.
    EXPECT_TRUE(output.empty() || std::chrono::steady_clock::now() - start > std::chrono::seconds{2});
    lock.reset();
    EXPECT_TRUE(other.becomes_ready());
}

TEST(PrivatePaths, NameNoUserHaveForwardSlashesAndLeadBack) {
    const TempDir folder;
    const std::string user = fs::path{native::current_user().home}.filename().string();
    fs::path file = folder.write("Users/" + user + " and " + many_scripts + "/maps/cave.tmx", "");
    const std::string hidden = private_if_path(file.make_preferred().string());
    EXPECT_THAT(hidden, testing::AllOf(EndsWith(">/maps/cave.tmx"), Not(testing::HasSubstr("Zo"))));
    EXPECT_TRUE(fs::equivalent(local_path(hidden), file));
}

} // namespace reprise::test::files
