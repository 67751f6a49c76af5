#include <reprise/text/typeface.hpp>

#include "render/test_renderer.hpp"
#include "support/files.hpp"
#include "text/tiny_font.hpp"

namespace reprise::test::render_fonts {

TEST(DrawnFonts, APixelFontIsSharpAtEveryScalingAndSize) {
    const TempDir folder;
    for (const Scaling scaling : {Scaling::pixels, Scaling::smooth, Scaling::subpixel}) {
        TestRenderer gfx({}, scaling);
        const Font font = gfx.assets.open<Typeface>(folder.write("a.ttf", tiny_font::pixel_font(100)));
        for (const float size : {0.0f, 10.0f, 27.0f}) {
            const Pixels picture = gfx.picture(
                {40, 40}, [&](Canvas& canvas) { canvas.text("AB", {1.3f, 0.6f}, {.font = font, .size = size}); });
            EXPECT_EQ(count_of(picture, white) + count_of(picture, black), 40 * 40) << size;
            // Two letters of seven pixels. By default each pixel is doubled.
            if (size <= 10) {
                EXPECT_EQ(count_of(picture, white), size == 0 ? 56 : 14);
            }
        }
    }
}

TEST(DrawnFonts, ABitmapFontKeepsItsColoursBesideAFallback) {
    const TempDir folder;
    folder.write("page.png", encode_png(pixels_of({"RG", "B "})));
    folder.write("a.fnt", "info size=8\ncommon lineHeight=11 base=9\npage id=0 file=page.png\n"
                          "char id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=4 xadvance=3\n");
    folder.write("default.fonts", R"({"fonts": ["a.fnt", "built-in"]})");
    TestRenderer gfx(Assets(folder.path().string()));
    EXPECT_EQ(gfx.art({10, 2}, [](Canvas& canvas) { canvas.text("A-A", {0, -4}); }), (Art{"RG......RG", "B..WWWW.B."}));
}

} // namespace reprise::test::render_fonts
