#include "drawn_board.hpp"
#include "support/files.hpp"

#include <reprise/components/transform.hpp>
#include <reprise/grid/walking.hpp>
#include <reprise/sim/simulation.hpp>

#include <gmock/gmock.h>

namespace reprise::test::grid_walking {

using namespace grid;
using testing::ElementsAre;

struct Yard {};
struct Tripped {};

Rulebook yard_rules() {
    Rulebook book;
    book.scene<Yard>().state(drawn_board({"......", ".#H...", "......"}));
    return book;
}

template <class Event>
std::vector<Tick> ticks_of(const std::vector<Logged<Event>>& log) {
    std::vector<Tick> ticks;
    ticks.reserve(log.size());
    for (const auto& logged : log) ticks.push_back(logged.tick);
    return ticks;
}

/// A steered walker in the yard's top left corner.
struct Walk {
    explicit Walk(const Rulebook& book = yard_rules()) : sim(book) {
        sim.start(Yard{});
        who = sim.world().spawn(Walker{}, Steered{}, Transform{});
    }
    Walker& walker() { return sim.world().get(who); }

    Simulation sim;
    Handle<Walker> who;
    const std::vector<Logged<ActionPressed>>& presses = sim.log<ActionPressed>();
    const std::vector<Logged<MoveRequested>>& requests = sim.log<MoveRequested>();
    const std::vector<Logged<MoveBegan>>& began = sim.log<MoveBegan>();
    const std::vector<Logged<MoveEnded>>& ended = sim.log<MoveEnded>();
    const std::vector<Logged<MoveBlocked>>& blocked = sim.log<MoveBlocked>();
};

TEST(Walking, ATapIsOneStepThatBeginsAtOnceAndEnds16TicksLater) {
    Walk walk;
    walk.sim.tap(actions::right);
    walk.sim.step(60);
    ASSERT_THAT(ticks_of(walk.began), ElementsAre(0));
    ASSERT_THAT(ticks_of(walk.ended), ElementsAre(16));
    EXPECT_EQ(walk.began[0].cause, walk.requests[0].id);
    EXPECT_EQ(walk.ended[0].cause, walk.requests[0].id);
    EXPECT_EQ(walk.walker().cell, (Vec2i{1, 0}));
}

TEST(Walking, AHeldKeyRepeatsEvery16TicksAtAnEvenPaceAndCausesEachStep) {
    Walk walk;
    walk.sim.press(actions::right);
    for (int tick = 1; tick <= 64; ++tick) {
        walk.sim.step();
        ASSERT_FLOAT_EQ(walk.sim.world().get<Transform>(walk.who).position.x, 8 + tick);
    }
    EXPECT_THAT(ticks_of(walk.requests), ElementsAre(0, 16, 32, 48));
    for (const auto& request : walk.requests) EXPECT_EQ(request.cause, walk.presses[0].id);
}

TEST(Walking, TheLastTapDuringAStepIsTakenNext) {
    Walk walk;
    for (const Action action : {actions::down, actions::up, actions::down}) {
        walk.sim.tap(action);
        walk.sim.step(3);
    }
    walk.sim.step(60);
    ASSERT_THAT(ticks_of(walk.requests), ElementsAre(0, 16));
    EXPECT_EQ(walk.requests[1].cause, walk.presses[2].id);
    EXPECT_EQ(walk.walker().cell, (Vec2i{0, 2}));
}

TEST(Walking, TheLatestHeldKeyWinsUntilItIsReleased) {
    Walk walk;
    walk.sim.press(actions::down);
    walk.sim.step(20);
    walk.sim.press(actions::right);
    walk.sim.step(40);
    walk.sim.release(actions::right);
    walk.sim.step(5);
    EXPECT_EQ(walk.walker().cell, (Vec2i{2, 2}));
    ASSERT_THAT(ticks_of(walk.blocked), ElementsAre(64));
    EXPECT_EQ(walk.blocked[0].event.direction, Direction::down);
}

TEST(Walking, ABlockedKeyTurnsTheWalkerAndRepeatsAsSlowlyAsSteps) {
    Walk walk;
    walk.sim.press(actions::left);
    walk.sim.step(35);
    EXPECT_THAT(ticks_of(walk.blocked), ElementsAre(0, 16, 32));
    EXPECT_EQ(walk.walker().facing, Direction::left);
    walk.sim.tap(actions::down);
    walk.sim.step();
    EXPECT_THAT(ticks_of(walk.began), ElementsAre(35));
}

TEST(Walking, OnlyAStepOntoStairsIsSlow) {
    Walk walk;
    walk.walker().cell = {2, 0};
    walk.sim.press(actions::down);
    walk.sim.step(41);
    ASSERT_THAT(ticks_of(walk.ended), ElementsAre(24, 40));
    EXPECT_TRUE(walk.began[0].event.stairs);
    EXPECT_FALSE(walk.began[1].event.stairs);
}

TEST(Walking, WhatAnArrivalSetsOffComesBeforeTheNextStepAndCanStopIt) {
    Rulebook book = yard_rules();
    book.scene<Yard>()
        .on([](World& world, const MoveEnded& moved, const Walker& walker) {
            if (walker.cell.x == 1) world.send(Tripped{}, {.to = moved.who});
        })
        .on([](World&, const Tripped&, Walker& walker) { walker.frozen = true; });
    Walk walk{book};
    walk.sim.press(actions::right);
    walk.sim.step(5);
    walk.sim.tap(actions::down);
    walk.sim.step(45);
    walk.walker().frozen = false;
    walk.sim.step();
    ASSERT_THAT(ticks_of(walk.requests), ElementsAre(0, 50));
    EXPECT_EQ(walk.requests[1].event.direction, Direction::right);
}

TEST(Walking, TwoWalkersNeverShareACellAndEachHearsItsOwnPlayer) {
    Walk walk;
    const auto other = walk.sim.world().spawn(Walker{.cell = {2, 0}}, Steered{.player = 1});
    walk.sim.tap(actions::left, 1);
    walk.sim.step();
    walk.sim.tap(actions::right);
    walk.sim.step(30);
    ASSERT_EQ(walk.blocked.size(), 1U);
    EXPECT_EQ(walk.blocked[0].event.by, other);
    EXPECT_EQ(walk.sim.world().get(other).cell, (Vec2i{1, 0}));
}

TEST(Walking, ARequestDuringAStepWaitsForItsEnd) {
    Walk walk;
    for (int i = 0; i < 2; ++i) walk.sim.world().send(MoveRequested{Direction::right}, {.to = walk.who});
    walk.sim.step(60);
    EXPECT_THAT(ticks_of(walk.began), ElementsAre(0, 16));
}

TEST(Walking, AWalkerThatWasInactiveInMidStepStillArrives) {
    Walk walk;
    walk.sim.tap(actions::right);
    walk.sim.step(5);
    walk.sim.world().set_active(walk.who, false);
    walk.sim.step(30);
    walk.sim.world().set_active(walk.who, true);
    walk.sim.step(30);
    EXPECT_EQ(walk.ended.size(), 1U);
    EXPECT_EQ(walk.walker().cell, (Vec2i{1, 0}));
}

TEST(Walking, AHaltedWalkerIsBackOnItsCellAndNeverArrives) {
    Walk walk;
    for (int taps = 0; taps < 2; ++taps) {
        walk.sim.tap(actions::right);
        walk.sim.step(4);
    }
    halt(walk.sim.world(), walk.walker());
    walk.sim.step(60);
    EXPECT_EQ(walk.began.size(), 1U);
    EXPECT_TRUE(walk.ended.empty());
    EXPECT_EQ(walk.sim.world().get<Transform>(walk.who).position, (Vec2{8, 8}));
}

TEST(Walking, AStepOfNoTicksIsRefused) {
    Walk walk;
    walk.walker().step_ticks = 0;
    walk.sim.tap(actions::right);
    EXPECT_THAT(error_of([&] { walk.sim.step(); }), testing::HasSubstr("step_ticks 0"));
}

TEST(Walking, TheDirectionBetweenCellsFollowsTheLongerAxis) {
    EXPECT_EQ(direction_between({0, 0}, {-3, 2}), Direction::left);
    EXPECT_EQ(direction_between({0, 0}, {3, -2}), Direction::right);
    EXPECT_EQ(direction_between({0, 0}, {2, -2}), Direction::up);
    EXPECT_EQ(direction_between({0, 0}, {1, 2}), Direction::down);
}

} // namespace reprise::test::grid_walking
