// Random operations on entities, held against a plain list.
#include "support/twins.hpp"

#include <optional>
#include <set>

namespace reprise::test::entity_model {

struct Field {};

struct Serial {
    int number = 0;
};
struct Points {
    int count = 0;
};
struct Words {
    std::string text{};
};

enum class Deed { spawn, destroy, wake, sleep, add_points, remove_points, add_words, remove_words, write, move };

struct Operation {
    Deed deed = Deed::spawn;
    int serial = 0;
    int value = 0;
};

/// Every handle there has been, by serial, and what the next tick is to do.
struct Register {
    std::vector<Entity> handles{};
    std::vector<Operation> plan{};
};

/// Too long to lie inside a string, so that a lost or doubled move shows under a sanitizer.
std::string words_for(int value) { return std::string(30, '.') + std::to_string(value); }

void spawn(World& world, int value) {
    std::vector<Entity>& handles = world.get<Register>().handles;
    const Serial serial{static_cast<int>(handles.size())};
    switch (value % 4) {
    case 0: return handles.push_back(world.spawn(serial));
    case 1: return handles.push_back(world.spawn(Points{value}, serial));
    case 2: return handles.push_back(world.spawn(serial, Words{words_for(value)}));
    default: return handles.push_back(world.spawn(Prefab{Points{}, Words{words_for(value)}}, serial, Points{value}));
    }
}

void apply(World& world, const Operation& operation) {
    const int value = operation.value;
    if (operation.deed == Deed::spawn) return spawn(world, value);
    const Entity entity = world.get<Register>().handles.at(operation.serial);
    switch (operation.deed) {
    case Deed::destroy: return world.destroy(entity);
    case Deed::wake: return world.set_active(entity, true);
    case Deed::sleep: return world.set_active(entity, false);
    case Deed::add_points: return world.add(entity, Points{value});
    case Deed::remove_points: return world.remove<Points>(entity);
    case Deed::add_words: return world.add(entity, Words{words_for(value)});
    case Deed::remove_words: return world.remove<Words>(entity);
    case Deed::move: return world.move(entity, value % 3 == 0 ? world.game_wide() : world);
    default:
        if (Points* points = world.try_get<Points>(entity)) points->count = value;
    }
}

void follow_plan(World& world) {
    for (const Operation& operation : std::exchange(world.get<Register>().plan, {})) apply(world, operation);
}

class Model {
public:
    struct Thing {
        bool alive = true, active = true, game_wide = false;
        std::optional<int> points{};
        std::optional<std::string> words{};

        bool seen_in(bool wide) const { return alive && active && game_wide == wide; }
    };

    /// Changes of components and of scene wait for `settle`.
    void apply(const Operation& operation) {
        const int value = operation.value;
        if (operation.deed == Deed::spawn) {
            Thing& thing = things.emplace_back();
            if (value % 2 == 1) thing.points = value;
            if (value % 4 >= 2) thing.words = words_for(value);
            return;
        }
        Thing& thing = things.at(operation.serial);
        switch (operation.deed) {
        case Deed::destroy: thing.alive = false; break;
        case Deed::wake: thing.active = true; break;
        case Deed::sleep: thing.active = false; break;
        case Deed::write: thing.points = thing.points ? std::optional{value} : std::nullopt; break;
        default: waiting_.push_back(operation);
        }
    }

    void settle() {
        for (const auto [deed, serial, value] : std::exchange(waiting_, {})) {
            Thing& thing = things[serial];
            if (deed == Deed::add_points) thing.points = value;
            if (deed == Deed::remove_points) thing.points.reset();
            if (deed == Deed::add_words) thing.words = words_for(value);
            if (deed == Deed::remove_words) thing.words.reset();
            if (deed == Deed::move) thing.game_wide = value % 3 == 0;
        }
    }

