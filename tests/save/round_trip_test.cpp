// Whatever a game can hold comes back from a save and from a stored value, or is refused when it is written.
#include "core/values.hpp"
#include "save/counting_game.hpp"
#include "save/stored_json.hpp"
#include "sim/internal.hpp"

#include <nlohmann/json.hpp>

#include <bitset>
#include <cmath>
#include <deque>
#include <list>
#include <variant>

namespace reprise::test::round_trip {

enum class Small : std::int8_t { lowest = -128, zero = 0, highest = 127 };
enum class Loot { stick = 1000, sword, crown = 2099 };
enum class Far : std::uint64_t { near = 1, far = 70'000, farthest = UINT64_MAX };
enum class Powers : std::uint16_t { fire = 1, ice = 2, wind = 4, stone = 1024 };
enum class Answer : bool { no };
enum Plain : int { plain_a, plain_b = 300 };

class Money {
public:
    Money() = default;
    explicit Money(long cents) : cents_(cents) {}
    long cents() const { return cents_; }

private:
    long cents_ = 0;
};
/// Its hook does not give back what it was given.
struct Drifting {
    int value = 0;
};

} // namespace reprise::test::round_trip

template <>
struct reprise::Describe<reprise::test::round_trip::Far> {
    using Far = test::round_trip::Far;
    static constexpr Far enumerators[] = {Far::near, Far::far, Far::farthest};
};
template <>
struct reprise::Describe<reprise::test::round_trip::Money> {
    static long save(const test::round_trip::Money& money) { return money.cents(); }
    static test::round_trip::Money load(long cents) { return test::round_trip::Money{cents}; }
};
template <>
struct reprise::Describe<reprise::test::round_trip::Drifting> {
    static int save(const test::round_trip::Drifting& drifting) { return drifting.value * 2; }
    static test::round_trip::Drifting load(int value) { return {value}; }
};

namespace reprise::test::round_trip {

using detail::Kind;
using detail::type_of;
using detail::TypeInfo;
using testing::HasSubstr;

struct Nothing {};
namespace other {
struct Nothing {
    int after_all = 0;
};
} // namespace other
struct Tree {
    std::vector<Tree> children{};
    std::unique_ptr<Tree> next{};
};
struct Numbers {
    bool flag = false;
    char letter = 0;
    std::int8_t tiny = 0;
    std::uint16_t word = 0;
    int whole = 0;
    std::int64_t wide = 0;
    std::uint64_t widest = 0;
    float single = 0;
    double twice = 0;
    std::tuple<Small, Loot, Far, Powers, Answer, Plain, std::byte> enums{};
};
struct Zoo {
    Numbers numbers{};
    std::string text{};
    std::u32string wide_text{};
    Name name{};
    Image image{};
    std::optional<Image> maybe_image{};
    std::optional<std::optional<std::optional<int>>> thrice{};
    std::optional<std::map<std::string, std::optional<bool>>> maybe_map{};
    std::vector<bool> bits{};
    std::bitset<70> bitset{};
    std::deque<short> queue{};
    std::list<std::string> list{};
    std::set<std::string> set{};
    std::multiset<int> multiset{};
    std::map<Vec2i, std::set<Entity>> cells{};
    std::map<Name, Money> prices{};
    std::map<Loot, Nothing> owned{};
    std::multimap<std::string, int> scores{};
    std::multimap<int, float> multimap{};
    std::variant<int, std::string, int, Nothing, other::Nothing, std::monostate, std::optional<int>> choice{};
    std::pair<Color, Vec2> pair{};
    std::array<std::vector<Nothing>, 2> array{};
    short raw[2][2]{};
    std::vector<Cache<int>> caches{};
    Ticket ticket{};
    Random random{};
    Tree tree{};
};

/// Gives any described value random content, with the awkward values far more often than by chance.
class Filler {
public:
    explicit Filler(std::uint64_t seed) : random_(Random::seeded(seed)) {}

