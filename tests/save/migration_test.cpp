#include "save/patching.hpp"
#include "save/stored_json.hpp"

#include <reprise/physics/body.hpp>
#include <reprise/sprite/tween.hpp>
#include <reprise/ui/theme.hpp>

#include <nlohmann/json.hpp>

#include <variant>

namespace reprise::test::patching {

namespace was {
struct Mage {
    int power = 0;
};
struct Pair {
    int left = 0, right = 0;
};
enum class Loot { stick = 1000, sword, crown };
enum class Powers { fire = 1, ice = 2, wind = 4 };
namespace a {
struct Blade {
    int edge = 0;
};
} // namespace a
namespace b {
struct Blade {
    int edge = 0;
};
} // namespace b
struct Bag {
    std::vector<Loot> items{};
    std::map<Loot, int> counts{};
    std::optional<Loot> held{};
    Powers powers{};
    std::variant<a::Blade, b::Blade> blade{};
};
struct Awards {
    int count = 0;
};
struct Relic {};
struct Door {
    float open = 0, glow = 0;
};
struct Tuning {
    static constexpr bool is_configuration = true;
    int speed = 1, size = 1, old = 1;
};
} // namespace was

namespace now {
struct Mage {
    int mana = 0;
    int power = 1;
};
struct Pair {
    int left = 0, right = 0;
};
enum class Loot { stick = 1000, potion, elixir, crown };
enum class Powers { wind = 1, earth = 2, fire = 4, ice = 8 };
namespace a {
struct Blade {
    int edge = 0;
};
} // namespace a
namespace b {
struct Blade {
    int edge = 0;
};
} // namespace b
struct Bag {
    std::vector<Loot> items{};
    std::map<Loot, int> counts{};
    std::optional<Loot> held{};
    Powers powers{};
    std::variant<b::Blade, a::Blade> blade{};
};
struct Trophies {
    int count = 0;
};
struct Awards {
    int stars = 0;
};
struct Door {
    float openness = 0;
};
struct Tuning {
    static constexpr bool is_configuration = true;
    int speed = 1, size = 1;
};
} // namespace now

struct Runner {
    int x = 0;
};
struct Stamina {
    int left = 100;
};
struct Fuse {};

template <class... Components>
detail::Bytes save_with(const Rulebook& rules, Components... components) {
    Simulation sim{rules};
    sim.start();
    sim.world().spawn(std::move(components)...);
    return save_of(sim);
}

/// What a build with these migrations makes of a stored value's file, and then its losses.
template <class T>
std::string stored_as(const std::string& file, const Migrations& migrations) {
    const Assets assets;
    T value{};
    const detail::StoredReading reading =
        detail::read_stored_json(detail::parse_stored_json(file, "file"), detail::type_of<T>(), &value, migrations,
                                 detail::internals(assets).names());
    std::string text = to_json(value);
    for (const std::string& loss : reading.losses) text += ' ' + loss;
    return text;
}

template <class T>
std::string stored_file(const T& value, const Migrations& migrations) {
    const Assets assets;
    return detail::write_stored_json(detail::type_of<T>(), &value, migrations, detail::internals(assets).names(),
                                     "file");
}

TEST(Migration, ARenameAppliesOnlyToFilesFromBeforeIt) {
    const Rulebook later = rules_with([](Rulebook& book) {
        book.migrations().renamed<now::Mage>("power", "mana").renamed<now::Trophies>("Awards");
        book.migrations().renamed<now::Pair>("left", "right").renamed<now::Pair>("right", "left");
    });
    Simulation sim{later};
    EXPECT_THAT(load_slot(sim, save_with(rules_with(), was::Mage{500}, was::Pair{1, 2}, was::Awards{3})), IsEmpty());
    EXPECT_EQ(json_of_all<now::Mage>(sim), R"({"mana":500,"power":1})");
    EXPECT_EQ(json_of_all<now::Pair>(sim), R"({"left":2,"right":1})");
    EXPECT_EQ(json_of_all<now::Trophies>(sim) + json_of_all<now::Awards>(sim), R"({"count":3})");

    Simulation again{later};
    EXPECT_THAT(load_slot(again, save_with(later, now::Mage{500, 7}, now::Pair{1, 2}, now::Awards{3})), IsEmpty());
    EXPECT_EQ(json_of_all<now::Mage>(again), R"({"mana":500,"power":7})");
    EXPECT_EQ(json_of_all<now::Pair>(again), R"({"left":1,"right":2})");
    EXPECT_EQ(json_of_all<now::Trophies>(again) + json_of_all<now::Awards>(again), R"({"stars":3})");

    Simulation rolled_back{rules_with()};
    EXPECT_THAT(load_slot(rolled_back, save_with(later, now::Pair{1, 2})),
                testing::AllOf(testing::SizeIs(2), testing::Each(HasSubstr("gave that name another meaning"))));
    EXPECT_EQ(json_of_all<now::Pair>(rolled_back), R"({"left":0,"right":0})");

    const Migrations& migrations = later.migrations();
    EXPECT_EQ(stored_as<now::Mage>(R"({"power":500})", migrations), R"({"mana":500,"power":1})");
    EXPECT_EQ(stored_as<now::Pair>(R"({"left":1,"right":2})", migrations), R"({"left":2,"right":1})");
    EXPECT_EQ(stored_as<now::Pair>(stored_file(now::Pair{1, 2}, migrations), migrations), R"({"left":1,"right":2})");
}

TEST(Migration, AFileThatListsNoRenamesIsToldByTheNewName) {
    const Rulebook later = rules_with([](Rulebook& book) { book.migrations().renamed<now::Mage>("power", "mana"); });
    Simulation sim{later};
    EXPECT_THAT(load_slot(sim, save_with(rules_with(), now::Mage{500, 7})), IsEmpty());
    EXPECT_EQ(json_of_all<now::Mage>(sim), R"({"mana":500,"power":7})");
    EXPECT_EQ(stored_as<now::Mage>(R"({"mana":500,"power":7})", later.migrations()), R"({"mana":500,"power":7})");
}

TEST(Migration, EnumeratorsFlagsAndChoicesKeepTheirMeaningAndWhatIsGoneIsLeftOut) {
    using enum was::Loot;
    const was::Bag bag{{sword, crown}, {{sword, 2}, {crown, 3}}, sword, was::Powers{5}, was::b::Blade{4}};
    Simulation sim{rules_with()};
    EXPECT_THAT(
        load_slot(sim, save_with(rules_with(), bag)),
        testing::AllOf(testing::SizeIs(3), testing::Each(HasSubstr(R"(no longer has the enumerator "sword")"))));
    const std::string wanted = R"({"items":["crown"],"counts":[["crown",3]],"held":null,"powers":"wind|fire","blade":)"
                               R"({"reprise::test::patching::now::b::Blade":{"edge":4}}})";
    EXPECT_EQ(json_of_all<now::Bag>(sim), wanted);

    std::string file = stored_file(bag, {});
    file.replace(file.find("was::"), 3, "now");
    EXPECT_THAT(stored_as<now::Bag>(file, {}),
                testing::StartsWith(wanted + " counts[0]: Loot has no enumerator \"sword\""));
    EXPECT_EQ(stored_as<now::Bag>(file, Migrations{}.dropped<now::Loot>("sword")), wanted);
    EXPECT_THAT(stored_as<now::Bag>(R"({"blade":{"Blade#1":{"edge":2}}})", {}), HasSubstr(R"(a::Blade":{"edge":2}}})"));
}

TEST(Migration, AConversionRunsOnceOnAStoredValue) {
    Migrations migrations;
    migrations.changed<now::Pair, was::Mage>(2,
                                             [](const was::Mage& old, now::Pair& pair) { pair.left = old.power * 60; });
    EXPECT_EQ(stored_as<now::Pair>(R"({"power":5,"right":1})", migrations), R"({"left":300,"right":1})");
    const std::string file = stored_file(now::Pair{300, 1}, migrations);
    EXPECT_EQ(file, "{\"$version\":2,\"left\":300,\"right\":1}\n");
    EXPECT_EQ(stored_as<now::Pair>(file, migrations), R"({"left":300,"right":1})");
    EXPECT_THAT(error_of([&] { stored_as<now::Pair>(file, {}); }), HasSubstr("a newer version of the game"));
    EXPECT_EQ(stored_file(Runner{}, migrations), "{\"x\":0}\n") << "an older build can still read what was not changed";
}

TEST(Migration, WhatWasDroppedOnPurposeIsNoLoss) {
    const detail::Bytes save = save_with(rules_with(), was::Relic{}, was::Door{}, Runner{});
    Simulation told{rules_with()};
    EXPECT_THAT(load_slot(told, save), testing::SizeIs(3));
    Simulation sim{rules_with([](Rulebook& book) {
        book.migrations().dropped("reprise::test::patching::now::Relic").dropped("reprise::test::patching::Runner");
        book.migrations().dropped<now::Door>("open").dropped<now::Door>("glow");
    })};
    EXPECT_THAT(load_slot(sim, save), IsEmpty());
    EXPECT_EQ(sim.world().count<now::Door>(), 1);
    EXPECT_EQ(sim.world().count<Runner>(), 0);
}

TEST(Migration, CanAddAndRemoveComponentsInEveryWorldOfASave) {
    Simulation old{rules_with()};
    old.start();
    const Entity hero = old.world().spawn(Runner{1}, Fuse{}), sleeper = old.world().spawn(Runner{2});
    old.world().set_active(sleeper, false);
    saving::request(old, TakeCheckpoint{});
    old.world().push(Menu{});
    old.step();

    const Rulebook later = rules_with([](Rulebook& book) {
        book.migrations()
            .once(3, [](World& world) { world.spawn(Stamina{world.is<Menu>() ? world.below()->count<Stamina>() : 0}); })
            .each(1, [](World& world, Entity entity, const Runner& runner) { world.add(entity, Stamina{runner.x}); })
            .scene<Play>(2, [](World& world) { world.remove<Fuse>(world.single<Fuse>()); });
    });
    Simulation sim{later};
    EXPECT_THAT(detail::load_from_bytes(sim, save_of(old), "save"), IsEmpty());
    EXPECT_EQ(json_of_all<Stamina>(sim), R"({"left":1})");
    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(sim.world().get<Stamina>(hero).left, 1);
        EXPECT_EQ(sim.world().get<Stamina>(sleeper).left, 2);
        EXPECT_FALSE(sim.world().active(sleeper) || sim.world().has<Fuse>(hero));
        saving::request(sim, RestoreCheckpoint{});
    }

    Simulation again{later};
    sim.world().get<Stamina>(hero).left = 50;
    EXPECT_THAT(load_slot(again, save_of(sim)), IsEmpty());
    EXPECT_EQ(again.world().get<Stamina>(hero).left, 50);
}

TEST(Migration, ThatThrowsFailsTheLoadAndChangesNothing) {
    Simulation sim{rules_with(
        [](Rulebook& book) { book.migrations().once(1, [](World&) { throw std::out_of_range("no such hero"); }); })};
    EXPECT_THAT(load_slot(sim, save_with(rules_with(), Runner{})),
                ElementsAre(testing::AllOf(HasSubstr("failed: "), HasSubstr("version 1 failed: no such hero"))));
    EXPECT_EQ(sim.world().count<Runner>(), 0);
}

TEST(Migration, ALossThatWouldEndTheGameAtOnceFailsTheLoadInstead) {
    Simulation sim{rules_with([](Rulebook& book) {
        book.scene<Play>().each([](World& world, Entity entity, const Runner&) { world.get<now::Trophies>(entity); });
    })};
    EXPECT_THAT(load_slot(sim, save_with(rules_with(), Runner{}, was::Relic{})),
                ElementsAre(testing::ContainsRegex("failed: .*Relic was not loaded.*the game cannot go on so")));
}

TEST(Patch, ARunningTweenFollowsARenamedFieldAndEndsEvenIfThatIsGone) {
    Simulation old{rules_with()};
    old.start();
    const auto door = old.world().spawn(was::Door{});
    tween(old.world(), door, old.world().get(door).open, 1, {.seconds = 0.5f});
    tween(old.world(), door, old.world().get(door).glow, 1, {.seconds = 0.5f});
    old.step(5);

    Simulation sim{rules_with([](Rulebook& book) {
        book.migrations()
            .renamed<now::Door>("reprise::test::patching::was::Door")
            .renamed<now::Door>("open", "openness");
    })};
    const auto& ended = sim.log<TweenEnded>();
    EXPECT_THAT(
        load_slot(sim, detail::save_to_bytes(old)),
        testing::UnorderedElementsAre(HasSubstr("Door.glow was not loaded"), HasSubstr("a Tween of Door.glow")));
    sim.step(30);
    EXPECT_EQ(json_of_all<now::Door>(sim), R"({"openness":1})");
    EXPECT_EQ(ended.size(), 2U);
}

TEST(Patch, PendingEventsKeepTheirTimeAndTheirTicketsAtAnotherTickRate) {
    Simulation old{rules_with()};
    old.start();
    old.world().send(Fuse{}, {.after = 61});
    const Ticket ticket = old.world().send(Fuse{}, {.after = 30});
    old.step();
    for (const int rate : {30, 60, 144}) {
        Simulation sim{rules_with(), {.ticks_per_second = rate}};
        const auto& burnt = sim.log<Fuse>();
        detail::load_from_bytes(sim, save_of(old), "save");
        EXPECT_TRUE(sim.world().cancel(ticket));
        sim.step(200);
        ASSERT_EQ(burnt.size(), 1U);
        EXPECT_NEAR(static_cast<double>(burnt[0].tick - 1) / rate, 1, 1.0 / 60) << rate;
    }
}

TEST(Patch, APausedRuleThatIsGoneIsALossAndARenamedOneStaysPaused) {
    const auto game = [](Name rule) {
        return rules_with([&](Rulebook& book) { book.scene<Play>().system([](World&) {}, {.name = rule}); });
    };
    Simulation old{game("poison")}, told{game("venom")};
    old.start();
    old.world().pause("poison");
    EXPECT_THAT(load_slot(told, save_of(old)),
                ElementsAre(R"(the rule "poison" was paused, and Play no longer has it)"));

    Rulebook later = game("venom");
    later.migrations().renamed_rule("poison", "venom");
    Simulation sim{later};
    EXPECT_THAT(load_slot(sim, save_of(old)), IsEmpty());
    EXPECT_TRUE(sim.world().paused("venom"));
}

TEST(Patch, ConfigurationComesFromTheRunningBuildExceptWhereTheGameChangedIt) {
    const auto theme_of_size = [](float size) { return Theme{.text = {.size = size}}; };
    Simulation old{rules_with([&](Rulebook& book) {
        book.state(theme_of_size(8)).state(was::Tuning{2, 2, 2}).state(Stamina{3});
        book.scene<Play>().state(Physics{.gravity = {0, 10}});
    })};
    old.start();
    old.world().get<was::Tuning>().size = 9;
    old.world().get<Theme>().gap = 11;
    Simulation sim{rules_with([&](Rulebook& book) {
        book.state(theme_of_size(24)).state(now::Tuning{5, 5}).state(Stamina{5});
        book.scene<Play>().state(Physics{.gravity = {0, 20}});
    })};
    EXPECT_THAT(load_slot(sim, save_of(old)), IsEmpty());
    EXPECT_EQ(to_json(sim.world().get<now::Tuning>()), R"({"speed":5,"size":9})");
    EXPECT_EQ(sim.world().get<Theme>().text.size, 24);
    EXPECT_EQ(sim.world().get<Theme>().gap, 11);
    EXPECT_EQ(sim.world().get<Physics>().gravity.y, 20);
    EXPECT_EQ(sim.world().get<Stamina>().left, 3) << "other state is the player's";

    // As in a save of release 0.1.
    load_slot(sim, save_of(old, [](detail::SaveContents& contents) { contents.first_values.clear(); }));
    EXPECT_EQ(sim.world().get<Theme>().text.size, 24);
    EXPECT_EQ(sim.world().get<Theme>().gap, 11);
}

TEST(Failures, ThatNoListenerHearsAreWarnings) {
    const auto warnings_of = [](const Rulebook& rules) {
        Assets assets;
        assets.collect_warnings();
        Simulation sim{rules, assets};
        sim.start();
        sim.world().send(LoadGame{"empty"});
        sim.step(3);
        return assets.take_warnings();
    };
    const auto hears = [](World&, const LoadFailed&) {};
    EXPECT_THAT(warnings_of(rules_with([&](Rulebook& book) { book.scene<Menu>().on(hears); })),
                ElementsAre(HasSubstr("nothing is saved in the slot")));
    EXPECT_THAT(warnings_of(rules_with([&](Rulebook& book) { book.scene<Play>().on(hears); })), IsEmpty());
}

TEST(Patch, KeptStateInASlotIsNoLossUnlessItWasNotKeptThen) {
    Simulation old{rules_with([](Rulebook& book) { book.kept<was::Relic>().kept<was::Door>().state<Stamina>(); })};
    old.start();
    Simulation sim{rules_with([](Rulebook& book) { book.kept<now::Door>().kept<Stamina>(); })};
    EXPECT_THAT(load_slot(sim, save_of(old)),
                ElementsAre("the state Stamina was not loaded: it is now kept or stored"));
}

} // namespace reprise::test::patching
