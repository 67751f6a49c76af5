// What a game is told about its mistakes.
#include "world/fixture.hpp"

#include "canvas/frame_canvas.hpp"
#include "world/access.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/components/sprite.hpp>
#include <reprise/components/text.hpp>
#include <reprise/grid/walking.hpp>
#include <reprise/level/collision.hpp>
#include <reprise/physics/body.hpp>
#include <reprise/sprite/animation.hpp>
#include <reprise/sprite/parent.hpp>
#include <reprise/sprite/particles.hpp>

#include <stdexcept>

namespace reprise::test::worlds::mistakes {

using testing::IsEmpty;
using testing::Not;
using testing::ThrowsMessage;

struct Forgotten {
    int points = 0;
};
struct Depth {
    using Answer = int;
};

std::string at_line(int line) { return std::string{" at "} + __FILE__ + ":" + std::to_string(line) + ")"; }

/// A started game whose warnings are collected.
struct Warned {
    explicit Warned(const Rulebook& game = empty_game()) : sim(game, collecting(assets)) { sim.start(); }

    static const Assets& collecting(Assets& assets) {
        assets.collect_warnings();
        return assets;
    }

    Assets assets;
    Simulation sim;
};

TEST(Mistakes, AnErrorNamesItsRuleAndSourceLine) {
    const auto error_in = [](const Rulebook& game) {
        return error_of([&] {
            Simulation sim = started(game);
            sim.world().spawn(Health{});
            sim.world().send(Ping{});
            sim.step();
        });
    };
    Rulebook game = empty_game();
    game.scene<Play>().each([](Health&) { throw Error("oops"); }, {.name = "heal"});
    EXPECT_EQ(error_in(game), "oops (in the system \"heal\"" + at_line(__LINE__ - 1));
    game.on([](World&, const Ping&, Health&) { throw Error("oops"); });
    EXPECT_EQ(error_in(game), "oops (in the listener to Ping" + at_line(__LINE__ - 1));
    game.scene<Play>().on_enter([](World&) { throw Error("oops"); });
    EXPECT_EQ(error_in(game), "oops (in the listener to SceneEntered" + at_line(__LINE__ - 1));
    game = empty_game();
    game.invariant("sound", [](const World&) -> bool { throw Error("oops"); });
    EXPECT_EQ(error_in(game), "oops (in the check of \"sound\"" + at_line(__LINE__ - 1));
}

TEST(Mistakes, AnErrorInDrawingNamesItsSourceLine) {
    Rulebook game = empty_game();
    game.scene<Play>().draw([](const World&, Canvas&) { throw Error("oops"); });
    const std::string expected = "oops (in the draw callback" + at_line(__LINE__ - 1);
    Simulation sim = started(game);
    detail::FrameCanvas canvas{sim.world().assets(), {8, 8}};
    EXPECT_EQ(error_of([&] { detail::draw_rules(sim.world(), canvas, [] {}); }), expected);
}

TEST(Mistakes, OnlyTheListenerThatThrewIsNamed) {
    Rulebook game = empty_game();
    game.on(note_ping, {.name = "first"}).on([](World&, const Ping&) { throw Error("oops"); }, {.name = "second"});
    Simulation sim = started(game);
    sim.world().send(Ping{});
    EXPECT_THAT(error_of([&] { sim.step(); }), testing::AllOf(HasSubstr("second"), Not(HasSubstr("first"))));
}

TEST(Mistakes, AnErrorInAQuestionNamesEachRuleOnItsWayOnce) {
    Rulebook game = empty_game();
    game.on([](World& world, const Depth&) { return world.ask(Depth{}); }, {.name = "answer"});
    game.system([](World& world) { world.ask(Depth{}); }, {.name = "asker"});
    const std::string error = error_of([&] { started(game).step(); });
    EXPECT_LT(error.find("\"answer\""), error.find("\"asker\""));
    EXPECT_EQ(error.find("\"answer\""), error.rfind("\"answer\""));
    EXPECT_THAT(error, HasSubstr("\"asker\""));
}

struct GameError : std::out_of_range {
    using std::out_of_range::out_of_range;
};
struct FixedError : std::runtime_error {
    FixedError() : std::runtime_error("") {}
    const char* what() const noexcept override { return "fixed"; }
};

void step_with(void (*system)(World&)) {
    Rulebook game = empty_game();
    started(game.system(system, {.name = "rule"})).step();
}

TEST(Mistakes, AnExceptionKeepsItsTypeOrIsNestedInAnError) {
    const auto names_rule = HasSubstr("oops (in the system \"rule\"");
    EXPECT_THAT([] { step_with([](World&) { throw GameError("oops"); }); }, ThrowsMessage<GameError>(names_rule));
    EXPECT_THAT([] { step_with([](World&) { throw BrokenInvariant("oops"); }); },
                ThrowsMessage<BrokenInvariant>(names_rule));
    EXPECT_THAT([] { step_with([](World&) { throw QueueError({.message = "oops"}); }); },
                ThrowsMessage<QueueError>(names_rule));
    EXPECT_THAT([] { step_with([](World&) { throw 7; }); }, ThrowsMessage<Error>(HasSubstr("(in the system")));
    try {
        step_with([](World&) { throw FixedError(); });
        ADD_FAILURE();
    } catch (const Error& error) {
        EXPECT_THAT(error.what(), HasSubstr("fixed (in the system"));
        EXPECT_THROW(std::rethrow_if_nested(error), FixedError);
    }
}

TEST(Mistakes, AnEmptyHandleTellsWhatSingleSought) {
    Simulation sim = started();
    const Entity nobody = sim.world().single<Frozen>();
    EXPECT_THAT(error_of([&] { sim.world().get<Health>(nobody); }), HasSubstr("single<Frozen> found none in Play"));
    sim.step();
    EXPECT_THAT(error_of([&] { sim.world().get<Health>(Entity{}); }), Not(HasSubstr("single")));
}

TEST(Mistakes, AFailedGetTellsOfAnAddThatIsPending) {
    Simulation sim = started();
    World& world = sim.world();
    const Entity other = world.spawn(Label{});
    world.spawn(Frozen{});
    world.each([&](Entity entity, const Frozen&) {
        const auto error_for = [&](Entity asked) { return error_of([&] { world.get<Health>(asked); }); };
        world.add(entity, Health{});
        world.add(other, Frozen{});
        EXPECT_THAT(error_for(entity), HasSubstr("has no Health yet: its add is still pending"));
        EXPECT_THAT(error_for(other), HasSubstr("has no Health, only Label"));
        world.remove<Health>(entity);
        EXPECT_THAT(error_for(entity), HasSubstr("has no Health, only Frozen"));
    });
}

TEST(Mistakes, ARuleThatCanNeverRunIsReported) {
    Rulebook game = empty_game();
    game.scene<Menu>().each([](Forgotten&, Health&) {}, {.name = "count"});
    EXPECT_THAT(Warned{game}.assets.take_warnings(),
                ElementsAre(testing::AllOf(HasSubstr("the system \"count\""), HasSubstr("state<Forgotten>()"))));
    EXPECT_THAT(Warned{game.state<Forgotten>()}.assets.take_warnings(), IsEmpty());
}

TEST(Mistakes, AComponentWithoutItsCompanionIsReportedOnce) {
    Warned game;
    for (int scene = 0; scene < 2; ++scene) {
        World& world = game.sim.world();
        world.spawn(Sprite{});
        world.spawn(Sprite{}, Health{});
        world.spawn(Text{}, Particles{}, Emitter{});
        world.spawn(Transform{}, Animation{}, MapCollider{}, grid::Steered{});
        world.go_to(Play{});
        game.sim.step(3);
    }
    EXPECT_THAT(game.assets.take_warnings(),
                ElementsAre("tick 0: entity 0 (Sprite) in Play has no Transform, so its Sprite does nothing",
                            HasSubstr("no Transform, so its Text"), HasSubstr("no Transform, so its Particles"),
                            HasSubstr("no Transform, so its Emitter"), HasSubstr("no Sprite, so its Animation"),
                            HasSubstr("no TileMap, so its MapCollider"), HasSubstr("no Walker, so its Steered")));
}

TEST(Mistakes, WhatIsCompletedInTimeOrOfUseAloneIsNotReported) {
    Rulebook rules = empty_game();
    rules.scene<Play>()
        .on_enter([](World& world) { world.spawn(Sprite{}, Frozen{}); })
        .system([](World& world) { world.spawn(Sprite{}, Frozen{}); })
        .each([](World& world, Entity entity, Frozen, Without<Transform>) { world.add(entity, Transform{}); },
              {.stage = Stage::late});
    Warned game{rules};
    World& world = game.sim.world();
    const Entity pooled = world.spawn(Sprite{});
    world.set_active(pooled, false);
    world.spawn(Sprite{}, Parent{world.spawn(Transform{}, Body{})});
    world.spawn(Collider{});
    game.sim.step(3);
    EXPECT_THAT(game.assets.take_warnings(), IsEmpty());

    const Snapshot before = game.sim.snapshot();
    const auto hash_after_waking = [&] {
        game.sim.restore(before);
        game.sim.world().set_active(pooled, true);
        game.sim.step();
        return game.sim.hash();
    };
    const std::uint64_t with_report = hash_after_waking();
    EXPECT_EQ(hash_after_waking(), with_report);
    EXPECT_EQ(game.assets.take_warnings().size(), 1);
}

} // namespace reprise::test::worlds::mistakes
