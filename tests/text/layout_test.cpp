#include <reprise/assets/assets.hpp>
#include <reprise/text/measure.hpp>

#include "support/files.hpp"
#include "text/layout.hpp"

#include <gmock/gmock.h>

namespace reprise::test::text_layout {

// In the built-in font a digit is 6 pixels wide with its gap, a blank 4, a hyphen 5 and a line 11 high.

Vec2 measure(std::string_view text, const TextStyle& style = {}) { return measure_text(Assets(), text, style); }

std::vector<Vec2> pens(std::string_view text, const TextStyle& style) {
    std::vector<Vec2> result;
    detail::TextLayout(Assets(), style).place(text, [&](detail::Glyph, Vec2 pen) { result.push_back(pen); });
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
        {"11 22", "11 22"},       {"11 222", "11\n222"},           {"1111    22", "1111\n22"},
        {"11-222", "11-\n222"},   {"11 -22", "11\n-22"},           {"1 2222222", "1\n22222\n22"},
        {"  11111", "  111\n11"}, {"1 1\u00A022", "1\n1\u00A022"}, {"11111   \n2", "11111\n2"},
    };
    for (const auto& [text, lines] : cases) {
        EXPECT_EQ(pens(text, {.align = Align::right, .wrap_width = 30}), pens(lines, {.align = Align::right})) << text;
        EXPECT_EQ(measure(text, {.wrap_width = 30}), measure(lines)) << text;
    }
    EXPECT_EQ(measure("123", {.wrap_width = 1}), (Vec2{6, 33}));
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
