#include "fonts/shaped.hpp"
#include "text/tiny_font.hpp"

namespace reprise::test::fonts {

struct FontFamily : FontFolder {
    FontFamily() {
        folder.write("abc.ttf", tiny_font::file());
        folder.write("bold.ttf", tiny_font::file());
        // A, B and C in the first; the combining accents U+0300 to U+0302 in the second.
        const std::string accents = tiny_font::file({{"cmap", tiny_font::cmap_table(0x300)}});
        folder.write("two.ttc", tiny_font::collection({tiny_font::file(), accents}));
        folder.write("greek.ttf", tiny_font::file({{"cmap", tiny_font::cmap_table(U'α')}}));
    }

    FontChain open(std::string_view json, FontChain::Options options = {}) {
        folder.write("a.fonts", json);
        return chain("a.fonts", options);
    }
};

TEST_F(FontFamily, EachCharacterComesFromTheFirstFontThatHasIt) {
    const FontChain font = open(R"({"fonts": ["abc.ttf", {"file": "greek.ttf", "scale": 2}, "built-in"]})");
    const std::vector<ShapedGlyph> glyphs = shaped(font, U"Aα\u00adβ D語", 100);
    EXPECT_THAT(each(glyphs, &ShapedGlyph::face), ElementsAre(0, 1, 1, 0, 2, 0));
    EXPECT_THAT(each(glyphs, &ShapedGlyph::cluster), ElementsAre(0, 1, 3, 4, 5, 6));
    EXPECT_EQ(glyphs[1].advance, 120);
    EXPECT_EQ(glyphs[3].glyph, detail::blank_glyph);
    EXPECT_EQ(glyphs[5].glyph, 0u);
    EXPECT_EQ(font.face(1).line_height, 2 * font.face(0).line_height);
    EXPECT_TRUE(font.has(U'γ') && font.has(U'z') && font.has(U'\u3000') && font.has(U'\n'));
    EXPECT_FALSE(font.has(U'δ'));
}

TEST_F(FontFamily, AFallbackIsLoadedOnlyWhenItIsNeeded) {
    const FontChain font = open(R"({"fonts": ["abc.ttf", "greek.ttf"]})");
    shaped(font, U"A B\u00a0C", 10);
    EXPECT_FALSE(assets.is_loaded(asset_id("greek.ttf")));
    shaped(font, U"α", 10);
    EXPECT_TRUE(assets.is_loaded(asset_id("greek.ttf")));
}

TEST_F(FontFamily, AGraphemeStaysInOneFont) {
    folder.write("both.ttf", tiny_font::file({{"cmap", tiny_font::cmap_table(0x2ff)}}));
    folder.write("base.ttf", tiny_font::file({{"cmap", tiny_font::cmap_table(0x2fd)}}));
    const FontChain font = open(R"({"fonts": ["abc.ttf", "base.ttf", "both.ttf"]})");
    const std::uint8_t starts[] = {1, 1, 0, 1, 0};
    std::vector<ShapedGlyph> glyphs;
    detail::Shaper().shape(font, {U"\u02ff\u02ff\u0301\u02ff\u0305", starts, 0, 5, false, 10}, glyphs);
    EXPECT_THAT(each(glyphs, &ShapedGlyph::face), ElementsAre(1, 2, 2, 1, 1));
}

TEST_F(FontFamily, AFontForAnotherLanguageIsTriedLast) {
    const auto face_in = [&](std::string_view language, std::u32string_view grapheme) {
        return open(R"({"fonts": [{"file": "abc.ttf", "languages": ["ja"]}, {"file": "bold.ttf", "languages": ["zh"]},
                                  "greek.ttf"]})",
                    {language})
            .face_for(grapheme);
    };
    EXPECT_EQ(face_in("ja", U"A"), 0);
    EXPECT_EQ(face_in("ZH_Hant", U"A"), 1);
    EXPECT_EQ(face_in("zha", U"A"), 0);
    EXPECT_EQ(face_in("en", U" "), 2);
}

TEST_F(FontFamily, PicksAStyleOrSaysThatItLacksOne) {
    const std::string_view json = R"({"fonts": [{"file": "abc.ttf", "bold": "bold.ttf"}]})";
    EXPECT_EQ(open(json).primary().font.id, asset_id("abc.ttf"));
    const detail::ChainedFace both = open(json, {.bold = true, .italic = true}).primary();
    EXPECT_EQ(both.font.id, asset_id("bold.ttf"));
    EXPECT_TRUE(both.lacks_italic && !both.lacks_bold);
}

TEST_F(FontFamily, TakesAnyFontOfACollection) {
    EXPECT_TRUE(chain("two.ttc").has(U'A'));
    const FontChain second = open(R"({"fonts": [{"file": "two.ttc", "index": 1}]})");
    EXPECT_TRUE(second.has(0x301) && !second.has(U'A'));
    EXPECT_EQ(second.primary().face->rasterize(1, 20).pixels.width, 10);
}

TEST_F(FontFamily, ALineHeightHoldsForAllItsFonts) {
    const FontChain font = open(R"({"size": 20, "line_height": 2, "fonts": ["abc.ttf", "built-in"]})");
    EXPECT_EQ(font.default_size(), 20);
    for (const int number : {0, 1}) {
        EXPECT_EQ(font.face(number).line_height, 2);
        EXPECT_FLOAT_EQ(font.face(number).ascent, 1.2f);
    }
}

TEST_F(FontFamily, TheDefaultFileServesTextWithNoFont) {
    EXPECT_TRUE(chain("").is_built_in());
    EXPECT_FALSE(chain("").has(U'α'));
    folder.write("default.fonts", R"({"fonts": ["built-in", "greek.ttf"]})");
    EXPECT_TRUE(chain("").has(U'α'));
    EXPECT_EQ(chain("").default_size(), 8);
}

TEST_F(FontFamily, ABadFileIsAnErrorWithItsPlaceAndCause) {
    const std::pair<const char*, const char*> cases[] = {
        {"{}", "fonts"},
        {R"({"fonts": []})", "must list from 1 to 64 fonts"},
        {R"({"fonts": ["gone.ttf"]})", "font \"gone.ttf\" not found"},
        {R"({"fonts": ["a.fonts"]})", "expected a .ttf"},
        {R"({"fonts": [{"file": "abc.ttf", "language": ["ja"]}]})", "\"languages\""},
        {R"({"fonts": [{"file": "abc.ttf", "scale": 0}]})", "a number above 0"},
        {R"({"fonts": [{"file": "two.ttc", "index": 2}]})", "the index is 2, but \"two.ttc\" holds 2"},
    };
    for (const auto& bad : cases)
        EXPECT_THAT(error_of([&] { open(bad.first); }),
                    testing::AllOf(HasSubstr("a.fonts:1: "), HasSubstr(bad.second)));
}

} // namespace reprise::test::fonts
