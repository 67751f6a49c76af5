#include <reprise/text/typeface.hpp>

#include <reprise/assets/source.hpp>

#include "assets/internal.hpp"
#include "core/internal.hpp"
#include "text/font_format.hpp"
#include "text/pair_kerning.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H
#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H

#include <algorithm>
#include <cmath>
#include <vector>

namespace reprise {
namespace {

using detail::Glyph;

/// Larger text is stretched from glyphs of this size.
constexpr float max_raster_size = 512;
/// Of width and height together. The widest real glyphs, which spell whole phrases, take about ten ems.
constexpr int max_glyph_ems = 16;

/// FreeType leaves out a table that the file is too short for, so a font would quietly lose its kerning.
bool is_cut_short(std::string_view file) {
    const std::string_view kind = file.substr(0, 4);
    if (kind != std::string_view("\0\1\0\0", 4) && kind != "OTTO" && kind != "true") return false;
    constexpr std::size_t header_size = 12, entry_size = 16;
    const std::size_t directory_end = header_size + entry_size * big_endian(file, 4, 2);
    for (std::size_t entry = header_size; entry < directory_end; entry += entry_size) {
        if (big_endian(file, entry + 8, 4) + big_endian(file, entry + 12, 4) > file.size()) return true;
    }
    return directory_end > file.size();
}

std::string sfnt_table(FT_Face face, FT_ULong tag) {
    FT_ULong size = 0;
    if (FT_Load_Sfnt_Table(face, tag, 0, nullptr, &size) != 0) return {};
    std::string table(size, '\0');
    FT_Load_Sfnt_Table(face, tag, 0, reinterpret_cast<FT_Byte*>(table.data()), &size);
    return table;
}

/// Measures come straight from the font's tables, so they do not depend on FreeType's version or hinting.
class OutlineFace final : public detail::Face {
public:
    explicit OutlineFace(const AssetSource& source) : name_(source.name()), bytes_(source.shared_bytes()) {
        if (bytes_->empty()) source.fail("the font file is empty");
        if (is_cut_short(*bytes_)) source.fail(fmt::format("the font is cut short after {} bytes", bytes_->size()));
        // A library of its own lets each font load on any thread.
        FT_Library library = nullptr;
        if (FT_Init_FreeType(&library) != 0) source.fail("FreeType could not start");
        library_.reset(library);
        const auto* bytes = reinterpret_cast<const FT_Byte*>(bytes_->data());
        if (FT_New_Memory_Face(library, bytes, static_cast<FT_Long>(bytes_->size()), 0, &face_) != 0)
            source.fail("not a TrueType or OpenType font, or a damaged one");
        if (!FT_IS_SCALABLE(face_) || face_->units_per_EM == 0)
            source.fail("the font has no outlines; it is damaged, or holds only bitmaps");
        if (face_->height <= 0) source.fail("the font states no height for its lines");
        if (FT_Select_Charmap(face_, FT_ENCODING_UNICODE) != 0) source.fail("the font has no Unicode character map");

        advances_.resize(face_->num_glyphs);
        if (FT_Get_Advances(face_, 0, face_->num_glyphs, FT_LOAD_NO_SCALE, advances_.data()) != 0)
            source.fail("the widths of the font's glyphs are damaged");
        pairs_ = detail::PairKerning(sfnt_table(face_, TTAG_GPOS));
    }

    float default_size() const override { return 16; }
    float ascent() const override { return in_ems(face_->ascender); }
    float line_height() const override { return in_ems(face_->height); }

    Glyph glyph_of(char32_t character) const override { return FT_Get_Char_Index(face_, character); }
    float advance(Glyph glyph) const override { return glyph < advances_.size() ? in_ems(advances_[glyph]) : 0; }

    float kerning(Glyph left, Glyph right) const override {
        if (!pairs_.empty()) return in_ems(pairs_.between(left, right));
        FT_Vector kerning{};
        FT_Get_Kerning(face_, left, right, FT_KERNING_UNSCALED, &kerning);
        return in_ems(kerning.x);
    }

    float raster_size(float size) const override {
        // Coarser steps for large text keep a zoom from rasterizing every glyph anew in each frame.
        const float step = size <= 64 ? 1 : 4;
        return std::clamp(std::round(size / step) * step, 1.0f, max_raster_size);
    }

    detail::GlyphBitmap rasterize(Glyph glyph, float size) const override {
        if (FT_Set_Pixel_Sizes(face_, 0, static_cast<FT_UInt>(size)) != 0 ||
            FT_Load_Glyph(face_, glyph, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0)
            fail_as_damaged(glyph);
        // Loading has worked out the bitmap's size. Hinting may add a pixel at each edge.
        const FT_GlyphSlotRec& slot = *face_->glyph;
        if (static_cast<float>(slot.bitmap.width + slot.bitmap.rows) > max_glyph_ems * size + 4)
            fail("{}: glyph {} of the font is larger than the limit of {} ems", name_, glyph, max_glyph_ems);
        if (FT_Render_Glyph(face_->glyph, FT_RENDER_MODE_LIGHT) != 0) fail_as_damaged(glyph);

        detail::GlyphBitmap bitmap{{static_cast<int>(slot.bitmap.width), static_cast<int>(slot.bitmap.rows)},
                                   Vec2(Vec2i{slot.bitmap_left, -slot.bitmap_top})};
        for (int y = 0; y < bitmap.pixels.height; ++y)
            for (int x = 0; x < bitmap.pixels.width; ++x)
                bitmap.pixels.colors.push_back({.a = slot.bitmap.buffer[y * slot.bitmap.pitch + x]});
        return bitmap;
    }

private:
    [[noreturn]] void fail_as_damaged(Glyph glyph) const { fail("{}: glyph {} of the font is damaged", name_, glyph); }
    float in_ems(long units) const { return static_cast<float>(units) / face_->units_per_EM; }

    std::string name_;
    std::shared_ptr<const std::string> bytes_;
    std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library_{nullptr, &FT_Done_FreeType};
    FT_Face face_ = nullptr; ///< It goes with the library.
    std::vector<FT_Fixed> advances_;
    detail::PairKerning pairs_;
};

std::shared_ptr<const detail::Face> read_outline_face(const AssetSource& source) {
    return std::make_shared<OutlineFace>(source);
}

} // namespace

constexpr detail::FontFormat detail::font_reader{read_outline_face};

const detail::Face& detail::face_of(const Typeface& typeface) { return *typeface.face_; }

Typeface Typeface::load(const AssetSource& source) {
    Typeface typeface;
    typeface.face_ = require_reader(detail::linked_font, detail::OptionalFormat::font, source).read(source);
    return typeface;
}

} // namespace reprise
