#include "physics/solver.hpp"
#include "physics/turmoil.hpp"
#include "save/byte_reader.hpp"
#include "save/save_file.hpp"
#include "support/allocations.hpp"

#include <set>
#include <tuple>

#include <reprise/components/parent.hpp>

namespace reprise::test::lab {
namespace {

using physics::SavedSolver;
using physics::Solver;

/// Steps, and now and then covers the scene for a while.
void advance(Simulation& sim) {
    if (sim.tick() % 100 == 60) sim.world().push(Overlay{});
    if (sim.tick() % 100 == 65) sim.world().pop();
    sim.step();
}

TEST(PhysicsSnapshots, AreExactAtEveryTickAndDisturbNothing) {
    constexpr int ticks = 200;
    // The last one makes joints that fight each other.
    for (const std::uint64_t seed : {0, 1, 16}) {
        Simulation unbroken = turmoil(seed), watched = turmoil(seed), relay = turmoil(seed);
        for (int tick = 0; tick < ticks; ++tick) {
            advance(watched);
            advance(relay);
            const Snapshot snapshot = relay.snapshot();
            if (tick % 2 == 0) relay = turmoil(99);
            relay.restore(snapshot);
            ASSERT_EQ(relay.hash(), watched.hash()) << "seed " << seed << ", tick " << tick;
        }
        for (int tick = 0; tick < ticks; ++tick) advance(unbroken);
        EXPECT_EQ(relay.hash(), unbroken.hash());

        int asleep = 0, inactive = 0;
        World& world = relay.world();
        world.each([&](const Body& body) { asleep += body.asleep ? 1 : 0; });
        for (const Entity toy : world.get<Toys>().list) inactive += world.alive(toy) && !world.active(toy) ? 1 : 0;
        EXPECT_GE(asleep, 3);
        EXPECT_GT(inactive, 0);
        EXPECT_GT(world.get<Solver>().saved().joints.size(), 2U);
        EXPECT_GT(world.get<Solver>().saved().touching.size(), 5U);
    }
}

TEST(PhysicsSnapshots, AreExactWhenRestoredOverALaterSolver) {
    for (const std::uint64_t seed : {2, 16}) {
        Simulation unbroken = turmoil(seed), rolled_back = turmoil(seed);
        for (int tick = 0; tick < 200; ++tick) {
            unbroken.step();
            rolled_back.step();
            ASSERT_EQ(rolled_back.hash(), unbroken.hash()) << "seed " << seed << ", tick " << tick;
            const SavedSolver saved = rolled_back.world().get<Solver>().saved();
            const Snapshot snapshot = rolled_back.snapshot();
            rolled_back.step(tick % 9);
            Solver later = std::move(rolled_back.world().get<Solver>());
            later.restore(saved);
            ASSERT_FALSE(later.needs_rebuild());
            rolled_back.restore(snapshot);
            rolled_back.world().get<Solver>() = std::move(later);
        }
    }
}

TEST(PhysicsSnapshots, AreExactWithChangesThatNoStepHasSeen) {
    Simulation sim = turmoil(5);
    sim.step(50);
    for (int round = 0; round < 200; ++round) stir(sim.world());
    const Snapshot snapshot = sim.snapshot();
    sim.step(30);
    const std::uint64_t wanted = sim.hash();
    sim.restore(snapshot);
    sim.step(30);
    EXPECT_EQ(sim.hash(), wanted);
}

TEST(PhysicsSnapshots, AHashAllocatesNothingOnceItHasBeenTaken) {
    Simulation sim = turmoil(1);
    sim.step(50);
    const std::uint64_t first = sim.hash();
    std::uint64_t second = 0;
    EXPECT_EQ(allocations_in([&] { second = sim.hash(); }), 0);
    EXPECT_EQ(second, first);
}

/// Keeps count of the contacts that the entities have been told of.
class Pairing {
public:
    explicit Pairing(Simulation& sim)
        : begins_(sim.observe<ContactBegan>([this](const World&, const ContactBegan& it) { note(it, true); })),
          ends_(sim.observe<ContactEnded>([this](const World&, const ContactEnded& it) { note(it, false); })) {}

    /// Contacts of entities that have been active all along, and so have missed nothing.
    std::set<std::tuple<Entity, Entity, int, int, bool>> open;
    std::set<Entity> deaf;
    int heard = 0;

