#include <reprise/canvas/shader.hpp>

#include "render/internal.hpp"
#include "render/programs.hpp"
#include "render/test_renderer.hpp"

namespace reprise::test::render_shaders {

using testing::HasSubstr;

TEST(Shaders, ReadTheirOwnPartOfTheImageWithValuesAndTime) {
    TestRenderer gfx;
    const Image image = gfx.add({"WRGBW"});
    const Shader shift = gfx.assets.add("shift.glsl", ShaderSource{R"(
        vec4 shade(vec2 uv) { return image(uv + vec2(values.x + time, 0.0) / image_size); })"});
    const Art art = gfx.art({3, 3}, [&](detail::FrameCanvas& canvas) {
        const auto draw_row = [&](float y) { canvas.image(image, {0, y}, {.source = {1, 0, 3, 1}, .origin = {}}); };
        canvas.set_effect({shift, {1}});
        draw_row(0);
        canvas.set_time(-2);
        draw_row(1);
        canvas.set_effect({});
        draw_row(2);
    });
    EXPECT_EQ(art, (Art{"GBB", "RRG", "RGB"}));
}

TEST(Shaders, AFilterChangesOnlyWhatLiesBeneathItInItsViewport) {
    TestRenderer gfx;
    const Shader mirror =
        gfx.assets.add("mirror.glsl", ShaderSource{"vec4 shade(vec2 uv) { return image(1.0 - uv).grba; }"});
    const Art art = gfx.art({4, 2}, [&](detail::FrameCanvas& canvas) {
        canvas.rect({0, 0, 2, 1}, red);
        canvas.look_through({.viewport = {1, 0, 3, 2}});
        canvas.set_space(Space::viewport);
        canvas.set_layer(2);
        canvas.rect({1, 0, 1, 1}, red);
        canvas.set_layer(1);
        canvas.filter({mirror});
    });
    EXPECT_EQ(art, (Art{"R.R.", "...G"}));
}

TEST(Shaders, ReadThreeMoreImagesOrRenderTargets) {
    TestRenderer gfx;
    const Image first = gfx.add({"R..R"}), second = gfx.add({"G."}), own = gfx.add({"WWW "});
    const RenderTarget third{"third", {4, 1}};
    const Shader sum = gfx.assets.add("sum.glsl", ShaderSource{R"(vec4 shade(vec2 uv) {
        vec4 beyond = image2(uv - vec2(1.0 / image2_size.x, 9.0));
        return vec4(image1(uv).r, beyond.g, image3 (uv).b, image(uv).a); })"});
    const Effect effect{.shader = sum, .images = {first, second, third.image()}};
    const auto draw = [&](bool fills_target) {
        return gfx.art({4, 1}, [&](Canvas& canvas) {
            canvas.set_effect(effect);
            canvas.image(own, {}, {.origin = {}});
            // A target is ready before the pass that reads it, as a sprite's effect needs.
            if (fills_target) canvas.draw_to(third, clear, [&] { canvas.rect({0, 0, 1, 1}, blue); });
        })[0];
    };
    EXPECT_EQ(draw(true), "WGG.");
    EXPECT_EQ(draw(false), "WGG.");
    gfx.renderer.clear_targets();
    detail::FrameCanvas canvas(gfx.assets, {4, 1});
    canvas.draw_to(third, blue, [] {});
    canvas.begin_frame(white);
    canvas.filter(effect);
    EXPECT_EQ(art_of(gfx.renderer.capture(canvas))[0], "YGGY");
}

TEST(Shaders, AnImageThatCannotBeReadIsAnErrorThatSaysWhy) {
    TestRenderer gfx;
    const Shader mix =
        gfx.assets.add("mix.glsl", ShaderSource{"vec4 shade(vec2 uv) { vec4 image1 = image2(uv); return image1; }"});
    const RenderTarget target{"target"}, unused{"unused"};
    const auto error_with = [&](Image second) {
        return error_of([&] {
            gfx.art({1, 1}, [&](Canvas& canvas) {
                canvas.draw_to(target, {}, [&] { canvas.filter({.shader = mix, .images = {Image{}, second}}); });
            });
        });
    };
    EXPECT_THAT(error_with({}), HasSubstr("mix.glsl: the shader reads image2, but its effect's images[1] is empty"));
    EXPECT_THAT(error_with(unused.image()), HasSubstr("nor a render target that has been drawn to"));
    EXPECT_THAT(error_with(target.image()), HasSubstr("the render target that it is drawing into"));
}

TEST(Shaders, EachVariantOfTheEnginesOwnIsValidForABrowser) {
    TestRenderer gfx;
    if (!detail::driver_enforces_glsl_es()) GTEST_SKIP() << "the driver does not enforce GLSL ES 3.00";
    const Shader all = gfx.assets.add(
        "all.glsl", ShaderSource{"vec4 shade(vec2 uv) { return image(uv) * image1(uv) * image3(uv / image2_size); }"});
    const detail::ProgramVariant variants[] = {{},
                                               {.flash = true, .solid = true, .mipmaps = true, .masked = true},
                                               {.mipmaps = true, .soft_edges = true},
                                               {.mipmaps = true, .triangles = true},
                                               {.masked = true, .triangles = true, .blank = true}};
    for (const detail::ProgramVariant variant : variants) {
        for (const Shader shader : {Shader{}, all})
            EXPECT_EQ(error_of([&] { link_program(gl::Api{}, gfx.assets, shader, variant, detail::Glsl::es); }),
                      "no error");
    }
}

TEST(Shaders, AFaultNamesTheFileAndLineUnlessAGoodVersionCanStay) {
    TestRenderer gfx;
    const auto draw_with = [&](const char* body) {
        const Shader shader = gfx.assets.add("glow.glsl", ShaderSource{std::string("vec4 shade(vec2 uv) {\n") + body});
        return gfx.art({1, 1}, [&](Canvas& canvas) { canvas.filter({shader}); })[0];
    };
    EXPECT_THAT(error_of([&] { draw_with("return colour; }"); }),
                testing::AllOf(HasSubstr("glow.glsl:2: the shader does not compile"), HasSubstr("colour")));
    EXPECT_EQ(draw_with("return vec4(1, 0, 0, 1); }"), "R");
    EXPECT_EQ(draw_with("return vec4(0, 0, 1, 1); }"), "B");

    testing::internal::CaptureStderr();
    EXPECT_EQ(draw_with("return; }"), "B");
    EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("the last good version stays"));
}

TEST(Shaders, TheLastGoodVersionAlsoServesAUseThatIsNewAfterAFaultyReload) {
    TestRenderer gfx;
    const auto draw_with = [&](const char* body, bool is_masked) {
        const Shader shader = gfx.assets.add("glow.glsl", ShaderSource{std::string("vec4 shade(vec2 uv) {") + body});
        return gfx.art({2, 1}, [&](Canvas& canvas) {
            if (is_masked) canvas.mask([&] { canvas.rect({0, 0, 1, 1}, white); });
            canvas.set_effect({shader});
            canvas.rect({0, 0, 2, 1}, white);
        })[0];
    };
    EXPECT_EQ(draw_with("return vec4(0, 0, 1, 1); }", false), "BB");
    testing::internal::CaptureStderr();
    EXPECT_EQ(draw_with("return; }", true), "B.");
    EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("the last good version stays"));
}

