#include "ui/player.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/components/devices.hpp>
#include <reprise/platform/offscreen.hpp>
#include <reprise/render/presenter.hpp>
#include <reprise/save/saving.hpp>
#include <reprise/text/measure.hpp>

#include "support/files.hpp"
#include "world/internal.hpp"

namespace reprise::test::ui_language {

struct Spoken {
    std::string tag{};
};
struct Pause {};

Rulebook speaking(const std::string& tag, detail::Screen screen) {
    Rulebook rules = rules_with(screen);
    rules.kept(Spoken{tag}).scene<Pause>();
    const auto current = [](const World& world) -> std::string_view { return world.get<Spoken>().tag; };
    detail::RuleIndex::set_language_rule(rules, {.current = current});
    return rules;
}

Rect reflected(Rect area) { return {320 - area.right(), area.y, area.width, area.height}; }

Pixels frame_of(Player& player) {
    Presenter presenter{player.sim, {}};
    presenter.compose();
    return presenter.capture();
}

void every_group(World& world, Ui& ui) {
    ui.label("loose");
    ui.row({.anchor = Anchor::top_right, .offset = {-10, 0}, .width = 120}, [&] {
        ui.button("first");
        ui.stretch();
        ui.button("second");
    });
    ui.grid(2, {.anchor = Anchor::left}, [&] {
        for (const char* cell : {"a", "b", "c"}) ui.button(cell);
    });
    ui.list({.anchor = Anchor::bottom_left, .height = 30}, [&] {
        ui.button("narrow", {.width = 50});
        ui.slider("slider", world.get<Form>().volume);
    });
    ui.row({.anchor = Anchor::bottom_right, .mirror = false}, [&] { ui.column([&] { ui.button("fixed"); }); });
    ui.hotspot("door", {100, 60, 20, 20});
}

TEST(Mirroring, ReflectsEveryGroupThatDoesNotOptOut) {
    const Player english{speaking("en", every_group)}, arabic{speaking("ar", every_group)};
    for (const char* name : {"loose", "first", "second", "a", "b", "c", "narrow", "slider"}) {
        EXPECT_EQ(arabic.area(name), reflected(english.area(name))) << name;
    }
    for (const char* name : {"fixed", "door"}) EXPECT_EQ(arabic.area(name), english.area(name)) << name;
}

TEST(Mirroring, ReflectsBarsSlidersCheckboxesAndScrollBarsToThePixel) {
    const detail::Screen screen = [](World& world, Ui& ui) {
        ui.list({.anchor = Anchor::left, .height = 60}, [&] {
            ui.bar(1, 4);
            ui.slider("", world.get<Form>().level, {0, 10});
            ui.checkbox("", world.get<Form>().flag);
            ui.dropdown("", world.get<Form>().changes, {""});
            ui.space(50);
        });
    };
    const OffscreenContext context;
    Player english{speaking("en", screen)}, arabic{speaking("ar", screen)};
    const Pixels left = frame_of(english), right = frame_of(arabic);
    int different = 0, lit = 0;
    for (int y = 0; y < 180; ++y) {
        for (int x = 0; x < 320; ++x) {
            different += left.at(x, y) != right.at(319 - x, y);
            lit += left.at(x, y) == Theme{}.accent;
        }
    }
    EXPECT_GT(lit, 0);
    EXPECT_EQ(different, 0);
}

TEST(Mirroring, ASliderRisesToTheLeft) {
    Player player{speaking("ar", [](World& world, Ui& ui) { ui.slider("Level", world.get<Form>().level, {0, 10}); })};
    player.tap(actions::left);
    EXPECT_EQ(player.form().level, 4);
    const Rect area = player.area("Level");
    player.click({area.right() - 8, area.center().y});
    EXPECT_EQ(player.form().level, 4) << "a click on its text";
    player.click({area.x + 7, area.center().y});
    EXPECT_EQ(player.form().level, 10);
}

void translated_menu(World& world, Ui& ui) {
    ui.row({.anchor = Anchor::top_left}, [&] {
        ui.button(tr("Go"), Chosen{0});
        ui.button({tr("[b]Pay[/b] {n}").with("n", world.get<Form>().level), " [b]"}, Chosen{1});
    });
}

class Translated : public testing::Test {
protected:
    Translated() {
        folder.write("texts.csv", "source,de,ar\nGo,Losgehen,Hayya\n[b]Pay[/b] {n},{n} [b]bezahlen[/b],Idfa {n}\n");
        assets = Assets{folder.path().string()};
    }
    Player player_in(const std::string& tag) const { return {speaking(tag, translated_menu), assets}; }

