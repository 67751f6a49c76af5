#include "world/fixture.hpp"

#include <functional>

namespace reprise::test::worlds {

struct ArmourOf {
    using Answer = int;
    int depth = 0;
};
struct Helmet {
    int armour = 0;
};

namespace {

Rulebook armoured_game() {
    Rulebook game = empty_game();
    game.scene<Play>()
        .on([](World&, const ArmourOf&, const Helmet& helmet) { return helmet.armour; })
        .on([](World&, const ArmourOf&, const Health& health) -> std::optional<int> {
            return health.points > 0 ? std::optional{health.points} : std::nullopt;
        });
    return game;
}

} // namespace

TEST(Questions, TheTargetGivesTheFirstAnswerOrAllOfThem) {
    Simulation sim = started(armoured_game());
    World& world = sim.world();
    const Entity knight = world.spawn(Helmet{2}, Health{10}), ghost = world.spawn(Health{0});
    EXPECT_EQ(world.ask(ArmourOf{}, {.to = knight}), 2);
    EXPECT_EQ(world.ask(ArmourOf{}, 0, std::plus{}, {.to = knight}), 12);
    EXPECT_EQ(world.ask(ArmourOf{}, {.to = ghost}), std::nullopt);
    EXPECT_EQ(world.game_wide().ask(ArmourOf{}, {.to = knight}), 2);
    world.set_active(knight, false);
    EXPECT_EQ(world.ask(ArmourOf{}, {.to = knight}), std::nullopt);
    EXPECT_EQ(world.ask(ArmourOf{}, {.to = Entity{}}), std::nullopt);
}

TEST(Questions, WithNoTargetEachEntityIsAskedUntilOneAnswers) {
    Rulebook game = armoured_game();
    game.scene<Play>().on(
        [](World& world, const ArmourOf&, const Label& label) {
            note(world, label.text);
            return label.text == "b" ? std::optional{100} : std::nullopt;
        },
        {.priority = 1});
    Simulation sim = started(game);
    for (const char* text : {"a", "b", "c"}) sim.world().spawn(Label{text}, Helmet{1});
    EXPECT_EQ(sim.world().ask(ArmourOf{}), 100);
    EXPECT_THAT(notes(sim), ElementsAre("a", "b"));
    EXPECT_EQ(sim.world().ask(ArmourOf{}, 0, std::plus{}), 103);
}

TEST(Questions, AListenerThatAsksKeepsItsEventItsTargetAndItsReferences) {
    Rulebook game = armoured_game();
    game.scene<Play>()
        .on([](World& world, const ArmourOf&, Entity self) { world.add(self, Frozen{}); }, {.priority = 1})
        .on([](World& world, const Ping&, Entity self, Health& health) {
            const EventInfo& ping = world.event();
            const EventId id = ping.id;
            health.points -= *world.ask(ArmourOf{}, {.to = ping.from});
            world.ask(ArmourOf{}, {.to = self});
            note(world, ping.id == id && !world.has<Frozen>(self) ? "kept" : "lost");
        })
        .on([](World& world, const Ping&, const Health& health, const Frozen&) {
            note(world, std::to_string(health.points));
        });
    Simulation sim = started(game);
    const auto& questions = sim.log<ArmourOf>();
    const Entity victim = sim.world().spawn(Health{10}), knight = sim.world().spawn(Helmet{3});
    const Ticket ping = sim.world().send(Ping{}, {.to = victim, .from = knight});
    sim.step();
    EXPECT_THAT(notes(sim), ElementsAre("kept", "7"));
    ASSERT_EQ(questions.size(), 2);
    EXPECT_EQ(questions[0].cause, ping.id());
    EXPECT_EQ(questions[0].to, knight);
    EXPECT_THAT(questions[0].source.file, HasSubstr("questions_test.cpp"));
}

TEST(Questions, ATraceHasThemAfterTheirCause) {
    Rulebook game = armoured_game();
    game.scene<Play>().on([](World& world, const Ping&) { world.ask(ArmourOf{}); });
    Simulation sim = started(game);
    std::vector<std::string> lines;
    const Observation tracing = sim.trace([&](std::string_view line) { lines.emplace_back(line); });
    sim.world().send(Ping{});
    sim.step();
    EXPECT_THAT(lines, ElementsAre(HasSubstr(R"("type":"Ping")"), HasSubstr(R"("type":"ArmourOf")")));
}

TEST(Questions, ThoseThatAskEachOtherWithoutEndAreAnError) {
    Rulebook game = empty_game();
    game.on([](World& world, const ArmourOf& asked) { return world.ask(ArmourOf{asked.depth + 1}); });
    Simulation sim = started(game);
    EXPECT_THAT(error_of([&] { sim.world().ask(ArmourOf{}); }), HasSubstr("without end: ArmourOf"));
    EXPECT_EQ(sim.world().event().id, 0);
}

TEST(Questions, AnEventWithANestedAnswerCanStillBeSent) {
    Rulebook game = armoured_game();
    game.on([](World& world, const ArmourOf&) { note(world, "heard"); });
    Simulation sim = started(game);
    sim.world().send(ArmourOf{}, {.to = sim.world().spawn(Helmet{1})});
    sim.step();
    EXPECT_THAT(notes(sim), ElementsAre("heard"));
}

} // namespace reprise::test::worlds
