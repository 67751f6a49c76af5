#include "cliffs.hpp"
#include "drawn_map.hpp"

#include <reprise/sim/simulation.hpp>

#include <gmock/gmock.h>

#include <algorithm>

namespace reprise::test::cliffs_rules {

using namespace cliffs;
using grid::MoveEnded;

class Cliffs : public testing::Test {
protected:
    void play(const std::vector<std::string>& rows, int tile = 16, const std::string& objects = {}) {
        sim.start(Play{.map = files.open<Level>(drawn_map(folder, rows, tile, objects))});
    }
    void walk(Action direction, int ticks) {
        sim.tap(direction);
        sim.step(ticks);
    }
    template <class Component>
    Component& hero() {
        return sim.world().get<Component>(sim.world().single<Hero>());
    }
    Vec2i cell() { return hero<grid::Walker>().cell; }
    bool heard(Sound sound) const {
        return std::any_of(sounds.begin(), sounds.end(),
                           [&](const auto& played) { return played.event.sound == sound; });
    }

    TempDir folder;
    Assets files{source_dir() / "games/cliffs/assets"};
    Simulation sim{make_game(), files};
    const std::vector<Logged<MoveEnded>>& arrivals = sim.log<MoveEnded>();
    const std::vector<Logged<FallRequested>>& falls = sim.log<FallRequested>();
    const std::vector<Logged<FallEnded>>& landings = sim.log<FallEnded>();
    const std::vector<Logged<PlaySound>>& sounds = sim.log<PlaySound>();
};

TEST_F(Cliffs, ConfirmLeadsFromTheTitleToTheIsland) {
    sim.step();
    ASSERT_TRUE(sim.world().is<Title>());
    walk(actions::confirm, 1);
    EXPECT_EQ(sim.world().count<Star>(), 5);
}

TEST_F(Cliffs, WithNoStartTheHeroStandsOnTheFirstFreeCell) {
    play({"###", "##.", "..."});
    EXPECT_EQ(cell(), (Vec2i{2, 1}));
}

TEST_F(Cliffs, AMapWithNoFreeCellIsRefusedByName) {
    EXPECT_THAT(error_of([&] { play({"##"}); }), testing::HasSubstr("map.tmx: the hero has nowhere to stand"));
}

TEST_F(Cliffs, AStepHasItsAnimationAndItsSound) {
    play({"S."});
    walk(actions::right, 8);
    EXPECT_EQ(hero<Animation>().tag, Name{"walk_right"});
    EXPECT_TRUE(heard(assets::sounds::step));
    sim.step(9);
    EXPECT_EQ(hero<Animation>().tag, Name{"idle_right"});
}

TEST_F(Cliffs, SolidTilesAndTheEdgeTurnTheHero) {
    const auto& blocked = sim.log<grid::MoveBlocked>();
    play({"S#"});
    walk(actions::right, 2);
    walk(actions::up, 30);
    EXPECT_EQ(blocked.size(), 2U);
    EXPECT_EQ(cell(), (Vec2i{0, 0}));
    EXPECT_EQ(hero<Animation>().tag, Name{"idle_up"});
}

TEST_F(Cliffs, StairsTake24TicksWithTheirOwnSoundAndMotion) {
    play({"H", "S"});
    walk(actions::up, 6);
    EXPECT_GT(hero<Sprite>().origin.y, figure_origin.y);
    sim.step(30);
    EXPECT_EQ(arrivals.at(0).tick, 24U);
    EXPECT_TRUE(heard(assets::sounds::stair));
    EXPECT_FALSE(heard(assets::sounds::step));
}

TEST_F(Cliffs, AFallPassesSolidCellsAndFallPointsAndIsDeafToInput) {
    play({"S.", "F.", "#.", "F.", "..", ".."});
    walk(actions::down, 10);
    for (int taps = 0; taps < 4; ++taps) walk(actions::right, 6);
    sim.step(60);
    ASSERT_EQ(arrivals.size(), 1U);
    ASSERT_EQ(falls.size(), 1U);
    EXPECT_EQ(falls[0].cause, arrivals[0].id);
    EXPECT_EQ(falls[0].to, sim.world().single<Hero>());
    EXPECT_EQ(landings.at(0).event.y, 4);
    EXPECT_EQ(cell(), (Vec2i{0, 4}));
    EXPECT_EQ(hero<Transform>().position, (Vec2{8, 72}));
}

TEST_F(Cliffs, AKeyHeldThroughAFallWalksOnAfterIt) {
    play({"SF.", "..."});
    sim.press(actions::right);
    sim.step(80);
    ASSERT_EQ(arrivals.size(), 2U);
    EXPECT_EQ(arrivals[1].tick, landings.at(0).tick + 16);
    EXPECT_EQ(cell(), (Vec2i{2, 1}));
}

TEST_F(Cliffs, AFallWithNoGroundBelowEndsAtTheStart) {
    play({"..", "SF", ".#"});
    walk(actions::right, 80);
    EXPECT_EQ(landings.size(), 1U);
    EXPECT_EQ(cell(), (Vec2i{0, 1}));
    EXPECT_EQ(hero<Sprite>().tint, Color{});
}

TEST_F(Cliffs, ARectangleMarksTheCellsWhoseCentresItHoldsAtAnyTileSize) {
    play({"S...", "...."}, 40, R"(<object class="fall" x="61" y="0" width="45" height="30"/>)");
    EXPECT_EQ(sim.world().get<Play>().fall_points, (std::set<Vec2i>{{2, 0}}));
    walk(actions::down, 17);
    EXPECT_EQ(hero<Transform>().position, (Vec2{20, 60}));
}

TEST_F(Cliffs, StarsAreGatheredOnFootOrFromAboveAndTheLastEndsTheJourney) {
    play({"S*", ".F", ".*"});
    walk(actions::right, 17);
    EXPECT_EQ(hero<Hero>().stars, 1);
    walk(actions::down, 200);
    ASSERT_TRUE(sim.world().is<Ending>());
    EXPECT_EQ(sim.world().get<Ending>().steps, 2);
    EXPECT_EQ(sim.world().get<Ending>().falls, 1);
    walk(actions::confirm, 1);
    EXPECT_TRUE(sim.world().is<Title>());
}

TEST_F(Cliffs, ASignIsReadByWalkingIntoItUntilTheNextStep) {
    play({"S#", ".."}, 16, R"(<object class="sign" name="Mind the gap" x="24" y="8"><point/></object>)");
    walk(actions::up, 2);
    EXPECT_FALSE(widget_area(sim.world(), "Mind the gap"));
    walk(actions::right, 2);
    EXPECT_TRUE(widget_area(sim.world(), "Mind the gap"));
    walk(actions::down, 2);
    EXPECT_FALSE(widget_area(sim.world(), "Mind the gap"));
}

TEST_F(Cliffs, UndoTakesBackOneStepAtATimeThoughTheKeyWasHeld) {
    play({"S*..*"});
    sim.press(actions::right);
    sim.step(40);
    sim.release(actions::right);
    sim.step(20);
    ASSERT_EQ(cell(), (Vec2i{3, 0}));
    for (const int x : {2, 1, 0, 0}) {
        walk(undo, 30);
        EXPECT_EQ(cell(), (Vec2i{x, 0}));
        EXPECT_EQ(hero<Transform>().position, (Vec2{16.0f * x + 8, 8}));
        EXPECT_EQ(sim.world().get<Play>().steps, x);
        EXPECT_EQ(sim.world().count<Star>(), x == 0 ? 2 : 1);
    }
}

TEST_F(Cliffs, UndoReturnsToTheBrinkInMidStepInMidAirOrAfterLanding) {
    play({"S.", "#F", "##", ".."});
    walk(actions::right, 20);
    for (const int ticks : {5, 25, 80}) {
        walk(actions::down, ticks);
        walk(undo, 60);
        EXPECT_EQ(cell(), (Vec2i{1, 0})) << ticks;
        EXPECT_EQ(hero<Animation>().tag, Name{"idle_right"});
    }
}

TEST_F(Cliffs, AQuickLoadReturnsToTheQuickSaveAndUndoGoesNoFurtherBack) {
    play({"S...."});
    walk(actions::quick_load, 5);
    walk(actions::right, 20);
    walk(actions::quick_save, 5);
    walk(actions::right, 20);
    walk(actions::right, 20);
    walk(actions::quick_load, 5);
    EXPECT_EQ(cell(), (Vec2i{1, 0}));
    walk(undo, 5);
    EXPECT_EQ(cell(), (Vec2i{1, 0}));
}

TEST_F(Cliffs, PauseHoldsAStepWhereItIs) {
    play({"S."});
    walk(actions::right, 5);
    walk(actions::pause, 100);
    EXPECT_TRUE(arrivals.empty());
    walk(actions::pause, 20);
    EXPECT_EQ(arrivals.at(0).tick, 116U);
}

TEST_F(Cliffs, APauseOnTheTickOfTheEndingDoesNotCallItOff) {
    play({"S*"});
    walk(actions::right, 16 + 120);
    ASSERT_TRUE(sim.world().is<Play>());
    walk(actions::pause, 1);
    EXPECT_TRUE(sim.world().is<Ending>());
}

TEST_F(Cliffs, TheHerosHatStaysOnTheMapInTheTopRow) {
    play({"S", "."}, 32);
    const float top_of_picture = hero<Transform>().position.y - hero<Sprite>().origin.y * 48;
    EXPECT_NEAR(top_of_picture, -4, 0.01f) << "only the air over the hat is cut off";
    walk(actions::down, 20);
    EXPECT_EQ(hero<Sprite>().origin, figure_origin);
}

TEST_F(Cliffs, ARestoreInMidStepOrMidFallReachesTheSameHash) {
    play({"S..", "F..", "#..", ".H.", "..."});
    sim.press(actions::down);
    sim.step(7);
    const Snapshot in_step = sim.snapshot();
    sim.step(20);
    ASSERT_TRUE(sim.world().has<Falling>(sim.world().single<Hero>()));
    const Snapshot in_fall = sim.snapshot();
    sim.step(73);

    for (const Snapshot& snapshot : {in_step, in_fall}) {
        Simulation other{make_game(), files};
        other.restore(snapshot);
        EXPECT_NE(other.hash(), sim.hash());
        other.step(100 - snapshot.tick());
        EXPECT_EQ(other.hash(), sim.hash());
    }
}

/// The cells that can be reached from one, with leaps or without.
std::set<Vec2i> reach(const World& world, Vec2i from, bool leaps) {
    const auto& board = world.get<grid::Board>();
    const Play& island = world.get<Play>();
    std::set<Vec2i> reached{from};
    for (std::vector<Vec2i> open{from}; !open.empty();) {
        const Vec2i here = open.back();
        open.pop_back();
        for (const Vec2i step : {Vec2i{1, 0}, Vec2i{-1, 0}, Vec2i{0, 1}, Vec2i{0, -1}}) {
            Vec2i to = here + step;
            if (!board.is_free(to) || (!leaps && island.fall_points.contains(to))) continue;
            while (board.area.contains(to) && (!board.is_free(to) || island.fall_points.contains(to))) ++to.y;
            if (!board.area.contains(to)) to = island.start;
            if (reached.insert(to).second) open.push_back(to);
        }
    }
    return reached;
}

TEST_F(Cliffs, TheIslandNeedsLeapsAndHasNoPlaceWithoutAWayBack) {
    sim.start(Play{});
    const World& world = sim.world();
    const Vec2i start = world.get<Play>().start;
    const std::set<Vec2i> on_foot = reach(world, start, false);
    std::set<Vec2i> unchecked = reach(world, start, true);
    int stars_on_foot = 0;
    world.each([&](const Star& star) {
        EXPECT_TRUE(unchecked.contains(star.cell));
        stars_on_foot += on_foot.contains(star.cell) ? 1 : 0;
    });
    EXPECT_EQ(stars_on_foot, 2);

    while (!unchecked.empty()) {
        const Vec2i place = *unchecked.begin();
        ASSERT_TRUE(reach(world, place, true).contains(start)) << place.x << ", " << place.y;
        for (const Vec2i nearby : reach(world, place, false)) unchecked.erase(nearby);
    }
}

} // namespace reprise::test::cliffs_rules
