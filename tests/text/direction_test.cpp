#include <reprise/text/graphemes.hpp>

#include "text/laid_out.hpp"

namespace reprise::test::direction {

using detail::TextLayout;
using testing::ElementsAre;

// These escapes keep an editor from reordering the source. `visual_order` spells the three letters as x, y and z.
#define XYZ "\u05d0\u05d1\u05d2"
#define ZYX "\u05d2\u05d1\u05d0"

struct Direction : TinyFamily {
    std::string order(const auto& text, TextStyle style = {}, std::string_view language = "en") const {
        style.font = family;
        return visual_order(TextLayout(assets, text, style, language));
    }
};

TEST_F(Direction, AParagraphRunsAsItsFirstLetterDoes) {
    EXPECT_EQ(order("AB " XYZ " 12 " XYZ "!"), "AB zyx 12 zyx!");
    EXPECT_EQ(order(XYZ " 12 AB!"), "!AB 12 zyx");
    EXPECT_EQ(order("A!\n" XYZ "!"), "A!|!zyx");
    EXPECT_EQ(order("AB!", {.direction = TextDirection::right_to_left}), "!AB");
    EXPECT_EQ(order(XYZ "!", {.direction = TextDirection::left_to_right}), "zyx!");
}

TEST_F(Direction, InARightToLeftLanguageOnlyTextWithNoneOfItsLettersRunsFromTheLeft) {
    EXPECT_EQ(order("AB " XYZ "!", {}, "he"), "!zyx AB");
    EXPECT_EQ(order("AB 12!", {}, "he"), "AB 12!");
}

TEST_F(Direction, EachLineIsReorderedAfterWrapping) {
    EXPECT_EQ(order("A " XYZ " " ZYX " " XYZ " B", {.wrap_width = 54}), "A xyz zyx|zyx B");
    EXPECT_EQ(order(XYZ " AB BC " ZYX, {.wrap_width = 36}), "AB zyx|xyz BC");
}

TEST_F(Direction, AValueDoesNotReorderItsSurroundings) {
    EXPECT_EQ(order("A " XYZ " 12"), "A 12 zyx");
    EXPECT_EQ(order(rich("A {who} 12").with("who", XYZ)), "A zyx 12");
    EXPECT_EQ(order(rich("{who} AB!").with("who", XYZ)), "zyx AB!");
    EXPECT_EQ(order(rich("{who} AB").with("who", "C\u2069\u202e")), "C AB");
}

TEST_F(Direction, AValueWithNoLetterDoesNotTakeTheDirectionOfTheNext) {
    EXPECT_EQ(order(rich("A {score} {who}").with("score", "1 2!").with("who", XYZ)), "A 1 2! zyx");
}

TEST_F(Direction, AFontInATagIsOrderedToo) {
    EXPECT_EQ(visual_order(TextLayout(assets, rich("[font=all]" XYZ "[/font]"), {}, "en")), "zyx");
}

TEST_F(Direction, StartAndEndMirrorWithinTheBox) {
    const auto lefts = [&](const char* text, Align align, float wrap_width, const char* language) {
        std::vector<float> all;
        const TextLayout layout(assets, text, {.font = family, .align = align, .wrap_width = wrap_width}, language);
        for (const Vec2 pen : pens_of(layout)) all.push_back(pen.x);
        return all;
    };
    EXPECT_THAT(lefts("AB\nC", Align::start, 50, "en"), ElementsAre(0, 6, 0));
    EXPECT_THAT(lefts("AB\nC", Align::end, 50, "en"), ElementsAre(-12, -6, -6));
    EXPECT_THAT(lefts("AB\nC", Align::start, 50, "ar"), ElementsAre(38, 44, 44));
    EXPECT_THAT(lefts("AB\nC", Align::start, 0, "ar"), ElementsAre(0, 6, 6));
    EXPECT_THAT(lefts("AB\nC", Align::end, 50, "ar"), ElementsAre(-50, -44, -50));
    EXPECT_THAT(lefts("A\n\u05d0", Align::start, 50, "en"), ElementsAre(0, 44));
}

TEST_F(Direction, ATypewriterGoesInReadingOrder) {
    EXPECT_EQ(order("A " XYZ, {.visible_graphemes = 4}), "A yx");
    EXPECT_EQ(pens_of(TextLayout(assets, XYZ, {.font = family, .visible_graphemes = 1})), (std::vector<Vec2>{{12, 8}}));
}

TEST_F(Direction, CaretsAndClicksFollowTheVisualOrder) {
    const TextLayout layout(assets, "AB" XYZ "\nC", {.font = family});
    const std::pair<std::size_t, Vec2> carets[] = {{0, {0, 0}},  {1, {6, 0}},  {2, {30, 0}}, {4, {24, 0}},
                                                   {6, {18, 0}}, {8, {12, 0}}, {9, {0, 12}}, {10, {6, 12}}};
    for (const auto& [offset, top] : carets) {
        EXPECT_EQ(layout.caret(offset), Rect::at(top, {0, 12})) << offset;
        EXPECT_EQ(layout.offset_at(top + Vec2{2, 5}), offset);
        EXPECT_EQ(layout.offset_at(top + Vec2{-2, 5}), offset);
    }
    EXPECT_EQ(layout.offset_at({999, 999}), 10);
    EXPECT_EQ(TextLayout(assets, "", {.font = family}).caret(3), (Rect{0, 0, 0, 12}));
}

TEST_F(Direction, ASelectionAcrossDirectionsHasSeveralParts) {
    const auto parts = [&](std::size_t begin, std::size_t end) {
        std::vector<Rect> all;
        TextLayout(assets, "AB" XYZ, {.font = family}).for_each_selected(begin, end, [&](Rect part) {
            all.push_back(part);
        });
        return all;
    };
    EXPECT_THAT(parts(1, 4), ElementsAre(Rect{6, 0, 6, 12}, Rect{24, 0, 6, 12}));
    EXPECT_THAT(parts(0, 8), ElementsAre(Rect{0, 0, 30, 12}));
    EXPECT_THAT(parts(2, 2), ElementsAre());
}

#undef XYZ
#undef ZYX

/// With Debian's fonts-noto-core.
struct RealFonts : testing::Test {
    void SetUp() override {
        const std::filesystem::path noto = "/usr/share/fonts/truetype/noto";
        if (!std::filesystem::exists(noto / "NotoSans-Regular.ttf")) GTEST_SKIP() << "skipped: install fonts-noto-core";
        for (const char* name : {"NotoSans-Regular.ttf", "NotoSansArabic-Regular.ttf", "NotoSansThai-Regular.ttf"})
            std::filesystem::copy(noto / name, folder.path());
        folder.write("default.fonts", R"({"size": 30, "fonts": ["NotoSans-Regular.ttf", "NotoSansArabic-Regular.ttf",
                                                               "NotoSansThai-Regular.ttf"]})");
        assets = Assets(folder.path().string());
    }

    static constexpr const char* arabic = "السَّلام عليكم يا صديقي، الفانوس في الغرفة رقم 12 (Tower).";
    TempDir folder;
    Assets assets;
};

