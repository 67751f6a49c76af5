#include <reprise/canvas/shader.hpp>

#include "render/test_scene.hpp"

namespace reprise::test::render_masks {

using testing::HasSubstr;

/// Masks by the columns from `first` to before `end`.
void mask_columns(Canvas& canvas, float first, float end, MaskMode mode = MaskMode::inside) {
    canvas.mask([&] { canvas.rect({first, 0, end - first, 99}, blue); }, mode);
}

TEST(Masks, NestInvertAndEndWithTheirScope) {
    TestRenderer gfx;
    const Art art = gfx.art({6, 7}, [](Canvas& canvas) {
        float y = 0;
        for (const MaskMode outer : {MaskMode::inside, MaskMode::outside}) {
            const Canvas::Scope scope{canvas};
            mask_columns(canvas, 1, 4, outer);
            for (const MaskMode inner : {MaskMode::inside, MaskMode::outside}) {
                const Canvas::Scope inner_scope{canvas};
                mask_columns(canvas, 3, 5, inner);
                canvas.rect({0, y++, 6, 1}, red);
            }
            canvas.rect({0, y++, 6, 1}, green);
        }
        canvas.rect({0, y, 6, 1}, white);
    });
    EXPECT_EQ(art, (Art{"...R..", ".RR...", ".GGG..", "....R.", "R....R", "G...GG", "WWWWWW"}));
}

TEST(Masks, SoftOnesMultiply) {
    TestRenderer gfx;
    const Image ramp = gfx.assets.add("ramp", Pixels{3, 1, {{9, 9, 9, 0}, {9, 9, 9, 64}, {9, 9, 9, 255}}});
    const auto reds = [&](MaskMode mode) {
        const Pixels picture = gfx.picture({3, 1}, [&](Canvas& canvas) {
            canvas.mask([&] { canvas.rect({0, 0, 3, 1}, {.a = 128}); });
            canvas.mask([&] { canvas.image(ramp, {}, {.origin = {}}); }, mode);
            canvas.rect({0, 0, 3, 1}, red);
        });
        return std::vector<float>{1.0f * picture.at(0, 0).r, 1.0f * picture.at(1, 0).r, 1.0f * picture.at(2, 0).r};
    };
    EXPECT_THAT(reds(MaskMode::inside), testing::Pointwise(testing::FloatNear(1), {0, 32, 128}));
    EXPECT_THAT(reds(MaskMode::outside), testing::Pointwise(testing::FloatNear(1), {128, 96, 0}));
}

TEST(Masks, AnythingCanMaskAnything) {
    TestRenderer gfx({}, Scaling::smooth);
    const Image image = gfx.add({"W W", "WW ", " WW"});
    const Vec2 path[] = {{1, 14}, {8, 2}, {15, 14}};
    const MeshVertex triangle[] = {{{0, 0}}, {{16, 3}}, {{2, 16}, {}, clear}};
    const RenderTarget target{"target"};
    const std::function<void(Canvas&)> things[] = {
        [&](Canvas& canvas) { canvas.image(image, {8, 8}, {.size = {14, 14}}); },
        [&](Canvas& canvas) { canvas.text("Hi", {3, 2}, {.color = {.a = 200}, .outline = white}); },
        [&](Canvas& canvas) { canvas.polyline(path, {.a = 200}, {4, LineJoin::round}); },
        [&](Canvas& canvas) { canvas.mesh({triangle}); },
        [&](Canvas& canvas) {
            canvas.draw_to(target, clear, [&] { canvas.circle({7, 7}, 6, white); });
            canvas.image(target.image(), {8, 8});
        },
        [&](Canvas& canvas) {
            const Canvas::Scope scope{canvas};
            mask_columns(canvas, 5, 8, MaskMode::outside);
            canvas.circle({8, 8}, 7, white);
        },
    };
    for (const auto& mask : things) {
        const Pixels of_mask = gfx.picture({16, 16}, mask);
        EXPECT_LT(count_of(of_mask, black), 240);
        for (const auto& thing : things) {
            const Pixels of_thing = gfx.picture({16, 16}, thing);
            const Pixels both = gfx.picture({16, 16}, [&](Canvas& canvas) {
                canvas.mask([&] { mask(canvas); });
                thing(canvas);
            });
            int wrong = 0;
            for (std::size_t i = 0; i < both.colors.size(); ++i)
                wrong += std::abs(both.colors[i].r - (of_mask.colors[i] * of_thing.colors[i]).r) > 2;
            EXPECT_EQ(wrong, 0) << &mask - things << " masks " << &thing - things;
        }
    }
}

TEST(Masks, WhatIsMaskedKeepsItsLayerAndItsBlend) {
    TestRenderer gfx;
    const Art art = gfx.art({4, 3}, [](Canvas& canvas) {
        {
            const Canvas::Scope scope{canvas};
            canvas.set_blend(Blend::erase);
            mask_columns(canvas, 0, 3);
            canvas.set_blend(Blend::add);
            canvas.rect({0, 0, 4, 3}, blue);
            canvas.set_layer(2);
            canvas.rect({0, 0, 4, 2}, red);
        }
        canvas.set_layer(1);
        canvas.clip({0, 1, 4, 2});
        mask_columns(canvas, 2, 4);
        canvas.rect({0, 0, 4, 3}, green);
    });
    EXPECT_EQ(art, (Art{"???.", "??YG", "BBGG"}));
}

TEST(Masks, LimitAFilter) {
    TestRenderer gfx;
    const Shader swap = gfx.assets.add("swap.glsl", ShaderSource{"vec4 shade(vec2 uv) { return image(uv).grba; }"});
    const Art art = gfx.art({4, 1}, [&](Canvas& canvas) {
        canvas.rect({0, 0, 4, 1}, red);
        mask_columns(canvas, 1, 3);
        canvas.filter({swap});
    });
    EXPECT_EQ(art, Art{"RGGR"});
}

TEST(Masks, WorkInARenderTargetOfAnotherSize) {
    TestRenderer gfx;
    const RenderTarget target{"wide", {8, 1}};
    const Art art = gfx.art({4, 1}, [&](Canvas& canvas) {
        canvas.set_space(Space::screen);
        mask_columns(canvas, 0, 3);
        canvas.draw_to(target, green, [&] {
            mask_columns(canvas, 5, 8);
            canvas.rect({0, 0, 8, 1}, red);
        });
        canvas.image(target.image(), {-4, 0}, {.origin = {}});
    });
    EXPECT_EQ(art, Art{"GRR."});
}

TEST(Masks, OfLayersHideSpritesForEachCameraOfASplitScreen) {
    const OffscreenContext context;
    TestScene scene({8, 2});
    scene.world().spawn(Camera{.center = {2, 1}, .viewport = {0, 0, 4, 2}});
    scene.world().spawn(Camera{.center = {3, 1}, .viewport = {4, 0, 4, 2}});
    scene.world().spawn(Transform{}, Sprite{.size = {20, 20}, .tint = green, .layer = 4});
    scene.world().spawn(Transform{}, Sprite{.size = {20, 20}, .tint = red, .layer = 5});
    scene.world().spawn(Transform{}, Sprite{.size = {20, 1}, .origin = {}, .tint = blue, .layer = 7});
    scene.draw = [](Canvas& canvas) {
        canvas.mask_layers(5, 6, [&] { canvas.rect({2, 0, 1, 2}, white); }, MaskMode::outside);
        canvas.set_layer(6);
        mask_columns(canvas, 1, 3);
        canvas.rect({0, 0, 9, 2}, yellow);
    };
    EXPECT_EQ(art_of(scene.picture()), (Art{"BBBBBBBB", "RYGRYGRR"}));

    scene.draw = [](Canvas& canvas) {
        canvas.set_space(Space::screen);
        canvas.mask_layers(5, 7, [&] { canvas.rect({3, 0, 3, 2}, white); });
    };
    EXPECT_EQ(art_of(scene.picture()), (Art{"GGGBBBGG", "GGGRRRGG"}));
}

TEST(Masks, TooManyInEachOtherAreAnErrorThatLeavesTheRendererSound) {
    TestRenderer gfx;
    const auto nested = [&](int depth) {
        return gfx.art({2, 1}, [&](Canvas& canvas) {
            for (int i = 0; i < depth; ++i) mask_columns(canvas, 0, 1);
            canvas.rect({0, 0, 2, 1}, red);
        })[0];
    };
    EXPECT_EQ(nested(8), "R.");
    EXPECT_THAT(error_of([&] { nested(9); }), HasSubstr("masks lie more than 8 deep"));
    EXPECT_EQ(nested(0), "RR");
    EXPECT_THAT(error_of([&] { gfx.art({1, 1}, [](Canvas& canvas) { canvas.mask_layers(3, 2, [] {}); }); }),
                HasSubstr("the first layer, 3, is above the last, 2"));
}

} // namespace reprise::test::render_masks
