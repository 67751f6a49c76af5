#include <reprise/canvas/shader.hpp>

#include "render/test_renderer.hpp"

#include <cmath>
#include <functional>

namespace reprise::test::render_smooth_shapes {

constexpr Vec2i size{48, 48};
using Inside = std::function<bool(Vec2)>;

float distance_to(Vec2 p, Vec2 a, Vec2 b) {
    return distance(p, lerp(a, b, std::clamp(dot(p - a, b - a) / dot(b - a, b - a), 0.0f, 1.0f)));
}

Inside in_polygon(std::vector<Vec2> points) {
    return [points = std::move(points)](Vec2 p) {
        bool inside = false;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Vec2 a = points[i], b = points[(i + 1) % points.size()];
            if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y)) inside = !inside;
        }
        return inside;
    };
}

Inside near_path(std::vector<Vec2> points, float reach) {
    return [points = std::move(points), reach](Vec2 p) {
        for (std::size_t i = 1; i < points.size(); ++i)
            if (distance_to(p, points[i - 1], points[i]) < reach) return true;
        return false;
    };
}

Inside in_rounded(Rect area, float radius) {
    return [=](Vec2 p) {
        const Rect core = area.grown(-radius);
        return distance(p, {std::clamp(p.x, core.x, core.right()), std::clamp(p.y, core.y, core.bottom())}) <= radius;
    };
}

Inside without(Inside whole, Inside hole) {
    return [whole = std::move(whole), hole = std::move(hole)](Vec2 p) { return whole(p) && !hole(p); };
}

/// The share of a pixel that is inside, from 64 samples if its corners or its middle disagree.
float coverage_of(const Inside& inside, Vec2 corner) {
    int count = 0;
    for (const Vec2 probe : {Vec2{0, 0}, {1, 0}, {0, 1}, {1, 1}, {0.5f, 0.5f}}) count += inside(corner + probe);
    if (count % 5 == 0) return count > 0 ? 1 : 0;
    count = 0;
    for (int i = 0; i < 64; ++i) count += inside(corner + (Vec2(Vec2i{i, i * 19 % 64}) + Vec2{0.5f, 0.5f}) / 64);
    return static_cast<float>(count) / 64;
}

bool is_covered(const Inside& inside, Rect area) {
    for (int i = 0; i < 81; ++i)
        if (!inside(area.position() + area.size() * Vec2(Vec2i{i % 9, i / 9}) / 8)) return false;
    return true;
}

float ink_of(const Pixels& picture) {
    int sum = 0;
    for (const Color color : picture.colors) sum += color.r;
    return static_cast<float>(sum) / 255;
}

struct Shape {
    const char* name;
    std::function<void(Canvas&, Color)> draw;
    Inside inside;
};

