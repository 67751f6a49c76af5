// Holds the quick hash, snapshots and restores against the slow way, under random writes by every route of the API.

#include "save/diff.hpp"
#include "sim/internal.hpp"
#include "support/files.hpp"
#include "world/snapshots.hpp"

#include <reprise/level/tile_map.hpp>
#include <reprise/save/saving.hpp>

#include <gmock/gmock.h>

namespace reprise::test::changes {

struct Field {
    int weather = 0;
};
struct Tent {
    int guests = 0;
};
struct Ledger {
    std::vector<Entity> entities{};
    std::vector<Ticket> tickets{};
    int total = 0;
};
struct Season {
    int day = 0;
};

struct Health {
    int points = 0;
};
struct Label {
    std::string text{};
};
struct Tag {};
struct Boxed {
    std::unique_ptr<int> inside = std::make_unique<int>(0);
};
struct Counted {
    mutable int looks = 0;
};
struct Memo {
    int input = 0;
    Cache<int> twice{};
};

struct Hit {
    int damage = 0;
};
struct Letter {
    std::string text{};
};
struct alignas(32) Parcel {
    std::array<int, 400> numbers{};
};
struct Weigh {
    using Answer = int;
};

class Die {
public:
    explicit Die(int rolls = 0) : rolls_(rolls) {}
    int roll() const { return ++rolls_; }
    int rolls() const { return rolls_; }

private:
    mutable int rolls_;
};

} // namespace reprise::test::changes

template <>
struct reprise::Describe<reprise::test::changes::Die> {
    static int save(const test::changes::Die& die) { return die.rolls(); }
    static test::changes::Die load(int rolls) { return test::changes::Die{rolls}; }
};

