#include "core/internal.hpp"
#include "fonts/shaped.hpp"
#include "support/process.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace reprise::test::fonts {

struct Sample {
    const char *font, *language, *text;
};

/// Each glyph from the left, with its cluster and where it is drawn, and then the width of all.
struct Placement {
    void add(int glyph, int cluster, float advance, Vec2 offset) {
        lines += fmt::format("{} of {} at {}, {}\n", glyph, cluster, pen + offset.x, 0 + offset.y);
        pen += advance;
    }
    std::string text() const { return fmt::format("{}width {}", lines, pen); }

    std::string lines;
    float pen = 0;
};

TEST(HbShape, GivesTheSameGlyphsClustersAndPositions) {
    REPRISE_NEEDS_NOTO();
    if (!std::filesystem::exists("/usr/bin/hb-shape")) GTEST_SKIP() << "skipped: install libharfbuzz-bin";
    constexpr const char* arabic = "السَّلَامُ عَلَيْكُمْ، لا إله؟ الفانوس يضيء في الظلام";
    constexpr const char* thai = "น้ำที่ปู่ตักไว้ ญี่ปุ่น กำลังฟื้นฐานะ ผู้ใหญ่ป้า";
    constexpr const char* devanagari = "हिन्दी क्षत्रिय श्री कर्म द्वार र्कि ज़िंदगी राष्ट्र क्\u200dष क्\u200cष";
    const Sample samples[] = {
        {"NotoNaskhArabic-Regular", "ar", arabic},
        {"NotoSansArabic-Regular", "ar", arabic},
        {"NotoSansArabic-Regular", "fa", "می\u200cخواهم چراغ را روشن کنم"},
        {"NotoNastaliqUrdu-Regular", "ur", "چراغ اندھیرے میں چمکتا ہے"},
        {"NotoSansThai-Regular", "th", thai},
        {"NotoSerifThai-Regular", "th", thai},
        {"NotoSansDevanagari-Regular", "hi", devanagari},
        {"NotoSerifDevanagari-Regular", "mr", devanagari},
        {"NotoSansHebrew-Regular", "he", "שָׁלוֹם עוֹלָם"},
        {"NotoSans-Regular", "de", "AVATAR office Träume q\u0323\u0301 1\u20442"},
    };
    for (const Sample& sample : samples) {
        SCOPED_TRACE(sample.font);
        const std::string file = noto(sample.font);
        std::u32string text;
        std::string codes = "--unicodes=";
        for (std::string_view rest = sample.text; !rest.empty();) {
            text += utf8::take_code_point(rest).value_or(0);
            codes += fmt::format("{:x} ", static_cast<unsigned>(text.back()));
        }
        const std::string language = fmt::format("--language={}", sample.language);
        const Outcome outcome = run({"hb-shape", "--output-format=json", "--no-glyph-names", codes, language, file});
        ASSERT_EQ(outcome.status, 0) << outcome;

        Assets assets;
        const FontChain font(assets, assets.open<Typeface>(file), {sample.language});

        Placement expected, found;
        for (const nlohmann::json& glyph : nlohmann::json::parse(outcome.out)) {
            // It shows a joiner as a space of no width.
            if (glyph["g"] == font.primary().face->glyph_of(U' ') && glyph["ax"] == 0) continue;
            expected.add(glyph["g"], glyph["cl"], glyph["ax"], {glyph["dx"].get<float>(), -glyph["dy"].get<float>()});
        }
        // At this size a pixel is a font unit, which hb-shape counts in.
        constexpr float units_per_em = 1000;
        const bool is_right_to_left = text[0] >= 0x590 && text[0] < 0x900;
        std::vector<ShapedGlyph> glyphs = shaped(font, text, units_per_em, is_right_to_left);
        if (is_right_to_left) std::ranges::reverse(glyphs);
        for (const ShapedGlyph& glyph : glyphs) {
            EXPECT_NE(glyph.glyph, 0u) << "character " << glyph.cluster;
            found.add(static_cast<int>(glyph.glyph), static_cast<int>(glyph.cluster), glyph.advance, glyph.offset);
        }
        EXPECT_EQ(found.text(), expected.text());
    }
}

} // namespace reprise::test::fonts
