#include "support/process.hpp"

#include <gmock/gmock.h>

namespace reprise::test::horde_program {

using testing::HasSubstr;

TEST(HordeProgram, TheTourVisitsAllSevenScenesWithTheSameHashEveryTime) {
    const TempDir folder;
    const auto tour = [&] {
        return run({program("horde"), "--headless", "--ticks", "3000", "--script",
                    source_dir() / "games/horde/scripts/tour.txt", "--trace", folder / "trace"});
    };
    const Outcome first = tour();
    ASSERT_EQ(first.status, 0) << first;
    const std::string trace = read_text(folder / "trace");
    for (const std::string scene : {"Menu", "Settings", "Help", "Play", "Pause", "Shop", "GameOver"}) {
        EXPECT_NE(trace.find("\"scene\":\"" + scene + '"'), std::string::npos) << scene;
    }
    EXPECT_EQ(tour().last_line(), first.last_line());
}

TEST(HordeProgram, TheZombiesFlagStartsInPlayWithThatMany) {
    const TempDir folder;
    const Outcome outcome =
        run({program("horde"), "--headless", "--ticks", "1", "--zombies", "137", "--dump", folder / "dump"});
    ASSERT_EQ(outcome.status, 0) << outcome;
    const std::string dump = read_text(folder / "dump");
    int zombies = 0;
    for (std::size_t at = 0; (at = dump.find("\"Zombie\"", at + 1)) != std::string::npos;) ++zombies;
    EXPECT_EQ(zombies, 137);
}

TEST(HordeProgram, ACrowdOutOfRangeIsRefused) {
    for (const char* crowd : {"--zombies=-1", "--zombies=1000000"}) {
        const Outcome outcome = run({program("horde"), "--headless", "--ticks", "1", crowd});
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr("must be from 0 to 20000"));
    }
}

TEST(HordeProgram, TheMonkeyPlaysWithoutFault) {
    const Outcome outcome = run({program("horde"), "--headless", "--ticks", "2000", "--monkey", "--zombies", "10"});
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.last_line(), testing::StartsWith("tick=2000 "));
}

} // namespace reprise::test::horde_program
