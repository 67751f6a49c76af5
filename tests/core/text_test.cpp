#include "core/json_parse.hpp"
#include "core/utf8.hpp"

#include <reprise/core/error.hpp>

#include <gmock/gmock.h>

namespace reprise::test::text {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Each token as its depth, its key and its spelling.
std::vector<std::string> tokens_of(std::string_view json, detail::JsonOptions options = {"a.json"}) {
    std::vector<std::string> tokens;
    detail::scan_json(json, options, [&](const detail::JsonToken& token) {
        tokens.push_back(std::to_string(token.depth).append(token.key).append(json, token.offset, token.size));
    });
    return tokens;
}

TEST(JsonScan, TokensKnowTheirPlaceAmongCommentsAndTrailingCommas) {
    EXPECT_THAT(tokens_of("\xEF\xBB\xBF{\"a\" /* , */ : [1,-2.5e1// ]\n, \"\\\",\", null,], \"b\":true,}"),
                ElementsAre("0{", "1a[", "21", "2-2.5e1", "2\"\\\",\"", "2null", "1]", "1btrue", "0}"));
    EXPECT_THAT(tokens_of("12"), ElementsAre("012"));
}

TEST(JsonScan, StrictJsonHasNoCommentsOrTrailingCommas) {
    EXPECT_THAT([] { tokens_of("[1,]", {.strict = true}); }, ThrowsMessage<Error>(HasSubstr("column 4: not valid")));
    EXPECT_THAT([] { tokens_of("[1] // a", {.strict = true}); },
                ThrowsMessage<Error>(HasSubstr("column 5: not valid")));
}

TEST(JsonScan, TooDeepANestingIsRefusedWithItsPlace) {
    EXPECT_THAT([] { tokens_of("[\n [[]]]", {"a.json", 2}); },
                ThrowsMessage<Error>(HasSubstr("a.json:2:3: nested more than 2 deep")));
}

TEST(Utf8, AByteThatStartsNoCodePointIsTakenAlone) {
    std::vector<char32_t> codes;
    // A sequence that is cut short, an overlong one and a surrogate lie between the valid ones.
    for (std::string_view text = "aé\xE5\x9F城\xC0\x80\xED\xA0\x80\U0001F600"; !text.empty();)
        codes.push_back(utf8::take_code_point(text).value_or(U'?'));
    EXPECT_EQ(std::u32string(codes.begin(), codes.end()), U"aé??城?????\U0001F600");
}

} // namespace reprise::test::text
