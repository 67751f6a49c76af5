#include "sequence/stage.hpp"

namespace reprise::test::lifetime {

struct Foyer {};

Steps long_call() { return Steps{}.call(Helper{}).run(note<'x'>).on_cancel(note<'c'>).finally(note<'f'>); }
Steps long_wait() { return Steps{}.wait_ticks(5).run(note<'x'>).on_cancel(note<'h'>); }

TEST(Lifetime, CancellingCleansUpInnermostFirstAndThenTellsTheListeners) {
    Rulebook rules = rules_of(long_call(), long_wait());
    rules.scene<Theatre>().on([](World&, const SequenceCancelled&, const Main& it, Theatre& theatre) {
        theatre.log += std::to_string(it.number);
    });
    for (const bool by_callee : {false, true}) {
        Show show{rules};
        const Entity instance = show.play({7});
        const Entity cancelled = by_callee ? Entity{show.world().single<Helper>()} : instance;
        cancel_sequence(show.world(), cancelled);
        cancel_sequence(show.world(), cancelled);
        cancel_sequence(show.world(), {});
        EXPECT_EQ(show.after(10), "hfc7");
        EXPECT_EQ(show.world().count<Sequence>(), 0);
    }
}

TEST(Lifetime, AStepThatCancelsItsOwnSequenceIsTheLast) {
    Show show{Steps{}
                  .run([](World& world, Handle<Main> self) { cancel_sequence(world, self); })
                  .run(note<'x'>)
                  .on_cancel(note<'c'>)};
    show.play();
    EXPECT_EQ(show.after(1), "c");
}

TEST(Lifetime, AnOwnersSequencesEndWithItOrOnRequest) {
    for (const bool dies : {false, true}) {
        Show show{long_call().finally([](Actor&, Theatre& theatre) { theatre.log += 'o'; }), long_wait()};
        const Entity owner = show.world().spawn(Actor{}), other = show.world().spawn(Actor{});
        start_sequence(show.world(), Main{}, owner);
        const Entity unrelated = start_sequence(show.world(), Helper{}, other);
        show.sim.step();
        dies ? show.world().destroy(owner) : cancel_sequence(show.world(), owner);
        EXPECT_EQ(show.after(1), dies ? "hfc" : "hofc");
        EXPECT_EQ(show.world().single<Sequence>(), unrelated);
        EXPECT_EQ(static_cast<bool>(start_sequence(show.world(), Main{}, owner)), !dies);
    }
}

TEST(Lifetime, ALastStepThatDestroysTheOwnerEndsTheSequence) {
    Show show{Steps{}.run([](World& world, Entity owner) { world.destroy(owner); }).on_cancel(note<'x'>)};
    const auto& ends = show.sim.log<SequenceEnded>();
    start_sequence(show.world(), Main{}, show.world().spawn(Actor{}));
    EXPECT_EQ(show.after(1), "");
    EXPECT_EQ(ends.size(), 1);
}

TEST(Lifetime, NoStepRunsWhileTheOwnerIsInactive) {
    Show show{Steps{}.wait_ticks(3).run(note<'a'>)};
    const Entity owner = show.world().spawn(Actor{});
    start_sequence(show.world(), Main{}, owner);
    show.sim.step();
    show.world().set_active(owner, false);
    EXPECT_EQ(show.after(10), "");
    show.world().set_active(owner, true);
    EXPECT_EQ(show.after(1), "a");
}

TEST(Lifetime, DestroyingOneSideOfACallCancelsTheOther) {
    Show show{long_call(), long_wait()};
    show.world().destroy(show.play());
    EXPECT_EQ(show.after(10), "h");
    show.play();
    show.world().destroy(show.world().single<Helper>());
    EXPECT_EQ(show.after(10), "hfc");
}

TEST(Lifetime, LeavingTheSceneCleansUp) {
    Rulebook rules = rules_of(Steps{}.wait(9).finally([](Ping& kept) { kept.number = 1; }));
    rules.state<Ping>().scene<Foyer>();
    Show show{rules};
    show.play();
    show.world().go_to(Foyer{});
    show.sim.step();
    EXPECT_EQ(show.world().get<Ping>().number, 1);
}

TEST(Lifetime, ASequenceOfTheGameFollowsItsOwnerAndHearsEveryScene) {
    Rulebook rules;
    rules.first_scene<Theatre>().scene<Theatre>();
    rules.scene<Foyer>();
    rules.sequence<Main>().wait_ticks(6).until<Pong>().run([](Actor& actor) { actor.health = 9; });
    Show show{rules};
    const Handle<Actor> owner = show.world().spawn(Actor{});
    start_sequence(show.world(), Main{}, owner);
    show.sim.step(2);
    show.world().move(owner, show.world().game_wide());
    show.world().go_to(Foyer{});
    show.sim.step(6);
    show.world().send(Pong{});
    show.sim.step();
    EXPECT_EQ(show.world().get(owner).health, 9);
}

} // namespace reprise::test::lifetime
