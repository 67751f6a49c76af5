// Every platform and compiler must come to these hashes. If a change moves one on purpose, pin the new one, and say in
// CHANGELOG.md that older recordings may diverge.
#include "determinism/arithmetic.hpp"
#include "save/schema.hpp"
#include "support/files.hpp"

#include <reprise/components/transform.hpp>
#include <reprise/core/hash.hpp>
#include <reprise/core/json.hpp>
#include <reprise/physics/body.hpp>
#include <reprise/physics/collider.hpp>
#include <reprise/physics/contact.hpp>
#include <reprise/physics/joint.hpp>
#include <reprise/physics/queries.hpp>
#include <reprise/sim/simulation.hpp>

#include <gmock/gmock.h>

#include <set>
#include <sstream>

namespace reprise::test::determinism {

std::string hex(std::uint64_t hash) { return (std::ostringstream{} << std::hex << hash).str(); }

TEST(Pinned, EachMathsFunctionGivesTheSameBitsOptimisedOrNot) {
    const std::map<std::string, std::string> pinned{
        {"acos", "f9b45cf9c392d37e"},
        {"acosh", "1a0504c0a84a7623"},
        {"asin", "6eb16eddb4a97565"},
        {"asinh", "b51d6b77417495be"},
        {"atan", "426206e22a56f92e"},
        {"atan2", "bf363e3f88a3c65d"},
        {"atanh", "fd45128bac4fdab6"},
        {"cbrt", "56ad608aef3d1dcf"},
        {"ceil", "ea4854f4edda0d0"},
        {"constants", "e535430e61159c6f"},
        {"cos", "d1a16dc1b620017e"},
        {"cosh", "b9200416fb186a8d"},
        {"erf", "c6cf68a84a9609f"},
        {"erfc", "9672123e4f479fae"},
        {"exp", "6d4822bb92caa541"},
        {"exp2", "5b686e1b90ac0c4f"},
        {"expm1", "81d613f9cbccdb23"},
        {"floor", "b5415b8d807e1daf"},
        {"fma", "71f93978b5ce48d7"},
        {"fmax", "839c1212e4256712"},
        {"fmin", "ff295b9b3b9fdfc0"},
        {"fmod", "89e4efdb934ad302"},
        {"hypot", "cb274938389a0420"},
        {"lgamma", "a395152deb574787"},
        {"log", "e7818eafa896f58f"},
        {"log10", "8e319aad943218e9"},
        {"log1p", "99a183046c2107b3"},
        {"log2", "ae7c83ce841c2323"},
        {"loop", "b63ee7f8014b449e"},
        {"lround", "2a15e73963b87446"},
        {"no fused multiply-add", "6c007cdfd0b40921"},
        {"parts", "7c3006e9e80431b1"},
        {"pow", "622201e476125cd3"},
        {"remainder", "5cff21c0de319c7e"},
        {"round", "eb0dc89dc5a0197c"},
        {"sin", "a4b159cd48afcfd4"},
        {"sinh", "9faccf550a8c0085"},
        {"sqrt", "806a6b90b5983a7"},
        {"tan", "eb3286d4c94a33ed"},
        {"tanh", "c971af88dea3dbb"},
        {"tgamma", "83e42b2957c9cd50"},
    };
    for (const Results& all : {results(), optimised_results()}) {
        EXPECT_EQ(all.size(), pinned.size());
        for (const auto& [name, values] : all) {
            EXPECT_EQ(hex(stable_hash(values)), pinned.contains(name) ? pinned.at(name) : "") << name;
        }
    }
}

// A game that was written with no thought for other platforms.

template <class Count, std::size_t Slots = 2>
struct Tally {
    std::array<Count, Slots> counts{};
};

enum class Mood : long { cross = -1, calm };

struct Yard {
    long ticks = 0;
    long debt = -5;
    unsigned long bumps = 0;
    std::size_t seen = 0;
    char grade = 'x';
    int grades = 0;
    wchar_t sign = L'é';
    Mood mood = Mood::calm;
    std::vector<long> history{};
    std::map<long, double> heat{};
    float ratio = 0;
    double root = 0;
};

template <class Payload>
struct Rang {
    Payload payload{};
};

void build_yard(World& world) {
    world.spawn(Transform{}, Collider{Chain{{{-150, -200}, {-120, 80}, {0, 100}, {120, 80}, {150, -200}}}});
    Random& random = world.random();
    for (int i = 0; i < 24; ++i) {
        const Shape shapes[] = {Box{{14, 10}}, Circle{6}, Capsule{{8, 18}},
                                Polygon{{{-8, 6}, {0, -9}, {8, 6}, {0, 2}}}};
        world.spawn(Transform{random.point_in({-100, -120, 200, 150}), random.normal()}, Body{},
                    Collider{.shape = shapes[i % 4], .bounce = 0.3f}, Tally<std::int64_t>{}, Tally<std::size_t, 3>{});
    }
    const Joint joints[] = {{.kind = JointKind::revolute, .anchor = {-12, 0}, .motor = JointMotor{3, 1e6}},
                            {.kind = JointKind::distance, .spring = JointSpring{}},
                            {.kind = JointKind::weld, .anchor = {-12, 0}, .spring = JointSpring{}},
                            {.kind = JointKind::prismatic, .limits = JointLimits{-10, 10}},
                            {.kind = JointKind::wheel, .motor = JointMotor{-5, 1e4}, .spring = JointSpring{}}};
    Entity base{};
    for (float x = -50; Joint joint : joints) {
        joint.base = base;
        base = world.spawn(Transform{{x += 24, 0}}, Body{}, Collider{Box{{22, 5}}}, joint);
    }
    world.send(Rang<std::vector<std::string>>{{"bell"}});
}

template <auto Wind>
void blow(World& world) {
    Yard& yard = world.get<Yard>();
    ++yard.ticks;
    world.each([&](const Transform& at, Body& body) { body.apply_force(Wind(at.position, yard.ticks)); });
    if (const auto hit = cast_ray(world, {0, -150}, from_angle(yard.ticks * 0.1f) * 300))
        yard.seen += hit->entity.index;
    yard.grade = static_cast<char>(yard.grade + 7);
    yard.grades += yard.grade;
    yard.debt -= yard.ticks;
    yard.mood = yard.grade < 0 ? Mood::cross : Mood::calm;
    yard.heat[yard.debt % 7] += std::exp(std::sin(static_cast<double>(yard.debt)));
    // NaNs, whose sign depends on the processor.
    const auto none = static_cast<float>(yard.ticks % 2);
    yard.ratio = none / none; // NOLINT(misc-redundant-expression)
    yard.root = std::sqrt(static_cast<double>(yard.debt));
}

template <auto Wind>
Rulebook careless_game() {
    Rulebook book;
    book.first_scene<Yard>();
    book.scene<Yard>()
        .state(Physics{.gravity = {0, 300}})
        .on_enter(build_yard)
        .system(blow<Wind>)
        .on([](World& world, const ContactBegan&, Tally<std::int64_t>& tally) {
            tally.counts[++world.get<Yard>().bumps % 2] -= std::int64_t{1} << 40;
        })
        .on([](World& world, const Rang<std::vector<std::string>>& rang) {
            world.get<Yard>().history.push_back(world.get<Yard>().debt);
            world.send(rang, {.after = 25});
        });
    return book;
}

/// The hashes of so many more ticks, as one.
std::string hash_of_ticks(Simulation& sim, int ticks) {
    std::vector<std::uint64_t> hashes;
    for (int tick = 0; tick < ticks; ++tick) {
        sim.step();
        hashes.push_back(sim.hash());
    }
    return hex(stable_hash(hashes));
}

/// Unlike the state's hash, this does not change with the layout of the engine's own state.
std::string hash_of_outcome(const World& world) {
    std::vector<Vec2> places;
    world.each([&](const Transform& at) { places.push_back(at.position); });
    return hex(stable_hash(std::pair{world.get<Yard>(), places}));
}

constexpr const char *first_half = "b600fc53e88bbf13", *second_half = "19e9db0082d195f5", *outcome = "172a2352b3d4c542";

TEST(Pinned, ACarelessGameHasTheSameHashOnEveryTickOptimisedOrNot) {
    for (const Rulebook& game : {careless_game<wind>(), careless_game<optimised_wind>()}) {
        Simulation sim{game, {.seed = 7}};
        EXPECT_EQ(hash_of_ticks(sim, 150), first_half);
        EXPECT_EQ(hash_of_ticks(sim, 150), second_half);
        EXPECT_EQ(hash_of_outcome(sim.world()), outcome);
        EXPECT_GT(sim.world().get<Yard>().bumps, 100);
    }
}

TEST(Pinned, ItGoesOnAlikeFromASaveAndFromASnapshot) {
    const TempDir folder;
    Simulation sim{careless_game<wind>(), {.seed = 7}}, loaded{careless_game<optimised_wind>()};
    sim.step(150);
    sim.save(folder / "yard.save");
    const Snapshot snapshot = sim.snapshot();
    sim.step(10);
    sim.restore(snapshot);
    EXPECT_EQ(hash_of_ticks(sim, 150), second_half);
    EXPECT_EQ(loaded.load(folder / "yard.save"), std::vector<std::string>{});
    EXPECT_EQ(hash_of_ticks(loaded, 150), second_half);
}

TEST(Pinned, ASaveDescribesItsTypesAlike) {
    detail::Schema schema;
    schema.add(detail::type_of<Yard>());
    schema.add(detail::type_of<Tally<std::size_t, 3>>());
    schema.add(detail::type_of<Rang<std::map<std::int64_t, std::string>>>());
    // Where two C++ types have one description, a platform lists it twice.
    std::set<std::string> described;
    for (const detail::SavedType& type : schema.types()) described.insert(type.name + ':' + std::to_string(type.size));
    EXPECT_THAT(described, testing::IsSupersetOf({"int8:1", "int32:4", "int64:8", "uint64:8", "list<int64>:0"}));
    EXPECT_EQ(hex(stable_hash(described)), "eb59352b637515c9") << to_json(described);
}

TEST(Pinned, TheSafeWaysGiveTheSameResults) {
    EXPECT_EQ(hex(stable_hash("text")), "4769fd1c60e8a611");
    EXPECT_EQ(stable_hash(std::string{"text"}), stable_hash("text"));
    EXPECT_EQ(stable_hash(-3L), stable_hash(std::int64_t{-3}));
    Random random{1};
    std::array cards{1, 2, 3, 4, 5, 6};
    random.shuffle(cards);
    EXPECT_EQ(hex(stable_hash(std::pair{cards, random.normal(10, 2)})), "d83d42326356fcf8");
}

} // namespace reprise::test::determinism
