#pragma once

#include "assets/loader_support.hpp"

// The decoders behind `Pixels::load`, which picks one by a file's first bytes, whatever its name.
namespace reprise::detail {

struct ImageHeader {
    /// As stored, before the orientation is applied.
    Vec2i size{};
    /// As EXIF numbers it: 1 is upright, 2 to 4 mirror the picture, and 5 to 8 swap its axes too.
    int orientation = 1;
};

struct ImageFormat {
    bool (*matches)(std::string_view file);
    /// Refuses a size beyond the limits.
    ImageHeader (*read_header)(const AssetSource& source);
    /// Gives the pixels as stored. `size` is the header's.
    Pixels (*decode)(const AssetSource& source, Vec2i size);
};

ImageFormat png_format();
ImageFormat jpeg_format();
ImageFormat webp_format();
ImageFormat gif_format();
ImageFormat bmp_format();
ImageFormat aseprite_format();
/// TGA has no signature, so this matches every file.
ImageFormat tga_format();

[[noreturn]] void fail_as_cut_short(const AssetSource& source);
[[noreturn]] void fail_as_damaged(const AssetSource& source, std::string_view cause);

/// The orientation in an EXIF block, which may lack its "Exif" prefix; 1 if it states none.
int exif_orientation(std::string_view exif);

inline const unsigned char* unsigned_bytes(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

} // namespace reprise::detail
