// stb_image drops a 16-bit TGA's transparency, misreads a palette that does not start at 0, and pads a file that is cut
// short with zeros. No other library that reads TGA builds for every platform.
#include "assets/image_format.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

constexpr int tga_indexed = 1, tga_true_color = 2, tga_grey = 3, tga_run_length_flag = 8;

class TgaReader {
public:
    explicit TgaReader(const AssetSource& source) : source_(source), rest_(source.bytes()) {}

    ImageHeader header() const {
        // By whether columns run from the right, and rows from the top.
        constexpr int orientations[] = {4, 3, 1, 2};
        return {checked_image_size(source_, field(12, 2), field(14, 2)), orientations[(field(17) >> 4) & 3]};
    }

    Pixels decode(Vec2i size) {
        constexpr std::size_t header_size = 18;
        take(header_size + field(0));
        if (field(1) == 1) {
            palette_.assign(field(3, 2), Color::rgb(0));
            for (int left = field(5, 2); left > 0; --left) palette_.push_back(read_color(field(7)));
        }
        Pixels pixels{size.x, size.y};
        const std::size_t count = static_cast<std::size_t>(size.x) * size.y;
        while (pixels.colors.size() < count) {
            // A packet's first byte says whether one pixel is repeated, and holds its length less 1.
            const int packet = field(2) & tga_run_length_flag ? static_cast<unsigned char>(take(1).front()) : 0;
            const std::size_t length = std::min<std::size_t>((packet & 0x7f) + 1, count - pixels.colors.size());
            if (packet & 0x80)
                pixels.colors.insert(pixels.colors.end(), length, read_pixel());
            else
                for (std::size_t step = 0; step < length; ++step) pixels.colors.push_back(read_pixel());
        }
        pixels.colors.shrink_to_fit();
        return pixels;
    }

private:
    int field(std::size_t at, std::size_t bytes = 1) const {
        return static_cast<int>(little_endian(source_.bytes(), at, bytes));
    }
    int type() const { return field(2) & ~tga_run_length_flag; }
    int bits() const { return field(16); }

    std::string_view take(std::size_t count) {
        if (count > rest_.size()) fail_as_cut_short(source_);
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    std::uint32_t read_number(int depth) {
        return static_cast<std::uint32_t>(little_endian(take((depth + 7) / 8), 0, 4));
    }

    Color read_color(int depth) {
        const std::uint32_t value = read_number(depth);
        if (depth >= 24) {
            Color color = Color::rgb(value);
            if (depth == 32) color.a = static_cast<std::uint8_t>(value >> 24);
            return color;
        }
        const auto channel = [&](int shift) {
            return static_cast<std::uint8_t>((((value >> shift) & 31) * 255 + 15) / 31);
        };
        const bool has_alpha_bit = depth == 16 && (field(17) & 0x0f) > 0;
        return {channel(10), channel(5), channel(0),
                static_cast<std::uint8_t>(has_alpha_bit && !(value >> 15) ? 0 : 255)};
    }

    Color read_pixel() {
        if (type() == tga_true_color) return read_color(bits());
        const std::uint32_t value = read_number(bits());
        if (type() == tga_indexed) return value < palette_.size() ? palette_[value] : Color::rgb(0);
        const auto level = static_cast<std::uint8_t>(value);
        return {level, level, level, static_cast<std::uint8_t>(bits() == 16 ? value >> 8 : 255)};
    }

    const AssetSource& source_;
    std::string_view rest_;
    std::vector<Color> palette_;
};

} // namespace

bool has_tga_header(std::string_view file) {
    const auto field = [&](std::size_t at) { return static_cast<int>(little_endian(file, at, 1)); };
    const auto is_color_depth = [](int bits) { return bits == 15 || bits == 16 || bits == 24 || bits == 32; };
    const int type = field(2) & ~tga_run_length_flag, bits = field(16);
    const bool has_palette = field(1) == 1, is_index_depth = bits == 8 || bits == 16;
    const bool is_known = (type == tga_indexed && has_palette && is_index_depth) ||
                          (type == tga_true_color && is_color_depth(bits)) || (type == tga_grey && is_index_depth);
    return is_known && field(1) <= 1 && (!has_palette || is_color_depth(field(7)));
}

constexpr ImageFormat tga_reader{[](const AssetSource& source) { return TgaReader(source).header(); },
                                 [](const AssetSource& source, Vec2i size) { return TgaReader(source).decode(size); }};

} // namespace reprise::detail
