#include "ui/player.hpp"

#include "ui/internal.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/components/devices.hpp>
#include <reprise/platform/offscreen.hpp>
#include <reprise/render/presenter.hpp>

namespace reprise::test::drawing {

struct Pause {};
constexpr Color ink{255, 0, 255};

class Drawing : public testing::Test {
protected:
    static Pixels screenshot(Simulation& sim) {
        Presenter presenter{sim, {}};
        presenter.compose();
        return presenter.capture();
    }

    /// How many pixels of `area` have this colour.
    static int count(Simulation& sim, Color color, Rect area = {0, 0, 320, 180}) {
        const Pixels pixels = screenshot(sim);
        int found = 0;
        for (int y = area.y; y < area.bottom(); ++y) {
            for (int x = area.x; x < area.right(); ++x) found += pixels.at(x, y) == color;
        }
        return found;
    }

    OffscreenContext context;
    const Theme theme{};
};

TEST_F(Drawing, ABarLooksEmptyOrFullOnlyIfItIs) {
    Player player{
        [](World& world, Ui& ui) { ui.bar(world.get<Form>().volume, 1000, {.width = 52, .height = 4, .color = ink}); }};
    const std::pair<float, int> widths[] = {{-5, 0}, {0, 0}, {1, 1}, {500, 25}, {999, 49}, {1000, 50}, {2000, 50}};
    for (const auto& [value, width] : widths) {
        player.form().volume = value;
        player.sim.step();
        EXPECT_EQ(count(player.sim, ink), width) << value;
    }
}

TEST_F(Drawing, AFrozenScenesHudStaysAndItsFocusGoesOut) {
    Rulebook rules = rules_with([](World& world, Ui& ui) {
        ui.label("Health", {.color = ink});
        if (ui.button("Pause")) world.push(Pause{});
    });
    rules.scene<Pause>().ui([](World&, Ui& ui) { ui.panel([&] { ui.button("Resume"); }); });
    Player player{rules};
    const Rect button = player.area("Pause");
    const int inked = count(player.sim, ink);
    EXPECT_GT(inked, 0);
    EXPECT_GT(count(player.sim, theme.focused.fill, button), 0);

    player.sim.tap(actions::confirm);
    player.sim.step();
    EXPECT_GT(count(player.sim, theme.pressed.fill, button), 0);
    EXPECT_GT(count(player.sim, theme.focused.fill, player.area("Resume")), 0) << "in its first frame";
    player.sim.step(10);
    EXPECT_EQ(count(player.sim, ink), inked);
    EXPECT_GT(count(player.sim, theme.control.fill, button), 0);
}

TEST_F(Drawing, ATooltipComesAfterAWhileForTheFocusOrThePointer) {
    Player player{[](World&, Ui& ui) {
        ui.label("Gold", {.tooltip = "Spend it"});
        ui.button("Plain");
        ui.button("Locked", {.enabled = false, .tooltip = "Needs a key"});
    }};
    const auto is_up = [&] { return count(player.sim, theme.tooltip.fill) > 0; };
    player.tap(actions::down);
    EXPECT_FALSE(is_up());
    player.sim.step(theme.tooltip_delay);
    EXPECT_TRUE(is_up());
    player.point({200, 100});
    EXPECT_FALSE(is_up());
    player.point(player.area("Gold").center());
    player.sim.step(theme.tooltip_delay);
    EXPECT_TRUE(is_up());
}

TEST_F(Drawing, AListAndATextFieldCutOffWhatOverflows) {
    Player player{[](World&, Ui& ui) {
        ui.list({.anchor = Anchor::top_left, .width = 60, .height = 27}, [&] {
            for (int line = 0; line < 9; ++line) ui.label("Line", {.color = ink});
        });
    }};
    EXPECT_GT(count(player.sim, ink), 0);
    EXPECT_EQ(count(player.sim, ink), count(player.sim, ink, {4, 4, 60, 27}));

    Player typist{[](World& world, Ui& ui) { ui.text_field("", world.get<Form>().name, {.max_length = 99}); }};
    typist.type(std::string(80, 'W'));
    const Rect box{10, 6, theme.field_width, 11};
    EXPECT_EQ(count(typist.sim, theme.well.text), count(typist.sim, theme.well.text, box));
    EXPECT_GT(count(typist.sim, theme.accent, box), 0) << "the caret stays in view";
}

void bare_field(World& world, Ui& ui) { ui.text_field("", world.get<Form>().name); }

TEST_F(Drawing, ASelectionIsHighlightedAndNothingBesideIt) {
    Player player{bare_field};
    player.type("AAABBB");
    const Rect first{13, 6, 16, 11}, second{31, 6, 16, 11};
    const int unlit = count(player.sim, theme.well.fill, first);
    const Rect above_second{second.x, second.y + 1, second.width, 1};
    EXPECT_GT(count(player.sim, theme.well.fill, above_second), 0);
    player.sim.next_input().of(0).edits.assign(3, TextEdit::select_left);
    player.sim.step();
    EXPECT_EQ(count(player.sim, theme.well.fill, first), unlit);
    EXPECT_EQ(count(player.sim, theme.well.fill, above_second), 0);
}

TEST_F(Drawing, ACompositionIsUnderlinedAtTheCaretAndIsNotYetText) {
    Player player{bare_field};
    player.type("AB");
    player.tap(actions::left);
    player.sim.next_input().of(0).composition = "CC";
    player.sim.step();
    EXPECT_EQ(count(player.sim, theme.well.text, {0, 16, 100, 1}), 13);
    EXPECT_EQ(count(player.sim, theme.well.text, {18, 16, 13, 1}), 13);
    EXPECT_EQ(player.form().name, "AB");

    player.sim.next_input().of(0).composition = "";
    player.type("D");
    EXPECT_EQ(count(player.sim, theme.well.text, {0, 16, 100, 1}), 0);
    EXPECT_EQ(player.form().name, "ADB");
}

TEST_F(Drawing, EachPlayersFocusHasTheirColourAndItsOwnTooltip) {
    Player player{[](World&, Ui& ui) {
        for (const int owner : {0, 1}) {
            ui.column({.anchor = Anchor::left, .within = {160.0f * owner, 0, 160, 180}, .player = owner},
                      [&] { ui.button("Buy", {.tooltip = "Cheap"}); });
        }
    }};
    player.point({1, 1});
    player.sim.step(theme.tooltip_delay + 1);
    const Rect button = player.area("Buy");
    EXPECT_EQ(count(player.sim, theme.tooltip.fill, {0, button.y, 320, button.height}), 0) << "not beside the menu";
    for (const int owner : {0, 1}) {
        const Rect half{160.0f * owner, 0, 160, 180};
        EXPECT_GT(count(player.sim, theme.player_colors[owner], half), 0);
        EXPECT_EQ(count(player.sim, theme.player_colors[1 - owner], half), 0);
        EXPECT_GT(count(player.sim, theme.tooltip.fill, half), 0);
    }
}

TEST_F(Drawing, APlayersOwnPointerIsDrawnUnlessItIsAFingerOrTheCursorIsHidden) {
    Rulebook rules;
    rules.scene<Form>().state<Cursor>();
    Player player{rules};
    player.point({20, 20});
    EXPECT_EQ(count(player.sim, theme.player_colors[0]) + count(player.sim, theme.player_colors[1]), 0);

    player.sim.next_input().of(1).pointer = Vec2{100, 50};
    player.sim.next_input().of(2) = {.player = 2, .pointer = Vec2{200, 50}, .device = InputDevice::touch};
    player.sim.step();
    EXPECT_GT(count(player.sim, theme.player_colors[1], {100, 50, 10, 10}), 0);
    EXPECT_EQ(count(player.sim, theme.player_colors[2]), 0);
    player.sim.world().get<Cursor>().shape = CursorShape::hidden;
    EXPECT_EQ(count(player.sim, theme.player_colors[1]), 0);
}

TEST_F(Drawing, TheFirstPlayersPointerIsDrawnWhileAStickMovesIt) {
    Rulebook rules;
    rules.draw(widgets::draw_stick_pointer);
    rules.scene<Form>();
    Player player{rules};
    player.point({20, 20});
    EXPECT_EQ(count(player.sim, theme.player_colors[0]), 0);
    player.sim.next_input().of(0).device = InputDevice::xbox;
    player.sim.step();
    EXPECT_GT(count(player.sim, theme.player_colors[0], {20, 20, 10, 10}), 0);
}

TEST_F(Drawing, AThemeBringsItsImagesAndTextStyle) {
    Assets assets;
    Pixels frame{3, 3, std::vector<Color>(9, ink)};
    frame.at(1, 1) = {0, 255, 0};
    Theme skinned{.text = {.size = 16}};
    skinned.focused.image = {.image = assets.add("frame.png", frame), .left = 1, .top = 1, .right = 1, .bottom = 1};
    Rulebook rules = rules_with([](World&, Ui& ui) { ui.button("Go", {.width = 50}); });
    rules.scene<Form>().state(skinned);
    Simulation sim{rules, assets};
    sim.start(Form{});

    EXPECT_EQ(widget_area(sim.world(), "Go")->size(), (Vec2{50, 26}));
    EXPECT_EQ(count(sim, ink), 50 * 26 - 48 * 24);
}

TEST_F(Drawing, TheRingTheScrollBarAndTheCaretGrowWithTheTheme) {
    const auto inked = [](detail::Screen screen, float factor) {
        Theme inky{.accent = ink};
        inky.focused.border = {0, 255, 0};
        Rulebook rules = rules_with(screen);
        rules.state(inky.scaled(factor));
        Player player{rules};
        player.sim.next_input().text = "a";
        player.sim.step();
        return std::pair{count(player.sim, ink), count(player.sim, inky.focused.border)};
    };
    const detail::Screen list = [](World& world, Ui& ui) {
        const float scale = world.get<Theme>().scale;
        ui.list({.height = 30 * scale}, [&] { ui.space(90 * scale); });
    };
    const detail::Screen checkbox = [](World&, Ui& ui) {
        bool checked = true;
        ui.checkbox("On", checked);
    };
    for (const detail::Screen screen : {bare_field, list, checkbox}) {
        const auto [accent, ring] = inked(screen, 1);
        EXPECT_GT(accent, 0);
        EXPECT_EQ(inked(screen, 3), std::pair(accent * 9, ring * 9));
    }
}

TEST_F(Drawing, ATypewriterShowsMoreOfALabelThatKeepsItsSize) {
    Player player{[](World& world, Ui& ui) {
        ui.label(rich("[color=#f0f]HH[/color]HH"), {.visible_graphemes = world.get<Form>().level});
    }};
    const Rect whole = player.area("HHHH");
    const int both = count(player.sim, ink);
    EXPECT_GT(both, 0);
    player.form().level = 1;
    player.sim.step();
    EXPECT_EQ(count(player.sim, ink), both / 2);
    EXPECT_EQ(player.area("HHHH"), whole);
}

TEST_F(Drawing, APopupCoversLaterWidgetsAndLeavesItsList) {
    Player player{[](World& world, Ui& ui) {
        ui.list({.anchor = Anchor::top_left, .height = 15},
                [&] { ui.dropdown("", world.get<Form>().level, {1, 2, 3}); });
        ui.column({.anchor = Anchor::top_left, .offset = {9, 30}}, [&] { ui.label("Beneath", {.color = ink}); });
    }};
    EXPECT_GT(count(player.sim, ink), 0);
    player.tap(actions::confirm);
    EXPECT_EQ(count(player.sim, ink), 0);
}

TEST_F(Drawing, ACarriedItemGoesWithThePointer) {
    Player player{[](World&, Ui& ui) { ui.item_slot("Gem", {"bag"}, {}, [&] { ui.label("Gem", {.color = ink}); }); }};
    const int inked = count(player.sim, ink);
    player.press_at(player.area("Gem").center());
    player.point({200, 100});
    EXPECT_EQ(count(player.sim, ink), inked);
    EXPECT_EQ(count(player.sim, ink, {180, 90, 40, 20}), inked);
}

TEST_F(Drawing, PicturesAndIconsHaveTheirImagesSize) {
    Assets assets;
    assets.add("gem.png", Pixels{4, 5, std::vector<Color>(20, ink)});
    const Rulebook rules = rules_with([](World&, Ui& ui) {
        constexpr Image gem{asset_id("gem.png")};
        ui.panel([&] {
            ui.picture(gem, {.scale = 2});
            ui.button("Button", {.icon = gem});
            ui.card("Card", {.icon = gem}, [] {});
        });
    });
    Simulation sim{rules, assets};
    sim.start(Form{});
    EXPECT_EQ(count(sim, ink), 80 + 20 + 20);
}

} // namespace reprise::test::drawing
