#include <reprise/sprite/parent.hpp>
#include <reprise/text/typeface.hpp>

#include "render/test_scene.hpp"
#include "text/tiny_font.hpp"

namespace reprise::test::render_text {

TEST(DrawnText, HasItsShadowAndOutlineBeneathIt) {
    TestRenderer gfx;
    const Art art = gfx.art({13, 5}, [](Canvas& canvas) {
        canvas.text("-", {0, -4}, {.color = red, .shadow = blue});
        canvas.text("-", {7, -4}, {.shadow = blue, .outline = green});
    });
    EXPECT_EQ(art, (Art{"......GGGGGG.", "RRRR..GWWWWGB", ".BBBB.GGGGGGB", ".......BBBBBB", "............."}));
}

TEST(DrawnText, TheBuiltInFontStaysSharpWhenEnlarged) {
    for (const Scaling scaling : {Scaling::pixels, Scaling::smooth}) {
        TestRenderer gfx({}, scaling);
        const auto ink = [&](float size) {
            return count_of(
                gfx.picture({99, 40}, [&](Canvas& canvas) { canvas.text("Ågé", {1.3f, 0.6f}, {.size = size}); }),
                white);
        };
        EXPECT_GT(ink(8), 30);
        EXPECT_EQ(ink(24), 9 * ink(8));
    }
}

TEST(DrawnText, AFontIsPaintedAtTheSizeItIsSeen) {
    const TempDir folder;
    TestRenderer gfx;
    const Font font = gfx.assets.open<Typeface>(folder.write("tiny.ttf", tiny_font::file()));
    for (const int zoom : {1, 3}) {
        const Pixels picture = gfx.picture({80, 80}, [&](detail::FrameCanvas& canvas) {
            canvas.look_through({.center = {10, 10}, .zoom = static_cast<float>(zoom)});
            canvas.text("AB", {}, {.font = font, .size = 20, .color = green});
        });
        EXPECT_EQ(count_of(picture, green), 2 * 100 * zoom * zoom);
        EXPECT_EQ(count_of(picture, green) + count_of(picture, black), 80 * 80);
    }
}

TEST(DrawnText, RotatesAndScalesWithItsEntity) {
    const OffscreenContext context;
    const auto dash = [](const Transform& transform) {
        TestScene test_scene;
        test_scene.world().spawn(transform, Text{"-", {.color = red}});
        const Extent extent = extent_of(test_scene.picture(), red);
        return extent.empty() ? Rect{} : Rect::at(Vec2(extent.low), Vec2(extent.size()));
    };
    EXPECT_EQ(dash({{20, 20}}), (Rect{20, 25, 4, 1}));
    EXPECT_EQ(dash({{20, 20}, 0, {3, 2}}), (Rect{20, 30, 12, 2}));
    EXPECT_EQ(dash({{20, 20}, pi / 2, {2, 1}}), (Rect{14, 20, 1, 8}));
    EXPECT_EQ(dash({{20, 20}, 0, {0, 1}}), Rect{});
}

TEST(DrawnText, IsNotMirroredWithItsParent) {
    const OffscreenContext context;
    const auto label = [](Vec2 scale) {
        TestScene test_scene;
        const auto hero = test_scene.world().spawn(Transform{{20, 20}, 0, scale});
        test_scene.world().spawn(Parent{hero}, Transform{}, Text{"Fg"});
        test_scene.sim.step();
        return art_of(test_scene.picture());
    };
    EXPECT_EQ(label({-1, 1}), label({1, 1}));
    EXPECT_EQ(label({-2, -2}), label({2, 2}));
    EXPECT_NE(label({2, 2}), label({1, 1}));
}

} // namespace reprise::test::render_text
