#pragma once

#include "assets/loader_support.hpp"

// The decoders behind `Pixels::load`, which picks one by a file's first bytes, whatever its name.
namespace reprise::detail {

struct ImageHeader {
    /// As stored, before the orientation is applied.
    Vec2i size{};
    /// As EXIF numbers it: 1 is upright, 2 to 4 mirror the picture, and 5 to 8 swap its axes too.
    int orientation = 1;
    /// If the file has such a block, that gives the orientation.
    std::string exif{};
};

struct ImageFormat {
    /// Refuses a size beyond the limits.
    ImageHeader (*read_header)(const AssetSource& source);
    /// Gives the pixels as stored. `size` is the header's.
    Pixels (*decode)(const AssetSource& source, Vec2i size);
};

extern const ImageFormat png_reader, jpeg_reader, webp_reader, gif_reader, bmp_reader, tga_reader,
    aseprite_image_reader;
// See optional_formats.hpp.
extern const ImageFormat* const linked_jpeg;
extern const ImageFormat* const linked_webp;
extern const ImageFormat* const linked_gif;
extern const ImageFormat* const linked_bmp;
extern const ImageFormat* const linked_tga;
extern const ImageFormat* const linked_aseprite_image;

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";
/// TGA has no signature, so this tells whether a file begins with a header that makes sense.
bool has_tga_header(std::string_view file);

[[noreturn]] void fail_as_cut_short(const AssetSource& source);
[[noreturn]] void fail_as_damaged(const AssetSource& source, std::string_view cause);

/// The orientation in an EXIF block, which may lack its "Exif" prefix; 1 if it states none.
int exif_orientation(std::string_view exif);
/// The same without libexif, for a block that is as the standard has it.
int plain_exif_orientation(std::string_view exif);

inline const unsigned char* unsigned_bytes(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

} // namespace reprise::detail