namespace reprise::test::changes {
namespace {

Entity any_entity(World& world, Random& random) {
    const std::vector<Entity>& entities = world.get<const Ledger>().entities;
    return entities.empty() ? Entity{} : entities[random.index(entities.size())];
}

void spawn_some(World& world, Random& random, int count) {
    std::vector<Entity>& entities = world.get<Ledger>().entities;
    for (int i = 0; i < count; ++i) entities.push_back(world.spawn(Health{i}));
    entities.push_back(world.spawn(Health{}, Label{"new"}, Memo{count}));
    if (random.chance(0.3f)) entities.push_back(world.spawn(Boxed{}, Counted{}));
    if (random.chance(0.1f)) entities.push_back(world.spawn(TileMap{.size = {300, 300}}));
}

void change_entity(World& world, Random& random) {
    const Entity entity = any_entity(world, random);
    const int number = random.between(1, 1000);
    switch (random.between(0, 13)) {
    case 0: return spawn_some(world, random, random.chance(0.03f) ? 700 : 1);
    case 1: return world.destroy(entity);
    case 2: return world.set_active(entity, random.chance(0.6f));
    case 3: return world.add(entity, Health{number});
    case 4: return world.add(entity, Label{std::string(static_cast<std::size_t>(number % 40), 'x')});
    case 5: return world.has<Tag>(entity) ? world.remove<Tag>(entity) : world.add(entity, Tag{});
    case 6: return world.remove<Health>(entity);
    case 7: return world.move(entity, random.chance(0.5f) ? world.game_wide() : world);
    case 8:
        if (Health* health = world.try_get<Health>(entity)) health->points = number;
        return;
    case 9:
        if (world.has<Label>(entity)) world.get(Handle<Label>{entity}).text += '!';
        return;
    case 10: return world.each([&](Entity one, Health& health) { health.points += one == entity ? 1 : 0; });
    case 11: return world.each([&](const Memo&, Label* label) { label ? void(label->text += '?') : void(); });
    case 12:
        std::as_const(world).each(
            [&](const Boxed& boxed, const Counted& counted) { ++(number % 2 == 0 ? *boxed.inside : counted.looks); });
        return;
    default:
        return world.each(
            [&](TileMap& map) { map.set({number % 300, number / 4}, {static_cast<std::uint32_t>(number)}); });
    }
}

void change_events(World& world, Random& random) {
    const Delivery delivery{.after = random.chance(0.3f) ? 0 : random.between(1, 12),
                            .to = random.chance(0.8f) ? std::optional{any_entity(world, random)} : std::nullopt,
                            .from = any_entity(world, random)};
    const auto keep = [&](Ticket ticket) { world.get<Ledger>().tickets.push_back(ticket); };
    const std::vector<Ticket>& tickets = world.get<const Ledger>().tickets;
    switch (random.between(0, 7)) {
    case 0: return keep(world.send(Letter{"dear sir or madam, I write to you"}, delivery));
    case 1: return keep(world.send(Parcel{{random.between(0, 9)}}, delivery));
    case 2: return keep(world.game_wide().send(Hit{1}, delivery));
    case 3: world.get<Ledger>().total += world.ask(Weigh{}, {.to = any_entity(world, random)}).value_or(0); return;
    case 4:
        if (!tickets.empty())
            world.cancel(tickets[tickets.size() - 1 - random.index(std::min<std::size_t>(tickets.size(), 9))]);
        return;
    case 5:
        for (int i = random.chance(0.05f) ? 400 : 0; i > 0; --i) world.send(Hit{i}, {.after = 3, .to = delivery.from});
        return;
    default: return keep(world.send(Hit{2}, delivery));
    }
}

void change_the_rest(World& world, Random& random) {
    switch (random.between(0, 24)) {
    case 0: return world.is<Field>() ? world.push(Tent{}, {.ticks = random.chance(0.5f)}) : world.pop();
    case 1: return random.chance(0.1f) ? world.reset_to(Field{}) : void();
    case 2: world.clock().scale = static_cast<float>(random.between(1, 6)) / 2; return;
    case 3: return world.paused("hurt") ? world.resume("hurt") : world.pause("hurt");
    case 4: world.send(TakeCheckpoint{.keep = 20}); return;
    case 5: world.send(RestoreCheckpoint{.drop = random.between(0, 1)}); return;
    case 6: world.random("other").bits(); return;
    case 7: ++world.get<Field>().weather; return;
    case 8: ++world.try_get<Season>()->day; return;
    default: return;
    }
}

void change(World& world, Random& random) {
    for (int i = random.between(0, 3); i > 0; --i) change_entity(world, random);
    for (int i = random.between(0, 2); i > 0; --i) change_events(world, random);
    change_the_rest(world, random);
}

Rulebook restless_game() {
    Rulebook game;
    game.state<Ledger>().state<Season>();
    game.first_scene<Field>();
    game.on([](World&, const Hit& hit, Health& health) { health.points -= hit.damage; }, {.name = "hurt"});
    game.on([](World&, const Letter&, Other<Health> sender) { ++sender->points; });
    game.on([](World&, const Letter& letter, const Memo&, Label* label) {
        label ? void(label->text = letter.text) : void();
    });
    game.on([](World& world, const Parcel& parcel) { world.get<Ledger>().total += parcel.numbers[0]; });
    game.on([](World&, const Weigh&, Health& health) { return ++health.points; });
    const auto act = [](World& world) {
        Random random{world.random().bits()};
        change(world, random);
    };
    game.scene<Field>().system(act);
    game.scene<Tent>().system(act).each([](Memo& memo) { memo.twice.value = 2 * memo.input; });
    return game;
}

std::uint64_t hash_afresh(const Simulation& sim) {
    detail::Bytes scratch;
    return hash_of(detail::full_capture(sim), scratch);
}

/// Where the quick state tree differs from one that is made from scratch.
std::string missed_changes(const Simulation& sim) {
    const detail::Universe& universe = detail::universe_of(sim);
    std::string lines;
    detail::each_difference(make_save(universe, detail::tree_of(sim)), make_save(universe, detail::full_capture(sim)),
                            [&](const std::string& line) { lines += line + '\n'; });
    return lines;
}

} // namespace

TEST(Changes, TheQuickHashAndARestoreInPlaceAgreeWithTheSlowWay) {
    const Rulebook game = restless_game();
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Simulation sim{game, {.seed = seed}};
        sim.start();
        Random random = Random::seeded(seed, "test");
        std::vector<std::pair<Snapshot, std::uint64_t>> past;
        for (int round = 0; round < 120; ++round) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
            if (random.chance(0.2f)) change_entity(sim.world(), random);
            if (random.chance(0.2f)) change_events(sim.world(), random);
            if (random.chance(0.2f)) {
                sim.next_input().injections = {
                    {Injection::Kind::state, "reprise::test::changes::Season", R"({"day": 1})"},
                    {Injection::Kind::state, "reprise::test::changes::Health", R"({"points": 7})",
                     any_entity(sim.world(), random)}};
                if (!sim.next_input().injections.back().entity) sim.next_input().injections.pop_back();
            }
            sim.step(random.between(0, 3));
            if (random.chance(0.3f)) detail::tick_checksum(sim);
            if (random.chance(0.5f)) {
                ASSERT_EQ(sim.hash(), hash_afresh(sim)) << missed_changes(sim);
            }
            if (random.chance(0.3f)) past.emplace_back(sim.snapshot(), hash_afresh(sim));
            if (past.empty() || !random.chance(0.25f)) continue;

            const auto& [snapshot, hash] = past[past.size() - 1 - random.index(std::min<std::size_t>(past.size(), 5))];
            sim.restore(snapshot);
            ASSERT_EQ(hash_afresh(sim), hash);
            std::as_const(sim).world().each([](const Memo& memo) { EXPECT_EQ(memo.twice.value, 0); });
            Simulation twin{game};
            twin.restore(snapshot);
            sim.step(2);
            twin.step(2);
            ASSERT_EQ(hash_afresh(sim), hash_afresh(twin));
        }
    }
}

TEST(Changes, ASaveOfAnyOfThoseStatesGoesOnAlike) {
    const TempDir folder;
    const Rulebook game = restless_game();
    Simulation sim{game, {.seed = 99}}, loaded{game};
    for (int round = 0; round < 10; ++round) {
        sim.step(25);
        sim.save(folder / "save");
        EXPECT_THAT(loaded.load(folder / "save"), testing::IsEmpty());
        ASSERT_EQ(loaded.hash(), sim.hash());
        sim.step(15);
        loaded.step(15);
        ASSERT_EQ(hash_afresh(loaded), sim.hash());
    }
}

