#include <reprise/physics/platformer.hpp>
#include <reprise/sprite/parent.hpp>
#include <reprise/sprite/particles.hpp>

#include "render/test_scene.hpp"

namespace reprise::test::alignment {

using testing::SizeIs;

/// A solid that fills its sprite. It is static if it has no `Body`.
Entity add_solid(TestScene& test_scene, Vec2 position, Vec2 size, Color color, std::optional<Body> body = {}) {
    const Entity solid =
        test_scene.world().spawn(Transform{position}, Collider{Box{size}}, Sprite{.size = size, .tint = color});
    if (body) test_scene.world().add(solid, *body);
    return solid;
}

int rows_between(const Pixels& frame, Color upper, Color lower) {
    return extent_of(frame, lower).low.y - extent_of(frame, upper).high.y;
}

TEST(Alignment, ChildrenKeepTheirPlacesOnAMovingParentAtAnyZoom) {
    const OffscreenContext context;
    for (const float zoom : {1.0f, 2.0f, 1.3f}) {
        SCOPED_TRACE(zoom);
        TestScene test_scene;
        World& world = test_scene.world();
        world.spawn(Camera{.center = {4, 3}, .zoom = zoom});
        const auto hero = world.spawn(Transform{}, Sprite{.size = {3, 4}, .tint = red});
        const auto hand = world.spawn(Parent{hero, {{4.5f, 0.3f}}}, Transform{}, Sprite{.size = {2, 1}, .tint = green});
        world.spawn(Parent{hand, {{-9.2f, -3.6f}}}, Transform{}, Text{"-", {.color = blue}});
        test_scene.sim.step();
        test_scene.record_frames(25, [&] { test_scene.position_of(hero) += Vec2{0.37f, 0.23f}; });
        EXPECT_THAT(test_scene.places_of(green, red), SizeIs(1));
        EXPECT_THAT(test_scene.places_of(blue, red), SizeIs(1));
        EXPECT_GT(test_scene.places_of(red).size(), 8u);
    }
}

TEST(Alignment, TextParticlesAndDrawingStickToASprite) {
    const OffscreenContext context;
    TestScene test_scene;
    const Particles still{.count = 1, .seconds = {9}, .speed = {0}, .area = {9, 9}, .color = yellow, .end_tint = {}};
    const auto hero = test_scene.world().spawn(Transform{{20, 20}}, Sprite{.size = {15, 14}, .tint = red}, still,
                                               Text{"-", {.color = blue}, 2});
    test_scene.draw = [&](Canvas& canvas) {
        const Vec2 at = canvas.interpolated(hero, test_scene.world().get(hero)).position;
        canvas.rect(Rect::around(at - Vec2{0, 10.3f}, {7, 1}), green);
    };
    test_scene.record_frames(25, [&] { test_scene.position_of(hero) += Vec2{0.37f, 0.23f}; });
    for (const Color color : {green, blue, yellow}) EXPECT_THAT(test_scene.places_of(color, red), SizeIs(1));
}

TEST(Alignment, ASpriteKeepsItsSizeAsItMovesAtAnyZoomOrScale) {
    const OffscreenContext context;
    for (const auto& [zoom, scale] : {std::pair{1.3f, 1.0f}, {0.7f, 1.0f}, {1.5f, -1.0f}, {1.0f, 1.5f}}) {
        SCOPED_TRACE(testing::Message() << "zoom " << zoom << ", scale " << scale);
        TestScene test_scene;
        test_scene.world().spawn(Camera{.zoom = zoom});
        const auto hero =
            test_scene.world().spawn(Transform{{-9, -11}, 0, {scale, scale}}, Sprite{.size = {7, 5}, .tint = red});
        const auto named = test_scene.world().spawn(Transform{{-9, -4}}, Sprite{.size = {3, 3}, .tint = green},
                                                    Text{"-", {.size = 16, .color = blue}});
        test_scene.record_frames(20, [&] {
            for (const Entity entity : {Entity{hero}, Entity{named}})
                test_scene.position_of(entity) += Vec2{0.37f, 0.23f};
        });
        for (const Color color : {red, green, blue}) {
            std::set<Vec2i> sizes;
            for (const Pixels& frame : test_scene.frames) sizes.insert(extent_of(frame, color).size());
            EXPECT_THAT(sizes, SizeIs(1));
        }
        EXPECT_NEAR(extent_of(test_scene.frames[0], red).size().x, 7 * zoom * std::abs(scale), 0.99f);
        EXPECT_THAT(test_scene.places_of(blue, green), SizeIs(1));
    }
}

TEST(Alignment, SpritesLaidEdgeToEdgeHaveNoGapAndNoOverlapAtAnyZoom) {
    const OffscreenContext context;
    for (const float zoom : {1.3f, 0.9f, 2.15f}) {
        TestScene test_scene({16, 12});
        test_scene.world().spawn(Camera{.zoom = zoom});
        for (int y = -4; y <= 4; ++y)
            for (int x = -4; x <= 4; ++x)
                test_scene.world().spawn(Transform{Vec2(Vec2i{x, y}) * 7},
                                         Sprite{.size = {7, 7}, .tint = {255, 0, 0, 100}});
        test_scene.record_frames(
            10, [&] { test_scene.world().each([](Transform& at) { at.position += Vec2{0.37f, 0.23f}; }); });
        for (const Pixels& frame : test_scene.frames) EXPECT_EQ(count_of(frame, {100, 0, 0}), 16 * 12) << zoom;
    }
}

TEST(Alignment, ASpriteFillsAHoleOfItsSizeAtAnyZoom) {
    const OffscreenContext context;
    for (int step = 0; step < 20; ++step) {
        TestScene test_scene({16, 12});
        const Rect hole{step * 0.31f, step * 0.17f, 5, 3};
        test_scene.world().spawn(Camera{.center = hole.center(), .zoom = 0.75f + step * 0.07f});
        test_scene.world().spawn(Transform{hole.center()}, Sprite{.size = hole.size(), .tint = red});
        test_scene.draw = [&](Canvas& canvas) { canvas.rect_outline(hole.grown(20), red, 20); };
        EXPECT_EQ(count_of(test_scene.picture(), red), 16 * 12) << step;
    }
}

TEST(Alignment, DoesNotChangeTheOrderOfSpritesThatAreSortedByY) {
    const OffscreenContext context;
    TestScene test_scene;
    const auto hero =
        test_scene.world().spawn(Transform{{0, 0.4f}}, Sprite{.size = {4, 4}, .tint = red, .y_sort = true});
    test_scene.world().spawn(Transform{{0, 0.3f}}, Sprite{.size = {4, 4}, .tint = green, .y_sort = true});
    test_scene.world().spawn(Camera{.follow = hero});
    EXPECT_EQ(count_of(test_scene.picture(), red), 16);
}

TEST(Alignment, ABoxOfAnySizeTouchesAFloorOfAnySizeAndPlace) {
    const OffscreenContext context;
    for (const float zoom : {1.0f, 3.0f, 1.3f}) {
        for (int drop = 0; drop < 24; ++drop) {
            SCOPED_TRACE(testing::Message() << "zoom " << zoom << ", drop " << drop);
            TestScene test_scene;
            test_scene.world().get<Physics>() = {.gravity = {0, 900}, .pixels_per_meter = drop % 5 == 0 ? 100.0f : 32};
            add_solid(test_scene, {0, 4 + drop % 3 * 0.3f}, {60, 4.0f + drop % 2}, green);
            const float side = 6 + drop / 2 % 2;
            const Entity box = add_solid(test_scene, {0.5f, -8 - 2.7f * drop}, {side, side}, red, Body{});
            if (drop % 8 >= 4) test_scene.world().add(box, Platformer{});
            test_scene.world().spawn(Camera{.follow = drop % 7 < 3 ? box : Entity{}, .zoom = zoom});
            test_scene.sim.step(120);

            const Pixels frame = test_scene.picture();
            const Vec2i size = extent_of(frame, red).size();
            EXPECT_EQ(rows_between(frame, red, green), 0);
            EXPECT_NEAR(size.y, side * zoom, 0.95f) << "it has sunk in";
            EXPECT_EQ(count_of(frame, red), size.x * size.y);
        }
    }
}

TEST(Alignment, RoundShapesTouchTheFloorAndAWall) {
    const OffscreenContext context;
    for (const Shape& shape : {Shape{Circle{4}}, {Circle{4.5f}}, {Capsule{{8, 14}}}, {Capsule{{9, 15}}}}) {
        for (const Vec2 gravity : {Vec2{500, 900}, {-500, 900}}) {
            TestScene test_scene;
            test_scene.world().get<Physics>().gravity = gravity;
            test_scene.world().spawn(Camera{.zoom = 2});
            add_solid(test_scene, {0, 10}, {60, 4}, green);
            add_solid(test_scene, {gravity.x / 50, -6}, {3, 28}, blue);
            const auto* circle = std::get_if<Circle>(&shape);
            const Vec2 size = circle ? Vec2{2, 2} * circle->radius : std::get<Capsule>(shape).size;
            test_scene.world().spawn(Transform{{0, -9}}, Body{.fixed_rotation = true},
                                     Collider{.shape = shape, .friction = 0}, Sprite{.size = size, .tint = red});
            test_scene.sim.step(120);

            const Pixels frame = test_scene.picture();
            const Extent body = extent_of(frame, red), wall = extent_of(frame, blue);
            EXPECT_EQ(rows_between(frame, red, green), 0);
            EXPECT_EQ(gravity.x > 0 ? wall.low.x - body.high.x : body.low.x - wall.high.x, 0);
            EXPECT_EQ(Vec2(body.size()), size * 2);
        }
    }
}

TEST(Alignment, ACapsuleStaysOnTheFloorAsItCrossesTheSeamsOfItsTiles) {
    const OffscreenContext context;
    TestScene test_scene;
    test_scene.world().get<Physics>().gravity = {0, 900};
    for (int tile = 0; tile < 16; ++tile) add_solid(test_scene, {tile * 4.0f, 30.7f}, {4, 5}, green);
    test_scene.world().spawn(Transform{{10, 20}}, Body{}, Collider{Capsule{{9, 11}}},
                             Platformer{.move = 1, .speed = 11}, Sprite{.size = {9, 11}, .tint = red});
    test_scene.sim.step(30);
    test_scene.record_frames(60);
    for (const Pixels& frame : test_scene.frames) ASSERT_EQ(rows_between(frame, red, green), 0);
}

TEST(Alignment, AStackHasNoGapsWhicheverWayItsWeightPoints) {
    const OffscreenContext context;
    for (const Vec2 down : {Vec2{0, 1}, {0, -1}, {1, 0}, {-1, 0}}) {
        TestScene test_scene({96, 96});
        test_scene.world().get<Physics>().gravity = down * 900;
        test_scene.world().spawn(Camera{});
        add_solid(test_scene, down * 42, {20, 20}, green);
        int area = 0;
        for (int level = 0; level < 6; ++level) {
            const int side = 11 - level % 2;
            add_solid(test_scene, down * (26.0f - 12 * level), Vec2(Vec2i{side, side}), red, Body{});
            area += side * side;
        }
        test_scene.sim.step(200);

        const Pixels frame = test_scene.picture();
        const Extent stack = extent_of(frame, red);
        EXPECT_EQ(count_of(frame, red), area);
        EXPECT_EQ(down.x == 0 ? stack.size().y : stack.size().x, 63);
        const Vec2 foot = Vec2(down.x + down.y > 0 ? stack.high : stack.low) - Vec2{48, 48};
        EXPECT_EQ(dot(foot, down), 32);
    }
}

TEST(Alignment, ABoxOnASlopeShowsNothingBeneathIt) {
    const OffscreenContext context;
    TestScene test_scene;
    test_scene.world().get<Physics>().gravity = {0, 900};
    test_scene.world().spawn(Camera{.zoom = 2});
    const Entity ramp = add_solid(test_scene, {0, 8}, {60, 8}, green);
    const Entity box = add_solid(test_scene, {0, -3}, {12, 12}, red, Body{});
    for (const Entity turned : {ramp, box}) test_scene.world().get<Transform>(turned).rotation = 0.2f;
    test_scene.sim.step(120);

    const Pixels frame = test_scene.picture();
    int touching = 0;
    for (int x = 0; x < frame.width; ++x)
        for (int y = 1; y < frame.height; ++y) touching += frame.at(x, y - 1) == red && frame.at(x, y) == green;
    EXPECT_GE(touching, 22) << "of 23 or 24 columns";
}

TEST(Alignment, ARiderStaysInPlaceOnAMovingPlatform) {
    const OffscreenContext context;
    for (int variant = 0; variant < 24; ++variant) {
        SCOPED_TRACE(variant);
        const float zoom = std::array{1.0f, 2.0f, 1.3f}[variant % 3];
        const bool is_platformer = variant / 3 % 2, is_followed = variant / 6 % 2, sinks = variant / 12;
        TestScene test_scene({96, 64});
        test_scene.world().get<Physics>().gravity = {0, 900};
        const Entity platform = add_solid(test_scene, {-8, 5}, {25, 3}, green, Body{.type = BodyType::kinematic});
        const Entity rider = add_solid(test_scene, {-9.4f, -2}, {7, 8}, red, Body{});
        if (is_platformer) test_scene.world().add(rider, Platformer{});
        test_scene.world().spawn(Camera{.follow = is_followed ? rider : Entity{}, .lag = 0.05f, .zoom = zoom});
        test_scene.sim.step(20);
        test_scene.world().get<Body>(platform).velocity = {13, sinks ? 7.0f : -7.0f};
        test_scene.sim.step(40);

        test_scene.record_frames(15);
        EXPECT_THAT(test_scene.places_of(red, green), SizeIs(1));
        EXPECT_EQ(test_scene.places_of(red).size() == 1, is_followed);
        for (const Pixels& frame : test_scene.frames) ASSERT_EQ(rows_between(frame, red, green), 0);
    }
}

TEST(Alignment, ARiderStaysInPlaceAsAPlatformThatIsMovedByItsTransformStopsAndStarts) {
    const OffscreenContext context;
    TestScene test_scene;
    test_scene.world().get<Physics>().gravity = {0, 900};
    const Entity platform = add_solid(test_scene, {20, 30}, {24, 4}, green);
    test_scene.world().add(add_solid(test_scene, {20.3f, 20}, {8, 8}, red, Body{}), Platformer{});
    test_scene.sim.step(30);
    for (int leg = 0; leg < 5; ++leg) {
        test_scene.record_frames(5, [&] { test_scene.position_of(platform).x += 0.27f; });
        test_scene.record_frames(3);
    }
    EXPECT_EQ(test_scene.places_of(red, green), (std::set<Vec2i>{{8, -8}}));
    EXPECT_GT(test_scene.places_of(red).size(), 5u);
}

TEST(Alignment, APushedCrateStaysAgainstItsPusher) {
    const OffscreenContext context;
    TestScene test_scene;
    const Entity pusher = add_solid(test_scene, {10, 20}, {7, 7}, red, Body{.fixed_rotation = true});
    add_solid(test_scene, {19, 20}, {8, 8}, green, Body{.fixed_rotation = true});
    const auto push = [&] { test_scene.world().get<Body>(pusher).velocity = {23, 0}; };
    test_scene.record_frames(15, push);
    test_scene.frames.clear();
    test_scene.record_frames(25, push);
    EXPECT_EQ(test_scene.places_of(green, red), (std::set<Vec2i>{{7, -1}}));
    EXPECT_GT(test_scene.places_of(red).size(), 5u);
}

TEST(Alignment, ABodyThatTheGameHasMovedSinceTheStepIsDrawnWhereItIs) {
    const OffscreenContext context;
    TestScene test_scene;
    test_scene.world().get<Physics>().gravity = {0, 900};
    add_solid(test_scene, {32, 40}, {60, 4}, green);
    const Entity box = add_solid(test_scene, {32, 30}, {8, 8}, red, Body{});
    test_scene.sim.step(60);
    test_scene.position_of(box).y = 24;
    EXPECT_EQ(rows_between(test_scene.picture(), red, green), 10);
}

} // namespace reprise::test::alignment
