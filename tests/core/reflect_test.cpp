#include <reprise/core/json.hpp>
#include <reprise/core/math.hpp>

#include "core/encoding.hpp"
#include "core/type_names.hpp"
#include "core/type_registry.hpp"
#include "support/files.hpp"
#include <reprise/events/detail/spelling.hpp>

#include <gmock/gmock.h>

#include <bitset>
#include <cstring>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <variant>

namespace reprise::test::reflect {

enum class Facing : signed char { back = -1, left, right = 100 };
enum Plain { first, second };

class Money {
public:
    Money() = default;
    explicit Money(int cents) : cents_(cents) {}
    int cents() const { return cents_; }

private:
    int cents_ = 0;
};

struct Pinned {
    int n = 0;
};

} // namespace reprise::test::reflect

template <>
struct reprise::Describe<reprise::test::reflect::Money> {
    static int save(const test::reflect::Money& money) { return money.cents(); }
    static test::reflect::Money load(int cents) { return test::reflect::Money{cents}; }
};
template <>
struct reprise::Describe<reprise::test::reflect::Pinned> {
    static constexpr const char* name = "OldName";
};

namespace reprise::test::reflect {

using detail::type_of;
using testing::HasSubstr;

struct Nothing {};
struct Tree {
    int value = 0;
    std::vector<Tree> children{};
    std::unique_ptr<Tree> next{};
};

struct Everything {
    bool flag = false;
    std::int8_t small = 0;
    std::uint64_t large = 0;
    float real = 0;
    Facing facing{};
    Plain plain{};
    std::string text{};
    Name name{};
    int grid[2][2]{};
    std::array<Vec2i, 1> cells{};
    std::vector<bool> bits{};
    std::deque<Nothing> nothings{};
    std::set<int> set{};
    std::map<std::string, int> by_name{};
    std::map<Facing, int> by_facing{};
    std::bitset<2> bitset{};
    std::optional<double> maybe{};
    std::variant<std::monostate, int, Vec2> choice{};
    std::pair<int, bool> pair{};
    Tree tree{};
    Money money{};
    Image image{};
    Cache<const char*> cache{};
};

constexpr std::string_view everything_json =
    R"({"flag":true,"small":-128,"large":18446744073709551615,"real":0.1,"facing":"back","plain":"second",)"
    R"("text":"é \"x\"\n","name":"hero","grid":[[1,2],[3,4]],"cells":[{"x":5,"y":6}],"bits":[true,false],)"
    R"("nothings":[{},{}],"set":[1,2],"by_name":{"a":1},"by_facing":[["right",7]],"bitset":[false,true],)"
    R"("maybe":"-inf","choice":{"Vec2":{"x":1.5,"y":-0.0}},"pair":{"0":8,"1":true},)"
    R"("tree":{"value":1,"children":[{"value":2,"children":[],"next":null}],)"
    R"("next":{"value":3,"children":[],"next":null}},"money":250,"image":"#00000000000000ff"})";

template <class T>
detail::Bytes bytes_of(const T& value) {
    detail::Bytes bytes;
    detail::encode(type_of<T>(), &value, 1, bytes);
    return bytes;
}

TEST(Reflection, EveryKindOfFieldGoesThroughJson) {
    const auto value = from_json<Everything>(everything_json);
    EXPECT_EQ(value.grid[1][0], 3);
    EXPECT_EQ(value.facing, Facing::back);
    EXPECT_EQ(value.by_facing.at(Facing::right), 7);
    EXPECT_EQ(value.tree.next->value, 3);
    EXPECT_EQ(value.money.cents(), 250);
    EXPECT_EQ(to_json(value), everything_json);
}

TEST(Reflection, EveryKindOfFieldGoesThroughBytes) {
    const detail::Bytes bytes = bytes_of(from_json<Everything>(everything_json));
    Everything decoded;
    std::span<const std::uint8_t> in = bytes;
    detail::decode(type_of<Everything>(), &decoded, 1, in);
    EXPECT_TRUE(in.empty());
    EXPECT_EQ(to_json(decoded), everything_json);
}

TEST(Reflection, PaddingAndCachesAreNotState) {
    struct Padded {
        char letter = 0;
        int number = 0;
    } padded;
    std::memset(static_cast<void*>(&padded), 0xab, sizeof padded);
    padded.letter = 1;
    padded.number = 2;
    EXPECT_EQ(bytes_of(padded), (detail::Bytes{1, 2, 0, 0, 0}));
    EXPECT_EQ(bytes_of(Everything{.cache = {"warm"}}), bytes_of(Everything{}));
}

