#include <reprise/level/tile_map.hpp>
#include <reprise/sprite/parent.hpp>

#include "render/studio.hpp"

namespace reprise::test::moving_maps {

TEST(Alignment, ATileMapThatMovesIsDrawnBetweenTicksTogetherWithItsChildren) {
    const OffscreenContext context;
    Studio studio;
    const Image tiles = studio.assets.add("tiles", filled({4, 4}, green));
    const auto map = studio.world().spawn(TileMap{.size = {2, 1}, .tileset = tiles, .tile_size = {4, 4}}, Transform{});
    studio.world().get(map).set({1, 0}, {1});
    studio.world().spawn(Parent{map, {{1.3f, 7.6f}}}, Transform{}, Sprite{.size = {2, 2}, .tint = red});
    studio.sim.step();
    studio.film(12, [&] { studio.position_of(map) += Vec2{3.37f, 1.23f}; });
    EXPECT_THAT(studio.places_of(red, green), testing::SizeIs(1));
    EXPECT_GT(studio.places_of(green).size(), 24u);
}

} // namespace reprise::test::moving_maps
