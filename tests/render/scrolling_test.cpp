#include "render/gl_api.hpp"
#include "render/test_scene.hpp"

namespace reprise::test::scrolling {

using testing::SizeIs;

/// How often a colour's corner changes its direction along x.
int reversals_of(const std::vector<Pixels>& frames, Color color) {
    int reversals = 0, direction = 0;
    for (std::size_t i = 1; i < frames.size(); ++i) {
        const Extent before = extent_of(frames[i - 1], color), after = extent_of(frames[i], color);
        EXPECT_FALSE(after.empty());
        const int step = after.low.x - before.low.x;
        reversals += step * direction < 0;
        if (step != 0) direction = step;
    }
    return reversals;
}

TEST(Scrolling, AHeroAtASteadyPaceStandsStillAndKeepsItsShapeUnderALaggingCamera) {
    const OffscreenContext context;
    for (const float zoom : {1.0f, 2.0f, 1.3f, 0.5f}) {
        for (const float speed : {0.13f, 0.5f, 1.5f, -1.77f}) {
            SCOPED_TRACE(testing::Message() << "zoom " << zoom << ", speed " << speed);
            TestScene test_scene({65, 48});
            const auto hero = test_scene.world().spawn(Transform{{3000.3f, -70}},
                                                       Sprite{.size = {5, 4}, .origin = {0.5f, 0.3f}, .tint = red});
            test_scene.world().spawn(Camera{.follow = hero, .lag = 0.1f, .zoom = zoom});
            const auto run = [&] { test_scene.position_of(hero) += Vec2{speed, speed * 0.37f}; };
            for (int tick = 0; tick < 90; ++tick) {
                run();
                test_scene.sim.step();
            }
            test_scene.record_frames(20, run);
            for (const Pixels& frame : test_scene.frames) ASSERT_TRUE(frame.colors == test_scene.frames[0].colors);
            EXPECT_GT(count_of(test_scene.frames[0], red), 0);
        }
    }
}

TEST(Scrolling, NeitherHeroNorSceneryStepsBackAsTheHeroStartsStopsAndTurns) {
    const OffscreenContext context;
    const Camera cameras[] = {{.lag = 0.15f},
                              {.lag = 0.6f, .offset = {0.5f, 0}},
                              {.dead_zone = {7, 7}},
                              {.lag = 0.1f, .dead_zone = {6, 6}},
                              {.lag = 0.1f, .bounds = {-52, -4, 107, 8}},
                              {.lag = 0.2f, .zoom = 1.5f}};
    for (Camera camera : cameras) {
        for (const float speed : {0.21f, 0.7f}) {
            SCOPED_TRACE(testing::Message() << "lag " << camera.lag << ", speed " << speed);
            TestScene test_scene({96, 8});
            const auto hero = test_scene.world().spawn(Transform{{0.3f, 1}}, Sprite{.size = {2, 2}, .tint = red});
            test_scene.world().spawn(Transform{{10, -1}}, Sprite{.size = {2, 2}, .tint = green});
            camera.follow = hero;
            test_scene.world().spawn(camera);
            test_scene.record_frames(1);

            test_scene.record_frames(40, [&] { test_scene.position_of(hero).x += speed; });
            EXPECT_EQ(reversals_of(test_scene.frames, red), 0);
            test_scene.record_frames(30);
            EXPECT_EQ(reversals_of(test_scene.frames, green), 0);
            test_scene.record_frames(50, [&] { test_scene.position_of(hero).x -= speed; });
            EXPECT_EQ(reversals_of(test_scene.frames, red), 1);
            EXPECT_LE(reversals_of(test_scene.frames, green), 1);
        }
    }
}

TEST(Scrolling, TheViewEndsExactlyAtItsBoundsAndComesToRestWithTheHeroInTheMiddle) {
    const OffscreenContext context;
    TestScene test_scene({16, 2});
    const auto hero =
        test_scene.world().spawn(Transform{{10.2f, 0}}, Sprite{.size = {1, 1}, .origin = {}, .tint = red});
    test_scene.world().spawn(Transform{{39, 0}}, Sprite{.size = {1, 1}, .origin = {}, .tint = green});
    test_scene.world().spawn(Camera{.follow = hero, .lag = 0.1f, .bounds = {0, 0, 40, 2}});
    test_scene.record_frames(70, [&] { test_scene.position_of(hero).x += 0.37f; });
    test_scene.record_frames(10);
    EXPECT_EQ(art_of(test_scene.frames.back())[0], "............R..G");
    test_scene.record_frames(40, [&] { test_scene.position_of(hero).x -= 0.37f; });
    test_scene.record_frames(60);
    EXPECT_EQ(art_of(test_scene.frames.back())[0], "........R.......");
}

TEST(Scrolling, WhatKeepsPaceWithTheCameraOrItsTargetStandsStillOnTheScreen) {
    const OffscreenContext context;
    for (const bool follows : {false, true}) {
        TestScene test_scene;
        const auto hero = test_scene.world().spawn(Transform{{0.2f, 0}}, Sprite{.size = {4, 4}, .tint = red});
        const auto escort = test_scene.world().spawn(Transform{{9.6f, 3.3f}}, Sprite{.size = {3, 3}, .tint = green});
        const auto camera = test_scene.world().spawn(Camera{.follow = follows ? Entity{hero} : Entity{}});
        test_scene.record_frames(30, [&] {
            const Vec2 step{0.37f, -0.61f};
            test_scene.position_of(hero) += step;
            test_scene.position_of(escort) += step;
            test_scene.world().get(camera).center += follows ? Vec2{} : step;
        });
        EXPECT_THAT(test_scene.places_of(red), SizeIs(1)) << follows;
        EXPECT_THAT(test_scene.places_of(green), SizeIs(1)) << follows;
    }
}

TEST(Scrolling, TheCanvasCameraIsTheOneThatTheFrameIsDrawnThrough) {
    const OffscreenContext context;
    TestScene test_scene;
    const auto hero = test_scene.world().spawn(Transform{}, Sprite{.size = {2, 2}, .tint = red});
    test_scene.world().spawn(Transform{{5.4f, 9}}, Sprite{.size = {2, 2}, .origin = {}, .tint = green});
    test_scene.world().spawn(Camera{.follow = hero, .lag = 0.1f});
    test_scene.draw = [&](Canvas& canvas) {
        const Vec2 on_screen = canvas.camera().to_screen({5.4f, 12}, Vec2(canvas.size()));
        canvas.set_space(Space::screen);
        canvas.rect(Rect::at(on_screen, {2, 2}), blue);
    };
    test_scene.record_frames(30, [&] { test_scene.position_of(hero).x += 0.43f; });
    EXPECT_EQ(test_scene.places_of(blue, green), (std::set<Vec2i>{{0, 3}}));
}

TEST(Scrolling, SubpixelScalingMovesCrispArtByWindowPixelsBehindAStillHeroAndInterface) {
    constexpr Vec2i window{130, 66};
    const OffscreenContext context{window};
    TestScene test_scene({32, 16}, Scaling::subpixel);
    const Image art = test_scene.assets.add("art", pixels_of({"GB", "BG"}));
    const auto hero = test_scene.world().spawn(Transform{}, Sprite{.size = {3, 3}, .tint = red});
    test_scene.world().spawn(Transform{{20, 5}}, Sprite{art});
    test_scene.world().spawn(Camera{.follow = hero, .lag = 0.1f});
    test_scene.draw = [](Canvas& canvas) {
        canvas.set_space(Space::screen);
        canvas.rect({1, 1, 2, 1}, yellow);
    };
    for (int tick = 0; tick < 100; ++tick) {
        test_scene.presenter.before_tick();
        test_scene.position_of(hero).x += 0.13f;
        test_scene.sim.step();
        test_scene.presenter.compose(0.4f);
        test_scene.presenter.show(window);
        if (tick < 70) continue;
        Pixels& frame = test_scene.frames.emplace_back(filled(window, clear));
        gl::Api{}.read_pixels(0, 0, window.x, window.y, GL_RGBA, GL_UNSIGNED_BYTE, frame.colors.data());
        EXPECT_EQ(count_of(frame, green), 2 * 4 * 4);
        EXPECT_EQ(count_of(frame, blue), 2 * 4 * 4);
        EXPECT_EQ(count_of(frame, black), window.x * window.y - (4 + 9 + 2) * 4 * 4);
    }
    EXPECT_THAT(test_scene.places_of(red), SizeIs(1));
    EXPECT_THAT(test_scene.places_of(yellow), SizeIs(1));
    // It scrolls by 29 times 0.13 times 4 pixels of the window, and shows each of them.
    EXPECT_THAT(test_scene.places_of(green), SizeIs(testing::AnyOf(16, 17)));
    EXPECT_EQ(reversals_of(test_scene.frames, green), 0);
    EXPECT_EQ(letterbox({32, 16}, window, Scaling::subpixel), (Rect{1, 1, 128, 64}));
}

} // namespace reprise::test::scrolling
