#include <reprise/sprite/sheet.hpp>
#include <reprise/text/typeface.hpp>
#include <reprise/text/typewriter.hpp>

#include "sprite/stage.hpp"
#include "support/allocations.hpp"
#include "text/button_pictures.hpp"
#include "text/laid_out.hpp"
#include "text/markup.hpp"

#include <random>

namespace reprise::test::markup {

using detail::TextLayout;
using testing::ElementsAre;
using testing::HasSubstr;

// In the built-in font a digit is 6 pixels wide with its gap, and a line 11 high.
struct Markup : TinyFamily {
    Markup() {
        const auto blank = [](int width, int height) {
            return Pixels{width, height, std::vector<Color>(static_cast<std::size_t>(width) * height)};
        };
        coin = assets.add("coin", blank(7, 7));
        assets.add("portrait", blank(200, 100));
        assets.add("items", SpriteSheet{.image = coin,
                                        .frames = {{{0, 0, 3, 7}, {3, 7}}, {{3, 0, 4, 5}, {9, 7}, {2, 1}}},
                                        .frame_names = {"gem", "old key"},
                                        .frames_by_name = {{"gem", 0}, {"old key", 1}}});
    }

    std::vector<ShownGlyph> glyphs(const RichText& text, const TextStyle& style = {}) const {
        return glyphs_of(TextLayout(assets, text, style, "en"));
    }
    Vec2 measure(std::string_view pattern, const TextStyle& style = {}) const {
        return measure_text(assets, rich(pattern), style, "en");
    }
    void expect_shown_as(const RichText& text, std::string_view plain) const {
        const auto numbers = [](const std::vector<ShownGlyph>& all) {
            std::vector<std::pair<detail::Glyph, float>> result;
            result.reserve(all.size());
            for (const ShownGlyph& shown : all) result.emplace_back(shown.glyph.glyph, shown.pen.x);
            return result;
        };
        EXPECT_EQ(numbers(glyphs(text)), numbers(glyphs_of(TextLayout(assets, plain, {})))) << text.pattern();
    }

