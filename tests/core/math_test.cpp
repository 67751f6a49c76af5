#include <reprise/core/math.hpp>

#include <gtest/gtest.h>

namespace reprise::test::math {

TEST(Math, AQuarterTurnTakesRightToDown) {
    const Vec2 turned = rotated({2, 0}, pi / 2);
    EXPECT_NEAR(turned.x, 0, 1e-6);
    EXPECT_FLOAT_EQ(turned.y, 2);
    EXPECT_FLOAT_EQ(angle_of(turned), pi / 2);
}

TEST(Math, NormalisingZeroGivesZero) {
    EXPECT_EQ(normalized({}), Vec2{});
    EXPECT_EQ(normalized({0, -3}), (Vec2{0, -1}));
}

TEST(Math, ARectangleHoldsItsTopLeftButNotItsBottomRight) {
    const Rect rect{1, 2, 3, 4};
    EXPECT_TRUE(rect.contains({1, 2}));
    EXPECT_FALSE(rect.contains({4, 6}));
    EXPECT_FALSE(rect.overlaps({4, 2, 1, 1}));
    EXPECT_EQ(rect.grown(1), (Rect{0, 1, 5, 6}));
}

TEST(Math, ColoursClampWhenMixedPastTheirEnds) {
    EXPECT_EQ(lerp(Color::rgb(0x102030), Color::rgb(0xf00030), 2), Color::rgb(0xff0030));
    EXPECT_EQ(Color{}.faded(0.5f).a, 128);
    EXPECT_EQ(Color{} * Color::rgb(0x123456), Color::rgb(0x123456));
}

} // namespace reprise::test::math
