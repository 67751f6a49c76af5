#include <reprise/assets/assets.hpp>
#include <reprise/text/measure.hpp>
#include <reprise/text/typeface.hpp>

#include "support/files.hpp"
#include "text/font_chain.hpp"
#include "text/tiny_font.hpp"

#include <gmock/gmock.h>

#include <set>

namespace reprise::test::typefaces {

using testing::HasSubstr;

struct FontFile {
    explicit FontFile(const std::string& bytes) : font(assets.open<Typeface>(folder.write("tiny.ttf", bytes))) {}

    Vec2 measure(std::string_view text) const { return measure_text(assets, text, {.font = font, .size = 100}); }
    const detail::Face& face() const { return *detail::FontChain(assets, font, {}).primary().face; }

    TempDir folder;
    Assets assets;
    Font font;
};

std::string patched(std::string file, std::initializer_list<int> from, std::initializer_list<int> to) {
    return file.replace(file.find(tiny_font::words(from)), 2 * to.size(), tiny_font::words(to));
}

TEST(Typeface, MeasuresByTheFontsOwnTables) {
    const FontFile file(tiny_font::file());
    EXPECT_EQ(file.measure("AB"), (Vec2{120, 120}));
    EXPECT_EQ(file.measure("A?\nC"), (Vec2{100, 240}));
    EXPECT_EQ(measure_text(file.assets, "A", {.font = file.font}), (Vec2{10, 19}));
}

TEST(Typeface, KernsByTheKernTable) {
    const FontFile file(tiny_font::file({{"kern", tiny_font::kern_table()}}));
    EXPECT_EQ(file.measure("AB").x, 110);
    EXPECT_EQ(file.measure("BA").x, 120);
}

TEST(Typeface, PrefersPairsAndClassesInTheGposTable) {
    const FontFile file(tiny_font::file({{"kern", tiny_font::kern_table()}, {"GPOS", tiny_font::gpos_table()}}));
    const std::pair<const char*, float> widths[] = {{"AB", 100}, {"AC", 120}, {"BA", 90}, {"CA", 90}, {"BC", 120}};
    for (const auto& [pair, width] : widths) EXPECT_EQ(file.measure(pair).x, width) << pair;
}

TEST(Typeface, PaintsAGlyphStandingOnTheBaseline) {
    const FontFile file(tiny_font::file());
    const detail::Face& face = file.face();
    const detail::GlyphBitmap picture = face.rasterize(face.glyph_of(U'B'), 20);
    EXPECT_EQ(picture.offset, (Vec2{0, -10}));
    EXPECT_EQ(picture.pixels.width, 10);
    EXPECT_EQ(picture.pixels.colors, std::vector<Color>(100));
}

TEST(Typeface, AnOtfIsMeasuredKernedAndPaintedAlike) {
    const FontFile file(tiny_font::file({{"CFF ", tiny_font::cff_table()}, {"GPOS", tiny_font::gpos_table()}}));
    EXPECT_EQ(file.measure("ABC"), (Vec2{160, 120}));
    const detail::Face& face = file.face();
    EXPECT_EQ(face.rasterize(face.glyph_of(U'B'), 20).pixels.colors, std::vector<Color>(100));
}

TEST(Typeface, ABrokenFileIsAnErrorThatNamesItAndTheCause) {
    const std::string whole = tiny_font::file({{"post", std::string(32, '\0')}});
    const std::pair<std::string, const char*> cases[] = {
        {"", "the font file is empty"},
        {"<html>Not found</html>", "not a TrueType or OpenType"},
        {whole.substr(0, 20), "the font is cut short after 20 bytes"},
        {whole.substr(0, whole.size() - 4), "the font is cut short"},
        {patched(whole, {800, -200, 200}, {0, 0, 0}), "the font states no height"},
    };
    for (const auto& bad : cases)
        EXPECT_THAT(error_of([&] { FontFile(bad.first).measure("A"); }),
                    HasSubstr(std::string("tiny.ttf: ") + bad.second));
}

TEST(Typeface, AGlyphPastTheLimitIsRefusedBeforeItIsPainted) {
    const FontFile file(patched(tiny_font::file(), {0x3cf5, 0, 1000}, {0x3cf5, 0, 16}));
    EXPECT_THAT(error_of([&] { file.face().rasterize(1, 512); }),
                HasSubstr("tiny.ttf: glyph 1 of the font is larger than the limit of 16 ems"));
}

TEST(PixelFont, DrawsEachLetterOfLatin1Differently) {
    const detail::Face& face = detail::pixel_face();
    std::set<std::string> drawings;
    for (char32_t letter = U'!'; letter <= 0xff; ++letter) {
        if ((letter >= 0x7f && letter <= 0xa0) || letter == 0xad) continue;
        ASSERT_NE(face.glyph_of(letter), 0u) << static_cast<int>(letter);
        std::string drawing;
        for (const Color color : face.rasterize(face.glyph_of(letter), 8).pixels.colors) drawing += color.a ? '#' : '.';
        EXPECT_THAT(drawing, HasSubstr("#"));
        EXPECT_TRUE(drawings.insert(drawing).second) << static_cast<int>(letter);
    }
}

} // namespace reprise::test::typefaces
