#include "caverns.hpp"

#include "replay/playing.hpp"

#include <reprise/sim/script.hpp>
#include <reprise/sim/simulation.hpp>

namespace reprise::test::replaying {
namespace {

using namespace caverns;

std::string demo_file() { return source_dir() / "games/caverns/scripts/demo.txt"; }

struct Caverns : testing::Test {
    /// Plays the demo until `done`.
    void play_until(FunctionRef<bool()> done) {
        while (sim.tick() < demo.end() && (sim.tick() == 0 || !done())) demo.play(sim, sim.tick() + 1);
        ASSERT_TRUE(done());
    }
    bool is_in(const std::string& room) { return world().is<Cave>() && world().get<Cave>().room == room; }
    void let_go() {
        for (const Action action : {actions::left, actions::right, jump}) sim.release(action);
    }

    World& world() { return sim.world(); }
    const Journey& journey() { return world().get<Journey>(); }
    Vec2 hero() { return world().get<Transform>(world().single<Hero>()).position; }

    const Assets assets{source_dir() / "games/caverns/assets"};
    Simulation sim{make_game(), assets};
    const Script demo = load_script(demo_file(), sim.rules());
    const std::vector<Logged<HeroHurt>>& hurts = sim.log<HeroHurt>();
};

TEST_F(Caverns, TheDemoFindsEveryGemAndTheHeart) {
    const auto& saves = sim.log<GameSaved>();
    const auto& stomps = sim.log<FoeSquashed>();
    demo.play(sim);
    EXPECT_TRUE(world().is<Ending>());
    EXPECT_EQ(count_gems(world()), 10);
    EXPECT_EQ(journey().gems.size(), 10U);
    EXPECT_EQ(hurts.size(), 1U);
    EXPECT_EQ(saves.size(), 5U);
    EXPECT_EQ(stomps.size(), 2U);
}

TEST_F(Caverns, APauseOnTheTickOfTheEndingDoesNotCallItOff) {
    const auto& found = sim.log<HeartFound>();
    play_until([&] { return !found.empty(); });
    sim.step(71);
    ASSERT_TRUE(world().is<Cave>());
    sim.tap(actions::pause);
    sim.step();
    EXPECT_TRUE(world().is<Ending>());
}

TEST_F(Caverns, RewindingGoesBackTwiceAsFastAndIntoTheRoomBefore) {
    play_until([&] { return is_in("The_chasm") && world().now() == 20; });
    const int ticks = journey().ticks;
    let_go();
    sim.press(undo);
    sim.step(30);
    EXPECT_NEAR(journey().ticks, ticks - 60, 3);
    EXPECT_TRUE(is_in(""));
}

TEST_F(Caverns, ALostHeroComesBackAtTheBrazierWithoutTheGemsFoundSince) {
    play_until([&] { return !hurts.empty(); });
    EXPECT_EQ(journey().gems.size(), 2U);
    let_go();
    sim.step(40);
    EXPECT_FALSE(world().single<Hero>());
    sim.tap(actions::confirm);
    sim.step(30);
    EXPECT_NEAR(hero().x, 8.5f * 16, 12);
    EXPECT_EQ(journey().gems.size(), 0U);
}

TEST_F(Caverns, TheAbyssTakesWhoDropsThroughTheBridge) {
    play_until([&] { return is_in("The_chasm") && world().now() == 190; });
    EXPECT_GT(hero().y, 8.5f * 16 + 4) << "the bridge sags";
    sim.tap(actions::down);
    sim.step(60);
    EXPECT_EQ(hurts.size(), 2U);
}

TEST_F(Caverns, GemsStayFoundInARoomThatIsEnteredAgain) {
    play_until([&] { return is_in("The_chasm"); });
    let_go();
    sim.press(actions::left);
    sim.step(20);
    ASSERT_TRUE(is_in("The_mouth"));
    int gems = 0;
    world().each([&](const Sprite& sprite) { gems += sprite.sheet == assets::gem ? 1 : 0; });
    EXPECT_EQ(gems, 0);
    EXPECT_EQ(journey().gems.size(), 2U);
}

TEST_F(Caverns, TheDemoEndsOnOneHashPlayedReplayedOrBrokenByASave) {
    const TempDir folder;
    const std::string end = std::to_string(demo.end()), save = folder / "half.save", recording = folder / "demo.rec";
    const std::string whole = end_of("caverns", {"--script", demo_file(), "--ticks", end, "--record", recording});
    EXPECT_EQ(end_of("caverns", {"--replay", recording, "--verify"}), whole);
    // While time runs back, on the rope bridge, and on the lift.
    for (const char* half : {"524", "830", "1060"}) {
        end_of("caverns", {"--script", demo_file(), "--ticks", half, "--save", save});
        EXPECT_EQ(end_of("caverns", {"--script", demo_file(), "--load", save, "--ticks", end}), whole) << half;
    }
}

TEST_F(Caverns, TheNextRunContinuesFromTheLastBrazier) {
    const TempDir folder;
    const std::string player = folder / "player", dump = folder / "dump";
    end_of("caverns", {"--script", demo_file(), "--ticks", "1300", "--user-dir", player});
    end_of("caverns", {"--script", folder.write("script", "5 tap confirm\n"), "--ticks", "20", "--user-dir", player,
                       "--dump", dump, "--screenshot", folder / "lit.png"});
    EXPECT_THAT(read_text(dump), HasSubstr("The_shaft"));

    end_of("caverns", {"--ticks", "5", "--user-dir", player, "--dump", dump});
    EXPECT_THAT(read_text(dump), HasSubstr("The shaft, "));
}

/// What each entity has that affects how the room is lit, with the id of its object.
std::multiset<std::string> lighting_of(const World& world) {
    std::multiset<std::string> all;
    const auto note = [&](Entity entity, const std::string& what) {
        all.insert((world.has<MapObject>(entity) ? world.get<MapObject>(entity).id : "") + what);
    };
    world.each([&](Entity entity, const PointLight& own) {
        PointLight light = own;
        // These change from tick to tick.
        if (world.has<Flicker>(entity)) light.radius = light.intensity = 0;
        note(entity, to_json(light));
    });
    world.each([&](Entity entity, const Flicker& flicker) { note(entity, to_json(flicker)); });
    world.each([&](Entity entity, const NormalMap& map) { note(entity, std::to_string(stable_hash(map))); });
    world.each([&](Entity entity, const ShadowCaster& caster) { note(entity, to_json(caster)); });
    world.each([&](Entity entity, const Unlit&) { note(entity, "unlit"); });
    all.insert(to_json(world.get<Lighting>()));
    return all;
}

TEST_F(Caverns, ASaveFromBeforeTheEnginesLightsOpensWholeAndLit) {
    const auto& saves = sim.log<GameSaved>();
    play_until([&] { return saves.size() == 2; });

    Simulation old{make_game(), assets};
    EXPECT_THAT(old.load(source_dir() / "tests/caverns/saves/own-lights.save"), testing::IsEmpty());
    old.step();
    ASSERT_EQ(old.world().get<Journey>().brazier, journey().brazier);
    EXPECT_GT(world().count<PointLight>(), 3);
    EXPECT_EQ(lighting_of(old.world()), lighting_of(world()));
}

TEST_F(Caverns, ASlotThatDoesNotLoadIsToldOfAndStartsNothing) {
    const TempDir folder;
    const std::string dump = folder / "dump";
    std::filesystem::create_directories(folder / "player/saves");
    folder.write("player/saves/brazier.save", "not a save");
    headless("caverns", {"--script", folder.write("script", "5 tap confirm\n"), "--ticks", "20", "--user-dir",
                         folder / "player", "--dump", dump});
    EXPECT_THAT(read_text(dump), HasSubstr("Your journey could not be loaded"));
    EXPECT_THAT(read_text(dump), HasSubstr("Title"));
    EXPECT_EQ(read_text(folder / "player/saves/brazier.save"), "not a save");
}

TEST_F(Caverns, APartialLoadAndAFailedSaveAreToldOf) {
    sim.step();
    world().game_wide().send(GameLoaded{.slot = brazier_slot, .losses = {"a lamp"}});
    sim.step();
    EXPECT_THAT(sim.dump(), HasSubstr("Part of your journey could not be loaded"));
    world().game_wide().send(SaveFailed{brazier_slot, "the disk is full"});
    sim.step();
    EXPECT_THAT(sim.dump(), HasSubstr("the disk is full"));
}

} // namespace
} // namespace reprise::test::replaying