    void fill(const TypeInfo& type, void* value, int depth = 0) {
        const auto fill_entry = [&](void* key, void* entry) {
            if (key) fill(*type.key, key, depth + 1);
            fill(*type.element, entry, depth + 1);
        };
        switch (type.kind) {
        case Kind::boolean: detail::as<bool>(value) = random_.chance(0.5f); return;
        case Kind::real:
            return type.size == sizeof(float) ? real(detail::as<float>(value)) : real(detail::as<double>(value));
        case Kind::enumeration:
            if (random_.chance(0.5f) || type.enumerators.empty()) return fill(*type.element, value);
            return detail::set_integer(type, value, random_.pick(type.enumerators).value);
        case Kind::text: return type.set_text(value, text());
        case Kind::structure:
            for (const detail::Field& field : type.fields)
                fill(*field.type, detail::advanced(value, field.offset), depth);
            return;
        case Kind::array:
            for (std::size_t i = 0; i < type.length; ++i)
                fill_entry(nullptr, detail::advanced(value, i * type.element->size));
            return;
        case Kind::list:
        case Kind::map:
            for (int left = depth > 4 ? 0 : random_.between(0, 3); left > 0; --left) type.append(value, fill_entry);
            return;
        case Kind::optional:
            if (void* held = type.choose(value, depth < 5 && random_.chance(0.6f) ? 1 : 0)) fill_entry(nullptr, held);
            return;
        case Kind::variant: {
            const std::size_t choice = random_.index(type.fields.size());
            return fill(*type.fields[choice].type, type.choose(value, choice), depth + 1);
        }
        case Kind::proxy: return type.append(value, fill_entry);
        case Kind::cache: return;
        default: return detail::set_integer(type, value, integer(type.size));
        }
    }

private:
    std::int64_t integer(std::size_t size) {
        const std::uint64_t top = std::uint64_t{1} << (8 * size - 1);
        const std::uint64_t values[] = {0, 3, 7, UINT64_MAX, top, top - 1, random_.bits()};
        return static_cast<std::int64_t>(random_.pick(values));
    }

    template <class Real>
    void real(Real& value) {
        using Limits = std::numeric_limits<Real>;
        const std::uint64_t bits = random_.bits();
        std::memcpy(&value, &bits, sizeof value);
        const Real values[] = {-Real{0}, Limits::infinity(), Limits::max(), Limits::denorm_min(), 7.038531e-26f, 1e15f,
                               -3};
        if (random_.chance(0.5f)) value = random_.pick(values);
        if (std::isnan(value) || random_.chance(0.05f)) value = std::copysign(Limits::quiet_NaN(), value);
    }

    std::string text() {
        const std::string texts[] = {"",     "a",    "A",      "Ren\xc3", "\xff\xfe", std::string{"\0x", 2}, "$value",
                                     "$hex", "null", "Zoë 猫", "\"\\\n",  "$schema",  "\xed\xa0\x80",        "$stored"};
        return random_.pick(texts);
    }

    Random random_;
};

template <class T>
detail::Bytes bytes_of(const T& value) {
    detail::Bytes bytes;
    detail::encode(type_of<T>(), &value, 1, bytes);
    return bytes;
}

struct Room {};

template <class State>
struct Holder {
    Holder() : sim(rules()) { sim.start(Room{}); }

    static Rulebook rules() {
        Rulebook book;
        book.scene<Room>().template state<State>();
        return book;
    }

    State& state() { return sim.world().template get<State>(); }

    void expect_save_loads() {
        Simulation later{rules()};
        const detail::Bytes file = detail::save_to_bytes(sim);
        EXPECT_THAT(detail::load_from_bytes(later, file, "save"), testing::IsEmpty());
        EXPECT_EQ(later.hash(), sim.hash());
    }

    std::string save_error() {
        return error_of([&] { detail::save_to_bytes(sim); });
    }