TEST(Reflection, TypesAreNamedAlikeUnderEveryCompiler) {
    struct Local {};
    EXPECT_EQ(type_of<Local>().name, "Local");
    EXPECT_EQ(type_of<Tree>().name, "reprise::test::reflect::Tree");
    EXPECT_EQ(type_of<Tree>().short_name, "Tree");
    EXPECT_EQ(type_of<Pinned>().name, "OldName");
    EXPECT_EQ((type_of<std::map<std::string, std::vector<long>>>().name), "map<text, list<int64>>");
    EXPECT_EQ(detail::spelled_type("f() [with Spelled = a::B<{anonymous}::C, g(int, D<int>)::E<int> >]"),
              "a::B<C, E<int>>");
    EXPECT_EQ(detail::spelled_type("f() [Spelled = a::B<(anonymous namespace)::C, E<int>>]"), "a::B<C, E<int>>");
    EXPECT_EQ((detail::spelled_type(detail::spell_type<std::pair<unsigned long long, std::array<short, 2>>>())),
              "std::pair<unsigned long long, std::array<short, 2>>");
    EXPECT_EQ(detail::portable_name(detail::spelled_type(detail::spell_type<std::pair<unsigned long, std::string>>())),
              "std::pair<unsigned long, std::basic_string<char>>");
    EXPECT_EQ(detail::without_scopes("a::B<int>::C<d::E, f::G>"), "C<E, G>");
}

TEST(Reflection, TheCatalogueFindsATypeByEitherName) {
    EXPECT_EQ(detail::find_type("reprise::test::reflect::Tree"), &type_of<Tree>());
    EXPECT_EQ(detail::find_type("Tree"), &type_of<Tree>());
    EXPECT_EQ(error_of([] { detail::type_named("Everythin"); }),
              R"(no type named "Everythin"; the nearest is "Everything")");
}

struct Upgrade {
    std::uint8_t cost = 9;
    Facing facing{};
    Vec2 offset{};
    Color tint{};
    std::map<int, int> levels{};
    std::set<int> tags{};
};
using Upgrades = std::vector<Upgrade>;

TEST(Json, ReadsWhatPeopleType) {
    const auto read = from_json<Upgrades>("\xef\xbb\xbf\r\n[ // the first\r\n"
                                          R"({"Cost": 3.0, "facing": "RIGHT", "offset": [1, 2], "tint": "#10203040",)"
                                          R"( "levels": {"2": 5}}, {}])");
    EXPECT_EQ(read[0].cost, 3);
    EXPECT_EQ(read[0].facing, Facing::right);
    EXPECT_EQ(read[0].offset, (Vec2{1, 2}));
    EXPECT_EQ(read[0].tint, (Color{0x10, 0x20, 0x30, 0x40}));
    EXPECT_EQ(read[0].levels.at(2), 5);
    EXPECT_EQ(read[1].cost, 9);
}

TEST(Json, AnErrorNamesThePlaceAndTheCause) {
    const std::pair<std::string, std::string> cases[] = {
        {R"([{}, {"cots": 1}])", R"(u.json: [1]: Upgrade has no field "cots"; the nearest is "cost")"},
        {R"([{"cost": 256}])", "u.json: [0].cost: 256 is outside 0 to 255"},
        {R"([{"cost": -1}])", "-1 is outside 0 to 255"},
        {R"([{"cost": 1.5}])", "expected a whole number, found 1.5"},
        {R"([{"cost": 1, "cost": 2}])", R"(the key "cost" appears twice)"},
        {R"([{"cost": 1, "COST": 2}])", R"(the field "cost" is given twice)"},
        {R"([{"facing": "rigth"}])", R"(Facing has no enumerator "rigth"; the nearest is "right")"},
        {R"([{"offset": [1, 2, 3]}])", "[0].offset: expected a list of 2, found a list of 3"},
        {R"([{"offset": {"x": 1e39}}])", "[0].offset.x: 1e+39 is too large for a float"},
        {R"([{"tint": "red"}])", "expected a colour"},
        {R"([{"tags": [1, 1]}])", "[0].tags: entry 2 repeats an earlier one"},
        {"[\n{\"cost\": }]", "u.json:2:10: not valid JSON: unexpected '}'"},
        {"", "u.json:1:1: not valid JSON"},
        {std::string(100'000, '['), "nested more than 1000 deep"},
    };
    for (const auto& one : cases) {
        EXPECT_THAT(error_of([&] { from_json<Upgrades>(one.first, "u.json"); }), HasSubstr(one.second));
    }
}

} // namespace reprise::test::reflect
