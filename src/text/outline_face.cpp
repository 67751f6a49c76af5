#include "assets/internal.hpp"
#include "core/internal.hpp"
#include "text/font_format.hpp"
#include "text/pixel_grid.hpp"
#include "text/shaping_face.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H
#include FT_OUTLINE_H
#include FT_TRUETYPE_TABLES_H

#include <algorithm>
#include <cmath>

namespace reprise::detail {
namespace {

/// Larger text is stretched from glyphs of this size.
constexpr float max_raster_size = 512;
/// Of width and height together. The widest real glyphs, which spell whole phrases, take about ten ems.
constexpr int max_glyph_ems = 16;
constexpr long max_collection_size = 256;

using FreeTypeLibrary = std::shared_ptr<FT_LibraryRec_>;

bool is_plain_sfnt(std::string_view file) {
    const std::string_view kind = file.substr(0, 4);
    return kind == std::string_view("\0\1\0\0", 4) || kind == "OTTO" || kind == "true";
}

/// FreeType leaves out a table that the file is too short for, so a font would quietly lose its kerning.
bool is_cut_short(std::string_view file, std::size_t index) {
    const bool is_collection = file.starts_with("ttcf");
    if (!is_collection && !is_plain_sfnt(file)) return false;
    constexpr std::size_t header_size = 12, entry_size = 16;
    const std::uint64_t offset = is_collection ? big_endian(file, header_size + 4 * index, 4) : 0;
    if (offset > file.size()) return true;
    const auto start = static_cast<std::size_t>(offset);
    const auto directory_end =
        static_cast<std::size_t>(start + header_size + entry_size * big_endian(file, start + 4, 2));
    for (std::size_t entry = start + header_size; entry < directory_end; entry += entry_size) {
        if (big_endian(file, entry + 8, 4) + big_endian(file, entry + 12, 4) > file.size()) return true;
    }
    return directory_end > file.size();
}

/// The face goes with the library.
FT_Face open_freetype_face(const AssetSource& source, FT_Library library, int index) {
    const std::string_view file = source.bytes();
    if (is_cut_short(file, index)) source.fail(fmt::format("the font is cut short after {} bytes", file.size()));
    FT_Face face = nullptr;
    const auto* bytes = reinterpret_cast<const FT_Byte*>(file.data());
    if (FT_New_Memory_Face(library, bytes, static_cast<FT_Long>(file.size()), index, &face) != 0)
        source.fail("not a TrueType or OpenType font, or a damaged one");
    if (!FT_IS_SCALABLE(face) || face->units_per_EM == 0)
        source.fail("the font has no outlines; it is damaged, or holds only bitmaps");
    if (face->height <= 0) source.fail("the font states no height for its lines");
    if (FT_Select_Charmap(face, FT_ENCODING_UNICODE) != 0) source.fail("the font has no Unicode character map");
    FT_Fixed advance = 0;
    if (FT_Get_Advance(face, 0, FT_LOAD_NO_SCALE, &advance) != 0)
        source.fail("the widths of the font's glyphs are damaged");
    return face;
}

/// A system's FreeType opens wrappers such as WOFF, which HarfBuzz does not.
std::shared_ptr<const std::string> plain_sfnt_of(const AssetSource& source, FT_Face face) {
    constexpr FT_ULong whole_file = 0;
    FT_ULong size = 0;
    if (is_plain_sfnt(source.bytes()) || source.bytes().starts_with("ttcf") ||
        FT_Load_Sfnt_Table(face, whole_file, 0, nullptr, &size) != 0)
        return source.shared_bytes();
    const auto plain = std::make_shared<std::string>(size, '\0');
    FT_Load_Sfnt_Table(face, whole_file, 0, reinterpret_cast<FT_Byte*>(plain->data()), &size);
    return plain;
}

/// Adds FreeType's pictures to HarfBuzz's measures.
class OutlineFace final : public ShapingFace {
public:
    OutlineFace(const AssetSource& source, FreeTypeLibrary library, FT_Face face, int index)
        : ShapingFace(plain_sfnt_of(source, face), index), name_(source.name()), bytes_(source.shared_bytes()),
          library_(std::move(library)), face_(face), pixels_per_em_(pixels_per_em_of(face)) {
        FT_UInt glyph = 0;
        const auto first = static_cast<char32_t>(FT_Get_Next_Char(face, U' ', &glyph));
        can_shape_ = ShapingFace::glyph_of(first) != 0;
    }

    float default_size() const override {
        constexpr float usual = 16;
        return is_pixel_art() ? pixels_per_em_ * std::max(std::round(usual / pixels_per_em_), 1.0f) : usual;
    }
    float ascent() const override { return from_units(face_->ascender); }
    float line_height() const override { return from_units(face_->height); }

    Glyph glyph_of(char32_t character) const override {
        return can_shape_ ? ShapingFace::glyph_of(character) : FT_Get_Char_Index(face_, character);
    }

