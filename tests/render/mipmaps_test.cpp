#include <reprise/canvas/shader.hpp>
#include <reprise/sprite/draw_sprite.hpp>
#include <reprise/sprite/sheet.hpp>

#include "render/test_renderer.hpp"

namespace reprise::test::render_mipmaps {

Pixels checkers(Vec2i size, Color one = white, Color other = black) {
    Pixels pixels = filled(size, one);
    for (int y = 0; y < size.y; ++y)
        for (int x = y % 2; x < size.x; x += 2) pixels.at(x, y) = other;
    return pixels;
}

/// How far any pixel's red is from a half.
int moire_of(const Pixels& picture) {
    int worst = 0;
    for (const Color color : picture.colors) worst = std::max(worst, std::abs(color.r - 128));
    return worst;
}

TEST(Mipmaps, AFinePatternDrawnSmallIsAnEvenGreyWhereverItMoves) {
    TestRenderer gfx({}, Scaling::smooth);
    const Shader plain = gfx.assets.add("plain.glsl", ShaderSource{"vec4 shade(vec2 uv) { return image(uv); }"});
    // The second has a texture of its own.
    for (const Vec2i size : {Vec2i{301, 203}, Vec2i{1101, 203}}) {
        const Image image = gfx.assets.add("checkers", checkers(size));
        for (int step = 0; step < 12; ++step) {
            const auto n = static_cast<float>(step);
            const Pixels picture = gfx.picture({8, 8}, [&](Canvas& canvas) {
                if (step % 2) canvas.set_effect({plain});
                const float scale = 0.49f - n * 0.035f;
                canvas.image(image, {4 + n * 0.13f, 4}, {.rotation = step % 3 ? 0 : n, .scale = {scale, scale}});
            });
            EXPECT_LE(moire_of(picture), 3) << size.x << ", step " << step;
        }
    }
}

TEST(Mipmaps, ServeRepeatingImagesMeshesAndRenderTargets) {
    TestRenderer gfx({}, Scaling::smooth);
    const Image image = gfx.assets.add("checkers", checkers({64, 64}));
    const auto moire = [&](FunctionRef<void(detail::FrameCanvas&)> draw) {
        return moire_of(gfx.picture({9, 9}, draw));
    };
    const auto corners = detail::corners_of({0, 0, 9, 9});
    EXPECT_LE(moire([&](Canvas& canvas) { canvas.quad({image, {-50, 3, 131, 131}, corners, {}, true}); }), 3);
    const MeshVertex triangle[] = {{{0, 0}, {0, 0}}, {{19, 0}, {1, 0}}, {{0, 19}, {0, 1}}};
    EXPECT_LE(moire([&](Canvas& canvas) { canvas.mesh({.vertices = triangle, .image = image}); }), 3);

    const RenderTarget target{"target", {64, 64}};
    const auto through_target = [&](Color tint) {
        return gfx.picture({9, 9}, [&](Canvas& canvas) {
            canvas.set_space(Space::screen);
            canvas.draw_to(target, black, [&] { canvas.image(image, {32, 32}, {.tint = tint}); });
            canvas.quad({.image = target.image(), .corners = corners});
        });
    };
    EXPECT_LE(moire_of(through_target(white)), 3);
    EXPECT_THAT(through_target(blue).at(4, 4), is_near_color(Color{0, 0, 128}));
}

TEST(Mipmaps, NeverShowTheNextFrameOrTheNextImageInTheAtlas) {
    TestRenderer gfx({}, Scaling::smooth);
    const Image before = gfx.assets.add("before", filled({37, 90}, red));
    const Image whole = gfx.assets.add("whole", filled({45, 53}, green));
    for (const int width : {150, 1131}) {
        Pixels sheet = filled({width, 141}, red);
        for (int y = 41; y < 41 + 59; ++y)
            for (int x = 51; x < 51 + 47; ++x) sheet.at(x, y) = green;
        const Image frames = gfx.assets.add("sheet", sheet);
        for (const float side : {40.0f, 23.0f, 11.0f, 5.0f, 3.0f, 1.0f}) {
            const Pixels picture = gfx.picture({80, 40}, [&](Canvas& canvas) {
                canvas.image(before, {}, {.tint = clear});
                canvas.image(whole, {}, {.size = {side, side}, .origin = {}});
                canvas.image(frames, {40, 0}, {.source = {51, 41, 47, 59}, .size = {side, side}, .origin = {}});
            });
            EXPECT_EQ(count_of(picture, green), 2 * side * side) << width << ", " << side;
        }
    }
}

TEST(Mipmaps, ASquashedImageIsEvenAlongThatAxisAndSharpAlongTheOther) {
    TestRenderer gfx({}, Scaling::smooth);
    // Fine stripes, on every other column.
    Pixels pixels = filled({8, 64}, black);
    for (int y = 0; y < pixels.height; y += 2)
        for (int x = 0; x < pixels.width; x += 2) pixels.at(x, y) = white;
    const Image image = gfx.assets.add("stripes", pixels);
    for (const float height : {5.0f, 11.0f, 23.0f}) {
        const Pixels picture =
            gfx.picture({8, 4}, [&](Canvas& canvas) { canvas.nine_slice({image}, {0, 0, 8, height}); });
        for (int y = 0; y < picture.height; ++y)
            for (int x = 0; x < picture.width; ++x)
                EXPECT_NEAR(picture.at(x, y).r, x % 2 ? 0 : 128, x % 2 ? 2 : 40) << height << ": " << x << ", " << y;
    }
}

TEST(Mipmaps, LeaveNoDarkFringe) {
    TestRenderer gfx({}, Scaling::smooth);
    const Image lace = gfx.assets.add("lace", checkers({64, 64}, white, clear));
    const Pixels picture =
        gfx.picture({8, 8}, [&](Canvas& canvas) { canvas.image(lace, {4, 4}, {.size = {7, 7}}); }, white);
    for (const Color color : picture.colors) EXPECT_THAT(color, is_near_color(white));
}

TEST(Mipmaps, AreMadeOnlyWhenNeededAndAgainForAReplacedImage) {
    TestRenderer gfx({}, Scaling::smooth);
    const auto drawn_at = [&](Color color, float side) {
        const Image image = gfx.assets.add("changing", filled({32, 32}, color));
        return gfx.art({1, 1}, [&](Canvas& canvas) { canvas.image(image, {}, {.size = {side, side}}); })[0];
    };
    constexpr std::size_t page = std::size_t{2048} * 2048 * 4;
    EXPECT_EQ(drawn_at(red, 32), "R");
    EXPECT_EQ(gfx.renderer.stats().texture_bytes, page);
    EXPECT_EQ(drawn_at(green, 4), "G");
    EXPECT_EQ(gfx.renderer.stats().texture_bytes, page + page / 3);
    EXPECT_EQ(drawn_at(blue, 4), "B");
}

TEST(Mipmaps, ALargeImageAtItsOwnSizeIsDrawnWithoutThemAndInOrder) {
    TestRenderer gfx({}, Scaling::smooth);
    const Image backdrop = gfx.assets.add("backdrop", checkers({300, 300}));
    const Image icon = gfx.assets.add("icon", filled({32, 32}, red));
    const Art art = gfx.art({4, 1}, [&](Canvas& canvas) {
        canvas.image(icon, {}, {.size = {4, 4}, .origin = {}});
        canvas.image(backdrop, {1, 0}, {.origin = {}});
        canvas.image(icon, {3, 0}, {.size = {4, 4}, .origin = {}});
    });
    EXPECT_EQ(art, Art{"R.WR"});
    EXPECT_EQ(gfx.renderer.stats().draw_calls, 3);
}

TEST(ImageFilters, MixPixelArtAndPaintedArtUnderAnyScaling) {
    const TempDir dir;
    for (const char* file : {"retro/a.png", "retro/b.png", "retrospect.png", "c.png", "d.png"})
        dir.write(file, encode_png(pixels_of({"RG"})));
    const auto image_at = [](std::string_view path) { return Image{asset_id(path)}; };
    const RenderTarget target{"target", {2, 1}};

    for (const Scaling scaling : {Scaling::smooth, Scaling::pixels, Scaling::subpixel}) {
        const bool is_smooth = scaling == Scaling::smooth;
        const TextureFilter usual = is_smooth ? TextureFilter::linear : TextureFilter::nearest;
        const TextureFilter other = is_smooth ? TextureFilter::nearest : TextureFilter::linear;
        const ImageFilter filters[] = {
            {"retro", other}, {image_at("retro/b.png"), usual}, {Sheet{asset_id("d")}, other}, {target.image(), other}};
        TestRenderer gfx(Assets(dir.path()), scaling, filters);
        const Sheet sheet =
            gfx.assets.add("d", SpriteSheet{image_at("d.png"), {{.source = {0, 0, 2, 1}, .size = {2, 1}}}});
        const Art art = gfx.art({4, 6}, [&](Canvas& canvas) {
            canvas.set_space(Space::screen);
            canvas.draw_to(target, green, [&] { canvas.rect({0, 0, 1, 1}, red); });
            float y = 0;
            for (const Image image : {image_at("retro/a.png"), image_at("retro/b.png"), image_at("retrospect.png"),
                                      image_at("c.png"), target.image()})
                canvas.image(image, {0, y++}, {.size = {4, 1}, .origin = {}});
            draw_sprite(canvas, {.sheet = sheet, .size = {4, 1}, .origin = {}}, {{0, y}});
        });
        const std::string plain = is_smooth ? "R??G" : "RRGG", changed = is_smooth ? "RRGG" : "R??G";
        EXPECT_EQ(art, (Art{changed, plain, plain, plain, changed, changed}));
    }
}

TEST(ImageFilters, AFolderThatDoesNotExistIsAnError) {
    const ImageFilter filters[] = {{"retor", TextureFilter::nearest}};
    EXPECT_THAT(error_of([&] { TestRenderer({}, Scaling::smooth, filters); }),
                testing::HasSubstr("image_filters: the assets have no folder \"retor\""));
}

} // namespace reprise::test::render_mipmaps
