#include "render/gl_api.hpp"
#include "render/test_renderer.hpp"

#include <SDL.h>

#include <cmath>

namespace reprise::test::render_canvas {

TEST(Shapes, CoverExactlyTheirPixels) {
    TestRenderer gfx;
    const Art art = gfx.art({13, 5}, [](Canvas& canvas) {
        canvas.rect({0, 1, 2, 3}, red);
        canvas.rect_outline({3, 1, 4, 4}, green);
        canvas.line({0, 0}, {5, 0}, blue);
        canvas.line({12, 1}, {12, 4}, blue);
        const Vec2 hook[] = {{8, 0}, {8, 4}, {11, 4}, {11, 1}, {10, 1}, {10, 3}, {9, 3}, {9, 0}};
        canvas.polygon(hook, yellow);
    });
    EXPECT_EQ(art, (Art{"BBBBB...Y....", "RR.GGGG.Y.Y.B", "RR.G..G.Y.Y.B", "RR.G..G.YYY.B", "...GGGG......"}));
}

TEST(Shapes, TranslucentCirclesAndRingsHaveTheirAreaAndNoOverlaps) {
    TestRenderer gfx;
    const Color half = white.faded(0.5f);
    for (const float hole : {0.0f, 30.0f}) {
        const Pixels picture =
            gfx.picture({100, 100}, [&](Canvas& canvas) { canvas.circle_outline({50, 50}, 40, half, 40 - hole); });
        const int covered = count_of(picture, picture.at(50, 15));
        EXPECT_EQ(covered + count_of(picture, black), 100 * 100);
        EXPECT_NEAR(covered, pi * (40 * 40 - hole * hole), 25);
    }
}

TEST(Shapes, AThickOutlineHasItsCornersAndCoversNoPixelTwice) {
    TestRenderer gfx;
    const Color half = white.faded(0.5f);
    const std::vector<Vec2> clockwise{{4, 4}, {24, 4}, {24, 14}, {14, 14}, {14, 24}, {4, 24}, {4, 4}};
    for (const std::vector<Vec2>& points : {clockwise, {clockwise.rbegin(), clockwise.rend()}}) {
        const Pixels picture = gfx.picture({30, 30}, [&](Canvas& canvas) { canvas.polygon_outline(points, half, 4); });
        EXPECT_NE(picture.at(2, 2), black);
        EXPECT_EQ(count_of(picture, picture.at(2, 2)), 80 * 4);
        EXPECT_EQ(count_of(picture, black), 30 * 30 - 80 * 4);
    }
}

TEST(Shapes, AnOutlineBevelsASpikeAndFillsCornersBetweenShortSides) {
    TestRenderer gfx;
    const Vec2 spike[] = {{5, 5}, {45, 10}, {5, 15}}, small[] = {{9, 9}, {11, 9}, {11, 11}, {9, 11}};
    const Pixels bevelled = gfx.picture({80, 20}, [&](Canvas& canvas) { canvas.polygon_outline(spike, red, 12); });
    EXPECT_EQ(bevelled.at(45, 10), red);
    EXPECT_EQ(bevelled.at(47, 10), black);
    const Pixels square = gfx.picture({20, 20}, [&](Canvas& canvas) { canvas.polygon_outline(small, red, 6); });
    EXPECT_EQ(count_of(square, red), 8 * 8);
}

TEST(Shapes, ATranslucentOutlineHasOneShadeWhereverItsSidesOverlap) {
    TestRenderer gfx;
    const std::vector<Vec2> shapes[] = {
        {{5, 5}, {45, 10}, {5, 15}},                              // a spike
        {{9, 9}, {11, 9}, {11, 11}, {9, 11}},                     // short sides
        {{25, 3}, {38, 43}, {4, 18}, {46, 18}, {12, 43}},         // a pentagram
        {{5, 5}, {25, 23}, {45, 5}, {45, 45}, {25, 25}, {5, 45}}, // a narrow waist
    };
    for (const std::vector<Vec2>& points : shapes) {
        for (const float rotation : {0.0f, 0.3f}) {
            const auto picture = [&](Color color, Blend blend) {
                return gfx.picture({50, 50}, [&](detail::FrameCanvas& canvas) {
                    canvas.look_through({.center = {25, 25}, .rotation = rotation});
                    canvas.set_blend(blend);
                    canvas.polygon_outline(points, color, 6);
                });
            };
            const int covered = count_of(picture(white, Blend::alpha), white);
            EXPECT_EQ(count_of(picture({255, 255, 255, 100}, Blend::alpha), {100, 100, 100}), covered);
            EXPECT_EQ(count_of(picture({100, 100, 100}, Blend::add), {100, 100, 100}), covered);
        }
    }
}

TEST(Shapes, EachOfManyTranslucentOutlinesBlendsOverTheLast) {
    TestRenderer gfx;
    const Vec2 small[] = {{3, 3}, {5, 3}, {5, 5}, {3, 5}}, far[] = {{13, 3}, {15, 3}, {15, 5}, {13, 5}};
    const Pixels picture = gfx.picture({20, 8}, [&](Canvas& canvas) {
        canvas.set_blend(Blend::add);
        // The first and the last have the same stencil value.
        for (int i = 0; i <= 255; ++i) canvas.polygon_outline(i % 255 == 0 ? small : far, {1, 0, 0}, 6);
        canvas.rect({0, 0, 1, 1}, blue);
    });
    EXPECT_EQ(picture.at(4, 4), (Color{2, 0, 0}));
    EXPECT_EQ(picture.at(14, 4), (Color{254, 0, 0}));
    EXPECT_EQ(picture.at(0, 0), (Color{2, 0, 255}));
}

TEST(Shapes, TranslucentOutlinesOfBoxesShareADrawCall) {
    TestRenderer gfx;
    const Vec2 box[] = {{1, 1}, {9, 1}, {9, 9}, {1, 9}};
    gfx.picture({10, 10}, [&](Canvas& canvas) {
        for (int i = 0; i < 5; ++i) canvas.polygon_outline(box, white.faded(0.5f));
    });
    EXPECT_EQ(gfx.renderer.stats().draw_calls, 1);
}

TEST(Shapes, WhatIsNotANumberDrawsNothing) {
    TestRenderer gfx;
    const Art art = gfx.art({2, 1}, [](Canvas& canvas) {
        canvas.rect({NAN, 0, 2, 1}, red);
        canvas.circle({0, 0}, NAN, red);
        canvas.image({}, {1, 0}, {.size = {4, 4}, .rotation = NAN});
        canvas.text("A", {NAN, NAN});
        const Vec2 points[] = {{0, 0}, {NAN, 1}, {2, 0}, {NAN, NAN}};
        canvas.polygon(points, red);
    });
    EXPECT_EQ(art, Art{".."});
}

TEST(Order, IsByLayerThenByYThenByTheOrderOfDrawing) {
    struct Item {
        int layer;
        std::optional<float> y;
    };
    const Item rising[] = {{-99999, 5}, {-1, {}}, {0, {}}, {0, -1e9f}, {0, -2.5f}, {0, 0},
                           {0, 0.001f}, {0, 700}, {1, {}}, {1, -4},    {3000, {}}};
    TestRenderer gfx;
    // Item i reaches from column i to the right edge, so each shows only if it covers all lower ones.
    const Pixels picture = gfx.picture({12, 1}, [&](Canvas& canvas) {
        for (const int i : {7, 2, 10, 0, 5, 9, 3, 8, 1, 6, 4}) {
            canvas.set_layer(rising[i].layer);
            canvas.set_sort_y(rising[i].y);
            canvas.rect({static_cast<float>(i), 0, 20, 1}, Color::rgb(i));
        }
        canvas.set_layer(3000);
        canvas.set_sort_y({});
        canvas.rect({11, 0, 1, 1}, Color::rgb(11));
    });
    for (int i = 0; i < 12; ++i) EXPECT_EQ(picture.at(i, 0), Color::rgb(i));
}

TEST(Blending, FollowsEachMode) {
    const std::pair<Blend, Color> cases[] = {{Blend::alpha, {150, 50, 100}},
                                             {Blend::add, {200, 100, 200}},
                                             {Blend::multiply, {89, 50, 100}},
                                             {Blend::screen, {161, 100, 200}},
                                             {Blend::erase, {100, 100, 200, 127}}};
    TestRenderer gfx;
    for (const auto& mode : cases) {
        const auto draw = [&](Canvas& canvas) {
            canvas.set_blend(mode.first);
            canvas.rect({0, 0, 1, 1}, {200, 0, 0, 128});
        };
        EXPECT_THAT(gfx.picture({1, 1}, draw, {100, 100, 200}).at(0, 0), is_near_color(mode.second));
    }
}

TEST(Clips, NestAndEndWithTheirScope) {
    TestRenderer gfx;
    const Art art = gfx.art({8, 1}, [](Canvas& canvas) {
        {
            const Canvas::Scope scope(canvas);
            canvas.clip({1, 0, 4, 1});
            canvas.rect({0, 0, 8, 1}, red);
            canvas.clip({3, 0, 9, 1});
            EXPECT_EQ(canvas.visible(), (Rect{3, 0, 2, 1}));
            canvas.rect({0, 0, 8, 1}, green);
        }
        canvas.rect({7, 0, 1, 1}, blue);
    });
    EXPECT_EQ(art, Art{".RRGG..B"});
}

TEST(Cameras, EachDrawsInItsViewportAndTheScreenIsDrawnOnce) {
    TestRenderer gfx;
    const Art art = gfx.art({8, 4}, [](detail::FrameCanvas& canvas) {
        const Camera left{.center = {100, 100}, .viewport = {0, 0, 4, 4}, .background = blue};
        const Camera right{.center = {101, 100}, .zoom = 2, .viewport = {4, 0, 4, 4}};
        for (const Camera* camera : {&left, &right}) {
            canvas.look_through(*camera, camera == &right);
            canvas.rect({100, 100, 50, 1}, red);
            canvas.set_space(Space::viewport);
            canvas.rect({0, 0, 1, 1}, green);
            canvas.set_space(Space::screen);
            canvas.rect({2, 1, 4, 1}, camera == &right ? yellow : white);
        }
    });
    EXPECT_EQ(art, (Art{"GBBBG...", "BBYYYY..", "BBRRRRRR", "BBBBRRRR"}));
}

TEST(Targets, AreDrawnBeforeTheyAreShownAndKeepTheirPixels) {
    constexpr RenderTarget fog{"fog"};
    TestRenderer gfx;
    detail::FrameCanvas canvas(gfx.assets, {4, 2});
    for (const float x : {0.0f, 2.0f}) {
        canvas.begin_frame(green);
        canvas.look_through({.center = {52, 1}});
        canvas.draw_to(fog, x == 0 ? std::optional(blue) : std::nullopt, [&] {
            canvas.set_blend(Blend::erase);
            canvas.rect({50 + x, 0, 1, 1}, white);
        });
        canvas.set_space(Space::screen);
        canvas.image(fog.image(), {}, {.origin = {}});
        EXPECT_EQ(art_of(gfx.renderer.capture(canvas)), (Art{x == 0 ? "GBBB" : "GBGB", "BBBB"}));
    }
}

TEST(Capture, APictureLargerThanATargetIsPutTogetherFromParts) {
    TestRenderer gfx;
    const Pixels picture = gfx.picture({3, 9000}, [](Canvas& canvas) { canvas.rect({1, 4000, 1, 4500}, red); });
    EXPECT_EQ(count_of(picture, red), 4500);
    EXPECT_EQ(picture.at(1, 4000), red);
    EXPECT_EQ(picture.at(1, 8499), red);
}

Art window_art() {
    Pixels pixels = filled(TestRenderer::window, clear);
    gl::Api{}.read_pixels(0, 0, pixels.width, pixels.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.colors.data());
    const Art upside_down = art_of(pixels);
    return {upside_down.rbegin(), upside_down.rend()};
}

TEST(Window, ShowsPixelArtEnlargedByAWholeFactorBetweenBlackBars) {
    TestRenderer gfx;
    detail::FrameCanvas canvas(gfx.assets, {5, 3});
    canvas.begin_frame(blue);
    canvas.rect({0, 0, 2, 1}, red);
    gfx.renderer.show(canvas, TestRenderer::window);
    const Art art = window_art();
    EXPECT_EQ(art, (Art{"............", ".RRRRBBBBBB.", ".RRRRBBBBBB.", ".BBBBBBBBBB.", ".BBBBBBBBBB.", ".BBBBBBBBBB.",
                        ".BBBBBBBBBB.", "............"}));
    EXPECT_EQ(gl::Api{}.get_error(), GL_NO_ERROR);
}

TEST(Window, ShowsTheFrameWhenAntiAliasingIsForcedOnIt) {
    const OffscreenContext keeps_sdl_running;
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, 1);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, 4);
    TestRenderer gfx;
    GLint samples = 0;
    gl::Api{}.get_integerv(GL_SAMPLES, &samples);
    ASSERT_GT(samples, 1);

    detail::FrameCanvas canvas(gfx.assets, {5, 3});
    canvas.begin_frame(blue);
    canvas.rect({0, 0, 2, 1}, red);
    gfx.renderer.show(canvas, TestRenderer::window);
    EXPECT_EQ(gl::Api{}.get_error(), GL_NO_ERROR);
    EXPECT_EQ(window_art()[1], ".RRRRBBBBBB.");
}

