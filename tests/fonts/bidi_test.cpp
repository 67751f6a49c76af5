#include "fonts/shaped.hpp"
#include "text/bidi.hpp"
#include "text/tiny_font.hpp"

#include <algorithm>

namespace reprise::test::fonts {

using detail::BaseDirection;

struct Bidi : FontFolder {
    Bidi() { folder.write("a.ttf", tiny_font::file()); }

    /// The paragraph's level, a colon, and each character's.
    std::string levels_of(std::u32string_view text, BaseDirection direction, std::string_view font = "a.ttf") {
        std::vector<detail::BidiLevel> levels;
        std::string digits = std::to_string(detail::find_bidi_levels(chain(font), text, direction, levels)) + ':';
        for (const int level : levels) digits += std::to_string(level);
        return digits;
    }
};

TEST_F(Bidi, FindsTheLevelsOfMixedText) {
    EXPECT_EQ(levels_of(U"ab אב 12", BaseDirection::auto_right_to_left), "0:00011122");
    EXPECT_EQ(levels_of(U"אב ab!", BaseDirection::auto_left_to_right), "1:111221");
    EXPECT_EQ(levels_of(U"ab!", BaseDirection::right_to_left), "1:221");
    EXPECT_EQ(levels_of(U"?", BaseDirection::auto_right_to_left), "1:1");
    EXPECT_EQ(levels_of(U"", BaseDirection::right_to_left), "1:");
    EXPECT_EQ(levels_of(U"a ١", BaseDirection::left_to_right), "0:002");
}

TEST_F(Bidi, KeepsBracketsInPairsAndIsolatesApart) {
    EXPECT_EQ(levels_of(U"א a(b)", BaseDirection::right_to_left), "1:112222");
    EXPECT_EQ(levels_of(U"\u2068א\u2069: 1", BaseDirection::auto_left_to_right), "0:010000");
    // The first letter of the outer isolate comes after the inner one.
    EXPECT_EQ(levels_of(U"\u2068\u2068a\u2069א\u2069b", BaseDirection::left_to_right), "0:0121100");
}

TEST_F(Bidi, PassesUnicodesOwnCases) {
    std::ifstream file("/usr/share/unicode/BidiCharacterTest.txt");
    if (!file) GTEST_SKIP() << "skipped: install unicode-data";
    const FontChain font = chain("a.ttf");
    int count = 0;
    for (std::string line; std::getline(file, line);) {
        if (line.empty() || line[0] == '#') continue;
        ++count;
        // All of the special cases, which come first, and a sample of the generated ones.
        if (count > 200 && count % 20 != 0) continue;
        std::istringstream fields(line);
        std::u32string text;
        for (unsigned code = 0; fields.peek() != ';' && fields >> std::hex >> code;)
            text += static_cast<char32_t>(code);
        char semicolon = 0;
        int direction = 0, base = 0;
        fields >> std::dec >> semicolon >> direction >> semicolon >> base >> semicolon;

        std::vector<detail::BidiLevel> levels;
        ASSERT_EQ(detail::find_bidi_levels(font, text, static_cast<BaseDirection>(direction), levels), base) << line;
        // Where nothing runs from right to left, all levels are 0, which gives the same order.
        const bool is_plain = std::ranges::count(levels, 0) == std::ssize(levels);
        for (const int level : levels) {
            std::string expected;
            fields >> expected;
            if (expected[0] == 'x') continue;
            ASSERT_EQ(level, is_plain ? std::stoi(expected) % 2 : std::stoi(expected)) << line;
        }
    }
    EXPECT_GT(count, 90'000);
}

TEST_F(Bidi, LeavesTextInTheBuiltInFontAlone) { EXPECT_EQ(levels_of(U"אb", BaseDirection::right_to_left, ""), "0:00"); }

TEST_F(Bidi, OrdersALineFromLeftToRight) {
    const detail::BidiLevel levels[] = {0, 1, 1, 2, 2, 1, 0};
    std::vector<int> order;
    detail::find_visual_order(levels, order);
    EXPECT_THAT(order, ElementsAre(0, 5, 3, 4, 2, 1, 6));
}

} // namespace reprise::test::fonts
