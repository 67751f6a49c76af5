#include <reprise/level/tile_map.hpp>
#include <reprise/sprite/animation.hpp>
#include <reprise/sprite/sheet.hpp>

#include "light/lit_scene.hpp"

namespace reprise::test::normals {

constexpr Color flat{128, 128, 255}, to_the_right{218, 128, 218}, upwards{128, 218, 218};
constexpr Vec2 middle{16, 16};

struct Normals : testing::Test {
    /// Where the normal in the middle of the screen leans, by how four low lights in turn brighten it.
    Vec2i lean() {
        const auto brightness = [&](Vec2 from) {
            const Entity light = scene.world().spawn(Transform{middle + from * 100},
                                                     PointLight{.radius = 3000, .intensity = 0.5f, .height = 5});
            const int red = scene.picture().at(16, 16).r;
            scene.world().destroy(light);
            return static_cast<float>(red);
        };
        // A slope of 45 degrees makes a difference of 180.
        const auto steps = [&](Vec2 axis) {
            return static_cast<int>(std::lround((brightness(axis) - brightness(-axis)) / 18));
        };
        return {steps({1, 0}), steps({0, 1})};
    }

    /// Two frames of 8 x 8.
    Image two_frames(Color first, Color second) {
        Pixels pixels = filled({16, 8}, first);
        for (int i = 0; i < 64; ++i) pixels.at(8 + i % 8, i / 8) = second;
        return scene.add_image(pixels);
    }

