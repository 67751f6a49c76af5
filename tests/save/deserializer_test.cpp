#include "save/deserializer.hpp"
#include "support/files.hpp"
#include "ui/state.hpp"

#include <reprise/core/json.hpp>

#include <gmock/gmock.h>

#include <bitset>
#include <memory>
#include <variant>

namespace reprise::test::deserializing {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

template <class T>
struct Deserialized {
    T value{};
    std::vector<std::string> losses{};
};

/// What a later version of a game, with the type `New`, makes of a saved value.
template <class New, class Old>
Deserialized<New> as_later(const Old& old, const Migrations& migrations = {}, int saved_version = 0) {
    detail::Schema schema;
    const detail::TypeNumber type = schema.add(detail::type_of<Old>());
    detail::Bytes bytes;
    detail::encode(detail::type_of<Old>(), &old, 1, bytes);
    detail::ValueReader in{schema, bytes};
    detail::Deserializer deserializer{migrations, saved_version};
    Deserialized<New> result;
    deserializer.read(in, type, detail::type_of<New>(), &result.value);
    in.expect_end();
    result.losses = deserializer.losses();
    return result;
}

namespace before {
enum class Mood { calm, angry, asleep };
struct Sword {
    int edge = 0;
};
struct Bow {};
struct Hero {
    int hp = 0;
    float speed = 0;
    std::string name{};
    Mood mood{};
    int mana = 0;
};
} // namespace before

enum class Mood : std::uint8_t { furious, bored, calm, angry };
struct Sword {
    bool rusty = true;
    int edge = 0;
};
struct Axe {};
struct Hero {
    Mood mood = Mood::bored;
    std::string name{};
    int level = 7;
    double speed = 0;
    long health = 0;
};
struct Node {
    int value = 0;
    std::unique_ptr<Node> next{};
};
struct Everything {
    std::map<Name, std::vector<std::optional<std::int16_t>>> table{};
    std::set<std::string> words{};
    std::variant<int, Sword, std::string> choice{};
    std::bitset<5> bits{};
    std::pair<bool, std::uint64_t> pair{};
    std::array<Mood, 2> moods{};
    Node nodes{};
    Cache<int> cache{};
};

const before::Hero ada{9, 1.5f, "Ada", before::Mood::angry, 4};

TEST(Deserializing, EveryKindOfValueComesBackAsItWas) {
    const Everything old{{{"a", {-3, std::nullopt}}},
                         {"x", "y"},
                         Sword{false, 2},
                         0b10110,
                         {true, UINT64_MAX},
                         {Mood::calm, Mood{200}},
                         {1, std::make_unique<Node>(Node{2})},
                         {5}};
    const auto result = as_later<Everything>(old);
    EXPECT_EQ(to_json(result.value), to_json(old));
    EXPECT_EQ(result.value.cache.value, 0);
    EXPECT_THAT(result.losses, IsEmpty());
}

TEST(Deserializing, FieldsAndEnumeratorsGoByNameAndWhatIsGoneIsNoted) {
    const auto result = as_later<Hero>(ada);
    EXPECT_EQ(to_json(result.value), R"({"mood":"angry","name":"Ada","level":7,"speed":1.5,"health":0})");
    EXPECT_THAT(result.losses, ElementsAre("Hero.hp was not loaded: there is no such field any more",
                                           "Hero.mana was not loaded: there is no such field any more"));

    const auto sleeper = as_later<Hero>(before::Hero{.mood = before::Mood::asleep});
    EXPECT_EQ(sleeper.value.mood, Mood::bored);
    EXPECT_THAT(sleeper.losses,
                testing::Contains(R"(Hero.mood was not loaded: Mood no longer has the enumerator "asleep")"));
}

TEST(Deserializing, AnEnumsValueWithNoNameIsRefusedOnceTheNamesHaveMoved) {
    EXPECT_THAT(as_later<Mood>(before::Mood{3}).losses, ElementsAre(HasSubstr("the saved value 3 has no name")));
}

TEST(Deserializing, RenamesAndConversionsLeaveNothingToNote) {
    struct Magic {
        int mana = 0;
    };
    Migrations migrations;
    migrations.renamed<Hero>("hp", "health")
        .renamed<Mood>("asleep", "furious")
        .changed<Hero>(2, [](Hero& hero) { hero.level *= 10; })
        .changed<Hero, Magic>(1, [](const Magic& old, Hero& hero) { hero.level = old.mana + 1; });
    before::Hero sleeper = ada;
    sleeper.mood = before::Mood::asleep;

    const auto result = as_later<std::vector<Hero>>(std::vector{sleeper}, migrations);
    EXPECT_EQ(to_json(result.value), R"([{"mood":"furious","name":"Ada","level":50,"speed":1.5,"health":9}])");
    EXPECT_THAT(result.losses, IsEmpty());
    EXPECT_EQ(as_later<Hero>(Hero{}, migrations, 1).value.level, 70);
    EXPECT_EQ(as_later<Hero>(Hero{}, migrations, 2).value.level, 7);
    EXPECT_THAT(error_of([&] { migrations.renamed<Hero>("hp", "helth"); }), HasSubstr("the nearest is \"health\""));
}

TEST(Deserializing, ANumberChangesItsTypeOnlyIfItFits) {
    EXPECT_EQ(as_later<std::int8_t>(-128L).value, -128);
    EXPECT_EQ(as_later<float>(3).value, 3);
    EXPECT_EQ(as_later<std::uint64_t>(std::uint8_t{255}).value, 255U);
    EXPECT_THAT(as_later<std::int8_t>(128).losses, ElementsAre(HasSubstr("does not fit int8")));
    EXPECT_THAT(as_later<std::uint64_t>(-1L).losses, ElementsAre(HasSubstr("does not fit")));
    EXPECT_THAT(as_later<long>(UINT64_MAX).losses, ElementsAre(HasSubstr("does not fit")));
    EXPECT_THAT(as_later<float>(1e300).losses, ElementsAre(HasSubstr("too large")));
    EXPECT_THAT(as_later<int>(std::numeric_limits<float>::quiet_NaN()).losses, ElementsAre(HasSubstr("does not fit")));
    EXPECT_EQ(as_later<int>(2.5f).value, 2);
    EXPECT_THAT(as_later<int>(2.5f).losses, ElementsAre(HasSubstr("fraction")));
    EXPECT_THAT(as_later<int>(std::string{"5"}).losses, ElementsAre(HasSubstr("saved as text and is now int32")));
}

TEST(Deserializing, ContainersAndChoicesMayChange) {
    EXPECT_THAT(as_later<std::vector<long>>(std::array{1, 2}).value, ElementsAre(1, 2));
    const auto cut = as_later<std::array<int, 2>>(std::vector{1, 2, 3});
    EXPECT_THAT(cut.value, ElementsAre(1, 2));
    EXPECT_THAT(cut.losses, ElementsAre(HasSubstr("only 2 of its saved entries fit")));
    EXPECT_THAT(as_later<std::set<int>>(std::vector{4, 4}).losses, ElementsAre(HasSubstr("the same key")));
    EXPECT_EQ(as_later<std::optional<int>>(3).value, 3);
    EXPECT_EQ(as_later<int>(std::optional{3}).value, 3);

    using Old = std::variant<before::Sword, before::Bow>;
    using New = std::variant<int, Axe, Sword>;
    EXPECT_EQ(to_json(as_later<New>(Old{before::Sword{6}}).value), R"({"Sword":{"rusty":true,"edge":6}})");
    EXPECT_THAT(as_later<New>(Old{before::Bow{}}).losses, ElementsAre(HasSubstr("can no longer be a Bow")));
    EXPECT_EQ(as_later<New>(Old{before::Bow{}}, Migrations{}.renamed<Axe>("before::Bow")).value.index(), 1U);
}

TEST(Deserializing, CountsAndDepthsThatTheBytesCannotBackAreRefused) {
    const auto load_error = []<class T>(const T&, const detail::Bytes& bytes) {
        detail::Schema schema;
        const detail::TypeNumber type = schema.add(detail::type_of<T>());
        detail::ValueReader in{schema, bytes};
        const Migrations none;
        T value{};
        return error_of([&] { detail::Deserializer{none, 0}.read(in, type, detail::type_of<T>(), &value); });
    };
    EXPECT_THAT(load_error(std::vector<int>{}, {255, 255, 255, 255}), HasSubstr("ends too soon"));
    EXPECT_THAT(load_error(std::vector<Axe>{}, {255, 255, 255, 255}), HasSubstr("more than 512 MB in memory"));
    EXPECT_THAT(load_error(false, {2}), HasSubstr("a bool has the value 2"));
    EXPECT_THAT(load_error(std::variant<int, Axe>{}, {2}), HasSubstr("none of its choices"));
    EXPECT_THAT(load_error(Node{}, detail::Bytes(50'000, 1)), HasSubstr("more than 1000 deep"));
    EXPECT_THAT(error_of([] { detail::Schema{{{.name = "Loop", .kind = detail::Kind::proxy}}}; }),
                HasSubstr("holds itself"));
}

/// The widgets' state as it was when a scene had one focus and one pointer.
struct FlatUiState {
    int focus = 3;
    bool editing = true;
    int caret = 2;
    Tick caret_moved = 7;
    widgets::KeyRepeat repeat{actions::down, 1, 9};
    Vec2 pointer{10, 20};
    bool pointing = true;
    int dragged = 4, dragging_player = 1;
    float grip = 5;
    int pressed = 6;
    Tick pressed_until = 11;
    std::vector<WidgetUsed> later_presses{{"Buy"}};
    int explained = 8;
    Tick tooltip_due = 12;
};

TEST(Deserializing, TheOneFocusAndPointerOfAnOlderSaveAreTheSharedOnes) {
    const auto [state, losses] = as_later<widgets::UiState>(FlatUiState{});
    EXPECT_THAT(losses, IsEmpty());
    const widgets::FocusState focus{.focus = 3,
                                    .repeat = {actions::down, 1, 9},
                                    .editing = true,
                                    .caret = 2,
                                    .caret_moved = 7,
                                    .pointing = true,
                                    .pressed = 6,
                                    .pressed_until = 11,
                                    .explained = 8,
                                    .tooltip_due = 12};
    EXPECT_EQ(to_json(state.shared_focus), to_json(focus));
    EXPECT_EQ(to_json(state.shared_pointer), to_json(widgets::PointerState{0, {10, 20}, 4, 1, 5}));
    EXPECT_EQ(state.later_presses.size(), 1);
}

} // namespace reprise::test::deserializing
