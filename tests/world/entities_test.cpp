#include "world/fixture.hpp"

#include <map>

namespace reprise::test::worlds {

std::vector<int> all_points(const World& world) {
    std::vector<int> points;
    world.each([&](const Health& health) { points.push_back(health.points); });
    return points;
}

TEST(Entities, AHandleIsFoundDeadEvenAfterItsSlotIsReused) {
    Simulation sim = started();
    World& world = sim.world();
    const Handle<Health> old = world.spawn(Health{1});
    world.destroy(old);
    const Handle<Health> fresh = world.spawn(Health{2});
    EXPECT_EQ(fresh.index, old.index);
    EXPECT_FALSE(world.alive(old));
    EXPECT_EQ(world.try_get(old), nullptr);
    EXPECT_FALSE(world.alive(Entity{}));
    world.destroy(old);
    EXPECT_EQ(world.get(fresh).points, 2);
}

TEST(Entities, LargeTablesKeepEachEntitysComponentsWhereTheyAre) {
    Simulation sim = started();
    std::vector<Entity> entities;
    const Health& first = sim.world().get(sim.world().spawn(Health{-1}));
    for (int i = 0; i < 9000; ++i) {
        const Label label{std::to_string(i)};
        entities.push_back(i % 3 == 0 ? sim.world().spawn(Health{i}) : sim.world().spawn(Health{i}, label));
    }
    EXPECT_EQ(first.points, -1);
    for (int i = 0; i < 9000; i += 7) sim.world().destroy(entities[i]);
    sim.world().set_active(entities[8999], false);
    sim.restore(sim.snapshot());

    int visited = 0;
    sim.world().each([&](Entity entity, const Health& health, const Label& label) {
        visited += entity == entities[health.points] && label.text == std::to_string(health.points);
    });
    EXPECT_EQ(visited, 6000 - 857 - 1);
    for (int i = 0; i < 9000; ++i) {
        const Health* health = sim.world().try_get<Health>(entities[i]);
        ASSERT_EQ(health ? health->points : -1, i % 7 == 0 ? -1 : i);
    }
}

TEST(Entities, GettingWhatIsNotThereSaysWhy) {
    Simulation sim = started();
    World& world = sim.world();
    const Entity entity = world.spawn(Health{}, Frozen{});
    EXPECT_THAT(error_of([&] { world.get<Label>(entity); }), HasSubstr("has no Label, only Frozen, Health"));
    EXPECT_THAT(error_of([&] { world.get<Health>(); }), HasSubstr("Play has no state Health"));
    world.spawn(Health{});
    EXPECT_THAT(error_of([&] { world.single<Health>(); }), HasSubstr("found 2"));
    world.destroy(entity);
    EXPECT_THAT(error_of([&] { world.get<Health>(entity); }), HasSubstr("which is dead"));
    EXPECT_FALSE(world.single<Label>());
}

TEST(Entities, AQuerySelectsByItsParameters) {
    Simulation sim = started();
    World& world = sim.world();
    const Entity plain = world.spawn(Health{1});
    world.spawn(Health{2}, Frozen{});
    const Entity named = world.spawn(Label{"three"}, Health{3});
    world.spawn(Label{"no health"});
    std::map<Entity, std::string> seen;
    world.each([&](Handle<Health> who, const Label* label, Without<Frozen>) { seen[who] = label ? label->text : "-"; });
    EXPECT_EQ(seen, (std::map<Entity, std::string>{{plain, "-"}, {named, "three"}}));
    EXPECT_EQ(world.count<Health>(), 3);
}

TEST(Entities, ASpawnIsReadableAtOnceButNotVisitedByTheRunningLoop) {
    Simulation sim = started();
    World& world = sim.world();
    world.spawn(Health{1});
    world.spawn(Health{2}, Frozen{});
    int visits = 0;
    world.each([&](Health& health) {
        ++visits;
        for (int i = 0; i < 600; ++i) {
            world.spawn(Health{5});
            EXPECT_EQ(world.get(world.spawn(Health{6}, Frozen{})).points, 6);
        }
        // Still good after several new pages.
        health.points = -1;
    });
    EXPECT_EQ(visits, 2);
    EXPECT_THAT(all_points(world), testing::Contains(-1).Times(2));
    EXPECT_EQ(world.count<Health>(), 2402);
}

TEST(Entities, OneDestroyedInALoopIsNotVisitedLater) {
    Simulation sim = started();
    World& world = sim.world();
    world.spawn(Health{1});
    const Entity second = world.spawn(Health{2});
    world.spawn(Health{3});
    std::vector<int> seen;
    world.each([&](Entity self, const Health& health) {
        world.destroy(second);
        world.destroy(self);
        seen.push_back(health.points);
    });
    EXPECT_THAT(seen, ElementsAre(1, 3));
    EXPECT_EQ(world.count<Health>(), 0);
}

TEST(Entities, AddAndRemoveWaitForTheOutermostLoop) {
    Simulation sim = started();
    World& world = sim.world();
    const Entity entity = world.spawn(Health{7}, Frozen{});
    world.each([&](Health&) {
        world.each([&](Frozen&) {
            world.add(entity, Label{"a text too long for a small string"});
            world.remove<Frozen>(entity);
        });
        EXPECT_FALSE(world.has<Label>(entity));
        EXPECT_TRUE(world.has<Frozen>(entity));
    });
    EXPECT_EQ(world.get<Label>(entity).text, "a text too long for a small string");
    EXPECT_FALSE(world.has<Frozen>(entity));
    EXPECT_EQ(world.get<Health>(entity).points, 7);
}

TEST(Entities, AnInactiveOneKeepsItsDataAndIsSkipped) {
    Simulation sim = started();
    World& world = sim.world();
    const auto sleeper = world.spawn(Health{1});
    world.spawn(Health{2});
    world.set_active(sleeper, false);
    world.add(sleeper, Frozen{});
    EXPECT_THAT(all_points(world), ElementsAre(2));
    EXPECT_EQ(world.get(sleeper).points, 1);
    world.set_active(sleeper, true);
    EXPECT_THAT(all_points(world), ElementsAre(2, 1));
}

TEST(Entities, APrefabRespawnsInItsFirstState) {
    const Prefab zombie{Health{3}, Label{"zombie"}};
    const Prefab boss{zombie, Health{30}, Frozen{}};
    Simulation sim = started();
    World& world = sim.world();
    const Handle<Health> first = world.spawn(zombie);
    world.get(first).points = 0;
    world.get<Label>(first).text = "hurt";
    world.destroy(first);
    const Entity second = world.spawn(zombie);
    EXPECT_EQ(world.get<Health>(second).points, 3);
    EXPECT_EQ(world.get<Label>(second).text, "zombie");
    const auto third = world.spawn(boss, Label{"king"});
    EXPECT_EQ(world.get(third).points, 30);
    EXPECT_EQ(world.get<Label>(third).text, "king");
}

/// What the model below knows of an entity.
struct Modelled {
    std::optional<int> points{};
    std::optional<std::string> text{};
    bool active = true;

