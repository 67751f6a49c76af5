#include "sequence/stage.hpp"

#include <reprise/components/transform.hpp>
#include <reprise/core/json.hpp>
#include <reprise/save/saving.hpp>
#include <reprise/sprite/tween.hpp>

namespace reprise::test::skip {

struct Velocity {
    float x = 0;
};
struct Question {};

/// It moves things by a system, a tween and a timer, none of which knows of skipping.
Rulebook cut_scene() {
    Rulebook rules = rules_of(Steps{}
                                  .run([](Velocity& velocity) { velocity.x = 7; })
                                  .race({Steps{}.wait_until([](const Transform& at) { return at.position.x > 20; }),
                                         Steps{}.wait(10).run(note<'x'>)})
                                  .run([](World& world, Entity owner, Velocity& velocity, Transform& at) {
                                      velocity.x = world.random().between(1, 100);
                                      tween(world, owner, at.position.y, at.position.x * 2, {.seconds = 4});
                                      world.send(Ping{}, {.after = 100});
                                  })
                                  .together({Steps{}.until<TweenEnded>().run(note<'t'>), Steps{}.call(Helper{})})
                                  .run([](Velocity& velocity) { velocity.x = 0; }),
                              Steps{}.until<Ping>().run(note<'p'>).wait(6).run(note<'w'>));
    rules.scene<Theatre>().each(
        [](World& world, const Velocity& velocity, Transform& at) { at.position.x += velocity.x * world.dt(); });
    return rules;
}

TEST(Skip, LeavesTheWorldAsWatchingDoesFromAnyTick) {
    const auto outcome = [](int skip_at, Tick& ticks) {
        Show show{cut_scene()};
        const Entity actor = show.world().spawn(Transform{}, Velocity{});
        const Entity instance = start_sequence(show.world(), Main{}, actor);
        for (int tick = 0; show.world().alive(instance); ++tick) {
            if (tick == skip_at) skip_sequence(show.world(), actor);
            show.sim.step();
        }
        ticks = show.sim.tick();
        return to_json(show.world().get<Transform>(actor)) + show.theatre().log + std::to_string(show.world().now());
    };
    Tick ticks = 0;
    const std::string watched = outcome(-1, ticks);
    EXPECT_TRUE(mentions(watched, "ptw"));
    EXPECT_GT(ticks, 600);
    for (const int skip_at : {0, 1, 200, 500}) {
        EXPECT_EQ(outcome(skip_at, ticks), watched) << skip_at;
        EXPECT_LE(ticks, skip_at + 2);
    }
}

TEST(Skip, PassesLinesAndStopsAtAChoice) {
    Show show{Steps{}.say("One").wait(2).run(note<'a'>).call(Helper{}).wait(1).run(note<'c'>),
              Steps{}.say("Two").choose({{"Yes", Steps{}.run(note<'b'>)}})};
    const Handle<Main> instance = show.play();
    skip_sequence(show.world(), instance);
    EXPECT_EQ(show.after(5), "a");
    EXPECT_FALSE(show.world().get<Sequence>(instance).skipping);
    end_line(show.world(), current_line(show.world()), 0);
    EXPECT_EQ(show.after(10), "ab");
}

TEST(Skip, StopsWhereThePlayerIsNeeded) {
    const Steps stops[] = {Steps{}.stop_skipping().wait(1), Steps{}.until<ActionPressed>(),
                           Steps{}.run([](World& world) { world.push(Question{}); }).wait(1)};
    for (const Steps& stop : stops) {
        Rulebook rules = rules_of(Steps{}.wait(1).then(stop).run(note<'x'>));
        rules.scene<Question>();
        Show show{rules};
        const World& stage = show.world();
        const Handle<Main> instance = show.play();
        skip_sequence(show.world(), instance);
        EXPECT_EQ(show.after(1), "");
        EXPECT_NEAR(stage.now(), 61, 1);
        EXPECT_FALSE(stage.get<Sequence>(instance).skipping);
    }
}

TEST(Skip, ASaveOrACheckpointInItIsOfItsOwnMoment) {
    for (const bool by_slot : {false, true}) {
        Show show{
            Steps{}.wait(1).send(TakeCheckpoint{}).wait(1).run(note<'a'>).send(SaveGame{"a"}).wait(1).run(note<'b'>)};
        skip_sequence(show.world(), show.play());
        EXPECT_EQ(show.after(3), "ab");
        EXPECT_EQ(by_slot ? show.hear(LoadGame{"a"}) : show.hear(RestoreCheckpoint{}), by_slot ? "a" : "");
    }
}

TEST(Skip, GivesUpOnWhatNeverEnds) {
    const std::pair<Steps, int> endless[] = {{Steps{}.until<Ping>(), 30}, {Steps{}.loop(Steps{}.wait(1)), 600}};
    for (const auto& [steps, seconds] : endless) {
        Rulebook rules = rules_of(steps);
        Simulation sim{rules, {.ticks_per_second = 2}};
        sim.start();
        skip_sequence(sim.world(), start_sequence(sim.world(), Main{}));
        sim.step(5);
        EXPECT_NEAR(sim.world().now(), 2 * seconds, 5);
    }
}

} // namespace reprise::test::skip