    void step(Simulation& sim, int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            sim.step();
            for (const Entity toy : sim.world().get<Toys>().list) {
                if (!sim.world().active(toy)) deaf.insert(toy);
            }
            std::erase_if(open, [&](const auto& contact) { return deaf.contains(std::get<0>(contact)); });
        }
    }

private:
    template <class Event>
    void note(const Event& it, bool begins) {
        if (deaf.contains(it.self)) return;
        const std::tuple key{it.self, it.other, it.collider, it.other_collider, it.sensor};
        EXPECT_TRUE(begins ? open.insert(key).second : open.erase(key) == 1)
            << (begins ? "began twice" : "never began");
        ++heard;
    }

    Observation begins_, ends_;
};

TEST(PhysicsSnapshots, EachContactHasOneBeginAndOneEndThroughLoadsOfAnotherFormat) {
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        Simulation sim = turmoil(seed);
        Pairing pairing{sim};
        for (int round = 0; round < 10; ++round) {
            pairing.step(sim, 25);
            SavedSolver saved = sim.world().get<Solver>().saved();
            saved.format = Name{"box2d-3.1.0/1"};
            sim.world().get<Solver>() = Solver{saved};
            EXPECT_THAT(sim.world().get<Solver>().saved().bodies, IsEmpty());
        }
        EXPECT_GT(pairing.open.size(), 10U);
        sim.world().each([&](Entity entity, Collider&) { sim.world().remove<Collider>(entity); });
        sim.world().each([&](Entity entity, Colliders&) { sim.world().remove<Colliders>(entity); });
        sim.world().each([&](Entity entity, Platformer&) { sim.world().remove<Platformer>(entity); });
        sim.world().pause("stir");
        pairing.step(sim, 2);
        EXPECT_THAT(pairing.open, IsEmpty());
        EXPECT_GT(pairing.heard, 300);
    }
}

TEST(PhysicsSnapshots, BodiesGoOnFromTheirPlainStateWhenTheSolversCannotBeUsed) {
    Lab lab{{.gravity = {0, gravity}}, [](Rules& room) {
                room.system([](World& world) { EXPECT_TRUE(world.now() == 0 || cast_ray(world, {50, -9}, {50, 9})); });
            }};
    const Entity ground = lab.floor(), resting = lab.thing({0, -8}), lifted = lab.thing({100, -8});
    const Entity swinging = lab.world().spawn(Transform{{340, -99}}, Body{}, Collider{}, Joint{.anchor = {-40, 0}});
    lab.sim.step(20);
    lab.position(lifted).y = -500;
    const Snapshot before = lab.sim.snapshot();
    lab.sim.step(20);
    const Vec2 swung = lab.position(swinging);

    lab.sim.restore(before);
    SavedSolver saved = lab.world().get<Solver>().saved();
    saved.words.pop_back();
    lab.world().get<Solver>() = Solver{saved};
    const auto& began = lab.sim.log<ContactBegan>();
    const auto& ended = lab.sim.log<ContactEnded>();
    lab.sim.step(20);
    EXPECT_THAT(lab.position(swinging), is_near(swung, 0.2f));
    EXPECT_NEAR(lab.position(resting).y, -8, skin);
    EXPECT_THAT(began, IsEmpty());
    ASSERT_EQ(ended.size(), 2U);
    EXPECT_EQ(Lab::heard_by(ground, ended).at(0).other, lifted);
}

TEST(PhysicsSaves, AreExactAndOneOfAnotherFormatLoadsWithAWarning) {
    const TempDir folder;
    Simulation sim = turmoil(3), exact = turmoil(0), afresh = turmoil(0);
    sim.step(90);
    sim.save(folder / "own");
    detail::SaveFile save = detail::unpack_save(detail::bytes_of(read_text(folder / "own")), "own");
    for (auto& state : save.contents.world.scenes.back().state) {
        const std::size_t tag = detail::text_of(state->data.bytes).find("box2d-2");
        if (tag != std::string_view::npos) state.edit().data.bytes[tag + 6] = '3';
    }
    const std::string foreign = folder.write("foreign", detail::text_of(detail::pack_save(save)));

    EXPECT_THAT(exact.load(folder / "own"), IsEmpty());
    EXPECT_THAT(afresh.load(foreign), ElementsAre(HasSubstr("the physics solver of Room is of another version")));
    EXPECT_EQ(afresh.world().get<Solver>().saved().touching, sim.world().get<Solver>().saved().touching);
    for (Simulation* each : {&sim, &exact, &afresh}) each->step(30);
    EXPECT_EQ(exact.hash(), sim.hash());
    EXPECT_EQ(afresh.world().get<Solver>().saved().bodies.size(), sim.world().get<Solver>().saved().bodies.size());
}

struct Dart {};
struct Ram {};

