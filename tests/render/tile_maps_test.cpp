#include <reprise/level/tile_map.hpp>
#include <reprise/sprite/parent.hpp>

#include "render/test_scene.hpp"

namespace reprise::test::moving_maps {

TEST(Alignment, ATileMapThatMovesIsDrawnBetweenTicksTogetherWithItsChildren) {
    const OffscreenContext context;
    TestScene test_scene;
    const Image tiles = test_scene.assets.add("tiles", filled({4, 4}, green));
    const auto map =
        test_scene.world().spawn(TileMap{.size = {2, 1}, .tileset = tiles, .tile_size = {4, 4}}, Transform{});
    test_scene.world().get(map).set({1, 0}, {1});
    test_scene.world().spawn(Parent{map, {{1.3f, 7.6f}}}, Transform{}, Sprite{.size = {2, 2}, .tint = red});
    test_scene.sim.step();
    test_scene.record_frames(12, [&] { test_scene.position_of(map) += Vec2{3.37f, 1.23f}; });
    EXPECT_THAT(test_scene.places_of(red, green), testing::SizeIs(1));
    EXPECT_GT(test_scene.places_of(green).size(), 24u);
}

} // namespace reprise::test::moving_maps
