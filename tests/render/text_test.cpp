#include <reprise/text/typeface.hpp>

#include "render/easel.hpp"
#include "text/tiny_font.hpp"

namespace reprise::test::render_text {

TEST(DrawnText, HasItsShadowAndOutlineBeneathIt) {
    Easel easel;
    const Art art = easel.art({13, 5}, [](Canvas& canvas) {
        canvas.text("-", {0, -4}, {.color = red, .shadow = blue});
        canvas.text("-", {7, -4}, {.shadow = blue, .outline = green});
    });
    EXPECT_EQ(art, (Art{"......GGGGGG.", "RRRR..GWWWWGB", ".BBBB.GGGGGGB", ".......BBBBBB", "............."}));
}

TEST(DrawnText, TheBuiltInFontStaysSharpWhenEnlarged) {
    for (const Scaling scaling : {Scaling::pixels, Scaling::smooth}) {
        Easel easel({}, scaling);
        const auto ink = [&](float size) {
            return count_of(
                easel.picture({99, 40}, [&](Canvas& canvas) { canvas.text("Ågé", {1.3f, 0.6f}, {.size = size}); }),
                white);
        };
        EXPECT_GT(ink(8), 30);
        EXPECT_EQ(ink(24), 9 * ink(8));
    }
}

TEST(DrawnText, AFontIsPaintedAtTheSizeItIsSeen) {
    const TempDir folder;
    Easel easel;
    const Font font = easel.assets.open<Typeface>(folder.write("tiny.ttf", tiny_font::file()));
    for (const int zoom : {1, 3}) {
        const Pixels picture = easel.picture({80, 80}, [&](detail::FrameCanvas& canvas) {
            canvas.look_through({.center = {10, 10}, .zoom = static_cast<float>(zoom)});
            canvas.text("AB", {}, {.font = font, .size = 20, .color = green});
        });
        EXPECT_EQ(count_of(picture, green), 2 * 100 * zoom * zoom);
        EXPECT_EQ(count_of(picture, green) + count_of(picture, black), 80 * 80);
    }
}

} // namespace reprise::test::render_text
