#include <reprise/components/shader.hpp>

#include "render/easel.hpp"

namespace reprise::test::render_shaders {

using testing::HasSubstr;

TEST(Shaders, ReadTheirOwnPartOfTheImageWithValuesAndTime) {
    Easel easel;
    const Image image = easel.add({"WRGBW"});
    const Shader shift = easel.assets.add("shift.glsl", ShaderSource{R"(
        vec4 shade(vec2 uv) { return image(uv + vec2(values.x + time, 0.0) / image_size); })"});
    const Art art = easel.art({3, 3}, [&](Canvas& canvas) {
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
    Easel easel;
    const Shader mirror =
        easel.assets.add("mirror.glsl", ShaderSource{"vec4 shade(vec2 uv) { return image(1.0 - uv).grba; }"});
    const Art art = easel.art({4, 2}, [&](Canvas& canvas) {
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

TEST(Shaders, AFaultNamesTheFileAndLineUnlessAGoodVersionCanStay) {
    Easel easel;
    const auto draw_with = [&](const char* body) {
        const Shader shader = easel.assets.add("glow.glsl", ShaderSource{std::string("vec4 shade(vec2 uv) {\n") + body});
        return easel.art({1, 1}, [&](Canvas& canvas) { canvas.filter({shader}); })[0];
    };
    EXPECT_THAT(error_of([&] { draw_with("return colour; }"); }),
                testing::AllOf(HasSubstr("glow.glsl: the shader does not compile"), HasSubstr(":2"), HasSubstr("colour")));
    EXPECT_EQ(draw_with("return vec4(1, 0, 0, 1); }"), "R");
    EXPECT_EQ(draw_with("return vec4(0, 0, 1, 1); }"), "B");

    testing::internal::CaptureStderr();
    EXPECT_EQ(draw_with("return; }"), "B");
    EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("the last good version stays"));
}

} // namespace reprise::test::render_shaders
