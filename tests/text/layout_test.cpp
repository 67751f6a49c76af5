#include <reprise/assets/assets.hpp>
#include <reprise/text/measure.hpp>

#include "support/files.hpp"
#include "text/laid_out.hpp"

#include <gmock/gmock.h>

namespace reprise::test::text_layout {

// In the built-in font a digit is 6 pixels wide with its gap, a blank 4, a hyphen 5 and a line 11 high.

Vec2 measure(std::string_view text, const TextStyle& style = {}) { return measure_text(Assets(), text, style); }

std::vector<Vec2> pens(std::string_view text, const TextStyle& style) {
    std::vector<Vec2> result;
    const Assets assets;
    for (const ShownGlyph& shown : glyphs_of(detail::TextLayout(assets, text, style)))
        if (!shown.look.face.face->rasterize(shown.glyph.glyph, 8).pixels.colors.empty()) result.push_back(shown.pen);
    return result;
}

TEST(Layout, MeasuresLinesAndLetters) {
    const std::pair<std::string_view, Vec2> cases[] = {
        {"", {0, 11}},       {"12 3", {22, 11}}, {"1 ", {10, 11}},       {"1\n234\n", {18, 33}},
        {"1\r\n2", {6, 22}}, {"1\t2", {22, 11}}, {"\uFEFF12", {12, 11}}, {"iii", {6, 11}},
        {"é", measure("e")}, {"漢", {6, 11}},    {"To", {10, 11}},       {"oT", {11, 11}},
    };
    for (const auto& [text, size] : cases) EXPECT_EQ(measure(text), size) << text;
    EXPECT_EQ(measure("12\n3", {.size = 16, .line_spacing = 1.5f}), (Vec2{24, 55}));
}

TEST(Layout, AByteThatBeginsNoLetterIsOneBox) {
    EXPECT_EQ(measure("1\xff-"), measure("1漢-"));
    EXPECT_EQ(measure("1\xc3"), measure("1漢"));
}

TEST(Layout, WrapsBetweenWordsAfterHyphensAndOnlyThenWithinAWord) {
    const std::pair<std::string_view, std::string_view> cases[] = {
        {"11 22", "11 22"},          {"11 222", "11\n222"},
        {"1111    22", "1111\n22"},  {"1-sss", "1-sss"},
        {"11-sss", "11-\nsss"},      {"1 22-22", "1\n22-22"},
        {"11 -22", "11\n-22"},       {"1 2222222", "1\n22222\n22"},
        {"  11111", "  111\n11"},    {"1 1\u00A022", "1\n1\u00A022"},
        {"11111   \n2", "11111\n2"},
    };
    for (const auto& [text, lines] : cases) {
        EXPECT_EQ(pens(text, {.align = Align::right, .wrap_width = 30}), pens(lines, {.align = Align::right})) << text;
        EXPECT_EQ(measure(text, {.wrap_width = 30}), measure(lines)) << text;
    }
    EXPECT_EQ(measure("123", {.wrap_width = 1}), (Vec2{6, 33}));
}

/// Expects each text, wrapped to 30 pixels, to look as the lines beside it.
void expect_lines(std::initializer_list<std::pair<std::string_view, std::string_view>> cases) {
    for (const auto& [text, lines] : cases) {
        EXPECT_EQ(pens(text, {.align = Align::right, .wrap_width = 30}), pens(lines, {.align = Align::right})) << text;
        EXPECT_EQ(measure(text, {.wrap_width = 30}), measure(lines)) << text;
    }
}

TEST(Layout, EveryKindOfLineEndingEndsOneLine) {
    for (const std::string ending : {"\n", "\r\n", "\r", "\v", "\f", "\u0085", "\u2028", "\u2029"}) {
        EXPECT_EQ(measure("1" + ending + "22"), (Vec2{12, 22}));
        EXPECT_EQ(measure(std::string{"1"}.append(ending).append(ending).append("2").append(ending)), (Vec2{6, 44}));
    }
    EXPECT_EQ(measure("1\n\r2"), (Vec2{6, 33}));
}

TEST(Layout, SpacesThatTheFontLacksHaveTheirWidthsAndMarksHaveNone) {
    const std::pair<std::string, float> widths[] = {{"\u3000", 8}, {"\u2003", 8}, {"\u2002", 4}, {"\u2009", 2},
                                                    {"\u202f", 2}, {"\u2007", 6}, {"\u2060", 0}, {"\u200e", 0},
                                                    {"\u00ad", 0}, {"\u200b", 0}};
    for (const auto& [space, width] : widths)
        EXPECT_EQ(pens("1" + space + "2", {}), (std::vector<Vec2>{{0, 9}, {6 + width, 9}})) << width;
    EXPECT_EQ(measure("1\u20112"), measure("1-2"));
}

TEST(Layout, BreaksAtAllSpacesButThoseThatForbidIt) {
    expect_lines({{"11\t222", "11\n222"},
                  {"11\u3000222", "11\n222"},
                  {"11\u2009222", "11\n222"},
                  {"111\u200b222", "111\n222"},
                  {"11 \u200b 222", "11\n222"},
                  {"1 22\u202f22", "1\n22\u202f22"},
                  {"1 2\u200722", "1\n2\u200722"},
                  {"1 2\u201122", "1\n2-22"},
                  {"1 2-\u206022", "1\n2-22"},
                  {"11\u2013222", "11\u2013\n222"},
                  {"11111.", "1111\n1."}});
}

TEST(Layout, ASoftHyphenShowsOnlyWhereALineBreaksAndItFits) {
    expect_lines({{"11\u00ad222", "11222"},
                  {"111\u00ad222", "111-\n222"},
                  {"11\u00ad111\u00ad2", "11-\n1112"},
                  {"1 22\u00ad222", "1 22-\n222"}});
}

// The built-in font shows each of these characters as a box, as wide as a digit.
TEST(Layout, ChineseAndJapaneseBreakBetweenCharactersButKeepPunctuationWithThem) {
    expect_lines({{"1 あいうえお", "1 あいう\nえお"},
                  {"あいうえお。", "あいうえ\nお。"},
                  {"あいうえ。」", "あいう\nえ。」"},
                  {"あいうえ「お」", "あいうえ\n「お」"},
                  {"あいうえちょ", "あいうえ\nちょ"},
                  {"一二三四五，六", "一二三四\n五，六"},
                  {"一二三123", "一二三\n123"},
                  {"あいう\u200bえおか", "あいう\nえおか"},
                  {"가나 다라마", "가나\n다라마"}});
}

TEST(Layout, TextWrappedToItsOwnWidthKeepsItsLines) {
    const char* text = "Try the long way round, past the well-known Tower.";
    for (int width = 10; width < 260; ++width) {
        const Vec2 size = measure(text, {.wrap_width = static_cast<float>(width)});
        EXPECT_LE(size.x, width);
        EXPECT_EQ(measure(text, {.wrap_width = size.x}), size);
    }
}

TEST(Layout, AlignsEachLineAndTheWholeBlock) {
    using Pens = std::vector<Vec2>;
    EXPECT_EQ(pens("12\n3", {}), (Pens{{0, 9}, {6, 9}, {0, 20}}));
    EXPECT_EQ(pens("12\n3", {.align = Align::center, .vertical_align = VerticalAlign::middle}),
              (Pens{{-6, -2}, {0, -2}, {-3, 9}}));
    EXPECT_EQ(pens("12\n3", {.align = Align::right, .vertical_align = VerticalAlign::bottom}),
              (Pens{{-12, -13}, {-6, -13}, {-6, -2}}));
}

TEST(Layout, RefusesAnImpossibleSize) {
    EXPECT_EQ(error_of([] { measure("A", {.size = -3}); }), "a TextStyle's size is -3, but must be from 0 to 1024");
}

} // namespace reprise::test::text_layout
