#include "ui/player.hpp"

#include "support/allocations.hpp"

namespace reprise::test::ui_state {

InputFrame random_frame(Random& random) {
    using namespace actions;
    constexpr Action buttons[] = {up, down, down, left, right, confirm, cancel, click, click};
    InputFrame frame;
    frame.actions.push_back(
        {buttons[random.between(0, 8)], {random.chance(0.4f) ? 1.0f : 0.0f, 0}, random.between(0, 1)});
    if (random.chance(0.3f)) frame.pointer = Vec2{random.uniform(80.0f, 240.0f), random.uniform(20.0f, 160.0f)};
    if (random.chance(0.1f)) frame.scroll.y = random.uniform(-2.0f, 2.0f);
    if (random.chance(0.1f)) frame.text = random.chance(0.5f) ? "é" : "\b";
    if (random.chance(0.02f)) frame.devices.push_back({1, random.chance(0.5f)});
    return frame;
}

TEST(UiState, ARunThatIsRestoredBeforeEveryTickIsTheSameRun) {
    Player unbroken{every_widget, form_with_items(9)}, restored{every_widget};
    Random random{7};
    for (int tick = 0; tick < 1500; ++tick) {
        const InputFrame frame = random_frame(random);
        restored.sim.restore(unbroken.sim.snapshot());
        unbroken.sim.step(frame);
        restored.sim.step(frame);
        ASSERT_EQ(restored.sim.hash(), unbroken.sim.hash()) << "tick " << tick;
    }
    EXPECT_FALSE(unbroken.chosen.empty());
    EXPECT_GT(unbroken.form().items.size(), 9);
    EXPECT_NE(unbroken.form().volume, 0.5f);
}

TEST(UiState, ASteadyTickAllocatesNothing) {
    Player player{every_widget, form_with_items(50)};
    player.sim.step(100);
    EXPECT_EQ(allocations_in([&] { player.sim.step(200); }), 0);
}

TEST(UiState, AButtonWorksAgainWhenItsTickIsRunAgainFromASnapshot) {
    Player player{item_menu, form_with_items(2)};
    player.sim.step();
    const Snapshot before = player.sim.snapshot();
    player.tap(actions::confirm);
    player.sim.restore(before);
    player.tap(actions::confirm);
    EXPECT_EQ(player.choices(), (std::vector{0, 0}));
}

/// A list for each item, in a row.
void item_lists(World& world, Ui& ui) {
    ui.row([&] {
        for (const std::string& item : world.get<Form>().items) {
            ui.list({.height = 20}, [&] {
                ui.label(item);
                ui.space(200);
            });
        }
    });
}

TEST(UiState, EachListKeepsItsScrollingAndTheLastInheritsThatOfOneThatGoes) {
    Player player{item_lists, form_with_items(3)};
    const float top = player.area("item 0").y;
    player.point(player.area("item 2").center());
    player.scroll(1);
    player.sim.step(3);
    const float scrolled = player.area("item 2").y;
    EXPECT_LT(scrolled, top);
    EXPECT_EQ(player.area("item 1").y, top);

    player.form().items.pop_back();
    player.sim.step();
    EXPECT_EQ(player.area("item 0").y, top);
    EXPECT_EQ(player.area("item 1").y, scrolled);
}

} // namespace reprise::test::ui_state