std::vector<Shape> shapes() {
    static const std::vector<Vec2> triangle{{4.2f, 40}, {44, 33.5f}, {17, 5.3f}};
    static const std::vector<Vec2> arrow{{3, 19}, {25, 17}, {24, 5}, {45, 22}, {27, 43}, {26, 30}, {4, 31.5f}};
    static const std::vector<Vec2> knot{{7, 40}, {30, 6}, {41, 20}, {8, 15}, {9, 17}, {39, 39}};
    static const std::vector<Vec2> bend{{8.3f, 12.4f}, {34.3f, 12.4f}, {34.3f, 38.4f}};
    const Rect box{5.25f, 8.5f, 37.4f, 29.1f};
    const auto bent = [](LineJoin join, LineCap cap) {
        return [=](Canvas& c, Color k) { c.polyline(bend, k, {.thickness = 10, .join = join, .cap = cap}); };
    };
    return {
        {"circle", [](Canvas& c, Color k) { c.circle({24.5f, 23.5f}, 19.3f, k); },
         [](Vec2 p) { return distance(p, {24.5f, 23.5f}) < 19.3f; }},
        {"ring", [](Canvas& c, Color k) { c.circle_outline({24, 24.2f}, 20, k, 3.5f); },
         [](Vec2 p) { return std::abs(distance(p, {24, 24.2f}) - 18.25f) < 1.75f; }},
        {"ellipse", [](Canvas& c, Color k) { c.ellipse({24, 23.5f}, {22, 7}, k); },
         [](Vec2 p) { return length((p - Vec2{24, 23.5f}) / Vec2{22, 7}) < 1; }},
        {"rounded", [=](Canvas& c, Color k) { c.rounded_rect(box, 9, k); }, in_rounded(box, 9)},
        {"capsule", [=](Canvas& c, Color k) { c.rounded_rect(box, 999, k); }, in_rounded(box, 14.5f)},
        {"wide border", [=](Canvas& c, Color k) { c.rounded_rect_outline(box, 5, k, 9); },
         without(in_rounded(box, 5), in_rounded(box.grown(-9), 0))},
        {"border", [=](Canvas& c, Color k) { c.rect_outline(box, k, 2); },
         without(in_rounded(box, 0), in_rounded(box.grown(-2), 0))},
        {"line", [](Canvas& c, Color k) { c.line({6, 9}, {42, 36}, k, 5); },
         in_polygon({{7.5f, 7}, {43.5f, 34}, {40.5f, 38}, {4.5f, 11}})},
        {"triangle", [](Canvas& c, Color k) { c.polygon(triangle, k); }, in_polygon(triangle)},
        {"concave", [](Canvas& c, Color k) { c.polygon(arrow, k); }, in_polygon(arrow)},
        {"knot", [](Canvas& c, Color k) { c.polyline(knot, k, {7, LineJoin::round, LineCap::round}); },
         near_path(knot, 3.5f)},
        {"mitre, butt", bent(LineJoin::mitre, LineCap::butt),
         in_polygon({{8.3f, 7.4f}, {39.3f, 7.4f}, {39.3f, 38.4f}, {29.3f, 38.4f}, {29.3f, 17.4f}, {8.3f, 17.4f}})},
        {"bevel, square", bent(LineJoin::bevel, LineCap::square),
         in_polygon({{3.3f, 7.4f},
                     {34.3f, 7.4f},
                     {39.3f, 12.4f},
                     {39.3f, 43.4f},
                     {29.3f, 43.4f},
                     {29.3f, 17.4f},
                     {3.3f, 17.4f}})},
        {"dot",
         [](Canvas& c, Color k) { c.polyline(std::span(bend).first(1), k, {.thickness = 12, .cap = LineCap::round}); },
         [](Vec2 p) { return distance(p, bend[0]) < 6; }},
    };
}

TEST(SmoothShapes, EachPixelIsAsBrightAsTheShapeCoversItAndIsBlendedOnce) {
    TestRenderer gfx({}, Scaling::smooth);
    for (const Shape& shape : shapes()) {
        const Pixels opaque = gfx.picture(size, [&](Canvas& canvas) { shape.draw(canvas, white); });
        const Pixels added = gfx.picture(size, [&](Canvas& canvas) {
            canvas.set_blend(Blend::add);
            shape.draw(canvas, {100, 0, 0});
        });
        float area = 0, worst = 0;
        int seams = 0, doubled = 0;
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) {
                const float exact = coverage_of(shape.inside, Vec2(Vec2i{x, y}));
                area += exact;
                worst = std::max(worst, std::abs(opaque.at(x, y).r / 255.0f - exact));
                const Rect around = Rect::at(Vec2(Vec2i{x, y}), {1, 1}).grown(0.5f);
                if (exact == 1 && opaque.at(x, y) != white) seams += is_covered(shape.inside, around);
                doubled += std::abs(added.at(x, y).r - opaque.at(x, y).r * 100 / 255) > 1;
            }
        }
        // A hard edge is off by a half. A ramp is off by up to a quarter at a right angle, and by more at a sharp one.
        EXPECT_LT(worst, 0.33f) << shape.name;
        EXPECT_NEAR(ink_of(opaque), area, 4) << shape.name;
        EXPECT_EQ(seams, 0) << shape.name;
        EXPECT_EQ(doubled, 0) << shape.name;
    }
}

