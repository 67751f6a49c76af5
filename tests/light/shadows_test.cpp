#include <reprise/level/collision.hpp>
#include <reprise/sprite/parent.hpp>

#include "light/lit_scene.hpp"

namespace reprise::test::shadows {

constexpr Tile rock{1};

/// The share of a disc that a point sees past an outline, by casting rays at points all over the disc.
float seen_share(Vec2 from, Vec2 light, float radius, std::span<const Vec2> outline) {
    constexpr int rays = 60;
    int open = 0;
    for (int ray = 0; ray < rays; ++ray) {
        const float turn = static_cast<float>(ray);
        const Vec2 way = light + from_angle(turn * 2.39996f) * radius * std::sqrt((turn + 0.5f) / rays) - from;
        bool blocked = false;
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const Vec2 a = outline[i] - from, b = outline[(i + 1) % outline.size()] - from;
            blocked = blocked || (cross(way, a) * cross(way, b) <= 0 && cross(a, b) * cross(a - way, b - way) < 0);
        }
        open += !blocked;
    }
    return static_cast<float>(open) / rays;
}

/// A map of 8 x 6 cells that fills the screen, and draws nothing.
TileMap map_of(LitScene& scene, const Art& rows) {
    TileMap map{
        .size = {8, 6}, .tileset = scene.add_image(filled({8, 8}, clear)), .tile_size = {8, 8}, .solid_tiles = {1}};
    for (int y = 0; y < 6; ++y)
        for (int x = 0; x < 8; ++x)
            if (rows[y][x] == '#') map.set({x, y}, rock);
    return map;
}

TEST(Shadows, APenumbraIsTheShareOfTheSourceThatAPixelSees) {
    LitScene scene({48, 32});
    const std::vector<Vec2> post{{22, 13}, {27, 14}, {26, 19}, {21, 18}};
    scene.world().spawn(ShadowCaster{Polygon{post}});
    // The last is level with a side, where the post's outline differs for parts of the source.
    for (const Vec2 light : {Vec2{4, 16}, Vec2{40, -5}, Vec2{7, 10}}) {
        const auto sun = scene.add_sun(light, 5);
        const auto wanted = [&](Vec2 at) {
            return Rect{20, 12, 8, 8}.contains(at) ? -1 : seen_share(at, light, 5, post);
        };
        const Pixels picture = scene.picture();
        EXPECT_LT(worst_miss(picture, wanted), 0.12f);
        EXPECT_GT(std::ranges::count_if(picture.colors, [](Color c) { return c.r > 30 && c.r < 225; }), 50);
        EXPECT_GT(picture.at(24, 16).r, 250);
        scene.world().destroy(sun);
    }
}

TEST(Shadows, NoLightLeavesAClosedRoomWhereverItsLampIs) {
    for (const Scaling scaling : {Scaling::pixels, Scaling::smooth}) {
        LitScene scene({64, 48}, scaling);
        scene.world().spawn(ShadowCaster{Chain{{{16, 12}, {48, 12}, {48, 36}, {30, 36}, {16, 36}}, true}});
        for (const Vec2 lamp : {Vec2{32, 24}, {16.5f, 12.5f}, {47.9f, 35.9f}, {30, 35.8f}, {20, 16}}) {
            for (const float softness : {0.0f, 40.0f}) {
                const auto sun = scene.add_sun(lamp, softness);
                const float margin = scaling == Scaling::smooth ? 1 : 0;
                const auto wanted = [&](Vec2 at) {
                    return Rect{17, 13, 30, 22}.contains(at)                 ? 1.0f
                           : Rect{16, 12, 32, 24}.grown(margin).contains(at) ? -1
                                                                             : 0;
                };
                EXPECT_LT(worst_miss(scene.picture(), wanted), 0.004f) << lamp.x << " " << softness;
                scene.world().destroy(sun);
            }
        }
    }
}

TEST(Shadows, TilesThatTouchAtCornersLetNothingThrough) {
    LitScene scene;
    scene.world().spawn(map_of(scene, {"....#...", "...#....", "..#.....", ".#......", "#.......", "........"}),
                        ShadowCaster{});
    for (const Vec2 lamp : {Vec2{8.5f, 8.5f}, {12, 20}, {15, 23}}) {
        for (const float softness : {0.0f, 6.0f}) {
            const auto sun = scene.add_sun(lamp, softness);
            const Pixels picture = scene.picture();
            EXPECT_EQ(
                worst_miss(picture, [](Vec2 at) { return at.x + at.y > 48.5f && at.y > 8 && at.x > 8 ? 0.0f : -1; }),
                0);
            EXPECT_GT(picture.at(10, 10).r, 250);
            scene.world().destroy(sun);
        }
    }
}

TEST(Shadows, AMapIsLitOneCellDeepAndFollowsEditsWithOrWithoutACollider) {
    for (const bool collides : {false, true}) {
        LitScene scene;
        const auto map = scene.world().spawn(map_of(scene, Art(6, "..####..")), Transform{{0, 0}}, ShadowCaster{});
        if (collides) scene.world().add(map, MapCollider{});
        scene.add_sun({4, 20});
        scene.sim.step();
        const Snapshot walled = scene.sim.snapshot();
        const Pixels picture = scene.picture();
        EXPECT_GT(picture.at(16, 20).r, 240);
        EXPECT_NEAR(picture.at(20, 20).r, 104, 6);
        EXPECT_EQ(brightest_in(picture, {24, 0, 40, 48}), 0);

        scene.world().get(map).fill({2, 2, 4, 1}, {});
        scene.sim.step();
        EXPECT_GT(scene.picture().at(60, 20).r, 250);
        scene.sim.restore(walled);
        EXPECT_EQ(difference(scene.picture(), picture), 0);
        scene.world().get<Transform>(map).position.x = 10;
        EXPECT_NEAR(scene.picture().at(30, 20).r, 104, 6);
    }
}