TEST_F(RealFonts, ATypewriterNeitherMovesNorReshapesArabic) {
    const std::vector<ShownGlyph> whole = glyphs_of(TextLayout(assets, arabic, {.wrap_width = 300}));
    std::size_t shown_before = 0;
    for (int count = 0; count <= count_graphemes(arabic); ++count) {
        const auto part = glyphs_of(TextLayout(assets, arabic, {.wrap_width = 300, .visible_graphemes = count}));
        EXPECT_GE(part.size(), std::exchange(shown_before, part.size()));
        for (const ShownGlyph& shown : part) {
            EXPECT_TRUE(std::ranges::any_of(whole, [&](const ShownGlyph& other) {
                return other.pen == shown.pen && other.glyph.glyph == shown.glyph.glyph;
            }));
        }
    }
    EXPECT_EQ(shown_before, whole.size());
}

TEST_F(RealFonts, AColourPartsNeitherJoinsNorKerning) {
    const auto pens = [&](const char* markup) { return pens_of(TextLayout(assets, rich(markup), {}, "en")); };
    EXPECT_EQ(pens("صد[color=red]يق[/color]ي"), pens("صديقي"));
    EXPECT_EQ(pens("[wave]A[/wave]V"), pens("AV"));
}

TEST_F(RealFonts, WrappedTextFitsAndKeepsItsLinesAtItsOwnWidth) {
    for (const char* text : {arabic, "AVATAR To, the official WAVY Tower: \"A\" or T.", "น้ำขึ้นให้รีบตักเพื่อที่จะได้"}) {
        for (int width = 60; width < 600; width += 7) {
            const Vec2 size = measure_text(assets, text, {.wrap_width = static_cast<float>(width)});
            EXPECT_LE(size.x, width) << text;
            EXPECT_EQ(measure_text(assets, text, {.wrap_width = size.x}), size) << text << width;
        }
    }
}

TEST_F(RealFonts, NoLineEndsWithinAGrapheme) {
    int lines = 0;
    TextLayout(assets, "น้ำขึ้น", {.wrap_width = 1}).for_each_line([&](const TextLine& line) {
        EXPECT_EQ(line.first_grapheme, lines);
        EXPECT_EQ(line.end_grapheme, ++lines);
    });
    EXPECT_EQ(lines, 3);
}

TEST_F(RealFonts, ACaretCanStandWithinALigature) {
    const TextLayout layout(assets, "ffi", {});
    ASSERT_EQ(glyphs_of(layout).size(), 1);
    EXPECT_FLOAT_EQ(layout.caret(1).x, layout.size().x / 3);
    EXPECT_EQ(layout.offset_at({layout.size().x * 0.7f, 0}), 2);
}

} // namespace reprise::test::direction