    Image coin;
};

TEST_F(Markup, ColoursNestAndMayOverlapOtherTags) {
    std::vector<std::optional<Color>> colors;
    for (const ShownGlyph& shown :
         glyphs(rich("1[color=#f80]2[wave][color = \"Blue\"]3[/color]4[/color]5[/wave][color=#11223344]6")))
        colors.push_back(shown.look.color);
    const Color orange{255, 136, 0};
    EXPECT_THAT(colors,
                ElementsAre(std::nullopt, orange, Color{0, 0, 255}, orange, std::nullopt, Color{17, 34, 51, 68}));
}

TEST_F(Markup, WhatIsNoTagShowsAsTyped) {
    for (const char* text : {"Press [E]",
                             "[B] or [I]",
                             "Press [b]",
                             "[]",
                             "[",
                             "a]",
                             "[/b]",
                             "[/]",
                             "[color=nope]1[/color]",
                             "[size=0]",
                             "[size=nan]",
                             "[size=1e9]",
                             "[wave=-1]",
                             "[pause]",
                             "[/pause]",
                             "[img=absent]",
                             "[img=#1]",
                             "[img=items frame=2]",
                             "[img=items frame=axe]",
                             "[font=coin]",
                             "[COLOR=red]",
                             "[wave\n]"})
        expect_shown_as(rich(text), text);
    expect_shown_as(rich("[[wave]1 [1[wave]2]"), "[wave]1 [12]");
}

TEST_F(Markup, AValueIsNeverATagNorPartOfOne) {
    expect_shown_as(rich("{who}1").with("who", "[color=red][[{who}"), "[color=red][[{who}1");
    expect_shown_as(rich("[{key}]").with("key", "wave"), "[wave]");
    expect_shown_as(rich("[color={c}]").with("c", "red"), "[color=red]");
    expect_shown_as(rich("{a}wave]").with("a", "["), "[wave]");
    EXPECT_EQ(glyphs(rich("[{key}]").with("key", coin)).size(), 3);
}

TEST_F(Markup, AValueClosesNoTag) {
    expect_shown_as(rich("Press [b], {who}").with("who", "[/b]"), "Press [b], [/b]");
    expect_shown_as(rich("[i]1{who}").with("who", "[[/i]"), "[i]1[[/i]");
    EXPECT_EQ(measure("[b]1[[[/b]").x, measure("1[[").x + 2);
}

TEST_F(Markup, AValueWrapsAsIfItWereWrittenThere) {
    EXPECT_EQ(pens_of(TextLayout(assets, rich("1 {a} {b}.").with("a", "日本語").with("b", 222),
                                 {.align = Align::right, .wrap_width = 20}, "en")),
              pens_of(TextLayout(assets, "1 日本語 222.", {.align = Align::right, .wrap_width = 20})));
}

TEST_F(Markup, SizesAndFontsShareABaseline) {
    EXPECT_EQ(measure("1[size=16]2[size=50%]3[/size][/size]\n4"), (Vec2{24, 33}));
    EXPECT_EQ(pens_of(TextLayout(assets, rich("1[size=16][font=latin]A[/font]2"), {}, "en")),
              (std::vector<Vec2>{{0, 18}, {6, 18}, {16, 18}}));
}

TEST_F(Markup, EffectsChangeNoMeasureAndFakeBoldMakesRoom) {
    EXPECT_EQ(measure("[wave=9][shake][pulse][rainbow][i]12[/i][pause=1]"), measure("12"));
    EXPECT_EQ(measure("[b]12[/b]").x, 14);
}

TEST_F(Markup, APictureSuitsTheSizeOfItsText) {
    const auto area = [&](const char* pattern, const TextStyle& style = {}) {
        return glyphs(rich(pattern), style).at(0).look.picture_area;
    };
    EXPECT_EQ(area("[img=coin]"), (Rect{0, -7, 7, 7}));
    EXPECT_EQ(area("[img=coin]", {.size = 16}).size(), (Vec2{21, 21}));
    EXPECT_EQ(area("[img=portrait]", {.font = family, .size = 40}).size(), (Vec2{100, 50}));
    EXPECT_EQ(area("[img=items frame=old key]"), (Rect{2, -6, 4, 5}));
    EXPECT_EQ(area("[img=items height=14 frame=0]").size(), (Vec2{6, 14}));
    EXPECT_EQ(measure("1[img=portrait height=31]"), (Vec2{6 + 62 + 1, 31}));
    EXPECT_EQ(glyphs(rich("{it}").with("it", coin)).at(0).look.picture, coin);
}

TEST_F(Markup, APictureThatIsAddedLaterShows) {
    EXPECT_GT(glyphs(rich("[img=late]")).size(), 1);
    assets.add("late", Pixels{1, 1, {Color{}}});
    EXPECT_EQ(glyphs(rich("[img=late]")).size(), 1);
    assets.add("late", Pixels{2, 1, {Color{}, Color{}}});
    EXPECT_EQ(glyphs(rich("[img=late]")).at(0).look.picture_source.width, 2);
}

TEST_F(Markup, AnAddedAssetChangesTextsThatWereLaidOutBefore) {
    EXPECT_EQ(measure("[font=digits]11", {.size = 20}).x, 24);
    // The whole path is a better match than "digits.ttf".
    assets.add("digits", assets.get(Font{asset_id("latin.ttf")}));
    EXPECT_EQ(glyphs(rich("[font=digits]11"), {.size = 20}).at(0).look.face.font.id, asset_id("digits"));

    EXPECT_EQ(measure("12").y, 11);
    assets.add("default.fonts", assets.get(family));
    EXPECT_EQ(measure("12").y, 12);
}

TEST_F(Markup, TheCheckNamesEachMistake) {
    const auto errors = [&](const char* text) { return detail::markup_errors(assets, text); };
    EXPECT_THAT(errors("Press [E] [[b] [b][color=red][img=coin][/b][/color] [1+1=2]"), ElementsAre());
    EXPECT_THAT(errors("[colour=red]a[/colour]"),
                ElementsAre(HasSubstr("[colour=red] is no tag"), HasSubstr("[/colour]")));
    EXPECT_THAT(errors("[size=big][wave]a[/shake]"),
                ElementsAre(HasSubstr("[size=big] needs"), "[/shake] closes nothing", "[wave] has no [/wave]"));
    EXPECT_THAT(errors("[font=latim]a[/font]"), ElementsAre(HasSubstr("latin")));
    EXPECT_EQ(detail::strip_markup("[wave]a[[[img=x]\u2068b\u2069[/wave] [E]"), "a[b [E]");
}

TEST_F(Markup, AnyJumbleLaysOutWithinItsWidthAndKeepsItsGraphemesInOrder) {
    const char* pieces[] = {
        "[",       "]",      "[b]",    "[/b]",   "[size=12]", "[/size]", "[img=coin]", "[font=latin]",
        "[/font]", "A",      "1",      " ",      "\t",        "\n",      "\r",         "\u05d0",
        "\u0301",  "\u0600", "\u00ad", "\u200b", "\u200d",    "\u202e",  "\u2067",     "\u2069",
        "\xff",    "漢"};
    std::minstd_rand random(1);
    for (int round = 0; round < 300; ++round) {
        std::string text;
        for (int i = 0; i < 30; ++i) text += pieces[random() % std::size(pieces)];
        int grapheme = 0;
        TextLayout(assets, rich(text), {.font = family, .wrap_width = 40}, "he")
            .for_each_line([&](const TextLine& line) {
                EXPECT_EQ(line.first_grapheme, std::exchange(grapheme, line.end_grapheme)) << text;
                EXPECT_TRUE(line.size.x <= 40 || text.find('\t') != text.npos) << text;
            });
        const TextLayout plain(assets, text, {.font = family, .wrap_width = 40});
        EXPECT_LE(plain.offset_at(plain.caret(random() % text.size()).position()), text.size());
    }
}

// Each would take minutes if it were quadratic.
TEST_F(Markup, HugeTextsTakeLinearTime) {
    const auto repeated = [](std::string_view piece, int count) {
        std::string text;
        for (int i = 0; i < count; ++i) text += piece;
        return text;
    };
    EXPECT_EQ(measure(repeated("1", 50'000), {.wrap_width = 60}), (Vec2{60, 11 * 5000}));
    EXPECT_EQ(measure(repeated("[color=red]1", 10'000) + repeated("[/color]", 10'000), {.wrap_width = 60}).y,
              11 * 1000);
    EXPECT_EQ(measure(repeated("[1", 20'000)).y, 11);
    EXPECT_EQ(measure(repeated("\u05d0A ", 5000), {.font = family, .wrap_width = 12}).y, 12 * 5000);
    EXPECT_EQ(measure("\u05d0" + repeated("\u2068", 100'000), {.font = family}), (Vec2{6, 12}));
}

TEST_F(Markup, TextThatAlwaysChangesAllocatesNothing) {
    const auto measure_all = [&](int first, int end) {
        for (int score = first; score < end; ++score) {
            const std::string digits = std::to_string(score);
            measure_text(assets, digits, {.wrap_width = 12});
            measure_text(assets, digits, {.font = family});
            measure_text(assets, rich("[color=red][img=coin]{n}").with("n", score), {}, "en");
        }
    };
    measure_all(0, 2);
    EXPECT_EQ(allocations_in([&] { measure_all(2, 1200); }), 0);
}

TEST_F(Markup, ALayoutOutlastsAnyNumberOfOthers) {
    const TextLayout first(assets, "12", {});
    for (int i = 0; i < 2500; ++i) measure_text(assets, std::to_string(i));
    EXPECT_EQ(pens_of(first), (std::vector<Vec2>{{0, 9}, {6, 9}}));
}

TEST(Typewriter, CountsGraphemesAndNotMarkup) {
    TestWorld stage;
    const RichText text = rich("[wave]e\u0301[/wave] {who}\r\n{key}")
                              .with("who", "🇩🇪!")
                              .with("key", detail::button_picture(detail::ButtonShape::key, "E"));
    EXPECT_EQ(count_graphemes(stage.world(), text), 6);
    const auto shown = [&](int count) {
        return glyphs_of(TextLayout(stage.assets, text, {.visible_graphemes = count}, "en")).size();
    };
    EXPECT_EQ(shown(0), 0);
    EXPECT_EQ(shown(5) + 1, shown(6));
    EXPECT_EQ(shown(6), shown(-1));
    EXPECT_EQ(
        count_graphemes(stage.world(), rich("{key}").with("key", detail::button_picture(detail::ButtonShape::blank))),
        0);
}

TEST(Typewriter, WaitsAtPausesAndChangesSpeed) {
    TestWorld stage;
    const RichText text = rich("{a}[pause=1]3[speed=0.5]4[/speed]5").with("a", 12);
    const float times[] = {0, 0.25f, 0.5f, 1.75f, 2.25f, 2.5f};
    for (int count = 1; count <= 5; ++count) {
        EXPECT_EQ(typing_time(stage.world(), text, 4, count), times[count]);
        EXPECT_EQ(graphemes_typed(stage.world(), text, times[count], 4), count);
        EXPECT_EQ(graphemes_typed(stage.world(), text, times[count] - 0.01f, 4), count - 1);
    }
    EXPECT_EQ(typing_time(stage.world(), text, 4), 2.5f);
    EXPECT_EQ(graphemes_typed(stage.world(), text, 0, 0), 5);
}

TEST(Typewriter, APageIsSomeOfTheWrappedLines) {
    TestWorld stage;
    const TextStyle page{.wrap_width = 20, .first_line = 1, .max_lines = 2};
    const RichText text = rich("111 22\n3 444");
    std::vector<std::array<float, 3>> lines;
    for_each_line(stage.world(), text, page, [&](const TextLine& line) {
        lines.push_back({static_cast<float>(line.first_grapheme), static_cast<float>(line.end_grapheme), line.top});
    });
    EXPECT_THAT(lines, ElementsAre(ElementsAre(4, 7, 11), ElementsAre(7, 9, 22)));
    EXPECT_EQ(measure_text(stage.world(), text, page), (Vec2{12, 22}));
    EXPECT_EQ(pens_of(TextLayout(stage.assets, text, page, "en")), (std::vector<Vec2>{{0, 9}, {6, 9}, {0, 20}}));
    EXPECT_EQ(measure_text(stage.world(), text, {.first_line = 9}), Vec2{});
}

} // namespace reprise::test::markup
