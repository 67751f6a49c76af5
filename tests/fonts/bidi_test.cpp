#include "fonts/shaped.hpp"
#include "text/bidi.hpp"
#include "text/tiny_font.hpp"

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
}

TEST_F(Bidi, KnowsCharactersThatAreNewerThanFriBidi) {
    // The emoji, of Unicode 14, is neutral.
    EXPECT_EQ(levels_of(U"א\U0001fae0ב", BaseDirection::left_to_right), "0:111");
}

TEST_F(Bidi, LeavesTextInTheBuiltInFontAlone) { EXPECT_EQ(levels_of(U"אb", BaseDirection::right_to_left, ""), "0:00"); }

TEST_F(Bidi, OrdersALineFromLeftToRight) {
    const detail::BidiLevel levels[] = {0, 1, 1, 2, 2, 1, 0};
    std::vector<int> order;
    detail::find_visual_order(levels, order);
    EXPECT_THAT(order, ElementsAre(0, 5, 3, 4, 2, 1, 6));
}

} // namespace reprise::test::fonts
