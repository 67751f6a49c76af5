#pragma once

#include <reprise/assets/pixels.hpp>
#include <reprise/assets/source.hpp>

#include <cstdint>
#include <string_view>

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

/// Throws an `Error` if an image cannot be of this size.
Vec2i checked_image_size(const AssetSource& source, std::int64_t width, std::int64_t height);
[[noreturn]] void fail_as_cut_short(const AssetSource& source);
[[noreturn]] void fail_as_damaged(const AssetSource& source, std::string_view cause);

/// A transparent picture.
Pixels blank_pixels(Vec2i size);

inline const unsigned char* unsigned_bytes(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

} // namespace reprise::detail
