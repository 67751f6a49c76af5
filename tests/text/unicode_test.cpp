#include <reprise/text/graphemes.hpp>

#include "text/line_break.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

namespace reprise::test::unicode {

/// A line of one of Unicode's test files.
struct BreakCase {
    std::string source;
    std::u32string characters{};
    std::vector<bool> breaks{}; ///< Before each character, and after the last.
};

/// Empty unless Debian's unicode-data is there, in the version that the tables are pinned to.
std::vector<BreakCase> cases_in(const std::string& name) {
    std::ifstream file("/usr/share/unicode/auxiliary/" + name + ".txt");
    std::vector<BreakCase> cases;
    std::string line;
    if (!std::getline(file, line) || line != "# " + name + "-15.0.0.txt") return cases;
    while (std::getline(file, line)) {
        if (line.starts_with('#')) continue;
        BreakCase& added = cases.emplace_back(BreakCase{line});
        std::istringstream words(line.substr(0, line.find('#')));
        for (std::string word; words >> word;) {
            if (word == "÷" || word == "×")
                added.breaks.push_back(word == "÷");
            else
                added.characters += static_cast<char32_t>(std::stoul(word, nullptr, 16));
        }
    }
    return cases;
}

std::string utf8_of(char32_t code) {
    if (code < 0x80) return {static_cast<char>(code)};
    std::string bytes;
    for (char32_t room = 0x3f; code > room; room >>= 1, code >>= 6)
        bytes.insert(bytes.begin(), static_cast<char>(0x80 | (code & 0x3f)));
    return static_cast<char>(0xff80 >> bytes.size() | code) + bytes;
}

TEST(Unicode, LinesBreakAsInAllOfUnicodesCases) {
    const std::vector<BreakCase> cases = cases_in("LineBreakTest");
    if (cases.empty()) GTEST_SKIP() << "skipped: install unicode-data 15.0";
    EXPECT_EQ(cases.size(), 7654);
    for (const BreakCase& each : cases) {
        detail::LineBreaker breaker;
        std::vector<bool> breaks;
        for (std::u32string_view rest = each.characters; !rest.empty(); rest.remove_prefix(1))
            breaks.push_back(breaker.breaks_before(detail::break_properties_of(rest[0]).line, rest.substr(1)));
        breaks.push_back(true);
        ASSERT_EQ(breaks, each.breaks) << each.source;
    }
}

TEST(Unicode, GraphemesAreAsInAllOfUnicodesCasesInBothDirections) {
    const std::vector<BreakCase> cases = cases_in("GraphemeBreakTest");
    if (cases.empty()) GTEST_SKIP() << "skipped: install unicode-data 15.0";
    EXPECT_EQ(cases.size(), 602);
    for (const BreakCase& each : cases) {
        std::string text;
        std::vector<std::size_t> starts;
        for (std::size_t i = 0; i < each.characters.size(); ++i) {
            if (each.breaks[i]) starts.push_back(text.size());
            text += utf8_of(each.characters[i]);
        }
        ASSERT_EQ(count_graphemes(text), starts.size()) << each.source;
        starts.push_back(text.size());
        for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
            ASSERT_EQ(next_grapheme(text, starts[i]), starts[i + 1]) << each.source;
            for (std::size_t offset = starts[i] + 1; offset <= starts[i + 1]; ++offset)
                ASSERT_EQ(previous_grapheme(text, offset), starts[i]) << each.source;
        }
    }
}

TEST(Unicode, GraphemeStepsStayWithinAnyBytes) {
    EXPECT_EQ(next_grapheme("", 5), 0);
    EXPECT_EQ(previous_grapheme("ab", 9), 1);
    EXPECT_EQ(previous_grapheme("\x80\x80", 2), 1);
    EXPECT_EQ(count_graphemes("a\xff\xc3"), 3);
}

TEST(Unicode, KnowsDirectionsAndBrackets) {
    using detail::BidiClass;
    const std::pair<char32_t, BidiClass> classes[] = {
        {U'a', BidiClass::l},  {U'א', BidiClass::r},     {U'ب', BidiClass::al}, {U'٣', BidiClass::an},
        {0x5ff, BidiClass::r}, {0x2068, BidiClass::fsi}, {U' ', BidiClass::ws}, {0x10ffff, BidiClass::bn}};
    for (const auto& [character, kind] : classes) EXPECT_EQ(detail::bidi_class_of(character), kind) << +character;
    EXPECT_EQ(detail::mirror_of(U'«'), U'»');
    EXPECT_EQ(detail::mirror_of(0x10028), 0x10028);
    EXPECT_EQ(detail::opening_bracket_of(U']'), U'[');
    EXPECT_EQ(detail::opening_bracket_of(U'<'), 0);
}

} // namespace reprise::test::unicode
