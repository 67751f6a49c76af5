#include "sequence/stage.hpp"
#include "support/twins.hpp"

#include <reprise/save/saving.hpp>

namespace reprise::test::state {

constexpr int length = 60;

/// Uses each kind of step, and plays itself.
Rulebook play() {
    Rulebook rules = rules_of(
        Steps{}
            .repeat(2, Steps{}.run(note<'r'>).wait_ticks([](World& world) { return world.random().between(2, 4); }))
            .race({Steps{}.loop(Steps{}.call(Helper{})).on_cancel(note<'c'>), Steps{}.until<Ping>()})
            .together(
                {Steps{}.wait_until([](World& world) { return world.now() > 24; }).run(note<'w'>), Steps{}.say("Hi")})
            .choose({{"No", Steps{}.run(note<'n'>)}, {"Yes", Steps{}.run(note<'y'>)}})
            .wait_ticks(3)
            .finally(note<'.'>),
        Steps{}.wait_ticks(5).run(note<'h'>));
    rules.scene<Theatre>()
        .on_enter([](World& world) {
            const Entity owner = world.spawn(Actor{});
            start_sequence(world, Main{}, owner);
            world.send(Ping{}, {.after = 20, .to = owner});
        })
        .system([](World& world) {
            const Handle<DialogueLine> line = current_line(world);
            if (!line || world.now() % 15 != 0) return;
            end_line(world, line, world.get(line).choices.empty() ? std::nullopt : std::optional{1});
        });
    return rules;
}

TEST(State, ASaveAtEveryTickEndsAsTheUnbrokenRun) {
    Twins twins{play(), 3};
    for (int tick = 0; tick < length; ++tick) {
        twins.hand_on();
        twins.step();
        ASSERT_TRUE(twins.equal()) << tick;
    }
    EXPECT_EQ(twins.world().get<Theatre>().log, "rrhhcwy.");
}

TEST(State, ARollbackAtEveryTickEndsAsTheUnbrokenRun) {
    Show unbroken{play()}, rolled_back{play()}, restored{play()};
    for (int tick = 0; tick < length; ++tick) {
        // The prediction goes wrong, in a way that ends waits early.
        const Snapshot before = rolled_back.sim.snapshot();
        rolled_back.hear(Ping{});
        if (tick % 2 == 0) skip_sequence(rolled_back.world(), rolled_back.world().single<Main>());
        rolled_back.sim.step(3);
        rolled_back.sim.restore(before);
        rolled_back.sim.step();

        restored.sim.restore(unbroken.sim.snapshot());
        restored.sim.step();
        unbroken.sim.step();
        ASSERT_EQ(rolled_back.sim.hash(), unbroken.sim.hash()) << tick;
        ASSERT_EQ(restored.sim.hash(), unbroken.sim.hash()) << tick;
    }
    EXPECT_EQ(unbroken.world().count<Sequence>(), 0);
}

TEST(State, ACheckpointAndASlotGoOnFromTheirStep) {
    for (const bool by_slot : {false, true}) {
        Show show{play()};
        show.sim.step(10);
        by_slot ? show.hear(SaveGame{"a"}) : show.hear(TakeCheckpoint{});
        const std::string ending = show.after(length);
        by_slot ? show.hear(LoadGame{"a"}) : show.hear(RestoreCheckpoint{});
        EXPECT_EQ(show.theatre().log, "rrh");
        EXPECT_EQ(show.after(length), ending);
    }
}

TEST(State, EditingASequenceThatHasNotRunChangesNoHash) {
    Show before{Steps{}.wait(1), Steps{}.wait(1)}, after{Steps{}.wait(1), Steps{}.label("new").wait(2)};
    before.play();
    after.play();
    EXPECT_EQ(before.sim.hash(), after.sim.hash());
}

} // namespace reprise::test::state