    Simulation sim;
};

template <class T>
void expect_stored_value_returns(const T& value) {
    const Assets assets;
    const detail::AssetNames& names = detail::internals(assets).names();
    const std::string text = detail::write_stored_json(type_of<T>(), &value, {}, names, "file");
    T read{};
    const detail::StoredReading reading =
        detail::read_stored_json(detail::parse_stored_json(text, "file"), type_of<T>(), &read, {}, names);
    EXPECT_THAT(reading.losses, testing::IsEmpty());
    EXPECT_TRUE(bytes_of(read) == bytes_of(value)) << text << to_json(read);
}

TEST(RoundTrip, RandomValuesOfEverySupportedTypeComeBackFromSavesAndStoredValues) {
    for (std::uint64_t seed = 0; seed < 150 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Filler filler{seed};
        const auto random_zoo = [&] {
            Zoo zoo;
            filler.fill(type_of<Zoo>(), &zoo);
            return zoo;
        };
        const Zoo stored = random_zoo();
        expect_stored_value_returns(stored);
        expect_stored_value_returns(stored.maybe_map);
        expect_stored_value_returns(stored.scores);
        if (seed % 3 != 0) continue;

        Holder<Zoo> holder;
        holder.state() = random_zoo();
        holder.sim.world().spawn(random_zoo());
        holder.sim.world().send(random_zoo(), {.after = 5});
        holder.expect_save_loads();
    }
}

TEST(RoundTrip, EnumeratorsHaveTheirNamesAtAnyValue) {
    EXPECT_EQ(
        to_json(std::tuple{Small::lowest, Loot::sword, Loot::crown, Far::farthest, plain_b, Powers{1027}, Loot{5}}),
        R"({"0":"lowest","1":"sword","2":"crown","3":"farthest","4":"plain_b","5":"fire|ice|stone","6":5})");
}

TEST(RoundTrip, StateThatTakesFarMoreMemoryThanBytesIsSaved) {
    struct Sparse {
        std::vector<std::optional<std::array<std::uint16_t, 16384>>> chunks{};
        std::vector<std::pair<int, Cache<std::array<char, 65536>>>> regions{};
        std::vector<Nothing> nothings{};
    };
    Holder<Sparse> holder;
    holder.state().chunks.resize(1024);
    holder.state().regions.resize(400);
    holder.state().nothings.resize(1'200'000);
    holder.expect_save_loads();
}

TEST(RoundTrip, AnEventWithTheLongestDelayIsSaved) {
    Holder<Nothing> holder;
    holder.sim.step(9);
    holder.sim.world().send(Nothing{}, {.after = INT64_MAX});
    holder.expect_save_loads();
}

TEST(RoundTrip, AValueThatWouldLoadAsAnotherIsNotSaved) {
    Holder<Drifting> holder;
    holder.state().value = 3;
    EXPECT_THAT(holder.save_error(), HasSubstr("cannot save: a Drifting: it would be loaded as another value"));
}

void deepen(Tree& tree, int levels) {
    Tree* end = &tree;
    for (int i = 0; i < levels; ++i)
        end = i % 2 == 0 ? &end->children.emplace_back() : (end->next = std::make_unique<Tree>()).get();
}

TEST(RoundTrip, DeepStateComesBackOrIsAnErrorButNeverOverflowsTheStack) {
    Holder<Tree> deep, too_deep, bottomless;
    deepen(deep.state(), 400);
    deep.expect_save_loads();
    expect_stored_value_returns(deep.state());

    deepen(too_deep.state(), 1500);
    EXPECT_THAT(too_deep.save_error(), HasSubstr("cannot save: a Tree: its values lie more than 1000 deep"));
    EXPECT_THAT(error_of([&] { expect_stored_value_returns(too_deep.state()); }), HasSubstr("more than 1000 deep"));

    deepen(bottomless.state(), 300'000);
    EXPECT_THAT(error_of([&] { bottomless.sim.hash(); }), HasSubstr("more than 2000 containers deep"));
    EXPECT_THAT(error_of([&] { to_json(bottomless.state()); }), HasSubstr("more than 2000 containers deep"));
    const auto& failures = bottomless.sim.log<SaveFailed>();
    bottomless.sim.world().send(SaveGame{});
    bottomless.sim.step(2);
    EXPECT_EQ(failures.size(), 1U);
}

TEST(RoundTrip, ScenesThatWerePushedBetweenTicksAreAllInASnapshot) {
    Rulebook rules = Holder<Nothing>::rules();
    rules.scene<Nothing>();
    Simulation sim{rules};
    sim.start(Room{});
    sim.world().push(Nothing{});
    sim.world().push(Room{});
    const Snapshot snapshot = sim.snapshot();
    sim.step();
    const std::uint64_t unbroken = sim.hash();
    sim.restore(snapshot);
    sim.step();
    EXPECT_EQ(sim.hash(), unbroken);
    EXPECT_TRUE(sim.world().below()->is<Nothing>());
}

TEST(RoundTrip, InputThatWasGivenForTheNextStepIsInASnapshotAndASave) {
    Holder<Nothing> holder;
    holder.sim.tap(actions::confirm);
    holder.sim.step();
    const Snapshot snapshot = holder.sim.snapshot();
    Simulation loaded{holder.rules()};
    detail::load_from_bytes(loaded, detail::save_to_bytes(holder.sim), "save");
    holder.sim.step(3);
    const std::uint64_t unbroken = holder.sim.hash();
    holder.sim.restore(snapshot);
    for (Simulation* sim : {&holder.sim, &loaded}) {
        sim->step(3);
        EXPECT_FALSE(sim->world().input().held(actions::confirm));
        EXPECT_EQ(sim->hash(), unbroken);
    }
}

} // namespace reprise::test::round_trip
