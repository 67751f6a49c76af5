#include <reprise/render/inset.hpp>
#include <reprise/sprite/parent.hpp>
#include <reprise/sprite/particles.hpp>

#include "light/light_shaders.hpp"
#include "light/lit_scene.hpp"
#include "render/internal.hpp"
#include "support/allocations.hpp"

#include <limits>

namespace reprise::test::lights {

constexpr Color grey{100, 100, 100};

TEST(Lights, AmbientLightMultipliesThePictureAndWhiteCostsNothing) {
    LitScene scene;
    scene.world().spawn(Transform{}, Sprite{.size = {8, 8}, .tint = {201, 101, 51}});
    scene.lighting().ambient = {255, 128, 0};
    EXPECT_EQ(scene.picture().at(1, 1), (Color{201, 51, 0}));

    scene.lighting().ambient = white;
    scene.world().spawn(Transform{{500, 0}}, PointLight{});
    EXPECT_EQ(scene.picture().at(1, 1), (Color{201, 101, 51}));
    EXPECT_EQ(scene.presenter.stats().draw_calls, 1);
}

TEST(Lights, APointLightFadesAsDocumentedUnderEachScaling) {
    for (const Scaling scaling : {Scaling::pixels, Scaling::subpixel, Scaling::smooth}) {
        LitScene scene({64, 48}, scaling);
        scene.world().spawn(Transform{{20, 20}}, PointLight{.radius = 25, .intensity = 0.8f, .offset = {10, 2}});
        const auto wanted = [&](Vec2 at) {
            const Vec2 logical = at / 2;
            const Vec2 whole = middle_of(static_cast<int>(logical.x), static_cast<int>(logical.y));
            return 0.8f * falloff(scaling == Scaling::pixels ? whole : logical, {30, 22}, 25);
        };
        EXPECT_LT(worst_miss(scene.shown({128, 96}), wanted), 0.008f);
    }
}

TEST(Lights, ColoursAddUpAndOverexposeAndHazeShowsOnBlack) {
    LitScene scene;
    scene.world().spawn(Transform{}, Sprite{.size = {8, 8}, .tint = grey});
    scene.world().spawn(Transform{{20, 0}}, Sprite{.size = {8, 8}, .tint = black});
    scene.world().spawn(Transform{}, PointLight{3000, red});
    scene.world().spawn(Transform{}, PointLight{3000, blue, 0.5f});
    EXPECT_THAT(scene.picture().at(1, 1), is_near_color(Color{100, 0, 50}));
    scene.lighting().ambient = white;
    EXPECT_THAT(scene.picture().at(1, 1), is_near_color(Color{200, 100, 150}));
    EXPECT_EQ(scene.picture().at(20, 1), black);
    scene.lighting().haze = 0.2f;
    EXPECT_THAT(scene.picture().at(20, 1), is_near_color(Color{51, 0, 26}));
}

TEST(Lights, ASpotTurnsAndMirrorsWithItsEntity) {
    LitScene scene;
    const auto spot = scene.world().spawn(Transform{{32, 24}}, SpotLight{.radius = 3000, .angle = 0.3f, .spread = 2});
    const auto miss_around = [&](float angle) {
        return worst_miss(scene.picture(), [&](Vec2 at) {
            const float off = std::abs(angle_of(rotated(at - Vec2{32, 24}, -angle)));
            return off < 0.6f ? 1.0f : off > 1 ? 0.0f : -1.0f;
        });
    };
    EXPECT_LT(miss_around(0.3f), 0.01f);
    EXPECT_THAT(scene.picture().at(41, 43).r, testing::AllOf(testing::Gt(40), testing::Lt(215)));
    scene.world().get(spot).rotation = 1.2f;
    EXPECT_LT(miss_around(1.5f), 0.01f);
    scene.world().get(spot) = {{32, 24}, 0, {-2, 2}};
    EXPECT_LT(miss_around(pi - 0.3f), 0.01f);
}

TEST(Lights, AreInterpolatedAndFollowParents) {
    LitScene scene;
    const auto carrier = scene.world().spawn(Transform{{10, 24}});
    scene.world().spawn(Parent{carrier, {{4, 0}}}, PointLight{20});
    scene.sim.step();
    scene.presenter.before_tick();
    scene.world().get(carrier).position.x = 42;
    scene.sim.step();
    EXPECT_LT(worst_miss(scene.picture(0.25f), [](Vec2 at) { return falloff(at, {22, 24}, 20); }), 0.008f);
}

TEST(Lights, EachCameraLightsItsOwnViewAtItsZoomAndRotation) {
    LitScene scene;
    const Camera left{.center = {100, 100}, .zoom = 2, .viewport = {0, 0, 32, 48}};
    const Camera right{.center = {108, 96}, .zoom = 0.7f, .rotation = 1, .viewport = {32, 0, 32, 48}};
    scene.world().spawn(left);
    scene.world().spawn(right);
    scene.world().spawn(Transform{{103, 98}}, PointLight{24});
    const auto wanted = [&](Vec2 at) {
        return falloff((at.x < 32 ? left : right).to_world(at, {64, 48}), {103, 98}, 24);
    };
    EXPECT_LT(worst_miss(scene.picture(), wanted), 0.008f);
}

TEST(Lights, NothingIsDarkenedTwiceByAnotherCameraOrAMenu) {
    for (const bool game_wide : {false, true}) {
        LitScene scene({16, 16}, Scaling::pixels, game_wide);
        scene.lighting().ambient = grey;
        scene.world().game_wide().spawn(Transform{}, PointLight{3000, red, 0.2f});
        scene.world().spawn(Camera{.last_layer = 5});
        scene.world().spawn(Camera{.order = 1, .first_layer = 6});
        scene.world().spawn(Camera{.order = 2, .first_layer = overlay_layer});
        scene.world().push(Overlay{});
        scene.sim.step();
        ASSERT_TRUE(scene.world().is<Overlay>());
        EXPECT_THAT(scene.picture().at(8, 8), is_near_color(Color{151, 100, 100}));
    }
}

TEST(Lights, ScrollExactlyWithPixelArt) {
    LitScene scene;
    const auto camera = scene.world().spawn(Camera{{32, 24}});
    scene.world().spawn(Transform{{25.3f, 20}}, PointLight{40});
    scene.world().spawn(Transform{{35, 25}}, ShadowCaster{Circle{4}});
    const Pixels before = scene.picture();
    scene.world().get(camera).center = {35.2f, 22.9f};
    const auto shifted = [&](Vec2 at) {
        const int x = static_cast<int>(at.x) + 3, y = static_cast<int>(at.y) - 1;
        return x < 64 && y >= 0 ? before.at(x, y).r / 255.0f : -1;
    };
    EXPECT_EQ(worst_miss(scene.picture(), shifted), 0);
}

TEST(Lights, ADownscaledLightMapStaysInPlace) {
    LitScene scene({63, 47}, Scaling::smooth);
    scene.lighting().downscale = 2;
    scene.world().spawn(Transform{{30, 22}}, PointLight{20});
    EXPECT_LT(worst_miss(scene.picture(), [](Vec2 at) { return falloff(at, {30, 22}, 20); }), 0.02f);
}

TEST(Lights, OverlaysUnlitThingsAndLayersOutOfRangeKeepTheirColours) {
    LitScene scene({8, 1});
    const auto dot = [](Color color, int layer) {
        return Sprite{.size = {1, 1}, .origin = {}, .tint = color, .layer = layer};
    };
    scene.draw = [](Canvas& canvas) { canvas.rect({0, 0, 1, 1}, red); };
    scene.world().spawn(Transform{{1, 0}}, dot(green, overlay_layer - 1));
    scene.world().spawn(Transform{{2, 0}}, dot(green, 0), Unlit{});
    scene.world().spawn(Transform{{3, 0}}, dot(green, 0), Unlit{});
    scene.world().spawn(Transform{{3, 0}}, dot(blue, 1));
    scene.world().spawn(Transform{{4, 0}}, dot(yellow, -5));
    scene.world().spawn(Transform{{5, 0}}, dot(black, 0));
    scene.world().spawn(Transform{{5, 0}},
                        Sprite{.size = {1, 1}, .origin = {}, .tint = red, .layer = 1, .blend = Blend::add});
    scene.world().spawn(Transform{{6.5f, 0.5f}}, Unlit{},
                        Particles{.count = 1, .speed = {0, 0}, .color = blue, .size = {1, 1}});
    scene.sim.step();
    Pixels picture = scene.picture();
    EXPECT_GT(picture.at(6, 0).b, 200);
    picture.at(6, 0) = black;
    EXPECT_EQ(art_of(picture), Art{"R.G..R.."});

    scene.lighting().first_layer = -4;
    scene.lighting().last_layer = 0;
    picture = scene.picture();
    picture.at(6, 0) = black;
    EXPECT_EQ(art_of(picture), Art{"RGGBYR.W"});
}

TEST(Lights, ShineInAnInset) {
    LitScene scene;
    scene.world().spawn(Transform{{20, 20}}, PointLight{30});
    const Pixels direct = scene.picture();
    Simulation outer(TestWorld::rulebook([](Rulebook&) {}), scene.assets, {.screen_size = {64, 48}});
    outer.start();
    Presenter presenter(outer, {{64, 48}});
    Inset inset(scene.sim);
    inset.draw(presenter.compose(), [] {}, {.background = white});
    EXPECT_EQ(difference(presenter.capture(), direct), 0);
}

TEST(Lights, AreStateAndANewRendererShowsThemAlike) {
    LitScene scene;
    const auto sun = scene.add_sun({10, 10}, 3);
    scene.world().spawn(Transform{{30, 20}}, ShadowCaster{.shape = Polygon{{{0, 0}, {9, 2}, {3, 8}}}, .depth = 3});
    scene.sim.step();
    const Pixels before = scene.picture();
    const Snapshot saved = scene.sim.snapshot();
    scene.world().destroy(sun);
    scene.lighting().ambient = red;
    EXPECT_GT(difference(scene.picture(), before), 0.9f);
    scene.sim.restore(saved);
    Presenter fresh(scene.sim, {{64, 48}, Scaling::pixels, white});
    fresh.compose();
    EXPECT_EQ(difference(fresh.capture(), before), 0);
}

TEST(Lights, ThoseOutOfViewAddNoQuadAndASteadyFrameAllocatesNothing) {
    LitScene scene;
    scene.world().spawn(Transform{{10, 10}}, PointLight{});
    scene.world().spawn(Transform{{30, 20}}, Sprite{.size = {4, 4}}, Unlit{}, ShadowCaster{});
    scene.picture();
    const int quads = scene.presenter.stats().quads;
    for (int i = 0; i < 50; ++i)
        scene.world().spawn(Transform{{200 + 10.0f * i, 0}}, PointLight{}, ShadowCaster{Box{}});
    for (int i = 0; i < 2; ++i) scene.picture();
    EXPECT_EQ(scene.presenter.stats().quads, quads);
    EXPECT_EQ(allocations_in([&] { scene.presenter.compose(); }), 0);
}

TEST(Lights, NonsenseShinesOnNothingAndShadesNothing) {
    LitScene scene;
    constexpr float nan = std::numeric_limits<float>::quiet_NaN(), endless = std::numeric_limits<float>::infinity();
    scene.world().spawn(Transform{{20, 20}}, PointLight{.radius = 30, .height = nan, .softness = nan});
    for (const float bad : {nan, -endless, -1.0f, 0.0f}) {
        scene.world().spawn(Transform{}, PointLight{bad}, SpotLight{.spread = bad});
        scene.world().spawn(Transform{}, PointLight{.intensity = bad});
        scene.world().spawn(Transform{{30, 20}}, ShadowCaster{Circle{bad}});
    }
    scene.world().spawn(Transform{{nan, endless}}, PointLight{}, ShadowCaster{Box{}});
    scene.world().spawn(Transform{{30, 20}}, ShadowCaster{Polygon{}});
    scene.world().spawn(Transform{{30, 20}}, ShadowCaster{Chain{{{1, 1}, {1, 1}}}});
    EXPECT_LT(worst_miss(scene.picture(), [](Vec2 at) { return falloff(at, {20, 20}, 30); }), 0.008f);
}

TEST(Lights, EachShaderIsValidInABrowser) {
    const OffscreenContext context{{8, 8}};
    if (!detail::driver_enforces_glsl_es()) GTEST_SKIP() << "the driver does not compile GLSL ES";
    const gl::Api gl;
    for (const std::string shader : {"SURFACE", "SHADOW", "RIM", "LIGHT", "COMBINE"}) {
        for (const char* options : {"", "#define SHADOWED\n#define SURFACES\n#define HAZE\n"}) {
            const std::string header = "#define " + shader + "\n" + options;
            EXPECT_NO_THROW(detail::link_stages(gl, header + detail::light_vertex_source,
                                                header + detail::light_fragment_source, shader, detail::Glsl::es));
        }
    }
}

TEST(Lights, AGameWithoutLightingIsToldWhyItsLightDoesNothing) {
    TestWorld plain;
    plain.world().spawn(Transform{}, PointLight{});
    testing::internal::CaptureStderr();
    plain.sim.step();
    EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::HasSubstr("has no rp::Lighting"));
}

} // namespace reprise::test::lights
