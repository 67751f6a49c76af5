#include "ui/player.hpp"

#include <reprise/components/devices.hpp>

#include <gmock/gmock.h>

namespace reprise::test::selection {

using enum TextEdit;

/// `Form::level` is its `max_length`.
void name_field(World& world, Ui& ui) {
    Form& form = world.get<Form>();
    form.changes += ui.text_field("", form.name, {.max_length = form.level}).changed;
}

class Selecting : public testing::Test, public Player {
protected:
    Selecting() : Player(name_field, {.level = 40, .name = "Zoë Ann"}) {}

    std::string selected() {
        const std::size_t before = copies.size();
        edit({copy});
        return copies.size() > before ? copies.back().event.text : "";
    }
    /// In the box, this far from where the text starts.
    static Vec2 in_box(float x) { return {13 + x, 10}; }

    const std::vector<Logged<SetClipboard>>& copies = sim.log<SetClipboard>();
};

TEST_F(Selecting, ShiftKeysSelectWholeCharactersFromAnAnchor) {
    edit({home, select_right, select_right, select_right});
    EXPECT_EQ(selected(), "Zoë");
    tap(actions::right);
    EXPECT_EQ(selected(), "");
    edit({select_end});
    EXPECT_EQ(selected(), " Ann");
    edit({select_home, select_left});
    EXPECT_EQ(selected(), "Zoë");
    edit({end, select_left});
    EXPECT_EQ(selected(), "n");
    edit({select_all});
    EXPECT_EQ(selected(), "Zoë Ann");
    EXPECT_EQ(form().changes, 0);
}

TEST_F(Selecting, AnArrowPutsTheCaretAtThatEndOfTheSelection) {
    edit({home, select_right, select_right});
    tap(actions::left);
    type("<");
    EXPECT_EQ(form().name, "<Zoë Ann");
}

TEST_F(Selecting, TypingBackspaceAndDeleteEachTakeTheSelectionAndNoMore) {
    edit({select_left, select_left});
    type("my");
    EXPECT_EQ(form().name, "Zoë Amy");
    edit({select_left});
    type("\b");
    EXPECT_EQ(form().name, "Zoë Am");
    edit({home, select_right, select_right, delete_forward});
    EXPECT_EQ(form().name, "ë Am");
    edit({delete_forward});
    edit({end, delete_forward});
    EXPECT_EQ(form().name, " Am");
    EXPECT_EQ(form().changes, 4);
}

TEST_F(Selecting, CutMovesTheSelectionToTheClipboardAndWithNoneLeavesThatAlone) {
    edit({cut});
    EXPECT_TRUE(copies.empty());
    edit({select_left, select_left, select_left, cut});
    ASSERT_EQ(copies.size(), 1);
    EXPECT_EQ(copies[0].event.text, "Ann");
    EXPECT_EQ(form().name, "Zoë ");
    EXPECT_EQ(form().changes, 1);
}

TEST_F(Selecting, APasteLosesItsControlCharactersAndStopsAtTheLength) {
    form().level = 8;
    edit({home, select_right, select_right, select_right});
    type("\r\n\t");
    EXPECT_EQ(selected(), "Zoë") << "nothing was typed";
    using namespace std::string_literals;
    type("a\r\n\0\x1B\x7F\u0085\u2028\xFF猫\t"s + std::string(65'000, 'z'));
    EXPECT_EQ(form().name, "a猫zz Ann");
}

TEST_F(Selecting, ALongFieldTakesAWholePaste) {
    form().level = 100'000;
    edit({home});
    type(std::string(65'536, 'z'));
    type("!");
    EXPECT_EQ(form().name, std::string(65'536, 'z') + "!Zoë Ann");
}

TEST_F(Selecting, ADragSelectsFromWhereItBegan) {
    form().name = "AAABBB";
    sim.step();
    sim.press(actions::click);
    point(in_box(18));
    point({300, 100});
    EXPECT_EQ(selected(), "BBB");
    point({0, 0});
    sim.release(actions::click);
    sim.step();
    point(in_box(30));
    EXPECT_EQ(selected(), "AAA");
    click(in_box(6));
    EXPECT_EQ(selected(), "");
}

TEST_F(Selecting, TextThatOverflowsStaysPutUnderADrag) {
    form().name = "AAAAAAAAAAAAAAAAAAAABBBBBBBB";
    sim.step();
    tap(actions::confirm);
    sim.press(actions::click);
    for (const float x : {42.0f, 41.0f, 40.0f, 30.0f}) point(in_box(x));
    EXPECT_EQ(selected(), "BB");
}

TEST_F(Selecting, TheGameMayShortenTheTextMeanwhile) {
    edit({select_all});
    form().name = "é";
    type("x");
    EXPECT_EQ(form().name, "x");
}

TEST_F(Selecting, ItEndsWithTheEditing) {
    edit({select_all});
    tap(actions::cancel);
    type("!");
    EXPECT_EQ(form().name, "Zoë Ann!");
}

TEST_F(Selecting, AGraphemeOfManyCodePointsIsOneStep) {
    const std::string accented = "e\u0301\u0323", flag = "\U0001F1EF\U0001F1F5";
    const std::string family = "\U0001F468\u200D\U0001F469\u200D\U0001F467";
    form().name = accented + flag + flag + family;
    sim.step();
    edit({select_left});
    EXPECT_EQ(selected(), family);
    tap(actions::left, 2);
    edit({select_right});
    EXPECT_EQ(selected(), flag);
    edit({home, delete_forward, end});
    type("\b");
    EXPECT_EQ(form().name, flag + flag);
}

TEST_F(Selecting, TheLengthCountsGraphemesAndBoundsTheirSize) {
    form() = {.level = 2};
    type("ae\u0301o\u0308");
    EXPECT_EQ(form().name, "ae\u0301") << "the o is refused with its accent";
    std::string accents;
    for (int count = 0; count < 1000; ++count) accents += "\u0323";
    type(accents);
    EXPECT_EQ(form().name.size(), 1 + 63);
}

TEST(Edits, ReachTheGameOnlyIfNoFieldTakesThem) {
    Rulebook rules = rules_with([](World& world, Ui& ui) {
        ui.text_field("Name", world.get<Form>().name);
        ui.button("Done");
    });
    rules.scene<Form>().system([](World& world, Form& form) { form.changes += world.input().edits().size(); });
    Player player{rules};
    player.edit({home});
    EXPECT_EQ(player.form().changes, 0);
    player.tap(actions::down);
    player.edit({home});
    EXPECT_EQ(player.form().changes, 1);
}

} // namespace reprise::test::selection