TEST(Shaders, TheFaultyLineIsFoundInEachFormOfLog) {
    for (const char* log : {"0:3(2): warning: unused\n0:12(8): error: `x' undeclared", "0(12) : error C1008: undefined",
                            "ERROR: 0:12: 'x' : undeclared identifier"})
        EXPECT_EQ(detail::first_error_line(log), 12) << log;
    EXPECT_EQ(detail::first_error_line("error: out of memory"), 0);
    EXPECT_EQ(detail::first_error_line(""), 0);
}

TEST(ShaderFiles, ReachTheDriverAsPlainAsciiWithTheirLinesInPlace) {
    const TempDir dir;
    Assets assets;
    const auto file =
        dir.write("a.glsl", "\xEF\xBB\xBF// by Ureña, in main\r\n#define RED \\\r\n1.0\r/* é\n*/\xC2\xA0vec4 shade");
    EXPECT_EQ(assets.get(assets.open<ShaderSource>(file)).text, "\n#define RED 1.0\n\n \n vec4 shade");
}

TEST(ShaderFiles, AFaultThatNeedsNoDriverIsFoundOnLoading) {
    const TempDir dir;
    const std::pair<std::string, const char*> cases[] = {
        {"", "a.glsl: a shader must define the function"},
        {"// A shader.\nvec4 shader(vec2 uv);", "a.glsl: a shader must define the function"},
        {"\n#version 300 es\nvec4 shade", "a.glsl:2: leave out the #version line"},
        {"out vec4 color;\n\nvoid main() {}", "a.glsl:3: a shader defines \"vec4 shade(vec2 uv)\" in the place of"},
        {"vec4 shade\nuniform float glow;", "a.glsl:2: nothing can set a shader's own uniform"},
        {"vec4 shade\n/* to do", "a.glsl:2: this comment has no end"},
        {"vec4 shade\nfloat π;", "a.glsl:2: only a comment may hold"},
        {std::string("s\0h\0a\0d\0e\0", 10), "UTF-8"},
        {std::string(300'000, ' '), "a.glsl: the shader is larger than the limit of 256 KiB"},
    };
    for (const auto& bad : cases)
        EXPECT_THAT(error_of([&] { Assets().open<ShaderSource>(dir.write("a.glsl", bad.first)); }),
                    HasSubstr(bad.second));
}

} // namespace reprise::test::render_shaders
