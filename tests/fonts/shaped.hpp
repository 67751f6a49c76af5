#pragma once

#include <reprise/assets/assets.hpp>
#include <reprise/text/typeface.hpp>

#include "support/files.hpp"
#include "text/shaper.hpp"

#include <gmock/gmock.h>

namespace reprise::test::fonts {

using detail::FontChain;
using detail::ShapedGlyph;
using testing::ElementsAre;
using testing::HasSubstr;

/// Where Debian's fonts-noto-core puts a font.
inline std::filesystem::path noto(const std::string& name) { return "/usr/share/fonts/truetype/noto/" + name + ".ttf"; }

#define REPRISE_NEEDS_NOTO()                                                                                           \
    if (!std::filesystem::exists(noto("NotoSans-Regular"))) GTEST_SKIP() << "skipped: install fonts-noto-core"

inline std::vector<ShapedGlyph> shaped(const FontChain& chain, std::u32string_view text, float size,
                                       bool is_right_to_left = false) {
    std::vector<ShapedGlyph> glyphs;
    detail::Shaper().shape(
        chain, {.paragraph = text, .end = text.size(), .is_right_to_left = is_right_to_left, .size = size}, glyphs);
    return glyphs;
}

template <class Field>
std::vector<Field> each(const std::vector<ShapedGlyph>& glyphs, Field ShapedGlyph::* field) {
    std::vector<Field> values;
    values.reserve(glyphs.size());
    for (const ShapedGlyph& glyph : glyphs) values.push_back(glyph.*field);
    return values;
}

/// A row of `#`, `+` and `.` for each row of opaque, translucent and clear pixels, with a space after it.
inline std::string drawing_of(const Pixels& pixels) {
    std::string drawing;
    for (int y = 0; y < pixels.height; ++y) {
        for (int x = 0; x < pixels.width; ++x)
            drawing += pixels.at(x, y).a == 255 ? '#' : pixels.at(x, y).a ? '+' : '.';
        drawing += ' ';
    }
    return drawing;
}

/// Write the files, and then ask for a chain.
struct FontFolder : testing::Test {
    FontChain chain(std::string_view name, FontChain::Options options = {}) {
        assets = Assets(folder.path().string());
        return {assets, name.empty() ? Font{} : Font{asset_id(name)}, options};
    }

    TempDir folder;
    Assets assets;
};

} // namespace reprise::test::fonts
