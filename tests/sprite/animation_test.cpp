#include <reprise/sprite/animation.hpp>
#include <reprise/sprite/sheet.hpp>

#include "sprite/stage.hpp"

namespace reprise::test::animations {

/// Six frames that last six ticks each, but for frame 1, which lasts three.
Sheet add_sheet(Assets& assets) {
    SpriteSheet sheet;
    for (int i = 0; i < 6; ++i) sheet.frames.push_back({.milliseconds = i == 1 ? 50 : 100});
    sheet.tags = {{"walk", {0, 1, 2}},
                  {"twice", {4, 5}, TagDirection::forward, 2},
                  {"nod", {2, 3, 4, 3}, TagDirection::ping_pong}};
    return assets.add("hero.sheet", sheet);
}

/// The frame after each tick as a digit, with '!' after the tick on which the animation ended.
std::string played(const Animation& animation, int ticks) {
    TestWorld stage;
    const auto& ends = stage.sim.log<AnimationEnded>();
    const auto sprite = stage.world().spawn(Sprite{.sheet = add_sheet(stage.assets)}, animation);
    std::string frames;
    for (int i = 0; i < ticks; ++i) {
        const std::size_t ends_before = ends.size();
        stage.sim.step();
        frames += std::to_string(stage.world().get(sprite).frame) + std::string(ends.size() - ends_before, '!');
    }
    return frames;
}

TEST(Animation, ShowsEachFrameForItsTimeAndEndsOnce) {
    EXPECT_EQ(played({"walk"}, 17), "00000011122222200");
    EXPECT_EQ(played({.tag = "walk", .loop = false, .speed = 3}, 8), "001222!22");
    EXPECT_EQ(played({.tag = "twice", .fps = 60}, 6), "45455!5");
    EXPECT_EQ(played({.tag = "nod", .fps = 60}, 6), "234323");
    EXPECT_EQ(played({.tag = "nod", .fps = 60, .loop = false}, 6), "234322!");
    EXPECT_EQ(played({.first = 4, .last = 2, .fps = 30}, 7), "4433224");
    EXPECT_EQ(played({.fps = 120}, 4), "0240");
    EXPECT_EQ(played({.tag = "twice", .speed = 0}, 9), "444444444");
}

TEST(Animation, DoesNotDriftInTenMinutes) { EXPECT_TRUE(played({"walk"}, 36'007).ends_with("20000001")); }

TEST(Animation, PlayRestartsOnlyForAnotherTag) {
    Animation animation{.tag = "walk", .step = 2};
    animation.play("walk");
    EXPECT_EQ(animation.step, 2);
    animation.play("nod");
    EXPECT_EQ(animation.step, 0);
    animation.step = 1;
    animation.play_once("nod");
    EXPECT_EQ(animation.step, 0);
    EXPECT_FALSE(animation.loop);
}

TEST(Animation, StepsThroughTheCellsOfAnImageAndCanTakeItsEntityAlong) {
    TestWorld stage;
    const Image image = stage.assets.add("puff.png", Pixels{5, 4, std::vector<Color>(20)});
    const auto puff =
        stage.world().spawn(Sprite{.image = image, .cell = {2, 2}}, Animation{.loop = false, .then_destroy = true});
    stage.sim.step(24);
    EXPECT_EQ(stage.world().get(puff).frame, 3);
    stage.sim.step();
    EXPECT_FALSE(stage.world().alive(puff));
}

TEST(Animation, AMistakeIsAnErrorThatNamesTheSheet) {
    EXPECT_EQ(error_of([] { played({"wlak"}, 1); }),
              "hero.sheet: the sheet has no tag named \"wlak\"; the nearest is \"walk\"");
    EXPECT_EQ(error_of([] { played({.last = 6}, 1); }), "hero.sheet: there is no frame 6; they count from 0 to 5");
}

} // namespace reprise::test::animations