    TempDir folder;
    Assets assets;
};

TEST_F(Translated, AWidgetIsKnownByItsUntranslatedText) {
    Player english = player_in("en"), german = player_in("de");
    const auto& uses = german.sim.log<WidgetUsed>();
    EXPECT_EQ(german.area("Go").width, measure_text(assets, "Losgehen").x + 12);
    EXPECT_GT(german.area("Pay 3 [b]").width, english.area("Pay 3 [b]").width);
    german.click("Pay 3 [b]");
    EXPECT_EQ(german.choices(), std::vector{1});
    EXPECT_EQ(uses.at(0).event.widget, "Pay 3 [b]");
}

TEST_F(Translated, TheFirstFrameAfterAChangeOrALoadIsInTheCurrentLanguage) {
    const OffscreenContext context;
    Player changed = player_in("en"), loaded = player_in("en"), arabic = player_in("ar");
    changed.tap(actions::right);
    loaded.tap(actions::right);
    arabic.tap(actions::left);
    const Pixels expected = frame_of(arabic);

    changed.sim.world().get<Spoken>().tag = "ar";
    EXPECT_TRUE(frame_of(changed).colors == expected.colors);
    changed.sim.step();
    EXPECT_TRUE(frame_of(changed).colors == expected.colors);

    loaded.sim.world().send(SaveGame{"a"});
    loaded.sim.step();
    loaded.sim.world().get<Spoken>().tag = "ar";
    loaded.sim.world().send(LoadGame{"a"});
    loaded.sim.step();
    EXPECT_TRUE(frame_of(loaded).colors == expected.colors);
    loaded.click("Go");
    EXPECT_EQ(loaded.choices(), std::vector{0});
}

TEST_F(Translated, APausedSceneFollowsTheLanguageAndKeepsItsValues) {
    Player player = player_in("en");
    player.sim.world().push(Pause{});
    player.sim.step();
    player.form().level = 9;
    player.sim.world().get<Spoken>().tag = "ar";
    player.sim.step();
    EXPECT_EQ(widget_area(*player.sim.world().below(), "Pay 3 [b]"), player_in("ar").area("Pay 3 [b]"));
}

void name_field(World& world, Ui& ui) { ui.text_field("", world.get<Form>().name); }

class RightToLeftField : public testing::Test {
protected:
    void SetUp() override {
        const std::filesystem::path font = "/usr/share/fonts/truetype/noto/NotoSansArabic-Regular.ttf";
        if (!std::filesystem::exists(font)) GTEST_SKIP() << "skipped: install fonts-noto-core";
        folder.write("arabic.ttf", read_text(font));
        folder.write("default.fonts", R"({"size": 8, "fonts": ["built-in", "arabic.ttf"]})");
        assets = Assets{folder.path().string()};
    }

    TempDir folder;
    Assets assets;
};

TEST_F(RightToLeftField, LeftGoesForwardAndTheTextStartsAtTheRight) {
    Player player{speaking("ar", name_field), assets, {.name = "ابجد"}};
    const auto& copies = player.sim.log<SetClipboard>();
    player.edit({TextEdit::home});
    player.tap(actions::left);
    player.edit({TextEdit::select_left, TextEdit::select_left, TextEdit::copy});
    EXPECT_EQ(copies.at(0).event.text, "بج");

    player.click(Vec2{308, 10});
    player.type("س");
    player.click(Vec2{242, 10});
    player.type("ي");
    EXPECT_EQ(player.form().name, "سابجدي");
}

TEST_F(RightToLeftField, AClickInMixedTextFindsTheLetterThatIsShownThere) {
    Player player{speaking("en", name_field), assets, {.name = "AA ابج"}};
    const auto width = [&](const char* text) { return measure_text(player.sim.world(), text).x; };
    player.click(Vec2{13 + width("AA ج"), 10});
    player.edit({TextEdit::delete_forward});
    EXPECT_EQ(player.form().name, "AA اب");
}

} // namespace reprise::test::ui_language
