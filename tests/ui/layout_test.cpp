#include "ui/player.hpp"

#include <reprise/core/error.hpp>

#include <gmock/gmock.h>

#include <limits>

namespace reprise::test::layout {

TEST(Layout, AnchorsClingToTheirPartOfTheScreen) {
    Player player{[](World&, Ui& ui) {
        for (int i = 0; i < 9; ++i) {
            ui.column({.anchor = static_cast<Anchor>(i)},
                      [&] { ui.bar(0, 1, {.width = 20, .height = 10, .text = i}); });
        }
        const GroupOptions right_half{.anchor = Anchor::bottom_left, .offset = {1, -2}, .within = {160, 0, 160, 180}};
        ui.column(right_half, [&] { ui.bar(0, 1, {.width = 20, .height = 10, .text = "P2"}); });
    }};
    const float xs[] = {4, 150, 296}, ys[] = {4, 85, 166};
    for (int i = 0; i < 9; ++i) EXPECT_EQ(player.area(std::to_string(i)), (Rect{xs[i % 3], ys[i / 3], 20, 10})) << i;
    EXPECT_EQ(player.area("P2"), (Rect{165, 164, 20, 10}));
}

TEST(Layout, ColumnsAndRowsShareOutTheirRoom) {
    Player player{[](World&, Ui& ui) {
        ui.panel({.anchor = Anchor::top_left, .width = 120, .height = 100, .gap = 2, .padding = 10}, [&] {
            ui.button("wide");
            ui.column({.align = Align::right}, [&] { ui.button("narrow", {.width = 60}); });
            ui.stretch();
            ui.row({.gap = 0}, [&] {
                ui.space(5);
                ui.bar(0, 1, {.width = 20, .height = 5, .text = "a"});
                ui.stretch();
                ui.button("b", {.width = 30});
            });
        });
    }};
    EXPECT_EQ(player.area("wide"), (Rect{14, 14, 100, 15}));
    EXPECT_EQ(player.area("narrow"), (Rect{54, 31, 60, 15}));
    EXPECT_EQ(player.area("a"), (Rect{19, 84, 20, 5}));
    EXPECT_EQ(player.area("b"), (Rect{84, 79, 30, 15}));
}

TEST(Layout, AGridHasEqualColumnsAndRowsAsTallAsTheirTallestWidget) {
    Player player{[](World&, Ui& ui) {
        ui.grid(3, {.anchor = Anchor::top_left, .width = 154, .gap = 2}, [&] {
            ui.button("a");
            ui.bar(0, 1, {.width = 20, .height = 25, .text = "b"});
            ui.card("c", {}, [] {});
            ui.button("d");
            ui.button("e");
        });
    }};
    EXPECT_EQ(player.area("a"), (Rect{4, 9, 50, 15}));
    EXPECT_EQ(player.area("b"), (Rect{56, 4, 20, 25}));
    EXPECT_EQ(player.area("c"), (Rect{108, 4, 50, 25}));
    EXPECT_EQ(player.area("e"), (Rect{56, 31, 50, 15}));
    player.tap(actions::down);
    player.tap(actions::right);
    EXPECT_EQ(player.focus(), "e");
}

TEST(Layout, AGroupIsAtLeastItsMinHeightAndAHotspotTakesNoRoom) {
    Player player{[](World&, Ui& ui) {
        ui.column({.anchor = Anchor::bottom_left, .min_height = 50}, [&] {
            ui.hotspot("Door", {200, 20, 30, 60});
            ui.label("Top");
        });
    }};
    EXPECT_EQ(player.area("Top").y, 126);
    EXPECT_EQ(player.area("Door"), (Rect{200, 20, 30, 60}));
}

TEST(Layout, AScaledThemeScalesEveryWidget) {
    const detail::Screen screen = [](World& world, Ui& ui) {
        ui.panel({.anchor = Anchor::top_left}, [&] {
            ui.checkbox("Flag", world.get<Form>().flag);
            ui.bar(0, 1);
            ui.slider("Volume", world.get<Form>().volume);
            ui.dropdown("Level", world.get<Form>().level, {"Low", "High"});
        });
    };
    Rulebook rules = rules_with(screen);
    rules.state(Theme{}.scaled(6));
    Simulation large{rules, {.screen_size = {1920, 1080}}};
    large.start(Form{});
    const Player small{screen};
    for (const char* name : {"Flag", "Volume", "Level"}) {
        EXPECT_EQ(widget_area(large.world(), name),
                  Rect::at(small.area(name).position() * 6, small.area(name).size() * 6))
            << name;
    }
    EXPECT_THROW((void)Theme{}.scaled(0), Error);
}

TEST(Layout, TextWrapsToItsGroupOrElseToTheScreen) {
    Player player{[](World& world, Ui& ui) {
        ui.panel({.width = 44}, [&] { ui.column([&] { ui.label("three short words"); }); });
        ui.label(world.get<Form>().name);
    }};
    EXPECT_EQ(player.area("three short words").size(), (Vec2{30, 33}));
    for (int i = 0; i < 20; ++i) player.form().name += "word ";
    player.sim.step();
    EXPECT_LE(player.area(player.form().name).right(), 320);
    EXPECT_EQ(player.area(player.form().name).height, 22);
}

TEST(Label, ShowsAValueAsItIsAtTheEndOfTheTick) {
    Rulebook rules = rules_with([](World& world, Ui& ui) { ui.label({"Level ", world.get<Form>().level}); });
    rules.scene<Form>()
        .on_enter([](World& world) { world.get<Form>().level = 10; })
        .system([](World& world) { ++world.get<Form>().level; }, {.stage = Stage::late});
    Player player{rules};
    EXPECT_TRUE(widget_area(player.sim.world(), "Level 10"));
    player.sim.step();
    EXPECT_TRUE(widget_area(player.sim.world(), "Level 11"));
}

TEST(Label, JoinsTextAndNumbers) {
    Player player{[](World&, Ui& ui) {
        ui.label({std::string{"{} "}, -12, ' ', 100.0, ' ', 0.5f, ' ', 2.0 / 3, ' ', -0.001, ' ', 0.0});
    }};
    EXPECT_TRUE(widget_area(player.sim.world(), "{} -12 100 0.5 0.67 0 0"));
}

TEST(Layout, SenselessOptionsAreRefusedByName) {
    static constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const std::pair<detail::Screen, const char*> cases[] = {
        {[](World&, Ui& ui) { ui.list({}, [] {}); }, "a list needs a height"},
        {[](World&, Ui& ui) { ui.button("", {.width = -3}); }, "width must be from 0 to 1000000 pixels, not -3"},
        {[](World&, Ui& ui) { ui.grid(0, [] {}); }, "from 1 to 10000 columns, not 0"},
        {[](World&, Ui& ui) { ui.hotspot("", {nan, 0, 1, 1}); }, "a hotspot cannot lie at"},
        {[](World&, Ui& ui) { ui.list({.height = 9}, {.count = -1}, [](int) {}); }, "cannot have -1 rows"},
        {[](World&, Ui& ui) { ui.list({.height = 9}, {1}, [&](int) { ui.list({.height = 9}, {1}, [](int) {}); }); },
         "cannot be in a row of another"},
        {[](World&, Ui& ui) { ui.row({.gap = nan}, [] {}); }, "gap must be"},
        {[](World& world, Ui& ui) { ui.slider("", world.get<Form>().volume, {2, 1}); }, "low 2, high 1"},
    };
    for (const auto& [screen, message] : cases) {
        EXPECT_THAT([shown = screen] { Player{shown}; }, testing::ThrowsMessage<Error>(testing::HasSubstr(message)));
    }
}

} // namespace reprise::test::layout
