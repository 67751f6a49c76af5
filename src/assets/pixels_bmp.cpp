// stb_image reads neither run-length BMPs, which are ImageMagick's default for few colours, nor those with padding
// before their pixels, and no other library that reads them builds for every platform.
#include "assets/image_format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

namespace reprise::detail {
namespace {

enum class BmpCompression { none = 0, rle8 = 1, rle4 = 2, bit_fields = 3, alpha_bit_fields = 6 };

class BmpReader {
public:
    explicit BmpReader(const AssetSource& source) : source_(source), file_(source.bytes()) {
        header_size_ = number(info_start, 4);
        if (header_size_ < core_header_size || header_size_ > 124) fail_as_damaged(source, "its header is not a BMP's");
        if (header_size_ == core_header_size) {
            size_ = checked_image_size(source, field(4, 2), field(6, 2));
            bits_ = field(10, 2);
        } else {
            const std::int64_t height = static_cast<std::int32_t>(field(8, 4));
            size_ = checked_image_size(source, static_cast<std::int32_t>(field(4, 4)), std::abs(height));
            top_down_ = height < 0;
            bits_ = field(14, 2);
            compression_ = static_cast<BmpCompression>(field(16, 4));
        }
        if (!is_supported())
            source.fail(fmt::format("a BMP of {} bits a pixel and compression {} cannot be read; save it as a PNG",
                                    bits_, field(16, 4)));
    }

    Vec2i size() const { return size_; }

    Pixels decode() {
        const std::size_t start = number(10, 4);
        if (start < info_start + header_size_) fail_as_damaged(source_, "its pixels begin inside its header");
        if (bits_ <= 8) read_palette(start);
        if (compression_ == BmpCompression::rle8 || compression_ == BmpCompression::rle4) return decode_runs(start);

        const std::size_t row_bits = static_cast<std::size_t>(size_.x) * bits_, stride = (row_bits + 31) / 32 * 4;
        if (start > file_.size() || stride * (size_.y - 1) + (row_bits + 7) / 8 > file_.size() - start)
            fail_as_cut_short(source_);
        const Masks masks = channel_masks();
        Pixels pixels = blank_pixels(size_);
        for (int y = 0; y < size_.y; ++y) {
            const std::size_t row = start + stride * y;
            for (int x = 0; x < size_.x; ++x)
                pixels.at(x, row_of(y)) = bits_ <= 8 ? palette_[index_at(row, x)] : color_at(row, x, masks);
        }
        // Most writers leave the fourth byte zero, and do not mean it as alpha.
        if (std::ranges::all_of(pixels.colors, [](Color color) { return color.a == 0; }) &&
            compression_ == BmpCompression::none) {
            for (Color& color : pixels.colors) color.a = 255;
        }
        return pixels;
    }

private:
    /// Where red, green, blue and alpha lie in a pixel.
    using Masks = std::array<std::uint32_t, 4>;

    static constexpr std::size_t info_start = 14, core_header_size = 12;

    std::uint32_t number(std::size_t at, std::size_t bytes) const {
        if (at > file_.size() || bytes > file_.size() - at) fail_as_cut_short(source_);
        return static_cast<std::uint32_t>(little_endian(file_, at, bytes));
    }

    /// A field of the info header. Shorter versions of it lack the later fields, which are then zero.
    std::uint32_t field(std::size_t at, std::size_t bytes) const {
        return at + bytes <= header_size_ ? number(info_start + at, bytes) : 0;
    }

    bool is_supported() const {
        switch (compression_) {
        case BmpCompression::none: return bits_ == 24 || (std::has_single_bit(bits_) && bits_ <= 32);
        case BmpCompression::rle8: return bits_ == 8;
        case BmpCompression::rle4: return bits_ == 4;
        case BmpCompression::bit_fields:
        case BmpCompression::alpha_bit_fields: return bits_ == 16 || bits_ == 24 || bits_ == 32;
        }
        return false;
    }

