#include "prompts/shown.hpp"

namespace reprise::test::prompts {

struct TouchDrawing : Shown {
    int brightness_at(Vec2i point) { return screenshot(*sim).at(point.x, point.y).r; }

    TouchControls controls{
        .sticks = {{.center = {40, 140}, .radius = 20}},
        .buttons = {{.action = jump, .center = {280, 140}, .radius = 20, .label = "A", .player = 1}}};
};

TEST_F(TouchDrawing, EachControlShowsOnlyWhileItsPlayerPlaysByTouch) {
    game.scene<Field>().state(controls);
    start();
    EXPECT_TRUE(painted().empty());
    use(InputDevice::touch);
    EXPECT_EQ(painted(), (Rect{20, 120, 40, 40}));
    use(InputDevice::touch, 1);
    use(InputDevice::xbox);
    EXPECT_EQ(painted(), (Rect{260, 120, 40, 40}));
}

TEST_F(TouchDrawing, TheKnobFollowsTheTiltAndAHeldButtonLightsUp) {
    game.scene<Field>().state(controls);
    start();
    use(InputDevice::touch);
    use(InputDevice::touch, 1);
    EXPECT_LT(brightness_at({54, 140}), 50);
    EXPECT_LT(brightness_at({290, 140}), 50);
    sim->press(actions::right);
    sim->press(jump, 1);
    sim->step();
    EXPECT_GT(brightness_at({54, 140}), 150);
    EXPECT_GT(brightness_at({290, 140}), 150);
}

TEST_F(TouchDrawing, AScenesControlsShowOnceAndOnlyWhileItGetsInput) {
    game.scene<Field>().state(controls);
    start();
    use(InputDevice::touch);
    const int alone = brightness_at({40, 140});
    world().push(Break{}, {.gets_input = true});
    sim->step();
    EXPECT_EQ(brightness_at({40, 140}), alone);
    world().push(Break{});
    sim->step();
    EXPECT_TRUE(painted().empty());
}

TEST_F(TouchDrawing, TheGamesControlsShowOnceOverAnySceneUnlessItDrawsThem) {
    game.state(controls);
    start();
    use(InputDevice::touch);
    const int alone = brightness_at({40, 140});
    EXPECT_GT(alone, 50);
    world().push(Break{});
    sim->step();
    EXPECT_EQ(brightness_at({40, 140}), alone);
    world().get<TouchControls>().drawn = false;
    EXPECT_TRUE(painted().empty());
}

} // namespace reprise::test::prompts
