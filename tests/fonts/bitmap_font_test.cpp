#include "fonts/shaped.hpp"

namespace reprise::test::fonts {

constexpr std::string_view text_form = R"(info face="Two words" size=-8 charset="" unicode=1 padding=0,0,0,0
common lineHeight=10 base=7 scaleW=4 scaleH=2 pages=2 packed=0
page id=0 file="first page.png"
page id=1 file="second.png"
chars count=3
char id=65   x=0 y=0 width=2 height=2 xoffset=1 yoffset=5 xadvance=4 page=0 chnl=15
char id=86   x=2 y=0 width=2 height=1 xoffset=-1 yoffset=2 xadvance=5 page=1 chnl=15 letter="""
char id=32   x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15 letter=" "
kernings count=1
kerning first=65 second=86 amount=-2
)";

constexpr std::string_view xml_form = R"(<?xml version="1.0"?>
<font><info size="8"/><common lineHeight="10" base="7"/>
<pages><page id="0" file="first page.png"/><page id="1" file="second.png"/></pages>
<chars count="3">
<char id="65" x="0" y="0" width="2" height="2" xoffset="1" yoffset="5" xadvance="4" page="0"/>
<char id="86" x="2" y="0" width="2" height="1" xoffset="-1" yoffset="2" xadvance="5" page="1"/>
<char id="32" x="0" y="0" width="0" height="0" xoffset="0" yoffset="0" xadvance="3" page="0"/>
</chars><kernings><kerning first="65" second="86" amount="-2"/></kernings></font>)";

std::string binary_form() {
    const auto shorts = [](std::initializer_list<int> values) {
        std::string bytes;
        for (const int value : values) bytes += {static_cast<char>(value), static_cast<char>(value >> 8)};
        return bytes;
    };
    const auto block = [&](char type, const std::string& bytes) {
        return type + shorts({static_cast<int>(bytes.size()), 0}) + bytes;
    };
    return "BMF\3" + block(1, shorts({-8, 0x40, 100, 1, 0, 0, 0}) + "Name" + '\0') +
           block(2, shorts({10, 7, 4, 2, 2, 0, 0}) + '\0') +
           block(3, std::string("first page.png") + '\0' + "second.png" + '\0') +
           block(4, shorts({65, 0, 0, 0, 2, 2, 1, 5, 4, 0xf00, 86, 0, 2, 0, 2, 1, -1, 2, 5, 0xf01}) +
                        shorts({32, 0, 0, 0, 0, 0, 0, 0, 3, 0xf00})) +
           block(5, shorts({65, 0, 86, 0, -2}));
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result(text);
    for (std::size_t at = result.find(from); at != result.npos; at = result.find(from, at + to.size()))
        result.replace(at, from.size(), to);
    return result;
}

struct BitmapFont : FontFolder {
    static constexpr Color white{}, clear{0, 0, 0, 0}, red{255, 0, 0};

    BitmapFont() {
        write_first_page({white, clear, clear, clear, white, white, clear, clear});
        folder.write("second.png", encode_png({4, 2, {clear, clear, red, clear, clear, clear, clear, clear}}));
    }

    void write_first_page(std::vector<Color> colors) {
        folder.write("first page.png", encode_png({4, 2, std::move(colors)}));
    }
    FontChain open(std::string_view bytes) {
        folder.write("a.fnt", bytes);
        return chain("a.fnt");
    }
    static detail::GlyphBitmap picture(const FontChain& font, char32_t character) {
        const detail::Face& face = *font.primary().face;
        return face.rasterize(face.glyph_of(character), 100);
    }
};

TEST_F(BitmapFont, ReadsAlikeInEveryFormAndSpelling) {
    const std::string forms[] = {std::string(text_form),
                                 std::string(xml_form),
                                 binary_form(),
                                 "\xef\xbb\xbf" + replaced(text_form, "\n", "\r\n"),
                                 replaced(text_form, "\n", "\r"),
                                 replaced(text_form, "=", " = "),
                                 replaced(text_form, " x", "\tX"),
                                 replaced(text_form, "charset=\"\"", "charset=")};
    for (const std::string& form : forms) {
        SCOPED_TRACE(form);
        const FontChain font = open(form);
        EXPECT_EQ(font.default_size(), 8);
        EXPECT_EQ(font.primary().ascent * 8, 7);
        EXPECT_EQ(font.primary().line_height * 8, 10);
        EXPECT_THAT(each(shaped(font, U"AVA V", 8), &ShapedGlyph::advance), ElementsAre(2, 5, 4, 3, 5));
        EXPECT_THAT(each(shaped(font, U"AV", 16), &ShapedGlyph::advance), ElementsAre(4, 10));
        EXPECT_EQ(drawing_of(picture(font, U'A').pixels), "#. ## ");
        EXPECT_EQ(picture(font, U'A').offset, (Vec2{1, -2}));
        EXPECT_THAT(picture(font, U'V').pixels.colors, ElementsAre(red, clear));
        EXPECT_TRUE(font.primary().face->is_pixel_art());
    }
}

TEST_F(BitmapFont, KernsAndMirrorsFromRightToLeft) {
    const FontChain font = open(replaced(text_form, "id=32 ", "id=41 "));
    const std::vector<ShapedGlyph> glyphs = shaped(font, U"VA(", 8, true);
    EXPECT_THAT(each(glyphs, &ShapedGlyph::advance), ElementsAre(5, 2, 3));
    EXPECT_EQ(glyphs.back().glyph, font.primary().face->glyph_of(U')'));
}

TEST_F(BitmapFont, TakesCoverageFromAGreyPageOrAPackedChannel) {
    constexpr Color black{0, 0, 0}, grey{100, 100, 100};
    write_first_page({white, black, black, black, grey, white, black, black});
    const FontChain font = open(text_form);
    EXPECT_THAT(picture(font, U'A').pixels.colors, ElementsAre(white, Color{.a = 0}, Color{.a = 100}, white));
    EXPECT_FALSE(font.primary().face->is_pixel_art());

    write_first_page({{0, 0, 255, 0}, {0, 255, 0, 0}, clear, clear, {255, 0, 0, 0}, {0, 0, 0, 255}, clear, clear});
    const std::string packed = replaced(text_form, "packed=0", "packed=1");
    const std::pair<const char*, const char*> channels[] = {
        {"chnl=1", "#. .. "}, {"chnl=2", ".# .. "}, {"chnl=4", ".. #. "}, {"chnl=8", ".. .# "}};
    for (const auto& [channel, drawing] : channels)
        EXPECT_EQ(drawing_of(picture(open(replaced(packed, "chnl=15", channel)), U'A').pixels), drawing);
}

TEST_F(BitmapFont, DrawsAMissingCharacterAsABoxOrAsItsOwnGlyphForThat) {
    const FontChain font = open(text_form);
    EXPECT_FALSE(font.has(U'?'));
    EXPECT_EQ(drawing_of(picture(font, U'?').pixels), "### #.# #.# #.# ### ");
    EXPECT_EQ(drawing_of(picture(open(replaced(text_form, "id=65 ", "id=-1 ")), U'?').pixels), "#. ## ");
}

TEST_F(BitmapFont, IsAFontAlsoAsXmlAndIsReloadedWithAPage) {
    folder.write("a.xml", xml_form);
    chain("a.xml");
    const Font font = assets.find<Typeface>("a");
    folder.write("first page.png", encode_png({8, 8, std::vector<Color>(64, red)}));
    std::vector<AssetId> changed = assets.reload_changed();
    // A file may be left until it has stopped changing.
    if (changed.empty()) changed = assets.reload_changed();
    EXPECT_THAT(changed, ElementsAre(font.id));
    EXPECT_EQ(drawing_of(picture({assets, font, {}}, U'A').pixels), "## ## ");
}

TEST_F(BitmapFont, ABadFileIsAnErrorWithItsPlaceAndCause) {
    const std::pair<std::string, const char*> cases[] = {
        {"", "a.fnt: the font file is empty"},
        {"Not found", "a.fnt: not a BMFont file"},
        {"{}", "a.fnt: the file is JSON"},
        {replaced(text_form, "second.png", "gone.png"), "a.fnt:4: page \"gone.png\" not found"},
        {replaced(text_form, "x=2", "x=3"), "a.fnt:7: character 86 lies outside its page, which is 4 x 2"},
        {replaced(text_form, "page=1", "page=2"), "a.fnt:7: character 86 is on page 2"},
        {replaced(text_form, "xadvance=4", "xadvance=four"), "a.fnt:6: xadvance is \"four\""},
        {replaced(text_form, " width=2", ""), "a.fnt:6: \"char\" has no width"},
        {replaced(text_form, "count=3", "count=90"), "cut short: it has 3 of its 90 characters"},
        {replaced(replaced(text_form, R"("" unicode=1)", "\"RUSSIAN\""), "id=86", "id=200"),
         "export the font as Unicode"},
        {replaced(xml_form, "<pages>", "<distanceField/><pages>"), "a.fnt:3: it is a distance field font"},
        {"BMF\2", "of version 2"},
        {binary_form().substr(0, 90), "cut short after 90 bytes"},
    };
    for (const auto& bad : cases) EXPECT_THAT(error_of([&] { open(bad.first); }), HasSubstr(bad.second));
}

TEST_F(BitmapFont, ADamagedBinaryFileLoadsOrIsRefused) {
    const std::string whole = binary_form();
    int refused = 0;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::string damaged = whole;
        damaged[at] = '\xff';
        try {
            const FontChain font = open(damaged);
            for (const ShapedGlyph& glyph : shaped(font, U"AV ?", 8)) font.primary().face->rasterize(glyph.glyph, 8);
        } catch (const Error& error) {
            EXPECT_THAT(error.what(), HasSubstr("a.fnt"));
            ++refused;
        }
    }
    EXPECT_GT(refused, 20);
}

} // namespace reprise::test::fonts
