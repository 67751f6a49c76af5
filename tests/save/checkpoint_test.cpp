#include "save/counting_game.hpp"

namespace reprise::test::saving {

TEST(Checkpoints, MoveTheWorldAndLeaveTheRunLiveInputAndKeptState) {
    Simulation sim{counting_game()};
    const auto& restored = sim.log<CheckpointRestored>();
    const auto& bells = sim.log<Bell>();
    sim.step(14);
    request(sim, TakeCheckpoint{});
    sim.step();
    const int next_roll = sim.world().get<Counting>().roll;
    sim.press(actions::left);
    sim.step(23);
    const Ticket asked = sim.world().send(RestoreCheckpoint{});
    sim.step();

    EXPECT_EQ(sim.tick(), 40U);
    EXPECT_EQ(sim.world().get<Counting>().ticks, 15);
    EXPECT_EQ(sim.world().count<Marble>(), 1);
    EXPECT_EQ(sim.world().get<Best>().ticks, 40);
    EXPECT_EQ(sim.restores(), 1U);
    sim.step();
    EXPECT_TRUE(sim.world().input().held(actions::left));
    EXPECT_EQ(sim.world().get<Counting>().roll, next_roll);
    ASSERT_EQ(restored.size(), 1U);
    EXPECT_EQ(restored[0].cause, asked.id());
    EXPECT_GT(restored[0].id, asked.id());
    sim.step(20);
    ASSERT_EQ(bells.size(), 2U);
    EXPECT_EQ(bells[1].tick, 55U);
}

TEST(Checkpoints, AListKeepsTheNewestAndUndoStopsAtTheOldest) {
    Simulation sim{counting_game()};
    sim.start();
    for (int i = 0; i < 5; ++i) request(sim, TakeCheckpoint{"undo", 3});
    EXPECT_EQ(sim.world().get<Saves>().checkpoints("undo"), 3);
    EXPECT_EQ(sim.world().get<Saves>().checkpoints(), 0);
    for (const int expected : {4, 3, 3}) {
        request(sim, RestoreCheckpoint{"undo", 1});
        EXPECT_EQ(sim.world().get<Counting>().ticks, expected);
    }
    request(sim, ClearCheckpoints{"undo"});
    request(sim, RestoreCheckpoint{"undo"});
    EXPECT_EQ(sim.world().get<Counting>().ticks, 5);
    EXPECT_EQ(sim.world().get<Saves>().checkpoints("undo"), 0);
}

TEST(Checkpoints, AreInTheHashInSnapshotsAndInSaves) {
    Simulation early{counting_game()}, late{counting_game()};
    early.start();
    late.step();
    request(early, TakeCheckpoint{});
    request(late, TakeCheckpoint{});
    early.step();
    EXPECT_NE(early.hash(), late.hash());

    const TempDir folder;
    request(early, SaveGame{"one"});
    early.save(folder / "save");
    Simulation loaded{counting_game()}, restored{counting_game()};
    EXPECT_THAT(loaded.load(folder / "save"), IsEmpty());
    restored.restore(early.snapshot());
    for (Simulation* sim : {&early, &loaded, &restored}) {
        request(*sim, RestoreCheckpoint{});
        EXPECT_EQ(sim->world().get<Counting>().ticks, 1);
        request(*sim, LoadGame{"one"});
        EXPECT_EQ(sim->world().get<Counting>().ticks, 3);
        EXPECT_EQ(sim->hash(), early.hash());
    }
}

TEST(Slots, EachRequestGetsOneAnswer) {
    Simulation sim{counting_game()};
    const auto& saved = sim.log<GameSaved>();
    const auto& loaded = sim.log<GameLoaded>();
    const auto& not_saved = sim.log<SaveFailed>();
    const auto& not_loaded = sim.log<LoadFailed>();
    sim.start();
    request(sim, LoadGame{});
    request(sim, SaveGame{"../up"});
    request(sim, SaveGame{});
    request(sim, LoadGame{});
    sim.step(3);
    EXPECT_EQ(saved.size(), 1U);
    EXPECT_EQ(loaded.size(), 1U);
    ASSERT_EQ(not_loaded.size(), 1U);
    EXPECT_EQ(not_loaded[0].event.reason, "nothing is saved in the slot \"quick\"");
    ASSERT_EQ(not_saved.size(), 1U);
    EXPECT_THAT(not_saved[0].event.reason, HasSubstr("cannot name a slot"));
    EXPECT_THAT(sim.world().get<Saves>().slots, ElementsAre("quick"));

    request(sim, SaveGame{});
    sim.next_input().injections.push_back({.type = "SaveFailed", .json = R"({"slot":"quick","reason":"full"})"});
    sim.step(2);
    EXPECT_EQ(saved.size(), 1U);
    EXPECT_EQ(not_saved.size(), 2U);
}

} // namespace reprise::test::saving
