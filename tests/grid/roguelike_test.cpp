#include "support/process.hpp"

#include <gmock/gmock.h>

namespace reprise::test::roguelike {

using testing::HasSubstr;
using testing::Not;

/// The lines of the example's dump that tell its scenes, board, monsters and loot, after a script.
/// With seed 1 the hero starts on (5, 3), in a room.
std::string state_after(const std::string& script, const char* seed = "1") {
    const TempDir folder;
    const Outcome outcome = run({program("roguelike"), "--headless", "--ticks", "100", "--seed", seed, "--script",
                                 folder.write("script", script), "--dump", folder / "dump"});
    EXPECT_EQ(outcome.status, 0) << outcome;
    std::istringstream dump{read_text(folder / "dump")};
    std::string state;
    for (std::string line; std::getline(dump, line);) {
        for (const char* key : {"\"fields\":", "\"Board\":", "\"components\":"}) {
            if (line.find(key) != std::string::npos) state += line;
        }
    }
    return state;
}

const std::string stairs_beside_hero = R"(0 state Dungeon {"way_down": {"x": 4, "y": 3}})"
                                       "\n";

TEST(Roguelike, EachSeedHasADungeonOfItsOwn) {
    EXPECT_EQ(state_after(""), state_after(""));
    EXPECT_NE(state_after(""), state_after("", "2"));
}

TEST(Roguelike, ThePackOpensOverTheDungeonAndUndoPutsBackWhatWasUsed) {
    const std::string drink = "0 state Dungeon {\"hero\": {\"health\": 3}}\n5 tap left\n10 tap inventory\n"
                              "20 tap left\n30 tap confirm\n";
    const std::string healed = state_after(drink);
    EXPECT_THAT(healed, HasSubstr(R"("health":9,"strength":2,"pack":[]},"hero_cell":{"x":4,"y":3})"));
    EXPECT_THAT(state_after(drink + "40 tap undo"),
                HasSubstr(R"("health":3,"strength":2,"pack":["potion"]},"hero_cell":{"x":4,"y":3})"));
}

TEST(Roguelike, UndoLeadsBackUpTheStairs) {
    const std::string rested = stairs_beside_hero + "5 tap rest\n";
    EXPECT_THAT(state_after(rested + "10 tap left"), HasSubstr(R"("depth":2)"));
    EXPECT_EQ(state_after(rested + "10 tap left\n20 tap rest\n30 tap undo\n40 tap undo"), state_after(rested));
}

TEST(Roguelike, TheAmuletLiesWhereTheDeepestStairsWould) {
    const std::string script = stairs_beside_hero + "0 state Dungeon {\"depth\": 4}\n10 tap left\n";
    EXPECT_THAT(state_after(script), HasSubstr(R"("won":true)"));
    EXPECT_THAT(state_after(script + "20 tap undo"), Not(HasSubstr("won")));
}

} // namespace reprise::test::roguelike