    float advance(Glyph glyph) const override {
        if (can_shape_) return ShapingFace::advance(glyph);
        FT_Fixed units = 0;
        FT_Get_Advance(face_, glyph, FT_LOAD_NO_SCALE, &units);
        return from_units(units);
    }

    bool has(std::u32string_view characters) const override {
        return can_shape_ ? ShapingFace::has(characters)
                          : Face::has(characters); // NOLINT(bugprone-parent-virtual-call)
    }

    void shape(const TextRun& run, std::string_view language, std::unique_ptr<ShapingBuffer>& buffer,
               std::vector<ShapedGlyph>& glyphs) const override {
        if (can_shape_) return ShapingFace::shape(run, language, buffer, glyphs);
        Face::shape(run, language, buffer, glyphs); // NOLINT(bugprone-parent-virtual-call)
    }

    bool is_pixel_art() const override { return pixels_per_em_ > 0; }

    float raster_size(float size) const override {
        if (is_pixel_art()) return pixels_per_em_;
        // Coarser steps for large text keep a zoom from rasterizing every glyph anew in each frame.
        const float step = size <= 64 ? 1 : 4;
        return std::clamp(std::round(size / step) * step, 1.0f, max_raster_size);
    }

    GlyphBitmap rasterize(Glyph glyph, float size, float shift) const override {
        if (glyph == blank_glyph) return {};
        if (is_pixel_art()) size = pixels_per_em_;
        load_outline(glyph, size);
        FT_GlyphSlotRec& slot = *face_->glyph;
        FT_BBox box{};
        FT_Outline_Get_CBox(&slot.outline, &box);
        // Hinting may add a pixel at each edge.
        const float extent = (static_cast<float>(box.xMax) - static_cast<float>(box.xMin) +
                              static_cast<float>(box.yMax) - static_cast<float>(box.yMin)) /
                             64;
        if (extent > max_glyph_ems * size + 4)
            fail("{}: glyph {} of the font is larger than the limit of {} ems", name_, glyph, max_glyph_ems);
        if (!is_pixel_art()) FT_Outline_Translate(&slot.outline, std::lround(shift * 64), 0);
        if (FT_Render_Glyph(&slot, FT_RENDER_MODE_LIGHT) != 0) fail_as_damaged(glyph);

        GlyphBitmap bitmap{{static_cast<int>(slot.bitmap.width), static_cast<int>(slot.bitmap.rows)},
                           Vec2(Vec2i{slot.bitmap_left, -slot.bitmap_top})};
        for (int y = 0; y < bitmap.pixels.height; ++y)
            for (int x = 0; x < bitmap.pixels.width; ++x)
                bitmap.pixels.colors.push_back({.a = slot.bitmap.buffer[y * slot.bitmap.pitch + x]});
        return bitmap;
    }

private:
    void load_outline(Glyph glyph, float size) const {
        if (is_pixel_art()) {
            if (FT_Load_Glyph(face_, glyph, FT_LOAD_NO_SCALE) != 0) fail_as_damaged(glyph);
            snap_to_pixels(face_->glyph->outline, static_cast<float>(face_->units_per_EM) / size);
        } else if (FT_Set_Pixel_Sizes(face_, 0, static_cast<FT_UInt>(size)) != 0 ||
                   FT_Load_Glyph(face_, glyph, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0) {
            fail_as_damaged(glyph);
        }
    }

    [[noreturn]] void fail_as_damaged(Glyph glyph) const { fail("{}: glyph {} of the font is damaged", name_, glyph); }
    float from_units(long units) const { return static_cast<float>(units) / face_->units_per_EM; }

    std::string name_;
    std::shared_ptr<const std::string> bytes_;
    FreeTypeLibrary library_;
    FT_Face face_;
    float pixels_per_em_;
    /// False if only FreeType finds its characters, from the glyphs' names: in a bare CFF font, say.
    bool can_shape_ = false;
};

FontFile read_outline_faces(const AssetSource& source) {
    if (source.bytes().empty()) source.fail("the font file is empty");
    // A library of its own lets each file load on any thread.
    FT_Library started = nullptr;
    if (FT_Init_FreeType(&started) != 0) source.fail("FreeType could not start");
    const FreeTypeLibrary library(started, &FT_Done_FreeType);

    FontFile file;
    long count = 1;
    for (int index = 0; index < count; ++index) {
        FT_Face face = open_freetype_face(source, started, index);
        count = face->num_faces;
        if (count > max_collection_size)
            source.fail(fmt::format("the collection holds more than the limit of {} fonts", max_collection_size));
        file.faces.push_back(std::make_unique<OutlineFace>(source, library, face, index));
    }
    return file;
}

} // namespace

constexpr FontFormat font_reader{read_outline_faces};

} // namespace reprise::detail