    bool operator==(const Modelled&) const = default;
};

TEST(Entities, RandomOperationsAndRestoresAgreeWithAMap) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        Simulation sim = started();
        Random random = Random::seeded(seed);
        std::map<Entity, Modelled> model;
        std::vector<Entity> ever{Entity{}};
        for (int step = 0; step < 3000; ++step) {
            World& world = sim.world();
            const Entity entity = random.pick(ever);
            Modelled dead;
            Modelled& expected = model.contains(entity) ? model[entity] : dead;
            const std::string text(30, static_cast<char>('a' + step % 26));
            switch (random.between(0, 7)) {
            case 0: model[ever.emplace_back(world.spawn(Health{step}))] = {step}; break;
            case 1: model[ever.emplace_back(world.spawn(Label{text}, Health{step}))] = {step, text}; break;
            case 2: world.destroy(entity), model.erase(entity); break;
            case 3: world.add(entity, Label{text}), expected.text = text; break;
            case 4: world.add(entity, Health{step}), expected.points = step; break;
            case 5: world.remove<Health>(entity), expected.points.reset(); break;
            case 6: world.set_active(entity, expected.active = step % 2 == 0); break;
            default:
                if (step % 20 == 0) sim.restore(sim.snapshot());
            }
        }
        std::map<Entity, Modelled> found;
        const World& world = sim.world();
        for (const Entity entity : ever) {
            if (!world.alive(entity)) continue;
            found[entity].active = false;
            if (const auto* health = world.try_get<Health>(entity)) found[entity].points = health->points;
            if (const auto* label = world.try_get<Label>(entity)) found[entity].text = label->text;
        }
        world.each([&](Entity entity) { found[entity].active = true; });
        EXPECT_TRUE(found == model) << "seed " << seed;
    }
}

} // namespace reprise::test::worlds
