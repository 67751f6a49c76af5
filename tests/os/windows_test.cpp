// What only Windows does with files.
#ifdef _WIN32

#include "os/internal.hpp"
#include "support/files.hpp"

#include <gtest/gtest.h>

#include <share.h>

#include <cstdio>
#include <thread>

namespace reprise::test {

TEST(WindowsFiles, OneThatAnotherProgramHoldsForAMomentIsStillRead) {
    const TempDir folder;
    const std::string file = folder.write("quick.save", "progress");
    std::FILE* held = _fsopen(file.c_str(), "rb", _SH_DENYRW);
    ASSERT_NE(held, nullptr);
    const std::jthread scanner{[held] {
        sleep_for(std::chrono::milliseconds{100});
        std::fclose(held);
    }};
    EXPECT_EQ(read_file(file, 100), "progress");
}

} // namespace reprise::test

#endif
