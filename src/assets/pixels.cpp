#include "assets/file_tree.hpp"
#include "assets/image_format.hpp"
#include "core/internal.hpp"
#include "os/internal.hpp"

#include <algorithm>

namespace reprise {
namespace {

detail::ImageFormat format_of_image(const AssetSource& source) {
    using namespace detail;
    if (source.bytes().empty()) source.fail("the image file is empty");
    for (const ImageFormat format :
         {png_format(), jpeg_format(), webp_format(), gif_format(), bmp_format(), aseprite_format()}) {
        if (format.matches(source.bytes())) return format;
    }
    return tga_format();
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

Pixels detail::blank_pixels(Vec2i size) {
    return {size.x, size.y, std::vector<Color>(static_cast<std::size_t>(size.x) * size.y, Color{0, 0, 0, 0})};
}

Vec2i Pixels::measure(const AssetSource& source) { return upright_size(format_of_image(source).read_header(source)); }

Pixels Pixels::load(const AssetSource& source) {
    const detail::ImageFormat format = format_of_image(source);
    const detail::ImageHeader header = format.read_header(source);
    Pixels stored = format.decode(source, header.size);
    if (header.orientation == 1) return stored;
    return turned_upright(stored, header);
}

void write_png(const Pixels& pixels, const std::string& file) { write_file(file, encode_png(pixels)); }

} // namespace reprise
