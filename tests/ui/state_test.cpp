#include "ui/player.hpp"

#include "sim/internal.hpp"
#include "support/allocations.hpp"
#include "ui/state.hpp"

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

void compound_widgets(World& world, Ui& ui) {
    Form& form = world.get<Form>();
    ui.panel({.width = 160}, [&] {
        ui.label({rich("[color=#f80]Level[/color] {n}").with("n", form.level), " of ", 3});
        ui.dropdown("Level", form.level, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10});
        ui.tabs(form.submissions, {"Bag", tr("Log")}, [&] {
            if (form.submissions == 1) {
                return ui.list({.height = 60}, {.count = 100'000}, [&](int row) { ui.button(row, Chosen{row}); });
            }
            ui.grid(3, [&] {
                for (int index = 0; index < 6; ++index) ui.item_slot("Gem", {"bag", index}, {.height = 28});
            });
        });
    });
}

TEST(UiState, DragsPopupsAndVirtualListsGoOnFromASaveAtAnyTick) {
    Player unbroken{compound_widgets}, loaded{compound_widgets};
    const auto& drops = unbroken.sim.log<Dropped>();
    Random random{7};
    int levels = 0;
    for (int tick = 0; tick < 1200; ++tick) {
        const InputFrame frame = random_frame(random);
        // A save is slow, so it is made where there is most to lose.
        if (dragged_item(unbroken.sim.world()) ? tick % 4 == 0 : tick % 40 == 0) {
            ASSERT_TRUE(detail::load_from_bytes(loaded.sim, detail::save_to_bytes(unbroken.sim), "save").empty());
        } else {
            loaded.sim.restore(unbroken.sim.snapshot());
        }
        const int level = unbroken.form().level;
        unbroken.sim.step(frame);
        loaded.sim.step(frame);
        levels += level != unbroken.form().level;
        ASSERT_EQ(loaded.sim.hash(), unbroken.sim.hash()) << "tick " << tick;
    }
    EXPECT_GT(levels, 0);
    EXPECT_FALSE(drops.empty());
    EXPECT_FALSE(unbroken.chosen.empty());
}

TEST(UiState, WidgetsThatASaveHasDamagedStartAnew) {
    using widgets::UiState;
    void (*const edits[])(UiState&) = {
        [](UiState& state) { state.shared_focus.focus = 1'000'000; },
        [](UiState& state) { state.shared_pointer.dragged = -7; },
        [](UiState& state) { state.carries.push_back({.source = 0}); },
        [](UiState& state) { state.shown[1].end = 1; },
        [](UiState& state) { state.shown[1].parent = 1; },
        [](UiState& state) { state.shown[1].list = 1; },
        [](UiState& state) { state.shown[1].player = 99; },
        [](UiState& state) { state.shown[1].kind = widgets::WidgetKind::choice; },
        [](UiState& state) { state.shown.rich_texts.clear(); },
        [](UiState& state) { state.shown.drag_roles.clear(); },
    };
    for (const auto edit : edits) {
        Player saver{compound_widgets}, loader{compound_widgets};
        edit(saver.sim.world().get<UiState>());
        ASSERT_EQ(detail::load_from_bytes(loader.sim, detail::save_to_bytes(saver.sim), "save").size(), 1);
        loader.sim.step();
        EXPECT_EQ(loader.focus(), "Level");
    }
}

TEST(UiState, ASteadyTickOfCompoundWidgetsNeitherAllocatesNorWrites) {
    for (const int tab : {0, 1}) {
        Player player{compound_widgets, {.submissions = tab}};
        player.tap(actions::confirm);
        player.sim.step(50);
        const detail::DirtyFlags flags{&player.sim.world().get<widgets::UiState>()};
        flags.note_restore();
        EXPECT_EQ(allocations_in([&] { player.sim.step(50); }), 0);
        EXPECT_FALSE(flags.written());
    }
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
