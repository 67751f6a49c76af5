#include <reprise/components/scene_assets.hpp>

#include "sprite/stage.hpp"

namespace reprise::test::scene_assets {

struct Cave {};
struct Grotto {};
struct Dialog {};

TEST(SceneAssets, StayForAsLongAsSomeSceneNamesTheirFolder) {
    const TempDir dir;
    for (const char* file : {"cave/bat.png", "town/inn.png"}) dir.write(file, encode_png({1, 1, {Color{}}}));
    Assets assets(dir.path());
    Simulation sim(Stagehand::rulebook([](Rulebook& book) {
                       book.scene<OnStage>().state(SceneAssets{"town"});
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

} // namespace reprise::test::scene_assets