TEST(Changes, AReferenceKeptBetweenTicksIsWatchedUntilARestore) {
    Rulebook game;
    game.scene<Field>();
    Simulation sim{game};
    sim.start(Field{});
    Field& field = sim.world().get<Field>();
    Health& health = sim.world().get(sim.world().spawn(Health{}));
    std::set<std::uint64_t> hashes{sim.hash()};
    for (int* number : {&field.weather, &health.points, &field.weather, &health.points}) {
        ++*number;
        EXPECT_TRUE(hashes.insert(sim.hash()).second);
        EXPECT_EQ(sim.hash(), hash_afresh(sim));
    }
}

TEST(Changes, AClassThatWritesThroughConstIsLookedAtEveryTime) {
    Rulebook game;
    game.scene<Field>().state<Die>().system([](World& world) { world.get<const Die>().roll(); });
    Simulation sim{game};
    sim.start(Field{});
    const Snapshot before = sim.snapshot();
    sim.step(3);
    EXPECT_EQ(sim.hash(), hash_afresh(sim));
    sim.restore(before);
    sim.step();
    sim.restore(before);
    EXPECT_EQ(sim.world().get<const Die>().roll(), 1);
}

TEST(Changes, ARestoreResetsTheCacheOfAPendingEvent) {
    Rulebook game;
    game.first_scene<Field>().scene<Field>();
    Simulation sim{game};
    const auto& memos = sim.log<Memo>();
    sim.start();
    sim.world().send(Memo{4, {8}}, {.after = 2});
    sim.restore(sim.snapshot());
    sim.step(3);
    ASSERT_EQ(memos.size(), 1);
    EXPECT_EQ(memos[0].event.input, 4);
    EXPECT_EQ(memos[0].event.twice.value, 0);
}

TEST(Changes, AnEventFollowsATargetThatARestoreBroughtBack) {
    Rulebook game;
    game.first_scene<Field>().scene<Field>();
    game.scene<Tent>();
    Simulation sim{game};
    const auto& hits = sim.log<Hit>();
    sim.start();
    const Entity target = sim.world().spawn(Health{});
    sim.world().send(Hit{}, {.after = 20, .to = target});
    const Snapshot before = sim.snapshot();
    sim.world().destroy(target);
    sim.world().move(sim.world().spawn(Health{}), sim.world().game_wide());
    sim.step();
    sim.restore(before);
    sim.world().move(target, sim.world().game_wide());
    sim.world().go_to(Tent{});
    sim.step(30);
    EXPECT_EQ(hits.size(), 1);
}

TEST(Changes, EventsThatArePutBackAmongManyKeepTheirOrder) {
    constexpr int count = 5000;
    Rulebook game;
    game.first_scene<Field>().scene<Field>();
    Simulation sim{game};
    const auto& hits = sim.log<Hit>();
    sim.start();
    std::vector<Ticket> tickets;
    std::vector<Entity> targets;
    for (int i = 0; i < count; ++i) {
        targets.push_back(sim.world().spawn(Tag{}));
        tickets.push_back(sim.world().send(Hit{i}, {.after = 5, .to = targets.back()}));
    }
    Random random{1};
    for (int round = 0; round < 200; ++round) {
        sim.world().move(random.pick(targets), round % 3 == 0 ? sim.world() : sim.world().game_wide());
        const Snapshot before = sim.snapshot();
        const std::size_t first = random.index(count);
        for (std::size_t i = first; i < std::min<std::size_t>(count, first + random.index(400)); i += 1 + round % 3) {
            ASSERT_TRUE(sim.world().cancel(tickets[i]));
        }
        sim.restore(before);
    }
    sim.step(6);
    ASSERT_EQ(hits.size(), count);
    for (int i = 0; i < count; ++i) ASSERT_EQ(hits[static_cast<std::size_t>(i)].event.damage, i);
}

TEST(Changes, ASnapshotSharesThePagesThatDidNotChange) {
    Rulebook game;
    game.scene<Field>().each([](Health& health) { health.points += health.points == 700 ? 1000 : 0; });
    Simulation sim{game};
    sim.start(Field{});
    for (int i = 0; i < 1000; ++i) sim.world().spawn(Health{i}, Label{});
    const Snapshot before = sim.snapshot();
    sim.step();
    const Snapshot after = sim.snapshot();

    const auto pages_of = [](const Snapshot& snapshot) {
        return detail::tree_of(snapshot).scenes[1].tables->front()->pages;
    };
    const auto old = pages_of(before), now = pages_of(after);
    ASSERT_EQ(now.size(), 4);
    for (std::size_t page = 0; page < now.size(); ++page) EXPECT_EQ(now[page].is(old[page]), page != 2) << page;
    EXPECT_FALSE(now[2]->columns[0].is(old[2]->columns[0]));
    EXPECT_TRUE(now[2]->columns[1].is(old[2]->columns[1]));
}

} // namespace reprise::test::changes
