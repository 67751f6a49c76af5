#include "world/fixture.hpp"

#include <climits>

namespace reprise::test::worlds {

TEST(Randomness, IsSplitMix64) {
    // The algorithm's published first outputs for this state.
    Random random{1234567};
    EXPECT_EQ(random.bits(), 6457827717110365317U);
    EXPECT_EQ(random.bits(), 3203168211198807973U);
}

TEST(Randomness, DrawsCoverTheirRangeEvenly) {
    Random random = Random::seeded(1);
    std::array<int, 3> counts{};
    for (int i = 0; i < 30'000; ++i) ++counts.at(random.between(-1, 1) + 1);
    for (const int count : counts) EXPECT_NEAR(count, 10'000, 300);
    EXPECT_NE(random.between(INT_MIN, INT_MAX), random.between(INT_MIN, INT_MAX));
    EXPECT_THAT(error_of([&] { random.between(2, 1); }), HasSubstr("between 2 and 1"));
}

TEST(Randomness, OneStreamDoesNotDisturbAnother) {
    Simulation quiet{empty_game(), {.seed = 5}};
    Simulation noisy{empty_game(), {.seed = 5}};
    Simulation other{empty_game(), {.seed = 6}};
    const std::uint64_t sound = noisy.world().random("sound").bits();
    const std::uint64_t dungeon = quiet.world().random("dungeon").bits();
    EXPECT_EQ(noisy.world().random("dungeon").bits(), dungeon);
    EXPECT_NE(other.world().random("dungeon").bits(), dungeon);
    EXPECT_NE(sound, dungeon);
}

} // namespace reprise::test::worlds
