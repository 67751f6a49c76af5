#pragma once

#include <reprise/assets/assets.hpp>
#include <reprise/assets/pixels.hpp>

#include "support/files.hpp"
#include "text/layout.hpp"
#include "text/tiny_font.hpp"

#include <gmock/gmock.h>

namespace reprise::test {

struct ShownGlyph {
    detail::PlacedGlyph glyph;
    detail::GlyphLook look;
    Vec2 pen;
};

inline std::vector<ShownGlyph> glyphs_of(const detail::TextLayout& layout) {
    std::vector<ShownGlyph> glyphs;
    layout.for_each_glyph([&](const detail::PlacedGlyph& glyph, const detail::GlyphLook& look, Vec2 pen) {
        glyphs.push_back({glyph, look, pen});
    });
    return glyphs;
}

inline std::vector<Vec2> pens_of(const detail::TextLayout& layout) {
    std::vector<Vec2> pens;
    for (const ShownGlyph& shown : glyphs_of(layout)) pens.push_back(shown.pen);
    return pens;
}

/// A family with ABC, אבג, 123, a space and '!'. At its size each is 6 pixels wide, and a line 12 high.
struct TinyFamily : testing::Test {
    TinyFamily() {
        const std::pair<const char*, char32_t> fonts[] = {
            {"latin.ttf", U'A'}, {"hebrew.ttf", U'א'}, {"digits.ttf", U'1'}, {"signs.ttf", U' '}};
        for (const auto& [name, first] : fonts)
            folder.write(name, tiny_font::file({{"cmap", tiny_font::cmap_table(first)}}));
        folder.write("all.fonts", R"({"size": 10, "fonts": ["signs.ttf", "latin.ttf", "hebrew.ttf", "digits.ttf"]})");
        assets = Assets(folder.path().string());
    }

    /// The characters from left to right, with '|' between lines.
    static std::string visual_order(const detail::TextLayout& layout) {
        const std::map<AssetId, std::vector<std::string>> letters{{asset_id("latin.ttf"), {"?", "A", "B", "C"}},
                                                                  {asset_id("hebrew.ttf"), {"?", "x", "y", "z"}},
                                                                  {asset_id("digits.ttf"), {"?", "1", "2", "3"}},
                                                                  {asset_id("signs.ttf"), {"?", " ", "!", "\""}}};
        std::string order;
        std::optional<float> baseline;
        for (const ShownGlyph& shown : glyphs_of(layout)) {
            if (std::exchange(baseline, shown.pen.y).value_or(shown.pen.y) != shown.pen.y) order += '|';
            order += letters.at(shown.look.face.font.id).at(shown.glyph.glyph);
        }
        return order;
    }

    static constexpr Font family{asset_id("all.fonts")};
    TempDir folder;
    Assets assets;
};

} // namespace reprise::test
