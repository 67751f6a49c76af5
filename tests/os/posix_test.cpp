// What only POSIX can bring about.
#ifndef _WIN32
#include "os/files.hpp"

#include "support/files.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace reprise::test::whole_files {

using testing::HasSubstr;

TEST(AtomicFile, ReplacesAFileAndFollowsALink) {
    const TempDir folder;
    std::filesystem::create_symlink(folder.write("real", "old"), folder / "link");
    write_file_atomically(folder / "link", "new");
    EXPECT_EQ(read_file(folder / "real", 3), "new");
}

TEST(AtomicFile, AWriteThatRunsOutOfRoomLeavesTheOldVersionAndNoLitter) {
    const TempDir folder;
    folder.write("save", "old");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{100, usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const std::string error = error_of([&] { write_file_atomically(folder / "save", std::string(1000, 'x')); });
    setrlimit(RLIMIT_FSIZE, &usual);

    EXPECT_THAT(error, HasSubstr("save: cannot write it: File too large"));
    EXPECT_EQ(read_text(folder / "save"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder.path()}, {}), 1);
}

TEST(AtomicFile, AKillAtAnyByteLeavesTheOldVersionAndItsLitterGoesLater) {
    namespace fs = std::filesystem;
    const TempDir folder;
    folder.write("save", "old");
    folder.write("save.mine.tmp", "the player's own");
    for (const rlim_t bytes : {0, 1, 4096, 9999}) {
        const pid_t writer = fork();
        if (writer == 0) {
            const rlimit fatal{bytes, bytes};
            std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
            setrlimit(RLIMIT_FSIZE, &fatal);
            error_of([&] { write_file_atomically(folder / "save", std::string(10'000, 'x')); });
            _exit(0);
        }
        int status = 0;
        waitpid(writer, &status, 0);
        EXPECT_TRUE(WIFSIGNALED(status)) << bytes;
        EXPECT_EQ(read_text(folder / "save"), "old");
    }
    EXPECT_EQ(std::distance(fs::directory_iterator{folder.path()}, {}), 6);
    for (const auto& entry : fs::directory_iterator{folder.path()}) {
        fs::last_write_time(entry, entry.last_write_time() - std::chrono::hours{2});
    }
    write_file_atomically(folder / "save", "new");
    EXPECT_EQ(std::distance(fs::directory_iterator{folder.path()}, {}), 2);
    EXPECT_TRUE(fs::exists(folder / "save.mine.tmp"));
}

TEST(ReadFile, StopsAtItsLimit) {
    EXPECT_THAT(error_of([] { read_file("/dev/zero", 1 << 20); }), HasSubstr("larger than the limit of 1 MB"));
}

} // namespace reprise::test::whole_files
#endif