    int row_of(int stored) const { return top_down_ ? stored : size_.y - 1 - stored; }

    void read_palette(std::size_t end) {
        const std::size_t start = info_start + header_size_, entry = header_size_ == core_header_size ? 3 : 4;
        const std::size_t count = std::min((end - start) / entry, std::size_t{1} << bits_);
        palette_.fill(Color::rgb(0));
        for (std::size_t index = 0; index < count; ++index)
            palette_[index] = Color::rgb(number(start + index * entry, 3));
    }

    Masks channel_masks() const {
        if (compression_ == BmpCompression::none) {
            if (bits_ == 16) return {0x7c00, 0x3e0, 0x1f, 0};
            return {0xff0000, 0xff00, 0xff, bits_ == 32 ? 0xff000000 : 0};
        }
        // These follow a short header, in the same place where a long one holds them.
        const auto mask = [&](std::size_t channel) { return number(info_start + 40 + 4 * channel, 4); };
        const bool has_alpha = header_size_ >= 56 || compression_ == BmpCompression::alpha_bit_fields;
        return {mask(0), mask(1), mask(2), has_alpha ? mask(3) : 0};
    }

    /// The `x`th of the palette indices that are packed from `start` on, the first in the highest bits.
    std::size_t index_at(std::size_t start, std::size_t x) const {
        const std::size_t bit = x * bits_;
        return (number(start + bit / 8, 1) >> (8 - bits_ - bit % 8)) & ((1u << bits_) - 1);
    }

    Color color_at(std::size_t start, std::size_t x, const Masks& masks) const {
        const std::uint32_t pixel = number(start + x * (bits_ / 8), bits_ / 8);
        const auto channel = [&](std::uint64_t mask, std::uint8_t absent) {
            return mask ? static_cast<std::uint8_t>(((pixel & mask) * 255 + mask / 2) / mask) : absent;
        };
        return {channel(masks[0], 0), channel(masks[1], 0), channel(masks[2], 0), channel(masks[3], 255)};
    }

    /// Each run is a count and a byte to repeat. After a count of zero, the byte is one of the commands below, or
    /// else the number of indices that follow.
    Pixels decode_runs(std::size_t at) const {
        constexpr std::uint32_t end_of_row = 0, end_of_picture = 1, jump = 2;
        Pixels pixels = blank_pixels(size_);
        std::ranges::fill(pixels.colors, palette_[0]);
        int x = 0, y = 0;
        const auto put = [&](std::size_t index) {
            if (x < size_.x) pixels.at(x++, row_of(y)) = palette_[index];
        };
        while (y < size_.y) {
            const std::uint32_t count = number(at, 1), value = number(at + 1, 1);
            at += 2;
            if (count > 0) {
                for (std::uint32_t step = 0; step < count; ++step) put(index_at(at - 1, step % (8 / bits_)));
            } else if (value == end_of_row) {
                x = 0;
                ++y;
            } else if (value == end_of_picture) {
                break;
            } else if (value == jump) {
                x = std::min(x + static_cast<int>(number(at, 1)), size_.x);
                y += static_cast<int>(number(at + 1, 1));
                at += 2;
            } else {
                for (std::uint32_t step = 0; step < value; ++step) put(index_at(at, step));
                at += (value * bits_ + 15) / 16 * 2;
            }
        }
        return pixels;
    }

    const AssetSource& source_;
    std::string_view file_;
    std::size_t header_size_ = 0;
    Vec2i size_;
    bool top_down_ = false;
    std::uint32_t bits_ = 0;
    BmpCompression compression_ = BmpCompression::none;
    std::array<Color, 256> palette_{};
};

} // namespace

constexpr ImageFormat bmp_reader{[](const AssetSource& source) { return ImageHeader{BmpReader(source).size()}; },
                                 [](const AssetSource& source, Vec2i) { return BmpReader(source).decode(); }};

} // namespace reprise::detail
