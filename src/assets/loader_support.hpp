#pragma once

#include <reprise/assets/pixels.hpp>
#include <reprise/assets/source.hpp>

#include <algorithm>
#include <cstdint>
#include <string_view>

// What the loaders of several formats share.
namespace reprise {
namespace detail {

/// Separates the errors of a loader that found several, so that each is printed as an error of its own.
inline constexpr std::string_view error_separator = "\nerror: ";

/// Throws an `Error` if an image cannot be of this size.
Vec2i checked_image_size(const AssetSource& source, std::int64_t width, std::int64_t height);
/// A transparent picture.
Pixels blank_pixels(Vec2i size);

} // namespace detail

/// A number in a file's header. Bytes past the file's end are left out.
inline std::uint64_t big_endian(std::string_view file, std::size_t at, std::size_t bytes) {
    std::uint64_t number = 0;
    for (const unsigned char byte : file.substr(std::min(at, file.size()), bytes)) number = number << 8 | byte;
    return number;
}

inline std::uint64_t little_endian(std::string_view file, std::size_t at, std::size_t bytes) {
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < bytes && at + i < file.size(); ++i)
        number |= std::uint64_t{static_cast<unsigned char>(file[at + i])} << 8 * i;
    return number;
}

} // namespace reprise