TEST(SmoothShapes, ARotatedImageHasSoftEdges) {
    TestRenderer gfx({}, Scaling::smooth);
    const Image large = gfx.assets.add("large", filled({100, 100}, white));
    const Shader inside =
        gfx.assets.add("inside.glsl", ShaderSource{"vec4 shade(vec2 uv) { return vec4(uv == clamp(uv, 0.0, 1.0)); }"});
    const Vec2 center{24.3f, 23.6f};
    for (int step = 0; step < 12; ++step) {
        const float angle = 0.1f + static_cast<float>(step) * 0.55f;
        const Vec2 sides{31, step % 4 == 3 ? 0.4f : 18}, across = from_angle(angle), down{-across.y, across.x};
        const Pixels picture = gfx.picture(size, [&](detail::FrameCanvas& canvas) {
            canvas.look_through({.center = Vec2(size) / 4, .zoom = 2});
            if (step % 3 == 2) canvas.set_effect({inside});
            canvas.image(step % 3 ? large : Image{}, center / 2,
                         {.size = sides / 2, .rotation = angle, .flip_x = step % 2 == 0});
        });
        const Inside is_inside = [&](Vec2 p) {
            return std::abs(dot(p - center, across)) < sides.x / 2 && std::abs(dot(p - center, down)) < sides.y / 2;
        };
        EXPECT_NEAR(ink_of(picture), sides.x * sides.y, 1.5f) << step;
        if (sides.y < 1) continue;
        float worst = 0;
        for (int y = 0; y < size.y; ++y)
            for (int x = 0; x < size.x; ++x)
                worst =
                    std::max(worst, std::abs(picture.at(x, y).r / 255.0f - coverage_of(is_inside, Vec2(Vec2i{x, y}))));
        EXPECT_LT(worst, 0.25f) << step; // A hard edge is off by a half.
    }
}

TEST(SmoothShapes, TurnedTilesAndStripsOfQuadsHaveNoSeamBesideARotatedImage) {
    TestRenderer gfx({}, Scaling::smooth);
    const Image tile = gfx.assets.add("tile", filled({4, 4}, green));
    const auto green_of = [&](FunctionRef<void(Canvas&, Vec2, int)> draw_tile) {
        const Pixels picture = gfx.picture({16, 16}, [&](Canvas& canvas) {
            canvas.image(tile, {8, 8}, {.rotation = 1});
            for (int i = 0; i < 100; ++i) draw_tile(canvas, Vec2(Vec2i{i % 10 - 4, i / 10 - 4}) * 8.3f, i);
        });
        return count_of(picture, green);
    };
    EXPECT_EQ(green_of([&](Canvas& canvas, Vec2 at, int i) {
                  canvas.image(tile, at, {.size = {8.3f, 8.3f}, .rotation = static_cast<float>(i) * pi / 2});
              }),
              16 * 16);
    EXPECT_EQ(green_of([&](Canvas& canvas, Vec2 at, int) {
                  auto corners = detail::corners_of(Rect::at(at, {8.3f, 8.3f}));
                  for (Vec2& corner : corners) corner = Vec2{0.8f, 0.6f} * corner.x + Vec2{-0.6f, 0.8f} * corner.y;
                  canvas.quad({.image = tile, .corners = corners});
              }),
              16 * 16);
}

