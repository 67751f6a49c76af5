#pragma once

#include <reprise/core/math.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace reprise {

class AssetSource;

/// An RGBA image in memory: rows from the top, with straight (not premultiplied) alpha.
struct Pixels {
    /// An image file is refused if a side is longer than this, or if it has more than `max_count` pixels.
    static constexpr int max_side = 32768;
    static constexpr std::size_t max_count = std::size_t{16384} * 16384;

    int width = 0;
    int height = 0;
    std::vector<Color> colors{};

    /// The pixel in column `x` and row `y`, which must lie inside.
    Color& at(int x, int y) { return colors[static_cast<std::size_t>(y) * width + x]; }
    Color at(int x, int y) const { return colors[static_cast<std::size_t>(y) * width + x]; }
    /// The bytes that it holds.
    std::size_t memory() const { return colors.size() * sizeof(Color); }

    /// Decodes a PNG, JPEG, WebP, BMP, TGA, GIF or Aseprite file, told apart by content. It is turned upright as its
    /// EXIF data says. Of a GIF or WebP it gives the first frame, and of an Aseprite file all, in a square grid.
    static Pixels load(const AssetSource& source);
    /// The width and height that `load` gives, without decoding the file.
    static Vec2i measure(const AssetSource& source);
};

/// The most pixels that `encode_png` takes.
inline constexpr std::size_t max_png_pixels = 1'000'000'000;

/// The bytes of a PNG file that holds `pixels`.
std::string encode_png(const Pixels& pixels);

/// Writes `pixels` as a PNG file, or throws an `Error`.
void write_png(const Pixels& pixels, const std::string& file);

} // namespace reprise
