#include "player.hpp"

#include <reprise/sim/script.hpp>

#include <cstdlib>

namespace reprise::test::replaying {
namespace {

std::string script_file() { return source_dir() / "games/lantern/scripts/story.txt"; }

/// Runs on to `end`, and returns the hash there.
std::uint64_t hash_at(Simulation& sim, Tick end) {
    while (sim.tick() < end) sim.step();
    return sim.hash();
}

// Each tick's save is loaded and played for one tick, where it must match the
// unbroken run. Every 200th is played to the end, or all of them if
// LANTERN_EVERY_SAVE is set.
TEST(LanternSaves, ASaveAtEveryTickOfTheCutSceneEndsAsTheUnbrokenRunDoes) {
    const TempDir folder;
    const Tick stride = std::getenv("LANTERN_EVERY_SAVE") ? 1 : 200;
    Player unbroken, saving, loading;
    unbroken.begin();
    while (unbroken.world().is<Shore>() && unbroken.sim.tick() < 3000) unbroken.sim.step();
    ASSERT_TRUE(unbroken.world().is<Room>());
    const Tick end = unbroken.sim.tick();
    ASSERT_GT(end, 1000U);

    for (saving.begin(); saving.sim.tick() < end;) {
        const Tick tick = saving.sim.tick();
        saving.sim.save(folder / "tick.save");
        ASSERT_TRUE(loading.sim.load(folder / "tick.save").empty());
        ASSERT_EQ(hash_at(loading.sim, tick + 1), hash_at(saving.sim, tick + 1)) << tick;
        if (tick % stride != 0) continue;
        ASSERT_EQ(hash_at(loading.sim, end), unbroken.sim.hash()) << tick;
    }
}

/// What the cut-scene leaves: its last tick, and where everything is then.
struct Tableau {
    Tick tick = 0;
    std::vector<Vec2> places{};
};

TEST(LanternSaves, SkippingTheCutSceneLeavesTheSameAsWatchingIt) {
    Game game = make_game();
    game.state<Tableau>().scene<Shore>().on([](World& world, const FadedOut&, Tableau& left) {
        left.tick = world.now();
        world.each([&](const Transform& at) { left.places.push_back(at.position); });
    });
    const auto play = [&](int watched_ticks) {
        Simulation sim{game, lantern_assets(), {.screen_size = {1920, 1080}}};
        sim.start(Shore{});
        sim.step(watched_ticks);
        sim.tap(skip);
        sim.step(10);
        EXPECT_TRUE(sim.world().is<Room>()) << watched_ticks;
        return sim.world().get<Tableau>();
    };
    const Tableau watched = play(1300);
    ASSERT_GT(watched.places.size(), 5U);
    for (const int ticks : {1, 300, 560, 1000}) {
        const Tableau skipped = play(ticks);
        EXPECT_EQ(skipped.tick, watched.tick) << ticks;
        EXPECT_EQ(skipped.places, watched.places) << ticks;
    }
}

TEST(LanternSaves, ASaveMadeInOneLanguageLoadsInAnother) {
    Player player;
    player.world().get<Settings>().language = "ja";
    player.begin();
    player.tap(skip);
    player.sim.step(300);
    ASSERT_TRUE(current_line(player.world()));
    const RichText line = player.world().get(current_line(player.world())).text;
    EXPECT_THAT(translate(player.world(), line), HasSubstr("おじいちゃん"));
    player.tap(actions::pause);
    player.click("Save");
    player.listen("How do I light the lamp?");

    player.tap(actions::pause);
    player.click("Back to the title");
    player.world().get<Settings>().language = "de";
    player.sim.step();
    player.click("Continue");
    ASSERT_TRUE(current_line(player.world()));
    EXPECT_THAT(translate(player.world(), player.world().get(current_line(player.world())).text),
                HasSubstr("Großvater! Das Licht ist aus"));
    player.listen("How do I light the lamp?");
    EXPECT_TRUE(knows<Fact::sent_up>(player.story()));
}

TEST(LanternProgram, TheScriptReachesAnEndingAndReplaysAsItWasPlayed) {
    const TempDir folder;
    const std::string end = std::to_string(load_script(script_file(), make_game()).end());
    const std::string recording = folder / "story.rec", dump = folder / "dump";
    const std::string played = end_of("lantern", {"--script", script_file(), "--ticks", end, "--language", "ja",
                                                  "--record", recording, "--dump", dump});
    EXPECT_THAT(read_text(dump), HasSubstr("befriended"));
    EXPECT_EQ(end_of("lantern", {"--replay", recording}), played);
    EXPECT_NE(end_of("lantern", {"--script", script_file(), "--ticks", end}), played);
}

TEST(LanternProgram, EveryTextIsTranslatedAndHasAFont) {
    const Outcome outcome = run({program("reprise"), "check", source_dir() / "games/lantern/assets"});
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr("warning:")));
}

} // namespace
} // namespace reprise::test::replaying