    std::vector<Thing> things;

private:
    std::vector<Operation> waiting_;
};

void expect_handles(const World& world, const Model& model) {
    const std::vector<Entity>& handles = world.get<Register>().handles;
    ASSERT_EQ(handles.size(), model.things.size());
    for (std::size_t serial = 0; serial < handles.size(); ++serial) {
        const Model::Thing& thing = model.things[serial];
        const Points* points = world.try_get<Points>(handles[serial]);
        const Words* words = world.try_get<Words>(handles[serial]);
        ASSERT_EQ(world.alive(handles[serial]), thing.alive) << serial;
        ASSERT_EQ(world.active(handles[serial]), thing.alive && thing.active) << serial;
        ASSERT_EQ(points ? std::optional{points->count} : std::nullopt, thing.alive ? thing.points : std::nullopt);
        ASSERT_EQ(words ? std::optional{words->text} : std::nullopt, thing.alive ? thing.words : std::nullopt);
    }
}

void expect_queries(const World& world, const Model& model, bool game_wide) {
    std::multiset<int> found, wanted;
    world.each([&](Entity entity, const Serial& serial, const Points&, Without<Words>) {
        EXPECT_TRUE(world.get<Register>().handles.at(serial.number) == entity);
        found.insert(serial.number);
    });
    int with_words = 0;
    for (int serial = 0; serial < std::ssize(model.things); ++serial) {
        const Model::Thing& thing = model.things[serial];
        if (thing.seen_in(game_wide) && thing.points && !thing.words) wanted.insert(serial);
        if (thing.seen_in(game_wide) && thing.words) ++with_words;
    }
    EXPECT_EQ(found, wanted);
    EXPECT_EQ(world.count<Words>(), with_words);
}

class EntityTrial {
public:
    explicit EntityTrial(std::uint64_t seed) : random_(Random::seeded(seed)), twins_(rules(), seed) {}

    void run(int rounds) {
        for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
            SCOPED_TRACE("round " + std::to_string(round));
            const std::vector<Operation> plan = any_plan();
            switch (random_.between(0, 2)) {
            case 0: between_ticks(plan); break;
            case 1: in_a_system(plan); break;
            default: in_a_query(plan);
            }
            if (random_.chance(0.1f)) twins_.hand_on();
            expect_handles(twins_.world(), model_);
            expect_queries(twins_.world(), model_, false);
            expect_queries(twins_.world().game_wide(), model_, true);
            EXPECT_TRUE(twins_.equal());
        }
    }

private:
    static Rulebook rules() {
        Rulebook game;
        game.state<Register>();
        game.first_scene<Field>().scene<Field>().system(follow_plan);
        return game;
    }

    /// Now and then a crowd comes, so that tables outgrow their blocks.
    std::vector<Operation> any_plan() {
        const bool crowd = random_.chance(0.03f);
        std::vector<Operation> plan(crowd ? 150 : random_.between(1, 20));
        int known = static_cast<int>(model_.things.size());
        for (Operation& operation : plan) {
            const Deed deed = crowd || known == 0 ? Deed::spawn : static_cast<Deed>(random_.between(0, 9));
            const int oldest = random_.chance(0.5f) ? 0 : std::max(known - 6, 0);
            operation = {deed, random_.between(oldest, std::max(known - 1, 0)), random_.between(0, 999)};
            if (deed == Deed::spawn) ++known;
        }
        return plan;
    }

    void between_ticks(const std::vector<Operation>& plan) {
        for (const Operation& operation : plan) {
            twins_.both([&](Simulation& sim) { apply(sim.world(), operation); });
            model_.apply(operation);
            model_.settle();
        }
    }

    void in_a_system(const std::vector<Operation>& plan) {
        twins_.both([&](Simulation& sim) { sim.world().get<Register>().plan = plan; });
        twins_.step();
        for (const Operation& operation : plan) model_.apply(operation);
        model_.settle();
    }

    /// One operation at each visit. Those that no operation names must be visited, and none twice.
    void in_a_query(const std::vector<Operation>& plan) {
        const Model before = model_;
        twins_.both([&](Simulation& sim) {
            model_ = before;
            std::set<int> visited;
            auto next = plan.begin();
            sim.world().each([&](const Serial& serial) {
                ASSERT_LT(serial.number, std::ssize(before.things)) << "it was spawned by this loop";
                EXPECT_TRUE(model_.things[serial.number].seen_in(false));
                EXPECT_TRUE(visited.insert(serial.number).second);
                if (next == plan.end()) return;
                const int number = serial.number;
                apply(sim.world(), *next);
                model_.apply(*next++);
                EXPECT_EQ(serial.number, number) << "a reference must last";
            });
            model_.settle();
            for (const Operation& operation : plan) visited.insert(operation.serial);
            for (int serial = 0; serial < std::ssize(before.things); ++serial) {
                EXPECT_TRUE(!before.things[serial].seen_in(false) || visited.contains(serial)) << serial;
            }
        });
    }

    Random random_;
    Twins twins_;
    Model model_;
};

TEST(EntityModel, AgreesWithTheWorldThroughRandomOperationsAndSaves) {
    for (std::uint64_t seed = 0; seed < seeds(4) && !HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        EntityTrial{seed}.run(100);
    }
}

} // namespace reprise::test::entity_model