void set_up_ram_and_carrier(World& world) {
    world.spawn(Transform{{0, 16}}, Collider{Box{{400, 32}}});
    world.spawn(Transform{{60, -50}}, Collider{Box{{2, 100}}});
    world.spawn(Transform{{52, -5.4f}}, Body{}, Collider{Box{{10, 10}}});
    world.spawn(Transform{{36, -10}}, Collider{}, Ram{});
    const Entity carrier = world.spawn(Transform{{-90, -9}}, Body{.velocity = {200, 0}}, Collider{});
    world.spawn(Parent{carrier, {{20, -2}}}, Transform{}, Collider{Box{{12, 6}}});
    world.spawn(Transform{{-55, -9}}, Body{}, Collider{});
}

/// Spawns a dart, or teleports one back.
void throw_dart(World& world) {
    Entity last;
    world.each([&](Entity dart, Dart) { last = dart; });
    if (world.now() % 4 == 0) world.spawn(Transform{{40, -60}}, Collider{.shape = Circle{1}, .sensor = true}, Dart{});
    if (world.now() % 4 == 2 && last) teleport(world, last, {40, -70});
}

TEST(PhysicsSaves, AreExactAtEveryTickOfSpawnsChildrenAndSqueezes) {
    const auto add_rules = [](Rules& room) {
        room.on_enter(set_up_ram_and_carrier)
            .system(throw_dart)
            .system(throw_dart, {.stage = Stage::settle})
            .each([](Dart, Transform& dart) { dart.position.x += 50; })
            .each([](Ram, Transform& ram) { ram.position.x += 0.5f; });
    };
    const Physics settings{.gravity = {0, gravity}};
    const TempDir folder;
    Lab unbroken{settings, add_rules}, restored{settings, add_rules};
    for (int tick = 0; tick < 30; ++tick) {
        Lab loaded{settings, add_rules};
        unbroken.sim.save(folder / "run");
        ASSERT_THAT(loaded.sim.load(folder / "run"), IsEmpty());
        restored.sim.step(3);
        restored.sim.restore(unbroken.sim.snapshot());
        for (Lab* run : {&unbroken, &restored, &loaded}) run->sim.step();
        ASSERT_EQ(restored.sim.hash(), unbroken.sim.hash()) << tick;
        ASSERT_EQ(loaded.sim.hash(), unbroken.sim.hash()) << tick;
    }
    EXPECT_GT(std::ranges::count_if(unbroken.began, [](const auto& hit) { return hit.event.sensor; }), 20);
}

void damage(SavedSolver& saved, Random& random) {
    // As floats: infinity, not a number, -1, 1e14, 1e6 and 1e-38.
    constexpr std::uint32_t odd[] = {0,          1,          2,          7,          UINT32_MAX, INT32_MAX,
                                     0x7f800000, 0x7fc00000, 0xbf800000, 0x56b5e621, 0x49742400, 0x006ce3ee};
    std::uint32_t& word = random.pick(saved.words);
    switch (random.between(0, 11)) {
    case 0: return saved.words.resize(random.index(saved.words.size()) + 1);
    case 1: return random.shuffle(saved.colliders.edit());
    case 2: return random.shuffle(saved.joints);
    case 3: return random.shuffle(saved.bodies);
    case 4: random.pick(saved.touching).collider_a = random.between(-9, 9); return;
    case 5: random.pick(saved.touching).b.index = random.pick(odd); return;
    case 6: word = random.pick(saved.words); return;
    case 7: word ^= 1U << random.between(0, 31); return;
    default: word = random.pick(odd); return;
    }
}

TEST(PhysicsSnapshots, ADamagedSolverIsUsedOrDiscardedButNeverCrashes) {
    Simulation sim = turmoil(2);
    sim.step(120);
    const Snapshot snapshot = sim.snapshot();
    const SavedSolver sound = sim.world().get<Solver>().saved();
    Random random{1};
    int set_aside = 0;
    constexpr int rounds = 800;
    for (int round = 0; round < rounds; ++round) {
        SavedSolver saved = sound;
        for (int count = random.between(1, 3); count > 0; --count) damage(saved, random);
        sim.restore(snapshot);
        sim.world().get<Solver>() = Solver{saved};
        set_aside += sim.world().get<Solver>().saved().bodies.empty() ? 1 : 0;
        EXPECT_EQ(error_of([&] { sim.step(3); }), "no error") << "round " << round;
    }
    EXPECT_GT(set_aside, rounds / 4);
    EXPECT_LT(set_aside, rounds);
}

} // namespace
} // namespace reprise::test::lab