TEST(Window, StaysOpaqueWhereTheScreenIsErased) {
    TestRenderer gfx;
    detail::FrameCanvas canvas(gfx.assets, {6, 4});
    canvas.begin_frame(blue);
    canvas.set_blend(Blend::erase);
    canvas.rect({0, 0, 2, 1}, white);
    gfx.renderer.show(canvas, TestRenderer::window);
    EXPECT_EQ(window_art()[0], "....BBBBBBBB");
}

TEST(Window, SmoothScalingDrawsAtTheWindowsOwnResolution) {
    TestRenderer gfx({}, Scaling::smooth);
    detail::FrameCanvas canvas(gfx.assets, {3, 2});
    canvas.begin_frame(blue);
    canvas.rect({0.25f, 0, 1, 1}, red);
    gfx.renderer.show(canvas, TestRenderer::window);
    EXPECT_EQ(window_art()[0], "BRRRRBBBBBBB");
}

TEST(Window, AntiAliasingAndMasksHaveTheWindowsOwnResolution) {
    TestRenderer gfx({}, Scaling::smooth);
    detail::FrameCanvas canvas(gfx.assets, {3, 2});
    canvas.begin_frame(blue);
    canvas.set_pixel_scale(0);
    canvas.mask([&] { canvas.rect({1, 0, 0.25f, 2}, white); }, MaskMode::outside);
    canvas.rounded_rect({0.25f, -1, 1.875f, 4}, 0, red);
    gfx.renderer.show(canvas, TestRenderer::window);
    EXPECT_EQ(window_art()[0], "BRRRBRRR?BBB");
}

TEST(Window, TheLetterboxFitsAnyDrawable) {
    EXPECT_EQ(letterbox({320, 180}, {2560, 1600}, Scaling::pixels), (Rect{0, 80, 2560, 1440}));
    EXPECT_EQ(letterbox({320, 180}, {1001, 700}, Scaling::pixels), (Rect{20, 80, 960, 540}));
    EXPECT_EQ(letterbox({320, 180}, {800, 600}, Scaling::smooth), (Rect{0, 75, 800, 450}));
    EXPECT_EQ(letterbox({320, 180}, {160, 600}, Scaling::pixels), (Rect{0, 255, 160, 90}));
    EXPECT_TRUE(letterbox({320, 180}, {0, 0}, Scaling::pixels).empty());
}

} // namespace reprise::test::render_canvas
