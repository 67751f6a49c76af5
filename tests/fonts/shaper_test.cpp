#include "fonts/shaped.hpp"
#include "support/allocations.hpp"
#include "text/tiny_font.hpp"

namespace reprise::test::fonts {

struct Shaping : FontFolder {
    FontChain open(const std::string& name) { return {assets, assets.open<Typeface>(noto(name).string()), {}}; }
};

TEST_F(Shaping, MeasuresArePinnedOnEveryPlatform) {
    REPRISE_NEEDS_NOTO();
    if (std::filesystem::file_size(noto("NotoSans-Regular")) != 512672) GTEST_SKIP() << "skipped: not Debian 12's Noto";
    const auto measures = [&](const std::string& font, std::u32string_view text, bool is_right_to_left = false) {
        std::string in_64ths;
        for (const ShapedGlyph& glyph : shaped(open(font), text, 17.3f, is_right_to_left)) {
            in_64ths += std::to_string(glyph.glyph);
            for (const float length : {glyph.advance, glyph.offset.x, glyph.offset.y})
                in_64ths += ',' + std::to_string(static_cast<int>(length * 64));
            in_64ths += ' ';
        }
        return in_64ths;
    };
    EXPECT_EQ(measures("NotoSans-Regular", U"AVfiq\u0301"),
              "36,640,0,0 57,640,0,0 1967,640,0,0 84,704,0,0 2995,0,-62,0 ");
    EXPECT_EQ(measures("NotoNaskhArabic-Regular", U"سَلام", true),
              "250,729,0,0 1416,0,297,-27 448,675,0,0 1565,0,0,0 482,541,0,0 ");
    EXPECT_EQ(measures("NotoSansThai-Regular", U"น้ำปู่"),
              "71,704,0,0 59,0,-25,0 49,0,-57,0 86,448,0,0 80,640,0,0 103,0,14,0 43,0,31,0 ");
    EXPECT_EQ(measures("NotoSansDevanagari-Regular", U"क्षिर्क"), "610,287,0,0 179,788,0,0 25,844,0,0 181,0,-245,0 ");
}

TEST_F(Shaping, LettersJoinAcrossTheEndsOfARun) {
    REPRISE_NEEDS_NOTO();
    const FontChain font = open("NotoNaskhArabic-Regular");
    std::vector<ShapedGlyph> parts;
    detail::Shaper shaper;
    for (std::size_t at = 0; at < 3; ++at) shaper.shape(font, {U"سعم", {}, at, at + 1, true, 20}, parts);
    EXPECT_EQ(each(parts, &ShapedGlyph::glyph), each(shaped(font, U"سعم", 20, true), &ShapedGlyph::glyph));
    EXPECT_NE(parts[1].glyph, shaped(font, U"ع", 20, true)[0].glyph);
}

TEST_F(Shaping, EachScriptOfARunIsShapedByItsOwnRules) {
    REPRISE_NEEDS_NOTO();
    const FontChain font = open("NotoSansDevanagari-Regular");
    const std::vector<ShapedGlyph> alone = shaped(font, U"कि", 20), mixed = shaped(font, U"a कि", 20);
    ASSERT_EQ(mixed.size(), 4u);
    EXPECT_EQ(mixed[2].glyph, alone[0].glyph);
    EXPECT_EQ(mixed[3].glyph, font.primary().face->glyph_of(U'क'));
}

TEST_F(Shaping, TheLanguageChoosesLocalForms) {
    REPRISE_NEEDS_NOTO();
    const Font font = assets.open<Typeface>(noto("NotoSans-Regular").string());
    EXPECT_NE(shaped({assets, font, {"sr"}}, U"б", 20)[0].glyph, shaped({assets, font, {"ru"}}, U"б", 20)[0].glyph);
}

TEST_F(Shaping, ControlsAndInvisibleCharactersHaveNoGlyphAndLeaveKerningAlone) {
    folder.write("a.ttf", tiny_font::file({{"kern", tiny_font::kern_table()}}));
    const std::vector<ShapedGlyph> glyphs = shaped(chain("a.ttf"), U"\u2068A\u00ad\1B\u2003\t", 100);
    EXPECT_THAT(each(glyphs, &ShapedGlyph::cluster), ElementsAre(1, 4, 5, 6));
    EXPECT_THAT(each(glyphs, &ShapedGlyph::advance), ElementsAre(50, 60, 100, 40));
    EXPECT_THAT(each(glyphs, &ShapedGlyph::glyph), ElementsAre(1, 2, detail::blank_glyph, detail::blank_glyph));
}

TEST_F(Shaping, AHeapOfMarksIsShapedInParts) {
    folder.write("a.ttf", tiny_font::file({{"cmap", tiny_font::cmap_table(0x2ff)}}));
    const std::vector<ShapedGlyph> glyphs = shaped(chain("a.ttf"), U'\u02ff' + std::u32string(65, 0x301), 10);
    ASSERT_EQ(glyphs.size(), 66u);
    EXPECT_EQ(glyphs[64].cluster, 0u);
    EXPECT_EQ(glyphs[65].cluster, 65u);
}

TEST_F(Shaping, AllocatesNothingOnceItIsWarm) {
    folder.write("a.ttf", tiny_font::file());
    folder.write("a.fonts", R"({"fonts": ["a.ttf", "built-in"]})");
    chain("a.fonts");
    detail::Shaper shaper;
    std::vector<ShapedGlyph> glyphs;
    const auto shape = [&] {
        glyphs.clear();
        shaper.shape({assets, Font{asset_id("a.fonts")}, {"en"}}, {U"AB de", {}, 0, 5, false, 16}, glyphs);
    };
    shape();
    EXPECT_EQ(allocations_in(shape), 0);
}

TEST_F(Shaping, ADamagedFontIsShapedOrRefused) {
    const std::string whole = tiny_font::collection({tiny_font::file({{"GPOS", tiny_font::gpos_table()}})});
    int refused = 0;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::string damaged = whole;
        damaged[at] = static_cast<char>(~damaged[at]);
        folder.write("a.ttc", damaged);
        try {
            const FontChain font = chain("a.ttc");
            for (const ShapedGlyph& glyph : shaped(font, U"ABA ?", 16)) font.primary().face->rasterize(glyph.glyph, 16);
        } catch (const Error& error) {
            EXPECT_THAT(error.what(), HasSubstr("a.ttc: "));
            ++refused;
        }
    }
    EXPECT_GT(refused, 50);
}

} // namespace reprise::test::fonts
