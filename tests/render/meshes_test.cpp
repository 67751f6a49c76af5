#include <reprise/canvas/shader.hpp>

#include "render/test_renderer.hpp"

#include <cmath>

namespace reprise::test::render_meshes {

using testing::HasSubstr;

constexpr int two_triangles[] = {0, 1, 2, 2, 0, 3};

std::array<MeshVertex, 4> sheet_of(Vec2 size, Vec2 uv = {1, 1}) {
    return {{{{0, 0}, {0, 0}}, {{size.x, 0}, {uv.x, 0}}, {size, uv}, {{0, size.y}, {0, uv.y}}}};
}

TEST(Meshes, ShowTheirSourceTransformedTintedAndRepeated) {
    TestRenderer gfx;
    const Image image = gfx.add({"WWWW", "WRGW", "WBYW"}), tile = gfx.add({"RG"});
    const std::array square = sheet_of({2, 2}), overhang = sheet_of({4, 1}, {2, 0.5f});
    const Art art = gfx.art({8, 4}, [&](Canvas& canvas) {
        Mesh mesh{.vertices = square, .indices = two_triangles, .image = image, .source = {1, 1, 2, 2}};
        canvas.mesh(mesh);
        mesh.transform = {.position = {4, 0}, .rotation = pi / 2};
        canvas.mesh(mesh);
        mesh.transform = {.position = {8, 0}, .scale = {-2, 1}};
        mesh.tint = red;
        canvas.mesh(mesh);
        canvas.mesh({overhang, two_triangles, image, {1, 1, 2, 2}, false, {{0, 2}}});
        canvas.mesh({overhang, two_triangles, tile, {}, true, {{0, 3}}});
    });
    EXPECT_EQ(art, (Art{"RGBR..RR", "BYYGRR..", "RGGG....", "RGRG...."}));
    EXPECT_EQ(gfx.renderer.stats().triangles, 10);
    EXPECT_EQ(gfx.renderer.stats().draw_calls, 2);
}

TEST(Meshes, InterpolateTheirColoursWithoutTheColourOfATransparentVertex) {
    TestRenderer gfx;
    const MeshVertex triangle[] = {{.position = {0, -20}, .color = red},
                                   {.position = {4, 0}, .color = {0, 255, 0, 0}},
                                   {.position = {0, 20}, .color = red}};
    const Pixels picture = gfx.picture({4, 1}, [&](Canvas& canvas) { canvas.mesh({triangle}); }, blue);
    EXPECT_THAT(picture.at(0, 0), is_near_color(Color{223, 0, 32}));
    EXPECT_THAT(picture.at(2, 0), is_near_color(Color{96, 0, 159}));
}

TEST(Meshes, ObeyLayersClipsBlendsEffectsAndCameras) {
    TestRenderer gfx;
    const Shader paint =
        gfx.assets.add("paint.glsl", ShaderSource{"vec4 shade(vec2 uv) { return vec4(uv.x > 0.5, 0, 0, 1); }"});
    const std::array strip = sheet_of({3, 1});
    const Art art = gfx.art({8, 1}, [&](detail::FrameCanvas& canvas) {
        canvas.look_through({.center = {2, 0.5f}, .zoom = 2});
        canvas.set_layer(2);
        canvas.rect({2, 0, 0.5f, 1}, blue);
        canvas.set_layer(0);
        canvas.rect({0, 0, 4, 1}, green);
        canvas.set_layer(1);
        canvas.clip({0, 0, 2.5f, 1});
        canvas.set_blend(Blend::add);
        canvas.set_effect({paint});
        canvas.mesh({strip, two_triangles});
    });
    EXPECT_EQ(art, Art{"GGGYBGGG"});
}

TEST(Meshes, MayHaveMoreVerticesThanSixteenBitsCount) {
    TestRenderer gfx;
    std::vector<MeshVertex> vertices(70'000);
    vertices.insert(vertices.end(), {{{0, 0}}, {{9, 0}}, {{0, 9}}});
    const int last[] = {70'000, 70'001, 70'002};
    EXPECT_EQ(gfx.art({2, 1}, [&](Canvas& canvas) { canvas.mesh({vertices, last}); }), Art{"WW"});
}

TEST(Meshes, AreCheckedEvenOutOfView) {
    TestRenderer gfx;
    const Image image = gfx.add({"RG"});
    const std::array square = sheet_of({2, 2});
    const auto error_in = [&](Mesh mesh) {
        mesh.transform.position = {500, 0};
        return error_of([&] { gfx.art({1, 1}, [&](Canvas& canvas) { canvas.mesh(mesh); }); });
    };
    const int beyond[] = {0, 1, 4}, negative[] = {-1, 1, 2};
    EXPECT_THAT(error_in({square, beyond}), HasSubstr("indices[2] is 4, but it has 4 vertices"));
    EXPECT_THAT(error_in({square, negative}), HasSubstr("indices[0] is -1"));
    EXPECT_THAT(error_in({square, std::span(two_triangles).first(4)}),
                HasSubstr("4 indices, but each triangle takes three"));
    EXPECT_THAT(error_in({square}), HasSubstr("4 vertices and no indices"));
    EXPECT_THAT(error_in({square, two_triangles, image, {1, 0, 2, 1}}),
                HasSubstr("reaches outside its image of 2 x 1"));
}

TEST(Meshes, WhatIsEmptyOutOfViewOrNotANumberCostsNothing) {
    TestRenderer gfx;
    const std::array square = sheet_of({2, 2}), broken = sheet_of({2, NAN});
    gfx.art({2, 2}, [&](Canvas& canvas) {
        canvas.mesh({});
        canvas.mesh({broken, two_triangles});
        canvas.mesh({.vertices = square, .indices = two_triangles, .transform = {{9, 0}}});
    });
    EXPECT_EQ(gfx.renderer.stats().draw_calls, 0);
}

} // namespace reprise::test::render_meshes
