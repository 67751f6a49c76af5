#include "assets/aseprite.hpp"
#include "assets/file_tree.hpp"
#include "assets/image_format.hpp"
#include "assets/optional_formats.hpp"
#include "assets/tools.hpp"
#include "core/internal.hpp"
#include "os/internal.hpp"

#include <algorithm>

namespace reprise {
namespace {

const detail::ImageFormat& format_of_image(const AssetSource& source) {
    using namespace detail;
    const std::string_view file = source.bytes();
    if (file.empty()) source.fail("the image file is empty");
    if (file.starts_with(png_signature)) return png_reader;
    if (file.starts_with("\xff\xd8")) return require_reader(linked_jpeg, OptionalFormat::jpeg, source);
    if (file.starts_with("RIFF") && file.size() >= 12 && file.substr(8, 4) == "WEBP")
        return require_reader(linked_webp, OptionalFormat::webp, source);
    if (file.starts_with("GIF8")) return require_reader(linked_gif, OptionalFormat::gif, source);
    if (file.starts_with("BM")) return require_reader(linked_bmp, OptionalFormat::bmp, source);
    if (has_aseprite_signature(file))
        return require_reader(linked_aseprite_image, OptionalFormat::aseprite_image, source);
    if (has_tga_header(file)) return require_reader(linked_tga, OptionalFormat::tga, source);
    source.fail("not a PNG, JPEG, WebP, BMP, TGA, GIF or Aseprite image, or its header is damaged");
}

detail::ImageHeader read_image_header(const AssetSource& source) {
    detail::ImageHeader header = format_of_image(source).read_header(source);
    if (!header.exif.empty()) header.orientation = detail::exif_orientation(header.exif);
    return header;
}

bool swaps_axes(int orientation) { return orientation >= 5; }

Vec2i upright_size(const detail::ImageHeader& header) {
    return swaps_axes(header.orientation) ? Vec2i{header.size.y, header.size.x} : header.size;
}

Pixels turned_upright(const Pixels& stored, const detail::ImageHeader& header) {
    const int orientation = header.orientation;
    const bool reverses_columns = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool reverses_rows = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Pixels upright = detail::blank_pixels(upright_size(header));
    for (int y = 0; y < stored.height; ++y) {
        for (int x = 0; x < stored.width; ++x) {
            const int column = reverses_columns ? stored.width - 1 - x : x;
            const int row = reverses_rows ? stored.height - 1 - y : y;
            (swaps_axes(orientation) ? upright.at(y, x) : upright.at(x, y)) = stored.at(column, row);
        }
    }
    return upright;
}

} // namespace

Vec2i detail::checked_image_size(const AssetSource& source, std::int64_t width, std::int64_t height) {
    if (width <= 0 || height <= 0) source.fail(fmt::format("the image states a size of {} x {}", width, height));
    if (std::max(width, height) > Pixels::max_side || width * height > std::int64_t{Pixels::max_count}) {
        source.fail(fmt::format("the image is {} x {}; the limit is {} a side and {} pixels in all", width, height,
                                Pixels::max_side, Pixels::max_count));
    }
    return {static_cast<int>(width), static_cast<int>(height)};
}

void detail::fail_as_cut_short(const AssetSource& source) {
    source.fail(fmt::format("the image is cut short after {} bytes", source.bytes().size()));
}

void detail::fail_as_damaged(const AssetSource& source, std::string_view cause) {
    source.fail(fmt::format("the image is damaged: {}", cause));
}

int detail::plain_exif_orientation(std::string_view exif) {
    constexpr std::size_t prefix_size = 6, entry_size = 12;
    constexpr std::uint64_t orientation_tag = 0x112, short_type = 3;
    const std::string_view tiff = exif.substr(exif.starts_with("Exif") ? std::min(prefix_size, exif.size()) : 0);
    if (!tiff.starts_with("II") && !tiff.starts_with("MM")) return 1;
    const auto number = tiff.starts_with("II") ? little_endian : big_endian;
    std::size_t at = std::min<std::uint64_t>(number(tiff, 4, 4), tiff.size());
    std::uint64_t left = number(tiff, at, 2);
    for (at += 2; left > 0 && at + entry_size <= tiff.size(); --left, at += entry_size) {
        if (number(tiff, at, 2) != orientation_tag || number(tiff, at + 2, 2) != short_type) continue;
        const std::uint64_t orientation = number(tiff, at + 8, 2);
        return orientation >= 1 && orientation <= 8 ? static_cast<int>(orientation) : 1;
    }
    return 1;
}

Pixels detail::blank_pixels(Vec2i size) {
    return {size.x, size.y, std::vector<Color>(static_cast<std::size_t>(size.x) * size.y, Color{0, 0, 0, 0})};
}

Vec2i Pixels::measure(const AssetSource& source) { return upright_size(read_image_header(source)); }

Pixels Pixels::load(const AssetSource& source) {
    const detail::ImageHeader header = read_image_header(source);
    Pixels stored = format_of_image(source).decode(source, header.size);
    if (header.orientation == 1) return stored;
    return turned_upright(stored, header);
}

std::optional<std::string> image_without_odd_exif(const AssetSource& source) {
    Pixels upright;
    try {
        const detail::ImageHeader header = read_image_header(source);
        if (header.exif.empty() || detail::plain_exif_orientation(header.exif) == header.orientation) return {};
        upright = Pixels::load(source);
    } catch (const Error&) {
        return std::nullopt; // Loading it gives the same error, to someone who can report it.
    }
    return encode_png(upright);
}

void write_png(const Pixels& pixels, const std::string& file) { write_file(file, encode_png(pixels)); }

} // namespace reprise