    static constexpr Vec2i none{}, right{10, 0}, left{-10, 0}, up{0, -10}, down{0, 10};
    LitScene scene{{32, 32}};
    Image paint = two_frames(white, white), relief = two_frames(to_the_right, upwards);
    Sprite sprite{.image = paint, .cell = {8, 8}};
};

TEST_F(Normals, RedIsRightAndGreenIsUpUnlessTheMapSaysDown) {
    const auto map = scene.world().spawn(NormalMap{relief}, Transform{middle}, sprite);
    EXPECT_EQ(lean(), right);
    scene.world().get<Sprite>(map).frame = 1;
    EXPECT_EQ(lean(), up);
    scene.world().get(map).green_down = true;
    EXPECT_EQ(lean(), down);
    scene.world().get(map).strength = 0;
    EXPECT_EQ(lean(), none);
}

TEST_F(Normals, ShowThroughAHoleThatAMaskCutsInWhatCoversThem) {
    scene.world().spawn(sprite, Transform{middle}, NormalMap{relief});
    scene.world().spawn(Transform{middle}, Sprite{.size = {32, 32}, .layer = 1});
    Vec2 hole = middle;
    scene.draw = [&](Canvas& canvas) {
        canvas.mask_layers(1, 1, [&] { canvas.circle(hole, 3, white); }, MaskMode::outside);
    };
    EXPECT_EQ(lean(), right);
    hole = {4, 4};
    EXPECT_EQ(lean(), none);
}

TEST_F(Normals, TurnAndFlipWithTheirSpriteAndNotWithTheCamera) {
    const auto thing = scene.world().spawn(sprite, Transform{middle}, NormalMap{relief});
    scene.world().get(thing).flip_x = true;
    EXPECT_EQ(lean(), left);
    scene.world().get<Transform>(thing).rotation = pi / 2;
    EXPECT_EQ(lean(), up);
    scene.world().get(thing).frame = 1;
    EXPECT_EQ(lean(), right);
    scene.world().get<Transform>(thing).scale.y = -3;
    EXPECT_EQ(lean(), left);
    scene.world().spawn(Camera{.center = middle, .zoom = 2, .rotation = 2});
    EXPECT_EQ(lean(), left);
}

TEST_F(Normals, FollowASheetsAnimation) {
    const auto sheet_of = [&](const char* name, Image image) {
        return scene.assets.add(
            name, SpriteSheet{image, {{{0, 0, 8, 8}, {8, 8}}, {{8, 0, 8, 8}, {8, 8}}}, {{"spin", {0, 1}}}});
    };
    scene.world().spawn(Transform{middle}, Sprite{.sheet = sheet_of("paint", paint)}, Animation{"spin"},
                        NormalMap{.sheet = sheet_of("relief", relief)});
    EXPECT_EQ(lean(), right);
    scene.sim.step(8);
    EXPECT_EQ(lean(), up);
}

TEST_F(Normals, BelongToOneSpriteAndWhatIsInFrontHidesThem) {
    sprite.y_sort = true;
    scene.world().spawn(Transform{middle}, sprite, NormalMap{relief});
    const auto other = scene.world().spawn(Transform{middle - Vec2{0, 1}}, sprite);
    EXPECT_EQ(lean(), right);
    scene.world().get(other).position.y += 2;
    EXPECT_EQ(lean(), none);
    scene.world().get<Sprite>(other).tint.a = 128;
    EXPECT_EQ(lean(), (Vec2i{5, 0}));
    scene.world().get<Sprite>(other) = {.image = two_frames(clear, clear), .layer = 1};
    EXPECT_EQ(lean(), right);

    scene.draw = [](Canvas& canvas) {
        canvas.set_layer(2);
        canvas.text("#", {4, -6}, {.size = 32, .outline = white});
    };
    EXPECT_EQ(lean(), none);
}

TEST_F(Normals, GoWithTilesAndTheirFlipsAndWithAnImageWhereverItIsDrawn) {
    const auto map =
        scene.world().spawn(TileMap{.size = {4, 4}, .tileset = paint, .tile_size = {8, 8}}, NormalMap{relief});
    scene.world().get(map).set({2, 2}, {2, Tile::flip_y});
    EXPECT_EQ(lean(), down);
    scene.world().get(map).set({2, 2}, {2, Tile::flip_diagonal});
    EXPECT_EQ(lean(), left);
    scene.world().destroy(map);

    scene.draw = [&](Canvas& canvas) {
        canvas.set_layer(0);
        canvas.quad({.image = paint,
                     .source = {28, 0, 32, 32},
                     .corners = {{{0, 0}, {32, 0}, {32, 32}, {0, 32}}},
                     .repeat = true});
    };
    EXPECT_EQ(lean(), none);
    scene.world().spawn(NormalMap{.image = relief, .of = paint});
    EXPECT_EQ(lean(), up);
}

TEST_F(Normals, AFlatMapChangesNothingAndAHighLightBringsOutLess) {
    const auto light =
        scene.world().spawn(PointLight{.radius = 60, .intensity = 0.5f, .height = 2}, Transform{{30, 16}});
    const Pixels plain = scene.picture();
    const auto map = scene.world().spawn(NormalMap{two_frames(flat, flat)}, Transform{middle}, sprite);
    EXPECT_EQ(difference(scene.picture(), plain), 0);
    scene.world().get(map).image = relief;
    const float low = difference(scene.picture(), plain);
    scene.world().get(light).height = 20;
    EXPECT_LT(difference(scene.picture(), plain), low / 2);
}

TEST(NormalMaps, StayInPlaceInAViewportAtAnyDownscale) {
    for (const bool with_unlit : {false, true}) {
        LitScene scene({64, 48}, Scaling::smooth);
        scene.lighting().downscale = 2;
        scene.world().spawn(Camera{.center = {}, .viewport = {20, 8, 40, 40}});
        scene.world().spawn(Transform{{-100, 0}}, PointLight{.radius = 3000, .height = 1});
        scene.world().spawn(Transform{}, Sprite{scene.add_image(filled({12, 12}, white))},
                            NormalMap{scene.add_image(filled({12, 12}, {255, 128, 128}))});
        if (with_unlit) scene.world().spawn(Transform{{15, 15}}, Sprite{.size = {2, 2}}, Unlit{});
        const auto wanted = [](Vec2 at) {
            return Rect{35, 23, 10, 10}.contains(at) ? 0.0f : Rect{33, 21, 14, 14}.contains(at) ? -1 : 1;
        };
        EXPECT_LT(worst_miss(scene.picture(), wanted), 0.02f);
    }
}

TEST(NormalMaps, FineReliefEvensOutWhenASmoothSpriteIsShrunk) {
    LitScene scene({32, 32}, Scaling::smooth);
    Pixels ribs = filled({256, 256}, to_the_right);
    for (int i = 0; i < 256 * 256; ++i)
        if (i % 4 < 2) ribs.colors[i].r = 38;
    scene.world().spawn(Transform{{-100, 16}}, PointLight{.radius = 3000, .intensity = 0.5f, .height = 1});
    scene.world().spawn(Transform{middle},
                        Sprite{.image = scene.add_image(filled({256, 256}, white)), .size = {23, 23}},
                        NormalMap{scene.add_image(ribs)});
    EXPECT_LT(worst_miss(scene.picture(), [](Vec2) { return 0.5f; }), 0.02f);
}

TEST(NormalMaps, ShrunkFramesOfAnySizeShareADrawCallAndShowNothingOfTheirNeighbours) {
    LitScene scene({32, 32}, Scaling::smooth);
    Pixels frames = filled({150, 50}, to_the_right);
    for (int i = 0; i < 50 * 50; ++i) frames.at(50 + i % 50, i / 50) = flat;
    const NormalMap map{scene.add_image(frames)};
    Sprite sprite{.image = scene.add_image(filled({150, 50}, white)), .cell = {50, 50}, .frame = 1, .size = {30, 30}};
    scene.world().spawn(Transform{{-100, 16}}, PointLight{.radius = 3000, .intensity = 0.5f, .height = 1});
    scene.world().spawn(Transform{middle}, sprite, map);
    scene.picture();
    const int calls = scene.presenter.stats().draw_calls;
    for (const float side : {4.0f, 16.0f, 8.0f, 2.0f}) {
        sprite.size = {side, side};
        scene.world().spawn(Transform{{side * 1.5f, 16}}, sprite, map);
    }
    EXPECT_LT(worst_miss(scene.picture(), [](Vec2) { return 0.5f; }), 0.02f);
    EXPECT_EQ(scene.presenter.stats().draw_calls, calls);
}

TEST(NormalMaps, SmoothShapesMeshesAndMaskedImagesHideThemWithinTheirOutlines) {
    LitScene scene({48, 16}, Scaling::smooth);
    scene.world().spawn(Transform{{-100, 8}}, PointLight{.radius = 5000, .height = 1});
    scene.world().spawn(Transform{{24, 8}}, Sprite{scene.add_image(filled({48, 16}, white))},
                        NormalMap{scene.add_image(filled({48, 16}, {255, 128, 128}))});
    scene.draw = [](Canvas& canvas) {
        canvas.set_layer(1);
        canvas.circle({8, 8}, 6, white);
        const std::array<MeshVertex, 3> triangle{{{{18, 2}}, {{32, 8}}, {{18, 14}}}};
        canvas.mesh({.vertices = triangle});
        canvas.mask([&] { canvas.circle({40, 8}, 6, white); });
        canvas.rect({32, 0, 16, 16}, white);
    };
    for (const int downscale : {1, 2}) {
        scene.lighting().downscale = downscale;
        const Pixels picture = scene.picture();
        for (const int x : {8, 22, 40}) {
            EXPECT_GT(picture.at(x, 8).r, 245) << x;
            EXPECT_LT(picture.at(x + 7, 0).r, 10) << x;
        }
    }
}

TEST_F(Normals, AMapOfAnotherSizeIsAnErrorThatNamesBothFiles) {
    scene.add_sun({});
    scene.world().spawn(Transform{middle}, sprite, NormalMap{scene.add_image(filled({8, 8}, flat))});
    EXPECT_THAT(
        [&] { scene.picture(); },
        testing::ThrowsMessage<Error>(testing::HasSubstr(
            "image 3: a normal map must be as large as its image, but it has 8 x 8 pixels and image 1 has 16 x 8")));
}

} // namespace reprise::test::normals
