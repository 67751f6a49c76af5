#include <reprise/components/scene_assets.hpp>
#include <reprise/sprite/animation.hpp>
#include <reprise/sprite/sheet.hpp>

#include "sprite/stage.hpp"

namespace reprise::test::scene_assets {

struct Cave {};
struct Grotto {};
struct Dialog {};

TEST(SceneAssets, StayForAsLongAsSomeSceneNamesTheirFolder) {
    const TempDir dir;
    for (const char* file : {"cave/bat.png", "town/inn.png"}) dir.write(file, encode_png({1, 1, {Color{}}}));
    Assets assets(dir.path());
    Simulation sim(TestWorld::rulebook([](Rulebook& book) {
                       book.scene<MainScene>().state(SceneAssets{"town"});
                       book.scene<Cave>().state(SceneAssets{"cave"});
                       book.scene<Grotto>().state(SceneAssets{"cave"});
                       book.scene<Dialog>();
                   }),
                   assets);
    const auto loaded_after = [&](FunctionRef<void(World&)> change) {
        change(sim.world());
        sim.step();
        assets.update();
        std::string paths;
        for (const AssetMemory& asset : assets.memory()) paths += asset.path + ' ';
        return paths;
    };
    sim.start();
    EXPECT_EQ(loaded_after([](World&) {}), "town/inn.png ");
    EXPECT_EQ(loaded_after([](World& world) { world.go_to(Cave{}); }), "cave/bat.png ");
    EXPECT_EQ(loaded_after([](World& world) { world.go_to(Grotto{}); }), "cave/bat.png ");
    loaded_after([](World& world) { world.push(Cave{}); });
    EXPECT_EQ(loaded_after([](World& world) { world.pop(); }), "cave/bat.png ");
    loaded_after([](World& world) { world.push(Dialog{}); });
    EXPECT_EQ(loaded_after([](World& world) { world.pop(); }), "cave/bat.png ");
    EXPECT_EQ(assets.revision(asset_id("cave/bat.png")), 0u) << "it was freed and loaded again";
    loaded_after([](World& world) { world.push(Dialog{}); });
    EXPECT_EQ(loaded_after([](World& world) { world.reset_to(Dialog{}); }), "");
}

TEST(Loading, WhenItHappensNeverChangesTheRun) {
    const TempDir dir;
    dir.write("bat.png", encode_png({7, 1, std::vector<Color>(7)}));
    dir.write("bat.sheet", R"({"image": "bat.png", "frame_size": [1, 1], "milliseconds": 30})");
    const auto hashes_with = [&](FunctionRef<void(Assets&)> before_each_tick) {
        Assets assets(dir.path());
        assets.support<SpriteSheet>();
        Simulation sim(TestWorld::rulebook([](Rulebook&) {}), assets);
        sim.start();
        const auto bat = sim.world().spawn(Sprite{.sheet = assets.find<SpriteSheet>("bat")}, Animation{});
        std::vector<std::uint64_t> hashes;
        for (int tick = 0; tick < 20; ++tick) {
            before_each_tick(assets);
            assets.update();
            sim.step();
            hashes.push_back(sim.hash());
        }
        EXPECT_EQ(sim.world().get(bat).frame, 3);
        return hashes;
    };
    const auto preloaded = hashes_with([](Assets& assets) { assets.load(); });
    EXPECT_EQ(hashes_with([](Assets& assets) { assets.release(); }), preloaded);
    EXPECT_EQ(hashes_with([](Assets& assets) { assets.load_in_background(); }), preloaded);
}

} // namespace reprise::test::scene_assets
