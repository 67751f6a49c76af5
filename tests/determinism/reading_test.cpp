// What the web and libc++ read by other code than Linux does.
#include "core/internal.hpp"
#include "os/internal.hpp"

#include <gtest/gtest.h>

namespace reprise::test::reading {

TEST(Reading, ANameIsComposedAsByOurOwnTables) {
    EXPECT_EQ(composed_name("cafe\u0301.png"), "caf\u00E9.png");
    // Hangul, a character that grows threefold, a byte-order mark, and a byte that is not UTF-8.
    for (const char* name : {"\u1112\u1161\u11AB", "\U0001D160", "\uFEFFe\u0301", "e\u0301\xFF", "plain", ""})
        EXPECT_EQ(composed_name(name), utf8::composed(name));
}

TEST(Reading, ARealHasTheSameSpellingsEverywhere) {
    EXPECT_EQ(detail::number_in<double>("-12.5e-1"), -1.25);
    EXPECT_EQ(detail::number_in<double>(".5"), 0.5);
    EXPECT_EQ(detail::number_in<float>("0.1"), 0.1f);
    EXPECT_EQ(detail::number_in<float>("1e-40"), 1e-40f);
    for (const char* text : {"", "+1", " 1", "1e", "1.2.3", "1,5", "0x10", "inf", "nan", "1e999", "1e-999"})
        EXPECT_EQ(detail::number_in<double>(text), std::nullopt) << text;
}

} // namespace reprise::test::reading
