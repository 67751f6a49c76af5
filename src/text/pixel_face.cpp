#include "text/face.hpp"
#include "text/pixel_font_art.hpp"

#include <algorithm>
#include <vector>

namespace reprise::detail {
namespace {

constexpr int pixels_per_em = 8;
constexpr int cell_height = 11;
constexpr int capital_row = 2;
constexpr int small_letter_row = 4;
constexpr int baseline_row = 9;

struct PixelGlyph {
    char32_t character = 0;
    int width = 0;
    std::array<unsigned, cell_height> rows{}; ///< The leftmost pixel is the lowest bit.
};

/// Cuts a strip into its glyphs, with its first row at `top`.
std::vector<PixelGlyph> cut_strip(const font_art::Strip& strip, int top) {
    std::vector<PixelGlyph> glyphs;
    for (const char32_t character : strip.characters) glyphs.push_back({character});
    int row = top - 1, column = 0;
    std::size_t glyph = 0;
    for (const char mark : strip.rows) {
        if (mark == '\n' || mark == ' ') {
            row += mark == '\n';
            glyph = mark == '\n' ? 0 : glyph + 1;
            column = 0;
            continue;
        }
        if (mark == '#') glyphs.at(glyph).rows.at(row) |= 1u << column;
        glyphs.at(glyph).width = ++column;
    }
    return glyphs;
}

const PixelGlyph& drawing_of(char32_t character, const std::vector<PixelGlyph>& glyphs) {
    return *std::find_if(glyphs.begin(), glyphs.end(),
                         [&](const PixelGlyph& glyph) { return glyph.character == character; });
}

PixelGlyph with_accent(PixelGlyph glyph, PixelGlyph accent) {
    const bool is_capital = glyph.rows[capital_row] != 0;
    if (is_capital) {
        // A capital gives up one of two equal rows, so that its accent stays within the line.
        const auto duplicate = std::adjacent_find(glyph.rows.begin() + capital_row, glyph.rows.end());
        std::copy_backward(glyph.rows.begin(), duplicate, duplicate + 1);
    }
    if (accent.character == U':' && glyph.width == 4) accent = {.width = 4, .rows = {0, 0b1001}};
    const int top = (is_capital ? capital_row + 1 : small_letter_row) - 3;
    for (int row = 0; row < 3; ++row) glyph.rows[top + row] |= accent.rows[row] << (glyph.width - accent.width + 1) / 2;
    return glyph;
}

class PixelFace final : public Face {
public:
    PixelFace() {
        for (const font_art::Strip& strip : font_art::strips)
            for (const PixelGlyph& glyph : cut_strip(strip, capital_row)) glyphs_.push_back(glyph);
        const std::vector<PixelGlyph> accents = cut_strip(font_art::accents, 0);
        for (std::u32string_view rest = font_art::accented; !rest.empty(); rest.remove_prefix(4)) {
            glyphs_.push_back(with_accent(drawing_of(rest[1], glyphs_), drawing_of(rest[2], accents)));
            glyphs_.back().character = rest[0];
        }
        std::stable_sort(glyphs_.begin() + 1, glyphs_.end(),
                         [](const PixelGlyph& a, const PixelGlyph& b) { return a.character < b.character; });
    }

    float default_size() const override { return pixels_per_em; }
    float ascent() const override { return in_ems(baseline_row); }
    float line_height() const override { return in_ems(cell_height); }

    Glyph glyph_of(char32_t character) const override {
        const auto found = std::partition_point(glyphs_.begin() + 1, glyphs_.end(),
                                                [&](const PixelGlyph& glyph) { return glyph.character < character; });
        return found != glyphs_.end() && found->character == character ? static_cast<Glyph>(found - glyphs_.begin())
                                                                       : 0;
    }

    float advance(Glyph glyph) const override { return in_ems(glyphs_[glyph].width + 1); }

    /// Small letters tuck in under an arm, and an arm reaches over a foot.
    float kerning(Glyph left, Glyph right) const override {
        const auto among = [&](Glyph glyph, std::u32string_view characters) {
            return characters.find(glyphs_[glyph].character) != characters.npos;
        };
        const bool tucks = (among(left, U"FTY") && among(right, U"acdegmnopqrsuvwxyz.,")) ||
                           (among(left, U"L") && among(right, U"TVY"));
        return tucks ? in_ems(-1) : 0;
    }

    float raster_size(float) const override { return pixels_per_em; }
    bool is_pixel_art() const override { return true; }

    GlyphBitmap rasterize(Glyph glyph, float, float) const override {
        if (glyph == blank_glyph) return {};
        const PixelGlyph& drawing = glyphs_[glyph];
        if (drawing.rows == PixelGlyph{}.rows) return {};
        GlyphBitmap bitmap{{drawing.width, cell_height}, {0, -baseline_row}};
        for (const unsigned row : drawing.rows)
            for (int x = 0; x < drawing.width; ++x)
                bitmap.pixels.colors.push_back(row >> x & 1 ? Color{} : Color{.a = 0});
        return bitmap;
    }

private:
    static float in_ems(int pixels) { return static_cast<float>(pixels) / pixels_per_em; }

    std::vector<PixelGlyph> glyphs_; ///< The missing-glyph box, then the rest by character.
};

} // namespace

const Face& pixel_face() {
    static const PixelFace face;
    return face;
}

} // namespace reprise::detail