TEST(Shadows, DepthDarkensTheCasterItself) {
    LitScene scene;
    scene.add_sun({4, 24});
    const auto crate = scene.world().spawn(ShadowCaster{Box{{20, 20}}}, Transform{{30, 24}});
    EXPECT_GT(scene.picture().at(39, 24).r, 250);
    scene.world().get(crate).depth = 0;
    EXPECT_EQ(brightest_in(scene.picture(), {20, 14, 44, 20}), 0);
    scene.world().get(crate).depth = 200;
    EXPECT_GT(scene.picture().at(39, 24).r, 240);
    EXPECT_EQ(brightest_in(scene.picture(), {40, 14, 24, 20}), 0);
}

TEST(Shadows, CollidersSpritesAndShapesCastAlike) {
    LitScene scene;
    scene.add_sun({3, 5}, 2);
    const auto picture_with = [&](const auto&... parts) {
        const Entity caster = scene.world().spawn(parts...);
        Pixels picture = scene.picture();
        scene.world().destroy(caster);
        return picture;
    };
    const Pixels wanted = picture_with(ShadowCaster{Polygon{{{24, 16}, {24, 28}, {30, 28}, {30, 16}}}});
    const Pixels open = scene.picture();
    EXPECT_GT(difference(wanted, open), 0.9f);
    const Transform mirrored{{30, 20}, pi / 2, {-2, 2}};
    const Collider collider{.shape = Box{{6, 12}}, .offset = {-2, 3}, .rotation = pi / 2};
    EXPECT_LT(difference(picture_with(mirrored, ShadowCaster{Box{{6, 3}}, {-1, 1.5f}}), wanted), 0.02f);
    EXPECT_LT(difference(picture_with(mirrored, ShadowCaster{}, collider), wanted), 0.02f);
    EXPECT_LT(difference(picture_with(mirrored, ShadowCaster{}, Colliders{{collider, {.sensor = true}}}), wanted),
              0.02f);
    EXPECT_LT(difference(picture_with(Transform{{24, 28}}, ShadowCaster{}, Sprite{.size = {6, 12}, .origin = {0, 1}}),
                         wanted),
              0.02f);
    EXPECT_EQ(difference(picture_with(mirrored, ShadowCaster{}, Collider{.one_way = true}), open), 0);
}

TEST(Shadows, CirclesAndCapsulesAreRound) {
    LitScene scene;
    scene.add_sun({-300, -300});
    const auto caster = scene.world().spawn(ShadowCaster{.depth = 0}, Transform{{32, 24}});
    for (const Vec2 end : {Vec2{}, Vec2{8, 0}, Vec2{0, 8}}) {
        scene.world().get(caster).shape = end == Vec2{} ? Shape{Circle{12}} : Shape{Capsule{Vec2{24, 24} + end * 2}};
        const auto wanted = [&](Vec2 at) {
            const Vec2 off = at - Vec2{32, 24};
            const float away = distance(off, {std::clamp(off.x, -end.x, end.x), std::clamp(off.y, -end.y, end.y)});
            return away < 11.3f ? 0.0f : away > 12 && off.x + off.y < -9 ? 0.95f : -1;
        };
        EXPECT_LT(worst_miss(scene.picture(), wanted), 0.05f);
    }
}

TEST(Shadows, ACasterSparesItsOwnLightsAndShutsInOthers) {
    LitScene scene;
    const auto hero = scene.world().spawn(Transform{{20, 20}}, ShadowCaster{Box{}}, PointLight{3000, red});
    scene.world().spawn(Parent{hero}, PointLight{3000, green});
    const auto other = scene.world().spawn(PointLight{3000, blue}, Transform{{20, 20}});
    scene.sim.step();
    EXPECT_THAT(scene.picture().at(50, 20), is_near_color(yellow));
    scene.world().get(other).shadows = false;
    EXPECT_THAT(scene.picture().at(50, 20), is_near_color(white));
}

TEST(Shadows, ATorchRightOnAWallShinesAwayFromIt) {
    LitScene scene;
    scene.world().spawn(Transform{{24, 24}}, ShadowCaster{Box{{16, 200}}});
    scene.add_sun({32, 20}, 4);
    EXPECT_LT(worst_miss(scene.picture(), [](Vec2 at) { return at.x > 32 ? 1.0f : at.x < 16 ? 0.0f : -1; }), 0.004f);
}

TEST(Shadows, ACasterOutOfViewShadesTheViewAndAFullMaskIsUsedAgain) {
    LitScene scene({200, 150});
    scene.world().spawn(Transform{{-40, 75}}, ShadowCaster{Box{{10, 20}}});
    const auto one = scene.world().spawn(PointLight{3000}, Transform{{-100, 75}});
    const Pixels wanted = scene.picture();
    EXPECT_EQ(wanted.at(20, 75), black);
    EXPECT_GT(wanted.at(20, 5).r, 250);
    scene.world().destroy(one);
    for (int i = 0; i < 8; ++i)
        scene.world().spawn(PointLight{.radius = 3000, .intensity = 0.125f}, Transform{{-100, 75}});
    EXPECT_LT(difference(scene.picture(), wanted), 0.04f);
}

} // namespace reprise::test::shadows
