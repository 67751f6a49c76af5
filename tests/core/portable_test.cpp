#include "core/internal.hpp"

#include <reprise/core/json.hpp>
#include <reprise/core/math.hpp>

#include <gtest/gtest.h>

#include <bit>
#include <map>
#include <optional>

namespace reprise::test::portable {

using detail::portable_name;
using detail::type_of;

template <class T>
detail::Bytes encoded(const T& value) {
    detail::Bytes bytes;
    detail::encode(type_of<T>(), &value, 1, bytes);
    return bytes;
}

enum class Step : long { back = -2 };

struct Widths {
    long debt = 0;
    unsigned long count = 0;
    Step step{};
    wchar_t sign = 0;
    char letter = 0;
    std::vector<long> list{};
};

struct Fixed {
    std::int64_t debt = 0;
    std::uint64_t count = 0;
    std::int64_t step = 0;
    std::int32_t sign = 0;
    std::int8_t letter = 0;
    std::vector<std::int64_t> list{};
};

TEST(Portable, IntegersHaveTheSameBytesWhateverTheirWidthHere) {
    const Widths widths{-7, 0xfffffff0, Step::back, 0xfffd, '\xe9', {-1, 2}};
    const detail::Bytes bytes = encoded(widths);
    EXPECT_EQ(bytes, encoded(Fixed{-7, 0xfffffff0, -2, 0xfffd, -23, {-1, 2}}));
    Widths decoded;
    std::span<const std::uint8_t> unread = bytes;
    detail::decode(type_of<Widths>(), &decoded, 1, unread);
    EXPECT_EQ(to_json(decoded),
              R"({"debt":-7,"count":4294967280,"step":"back","sign":65533,"letter":-23,"list":[-1,2]})");
}

struct Search {
    std::size_t found = 0;
};

TEST(Portable, TheLargestSizeIsOneValueWhateverItsWidthHere) {
    const Search none{std::string::npos};
    EXPECT_EQ(encoded(none), encoded(UINT64_MAX));
    EXPECT_EQ(to_json(none), R"({"found":18446744073709551615})");
    Search read;
    detail::read_json(to_json(none), "none.json", type_of<Search>(), &read);
    EXPECT_EQ(read.found, std::string::npos);
}

struct Mixed {
    std::int32_t before = -1; // the bits of a NaN
    float single = 0;
    bool flag = false;
    double twice = 0;
    std::array<Vec2, 3> points{};
};

struct Holder {
    std::string text{};
    Mixed mixed{};
    std::optional<float> maybe{};
    std::array<float, 99> many{};
};

#pragma pack(push, 1)
struct Packed {
    char letter = 0;
    std::array<float, 1> single{};
};
#pragma pack(pop)

TEST(Portable, ThereIsOneNanWhereverItLies) {
    const auto odd = std::bit_cast<float>(0xffc00123), usual = std::bit_cast<float>(0x7fc00000);
    const auto everywhere = [](float nan, std::size_t at) {
        std::vector<detail::Bytes> all{encoded(nan), encoded(double{nan}), encoded(Packed{'a', {nan}})};
        for (int field = 0; field < 5; ++field) {
            std::vector<Holder> holders(3);
            Holder& holder = holders[at % 3];
            if (field == 0) holder.mixed.single = nan;
            if (field == 1) holder.mixed.twice = nan;
            if (field == 2) holder.mixed.points[2].y = nan;
            if (field == 3) holder.maybe = nan;
            if (field == 4) holder.many[at] = nan;
            std::vector<Mixed> column(99);
            column[at] = holder.mixed;
            all.insert(all.end(), {encoded(holders), encoded(column), encoded(holder.mixed)});
        }
        return all;
    };
    for (std::size_t at = 0; at < 99; ++at) ASSERT_TRUE(everywhere(odd, at) == everywhere(usual, at)) << at;
    EXPECT_EQ(encoded(odd), encoded(0x7fc00000));
    EXPECT_EQ(encoded(std::tuple{-1, odd, -0.0f}), encoded(std::tuple{-1, 0x7fc00000, INT32_MIN}));
    EXPECT_EQ(to_json(odd), R"("nan")");
}

template <class...>
struct Of {};
template <auto...>
struct With {};

TEST(Portable, ATemplatesArgumentsAreSpeltAlike) {
    EXPECT_EQ((type_of<Of<std::int64_t, std::uint64_t, std::size_t, const char*>>().short_name),
              "Of<long, unsigned long, unsigned long, const char*>");
    EXPECT_EQ((type_of<Of<std::map<std::string, std::vector<long long>>, std::string_view>>().short_name),
              "Of<map<basic_string<char>, vector<long>>, basic_string_view<char>>");
    EXPECT_EQ(
        (type_of<With<3U, -5LL, short{3}, std::uint8_t{200}, std::int8_t{65}, 'a', '\n', '\xc8', true>>().short_name),
        "With<3, -5, 3, 200, 65, 'a', 10, -56, true>");
}

TEST(Portable, OtherCompilersSpellingsComeToTheSameNames) {
    EXPECT_EQ(portable_name("A<std::__1::vector<std::string, std::__1::allocator<std::string>>>"),
              "A<std::vector<std::basic_string<char>>>");
    EXPECT_EQ(portable_name("A<4UL, (unsigned char)'\\xc8', (short)3, ',', '>', int *>"),
              "A<4, 200, 3, ',', '>', int*>");
    for (const char* kept :
         {"A<std::set<int, std::less<void>>>", "A<long_long, std::stringbuf>::B<>", "A<Kind::FULL>"}) {
        EXPECT_EQ(portable_name(kept), kept);
    }
}

} // namespace reprise::test::portable
