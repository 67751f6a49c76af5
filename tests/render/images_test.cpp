#include "render/test_renderer.hpp"

namespace reprise::test::render_images {

TEST(Images, ArePlacedTurnedFlippedAndCutAsTheirStyleSays) {
    struct Case {
        const char* what;
        ImageStyle style;
        Art expected;
    };
    const Case cases[] = {
        {"centred", {}, {"....", ".RG.", ".BY.", "...."}},
        {"from the corner", {.origin = {}}, {"....", "....", "..RG", "..BY"}},
        {"a part", {.source = {1, 0, 1, 2}, .origin = {}}, {"....", "....", "..G.", "..Y."}},
        {"a part that overhangs", {.source = {1, 1, 2, 2}, .origin = {}}, {"....", "....", "..Y.", "...."}},
        {"sized", {.size = {4, 2}}, {"....", "RRGG", "BBYY", "...."}},
        {"scaled", {.scale = {-2, 1}}, {"....", "GGRR", "YYBB", "...."}},
        {"a quarter turn", {.rotation = pi / 2}, {"....", ".BR.", ".YG.", "...."}},
        {"turned about its corner", {.origin = {}, .rotation = -pi}, {"YB..", "GR..", "....", "...."}},
        {"flipped in place", {.origin = {}, .flip_x = true}, {"....", "....", "..GR", "..YB"}},
        {"upside down", {.flip_y = true}, {"....", ".BY.", ".RG.", "...."}},
        {"tinted", {.tint = red}, {"....", ".R..", "..R.", "...."}},
        {"flashed", {.flash = white}, {"....", ".WW.", ".WW.", "...."}},
    };
    TestRenderer gfx;
    const Image image = gfx.add({"RG", "BY"});
    for (const Case& c : cases)
        EXPECT_EQ(gfx.art({4, 4}, [&](Canvas& canvas) { canvas.image(image, {2, 2}, c.style); }), c.expected) << c.what;
}

TEST(Images, AFlashLeavesTransparentPixelsAlone) {
    TestRenderer gfx;
    const Image image = gfx.add({"R "});
    EXPECT_EQ(gfx.art({2, 1}, [&](Canvas& canvas) { canvas.image(image, {}, {.origin = {}, .flash = blue}); }),
              Art{"B."});
}

TEST(Images, KeepEveryPixelAtAnyFractionOfAPosition) {
    TestRenderer gfx;
    const Image image = gfx.add({"RGB"});
    for (int step = 0; step < 64; ++step) {
        const Vec2 position{3 + step / 64.0f, 0.5f};
        EXPECT_THAT(gfx.art({7, 1}, [&](Canvas& canvas) { canvas.image(image, position); })[0],
                    testing::AnyOf("..RGB..", "...RGB."));
    }
}

TEST(Images, OneOfOddSizeStandsStillUnderACameraThatFollowsIt) {
    TestRenderer gfx;
    const Image image = gfx.add({"RGB"});
    for (int step = 0; step < 40; ++step) {
        const Vec2 position{step * 0.37f, step * 0.25f};
        const Art art = gfx.art({6, 2}, [&](detail::FrameCanvas& canvas) {
            canvas.look_through({.center = position});
            canvas.image(image, position);
        });
        EXPECT_EQ(art, (Art{"......", "..RGB."})) << step;
    }
}

TEST(Images, TilesShowNoSeamAtAnyZoomOffsetOrAngle) {
    for (const Scaling scaling : {Scaling::pixels, Scaling::smooth}) {
        TestRenderer gfx({}, scaling);
        const Image tiles = gfx.add({"RRRRR", "RGGGR", "RGGGR", "RGGGR", "RRRRR"});
        for (int i = 0; i < 40; ++i) {
            const Pixels picture = gfx.picture({40, 30}, [&](detail::FrameCanvas& canvas) {
                canvas.look_through({.center = {9000 + i * 0.173f, 600 + i * 0.25f},
                                     .zoom = 0.7f + i * 0.1f,
                                     .rotation = i % 4 == 0 ? i * 0.1f : 0});
                for (int y = 560; y < 650; y += 3)
                    for (int x = 8960; x < 9050; x += 3)
                        canvas.image(tiles, Vec2(Vec2i{x, y}), {.source = {1, 1, 3, 3}, .origin = {}});
            });
            EXPECT_EQ(count_of(picture, green), 40 * 30) << i;
        }
    }
}

TEST(Images, AQuadCanMirrorOnADiagonalAndRepeat) {
    TestRenderer gfx;
    const Image image = gfx.add({"RG", "BY"});
    const Art art = gfx.art({7, 2}, [&](Canvas& canvas) {
        canvas.quad({.image = image, .corners = {{{0, 0}, {0, 2}, {2, 2}, {2, 0}}}});
        canvas.quad(
            {.image = image, .source = {-1, 0, 5, 2}, .corners = {{{2, 0}, {7, 0}, {7, 2}, {2, 2}}}, .repeat = true});
    });
    EXPECT_EQ(art, (Art{"RBGRGRG", "GYYBYBY"}));
}

TEST(Images, ANineSliceKeepsItsCorners) {
    TestRenderer gfx;
    const NineSlice panel{gfx.add({"RGR", "BYB", "RGR"}), {}, 1, 1, 1, 1};
    const Art art = gfx.art({8, 4}, [&](Canvas& canvas) {
        canvas.nine_slice(panel, {0, 0, 5, 4});
        canvas.nine_slice(panel, {6, 0, 2, 2});
    });
    EXPECT_EQ(art, (Art{"RGGGR.RR", "BYYYB.RR", "BYYYB...", "RGGGR..."}));
}

TEST(Images, FilteringDoesNotBleedTheColourOfTransparentPixels) {
    TestRenderer gfx({}, Scaling::smooth);
    const Image image = gfx.assets.add("edge", Pixels{2, 1, {red, {0, 255, 0, 0}}});
    const Pixels picture =
        gfx.picture({8, 1}, [&](Canvas& canvas) { canvas.image(image, {}, {.size = {8, 1}, .origin = {}}); }, clear);
    EXPECT_THAT(picture.at(3, 0), is_near_color(Color{255, 0, 0, 159}));
}

TEST(Images, ASourceThinnerThanAPixelReadsNothingBesideItInTheAtlas) {
    TestRenderer gfx({}, Scaling::smooth);
    const Image first = gfx.add({"G"}), second = gfx.add({"R"});
    const Art art = gfx.art({3, 1}, [&](Canvas& canvas) {
        canvas.image(first, {0, 0}, {.origin = {}});
        canvas.image(second, {1, 0}, {.source = {0, 0, 0.25f, 1}, .size = {2, 1}, .origin = {}});
    });
    EXPECT_EQ(art, Art{"GRR"});
}

TEST(Images, OneMadeWithTooFewPixelsIsAnError) {
    TestRenderer gfx;
    const Image image = gfx.assets.add("sketch", Pixels{2, 2, {red}});
    EXPECT_THAT(error_of([&] { gfx.art({1, 1}, [&](Canvas& canvas) { canvas.image(image, {}); }); }),
                testing::HasSubstr("sketch: an image of 2 x 2 cannot have 1 pixels"));
}

TEST(Images, ASourceIsCutToItsImageAndWhatIsNotANumberDrawsNothing) {
    TestRenderer gfx;
    const Image image = gfx.add({"RG"}), neighbour = gfx.add({"BB"});
    const Art art = gfx.art({6, 1}, [&](Canvas& canvas) {
        canvas.image(image, {1, 0}, {.source = {-1, 0, 4, 1}, .origin = {}});
        const float nan = std::nanf(""), endless = HUGE_VALF;
        canvas.image(neighbour, {nan, 0});
        for (const ImageStyle& style : {ImageStyle{.rotation = nan}, {.rotation = endless}, {.scale = {nan, 1}}})
            canvas.image(neighbour, {}, style);
    });
    EXPECT_EQ(art, Art{"..RG.."});
    EXPECT_EQ(gfx.renderer.stats().quads, 1);
}

TEST(Images, LongRunsAndShortOnesKeepTheirOrderAndTheirPlacesInTheAtlas) {
    TestRenderer gfx;
    const Image images[] = {gfx.add({"R"}), gfx.add({"G"}), gfx.add({"B"})};
    constexpr int width = 200, height = 100;
    const Pixels picture = gfx.picture({width, height}, [&](Canvas& canvas) {
        int image = 0;
        for (const int count : {width * height, 700, 3000, 3, 1}) {
            for (int i = 0; i < count; ++i)
                canvas.image(images[image % 3], Vec2(Vec2i{i % width, i / width}), {.origin = {}});
            ++image;
        }
    });
    EXPECT_EQ(count_of(picture, green), 1);
    EXPECT_EQ(count_of(picture, blue), 3000 - 3);
    EXPECT_EQ(count_of(picture, red), width * height - 3000 + 2);
}

TEST(Atlas, ManyImagesShapesAndTextShareOneDrawCall) {
    TestRenderer gfx;
    std::vector<Image> images(200);
    for (int i = 0; i < 200; ++i) images[i] = gfx.assets.add(std::to_string(i), filled({9, 7}, Color::rgb(i)));
    const Pixels picture = gfx.picture({200, 20}, [&](Canvas& canvas) {
        for (int i = 0; i < 200; ++i) canvas.image(images[i], Vec2(Vec2i{i, 0}), {.origin = {}});
        canvas.rect({0, 10, 5, 5}, red);
        canvas.text("Hi", {10, 8});
    });
    for (int i = 0; i < 200; ++i) EXPECT_EQ(picture.at(i, 0), Color::rgb(i));
    EXPECT_EQ(gfx.renderer.stats().draw_calls, 1);
    EXPECT_EQ(gfx.renderer.stats().textures, 1);
}

TEST(Atlas, ImagesLargerThanAPageOrThanAnyTextureAreDrawnWhole) {
    TestRenderer gfx;
    for (const int width : {3000, Pixels::max_side}) {
        Pixels wide = filled({width, 1}, green);
        for (int x = 0; x < width; x += 7) wide.at(x, 0) = red;
        const Image image = gfx.assets.add("wide", wide);
        const Pixels picture =
            gfx.picture({width, 1}, [&](Canvas& canvas) { canvas.image(image, {}, {.origin = {}}); });
        EXPECT_TRUE(picture.colors == wide.colors) << width;
    }
}

TEST(Atlas, AReplacedImageIsDrawnAnewAtItsNewSize) {
    TestRenderer gfx;
    detail::FrameCanvas canvas(gfx.assets, {3, 1});
    for (const Art& art : {Art{"RR."}, Art{"G"}, Art{"BYB"}}) {
        const Image image = gfx.assets.add("changing", pixels_of(art));
        canvas.begin_frame(black);
        canvas.image(image, {}, {.origin = {}});
        EXPECT_EQ(art_of(gfx.renderer.capture(canvas))[0], (art[0] + "..").substr(0, 3));
    }
}

TEST(Atlas, SpaceOfReplacedImagesIsWonBack) {
    TestRenderer gfx;
    const Image steady = gfx.add({"R"});
    for (int i = 0; i < 20; ++i) {
        const Color color = i % 2 ? green : blue;
        const Image image = gfx.assets.add("changing", filled({1024, 700}, color));
        const Pixels picture = gfx.picture({2, 1}, [&](Canvas& canvas) {
            canvas.image(image, {});
            canvas.image(steady, {}, {.origin = {}});
        });
        EXPECT_EQ(picture.colors, (std::vector{red, color}));
        EXPECT_LE(gfx.renderer.stats().textures, 3);
    }
}

} // namespace reprise::test::render_images
