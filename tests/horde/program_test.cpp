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

// The monkey seldom gets as far as the shop.
TEST(HordeProgram, ASaveFromAnyPartOfTheTourEndsOnItsHash) {
    const TempDir folder;
    const auto tour = [&](int ticks, const char* flag) {
        const Outcome outcome = run({program("horde"), "--headless", "--ticks", std::to_string(ticks), "--script",
                                     source_dir() / "games/horde/scripts/tour.txt", flag, folder / "file"});
        EXPECT_EQ(outcome.status, 0) << outcome;
        return outcome.last_line();
    };
    const std::string whole = tour(3000, "--record");
    EXPECT_EQ(run({program("horde"), "--headless", "--replay", folder / "file"}).last_line(), whole);
    for (const int tick : {50, 100, 415, 1400, 2500}) {
        tour(tick, "--save");
        EXPECT_EQ(tour(3000, "--load"), whole) << tick;
    }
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