TEST(SmoothShapes, UnderPixelScalingTheSameShapesHaveHardEdgesAndOneShade) {
    TestRenderer gfx;
    for (const Shape& shape : shapes()) {
        const Pixels picture = gfx.picture(size, [&](Canvas& canvas) { shape.draw(canvas, {255, 255, 255, 100}); });
        int wrong = 0;
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) {
                const float exact = coverage_of(shape.inside, Vec2(Vec2i{x, y}));
                const int shade = picture.at(x, y).r;
                wrong += !(shade == 100 && exact > 0.1f) && !(shade == 0 && exact < 0.9f);
            }
        }
        EXPECT_EQ(wrong, 0) << shape.name;
    }
}

TEST(SmoothShapes, AnOutlineOfAnyWidthHasTheInkOfItsArea) {
    TestRenderer gfx({}, Scaling::smooth);
    const Vec2 diamond[] = {{24, 9}, {36, 25}, {20, 37}, {8, 21}};
    for (const float width : {0.2f, 0.7f, 1.0f, 2.6f, 9.0f}) {
        const auto expect_ink = [&](float area, FunctionRef<void(detail::FrameCanvas&)> draw) {
            EXPECT_NEAR(ink_of(gfx.picture(size, draw)) / area, 1, 0.04f) << width << " wide, of area " << area;
        };
        expect_ink(pi * width * (40 - width), [&](Canvas& c) { c.circle_outline({24, 24}, 20, white, width); });
        expect_ink(4 * width * (30 - width), [&](Canvas& c) { c.rect_outline({5.3f, 5, 30, 30}, white, width); });
        expect_ink(80 * width, [&](Canvas& c) { c.polygon_outline(diamond, white, width); });
        expect_ink(45 * width, [&](Canvas& c) { c.line({6, 9}, {42, 36}, white, width); });
    }
    const auto filled =
        gfx.picture(size, [](Canvas& canvas) { canvas.ellipse_outline({24, 24}, {20, 9}, white, 500); });
    EXPECT_NEAR(ink_of(filled), pi * 20 * 9, 4);
    // A band of constant width has the perimeter times that, less a circle.
    const auto band = gfx.picture(size, [](Canvas& canvas) { canvas.ellipse_outline({24, 24}, {20, 10}, white, 4); });
    EXPECT_NEAR(ink_of(band), 96.88f * 4 - pi * 16, 4);
}

TEST(SmoothShapes, AThinLineKeepsItsWeightAsItMovesAndWhereItCrossesItself) {
    TestRenderer gfx({}, Scaling::smooth);
    for (int step = 0; step < 8; ++step) {
        const float y = 3 + static_cast<float>(step) / 8;
        EXPECT_NEAR(ink_of(gfx.picture({20, 8}, [&](Canvas& c) { c.rect({0, y, 20, 0.4f}, white); })), 8, 0.3f) << y;
    }
    const Vec2 loop[] = {{0, 10.5f}, {30, 10.5f}, {30, 1}, {15.4f, 1}, {15.4f, 30}};
    const Pixels picture = gfx.picture(size, [&](Canvas& canvas) { canvas.polyline(loop, {255, 255, 255, 200}); });
    for (int x = 0; x < 28; ++x) EXPECT_NEAR(picture.at(x, 10).r, 200, 1) << x;
}

TEST(SmoothShapes, AMitreBeyondItsLimitIsBevelled) {
    TestRenderer gfx({}, Scaling::smooth);
    const Vec2 spike[] = {{-20, 4}, {10, 10}, {-20, 16}};
    for (const float limit : {4.0f, 6.0f}) {
        const Pixels picture = gfx.picture(
            {40, 20}, [&](Canvas& canvas) { canvas.polyline(spike, red, {.thickness = 8, .mitre_limit = limit}); });
        EXPECT_EQ(picture.at(20, 10), limit > 5 ? red : black);
    }
}

TEST(SmoothShapes, AnEdgeIsOnePixelWideAtAnyZoom) {
    TestRenderer gfx({}, Scaling::smooth);
    for (const float zoom : {0.125f, 1.0f, 16.0f}) {
        const Art art = gfx.art({6, 3}, [&](detail::FrameCanvas& canvas) {
            canvas.look_through({.center = {}, .zoom = zoom});
            canvas.rounded_rect({-2 / zoom, -9 / zoom, 3.5f / zoom, 18 / zoom}, 0, red);
        });
        EXPECT_EQ(art[1], ".RRR?.") << zoom;
    }
}

