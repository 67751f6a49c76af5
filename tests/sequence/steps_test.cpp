#include "sequence/stage.hpp"
#include "support/allocations.hpp"

namespace reprise::test::steps {

struct Shield {
    int number = 0;
};

TEST(Steps, RunWithinATickUntilOneWaitsOnTheScenesClock) {
    Show show{Steps{}.run(note<'a'>).run(note<'b'>).wait(0.5f).run(note<'c'>).wait(0).run(note<'d'>)};
    const auto& ends = show.sim.log<SequenceEnded>();
    const Entity instance = show.play();
    EXPECT_EQ(show.after(29), "ab");
    EXPECT_EQ(show.after(1), "abc");
    EXPECT_EQ(show.after(1), "abcd");
    ASSERT_EQ(ends.size(), 1);
    EXPECT_EQ(ends[0].event.sequence.view(), "Main");
    EXPECT_FALSE(show.world().alive(instance));

    show.theatre().log.clear();
    show.play();
    show.world().clock().scale = 2;
    EXPECT_EQ(show.after(14), "ab");
    EXPECT_EQ(show.after(3), "abcd");
}

TEST(Steps, AFilterPicksItsEventOrTheNextStep) {
    Show show{Steps{}
                  .until([](const Ping& ping) { return ping.number > 0; })
                  .run("ask", note<'?'>)
                  .until([](Main& it, const Ping& ping) {
                      it.number += ping.number;
                      return it.number == 1 ? "ask" : it.number == 5 ? "open" : "";
                  })
                  .run(note<'x'>)
                  .run("open", note<'o'>)};
    show.play();
    EXPECT_EQ(show.hear(Ping{0}), "");
    EXPECT_EQ(show.hear(Ping{1}), "?") << "one event ends one wait";
    EXPECT_EQ(show.hear(Ping{1}), "??");
    EXPECT_EQ(show.hear(Ping{1}), "??");
    EXPECT_EQ(show.hear(Ping{3}), "??o");
}

TEST(Steps, HearWhatTheyHaveJustSentThemselves) {
    Show show{Steps{}.send(Ping{}).run(note<'a'>).call(Helper{}).until<Pong>().run(note<'b'>),
              Steps{}.until<Ping>().send(Pong{})};
    show.play();
    EXPECT_EQ(show.theatre().log, "ab");
}

TEST(Steps, AnOwnerHearsItsOwnEventsAndThoseWithNoTarget) {
    Show show{Steps{}
                  .until<Ping>()
                  .run(note<'a'>)
                  .until<Ping>()
                  .run(note<'b'>)
                  .until<Ping>(&Main::other)
                  .run(note<'c'>)
                  .until<Ping>(anyone)
                  .run(note<'d'>)};
    const Entity owner = show.world().spawn(Actor{}), other = show.world().spawn(Actor{});
    start_sequence(show.world(), Main{.other = other}, owner);
    EXPECT_EQ(show.hear(Ping{}, {.to = other}), "");
    EXPECT_EQ(show.hear(Ping{}, {.to = owner}), "a");
    EXPECT_EQ(show.hear(Ping{}), "ab");
    EXPECT_EQ(show.hear(Ping{}), "ab");
    EXPECT_EQ(show.hear(Ping{}, {.to = owner}), "ab");
    EXPECT_EQ(show.hear(Ping{}, {.to = other}), "abc");
    EXPECT_EQ(show.hear(Ping{}, {.to = other}), "abcd");
}

TEST(Steps, AConditionIsAskedAtOnceAndALoopAroundItTakesATickARound) {
    Show show{Steps{}.loop(Steps{}.wait_until(flag_is_set).run(note<'a'>))};
    show.play();
    EXPECT_EQ(show.after(5), "");
    show.theatre().flag = true;
    EXPECT_EQ(show.after(3), "aaa");

    Show at_once{Steps{}.run([](Theatre& theatre) { theatre.flag = true; }).wait_until(flag_is_set).run(note<'a'>)};
    at_once.play();
    EXPECT_EQ(at_once.theatre().log, "a");
}

TEST(Steps, BranchAndLoop) {
    Show show{
        Steps{}
            .when(flag_is_set, Steps{}.run(note<'y'>), Steps{}.run(note<'n'>))
            .repeat(2, Steps{}.run(note<'('>).repeat([](const Main& it) { return it.number; }, Steps{}.run(note<'r'>)))
            .loop_while([](Main& it) { return it.number-- > 1; }, Steps{}.run(note<'w'>))
            .repeat(0, Steps{}.run(note<'x'>))
            .when([](const Main& it) { return it.number == 0; }, "last")
            .run(note<'x'>)
            .run("last", note<'l'>)
            .then(Steps{}.run(note<'t'>).finally(note<'f'>))
            .end()
            .run(note<'x'>)};
    show.play({3});
    EXPECT_EQ(show.theatre().log, "n(rrr(rrrwwltf");
}

TEST(Steps, TogetherWaitsForAllAndARaceCancelsTheLosers) {
    Show show{
        Steps{}
            .together({Steps{}.run(note<'a'>).wait_ticks(4).run(note<'c'>), Steps{}.wait_ticks(2).run(note<'b'>)})
            .race({Steps{}.call(Helper{}).on_cancel(note<'2'>),
                   Steps{}.until<Ping>().finally(note<'w'>).on_cancel(note<'x'>), Steps{}.until<Ping>().run(note<'x'>)})
            .run(note<'d'>)
            .wait(1),
        Steps{}.wait_ticks(9).run(note<'x'>).on_cancel(note<'1'>)};
    show.play();
    EXPECT_EQ(show.after(2), "ab");
    EXPECT_EQ(show.after(2), "abc");
    EXPECT_EQ(show.hear(Ping{}), "abcw12d");
    EXPECT_EQ(show.world().count<Helper>(), 0);
    EXPECT_EQ(show.after(20), "abcw12d");
}

TEST(Steps, AJumpOutOfABranchCancelsTheOthers) {
    Show show{Steps{}
                  .together({Steps{}.wait(1).run(note<'x'>).on_cancel(note<'c'>),
                             Steps{}.until<Ping>().go_to("out").finally(note<'f'>)})
                  .run(note<'x'>)
                  .run("out", note<'o'>)};
    show.play();
    EXPECT_EQ(show.hear(Ping{}), "fco");
    EXPECT_EQ(show.after(70), "fco");
}

TEST(Steps, ACallPassesLocalsBothWays) {
    Show show{Steps{}
                  .call([](const Main& it) { return Helper{it.number}; },
                        [](const Helper& done) { return done.number == 8 ? "doubled" : ""; })
                  .run(note<'x'>)
                  .run("doubled", note<'d'>),
              Steps{}.wait_ticks(1).run([](Helper& it) { it.number *= 2; })};
    show.play({4});
    EXPECT_EQ(show.after(1), "d");
}

TEST(Steps, SeeTheComponentThatTheStepBeforeAdded) {
    Show show{Steps{}
                  .run([](World& world, Entity owner) { world.add(owner, Shield{7}); })
                  .run([](const Shield& added, Actor& actor) { actor.health = added.number; })};
    const Handle<Actor> owner = show.world().spawn(Actor{});
    start_sequence(show.world(), Main{}, owner);
    show.sim.step();
    EXPECT_EQ(show.world().get(owner).health, 7);
}

TEST(Steps, AreInTheChainOfCauses) {
    Show show{Steps{}.until<Ping>().label("reply").wait_ticks(2).send(Pong{})};
    const auto& steps = show.sim.log<StepBegan>();
    const auto& pongs = show.sim.log<Pong>();
    std::string trace;
    const Observation tracing = show.sim.trace([&](std::string_view line) { trace += line; });
    const Handle<Main> instance = show.play();
    const EventId ping = show.world().send(Ping{}).id();
    show.sim.step();
    EXPECT_EQ(show.world().get<Sequence>(instance).steps.at(0).step.view(), "reply+1");
    show.sim.step(2);

    ASSERT_EQ(steps.size(), 4);
    EXPECT_EQ(steps[1].cause, ping);
    EXPECT_EQ(steps[2].cause, steps[1].id);
    EXPECT_EQ(steps[3].cause, steps[2].id + 1) << "its timer";
    EXPECT_EQ(pongs.at(0).cause, steps[3].id);
    EXPECT_TRUE(mentions(trace, R"("step":"reply+2","kind":"send")"));
    EXPECT_TRUE(mentions(steps[3].source.file, "steps_test.cpp"));
}

TEST(Steps, AnAddressedEventAsksOnlyItsOwnersFilterAndASteadyTickAllocatesNothing) {
    const auto count = [](const Ping&, Main& it) { ++it.number; };
    Rulebook rules =
        rules_of(Steps{}.together({Steps{}.loop(Steps{}.until(count)), Steps{}.loop(Steps{}.wait_ticks(1))}));
    rules.scene<Theatre>().each([](World& world, Handle<Actor> actor) { world.send(Ping{}, {.to = actor}); });
    Show show{rules};
    for (int i = 0; i < 1000; ++i) start_sequence(show.world(), Main{}, show.world().spawn(Actor{}));
    show.sim.step(4);
    EXPECT_EQ(allocations_in([&] { show.sim.step(2); }), 0);
    int right = 0;
    show.world().each([&](const Main& it) { right += it.number == 6; });
    EXPECT_EQ(right, 1000);
}

TEST(Steps, OfTwoConditionsThatComeTrueAtOnceTheOneThatBeganFirstWinsARace) {
    Show show{Steps{}.race({Steps{}.wait_ticks(1).wait_until(flag_is_set).run(note<'x'>),
                            Steps{}.wait_until(flag_is_set).run(note<'a'>)})};
    show.play();
    show.sim.step(3);
    show.theatre().flag = true;
    EXPECT_EQ(show.after(1), "a");
}

} // namespace reprise::test::steps