TEST(SmoothShapes, UprightRectanglesMeetWithoutASeam) {
    TestRenderer gfx({}, Scaling::smooth);
    const Pixels picture = gfx.picture({20, 4}, [](Canvas& canvas) {
        for (int i = -1; i < 20; ++i) canvas.rect({static_cast<float>(i) * 1.25f + 0.1f, -1, 1.25f, 6}, red);
    });
    EXPECT_EQ(count_of(picture, red), 20 * 4);
}

TEST(SmoothShapes, ShareADrawCallUnlessTheirPiecesOverlap) {
    TestRenderer gfx({}, Scaling::smooth);
    const Vec2 path[] = {{2, 2}, {20, 4}, {4, 20}}, far[] = {{32, 2}, {45, 4}, {34, 20}};
    gfx.picture(size, [&](Canvas& canvas) {
        canvas.circle({9, 9}, 5, red.faded(0.5f));
        canvas.polygon(path, red.faded(0.5f));
        canvas.polyline(path, red);
    });
    EXPECT_EQ(gfx.renderer.stats().draw_calls, 1);
    const Pixels picture = gfx.picture(size, [&](Canvas& canvas) {
        canvas.set_blend(Blend::add);
        // The first and the last have the same stencil value and depth.
        for (int i = 0; i <= 255; ++i) canvas.polyline(i % 255 == 0 ? path : far, {1, 0, 0}, {6, LineJoin::round});
    });
    EXPECT_EQ(picture.at(19, 4), (Color{2, 0, 0}));
    EXPECT_EQ(picture.at(44, 4), (Color{254, 0, 0}));
}

TEST(SmoothShapes, AShaderSeesTheirBoxAndCannotHardenTheirEdge) {
    TestRenderer gfx({}, Scaling::smooth);
    const Shader halves = gfx.assets.add(
        "halves.glsl", ShaderSource{"vec4 shade(vec2 uv) { return vec4(uv.x < 0.5, uv.x >= 0.5, 0, 1); }"});
    const Art art = gfx.art({8, 3}, [&](Canvas& canvas) {
        canvas.set_effect({halves});
        canvas.rounded_rect({1.5f, -1, 5, 5}, 0, white);
    });
    EXPECT_EQ(art[1], ".?RRGG?.");
}

TEST(SmoothShapes, WhatIsEmptyOrNotANumberDrawsNothing) {
    for (const Scaling scaling : {Scaling::pixels, Scaling::smooth}) {
        TestRenderer gfx({}, scaling);
        const Vec2 line[] = {{0, 0}, {4, 4}, {8, 8}}, broken[] = {{0, 0}, {8, 1}, {NAN, 4}, {0, 8}};
        const Pixels picture = gfx.picture({8, 8}, [&](Canvas& canvas) {
            for (const float bad : {0.0f, -3.0f, NAN}) {
                canvas.circle({4, 4}, bad, red);
                canvas.ellipse({4, 4}, {3, bad}, red);
                canvas.rounded_rect_outline({0, 0, 8, 8}, 2, red, bad);
                canvas.polyline(line, red, {.thickness = bad});
            }
            canvas.polyline(line, red, {.thickness = HUGE_VALF});
            canvas.line({4, 4}, {4, 4}, red, 3);
            canvas.line({4, 4}, {NAN, 4}, red, 3);
            canvas.polygon(line, red);
            canvas.polygon(broken, red);
            canvas.polyline(broken, red);
            canvas.polyline({}, red, {.cap = LineCap::round});
        });
        EXPECT_EQ(count_of(picture, black), 64);
    }
}

} // namespace reprise::test::render_smooth_shapes
