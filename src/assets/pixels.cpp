#include <reprise/assets/pixels.hpp>
#include <reprise/assets/source.hpp>

#include "assets/byte_order.hpp"
#include "assets/file_tree.hpp"
#include "core/fail.hpp"

#include <stb_image.h>
#include <stb_image_write.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>

namespace reprise {
namespace {

[[noreturn]] void fail_as_cut_short(const AssetSource& source) {
    source.fail(fmt::format("the image is cut short after {} bytes", source.bytes().size()));
}

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

/// stb_image looks at no checksum, and would show damage as wrong pixels.
void check_png_chunks(const AssetSource& source) {
    const std::string_view file = source.bytes();
    if (!file.starts_with(png_signature)) return;
    // A chunk is the length of its data, its type, the data, and a checksum of type and data.
    for (std::size_t at = png_signature.size();;) {
        const std::size_t length = big_endian(file, at, 4);
        if (file.size() - at < length + 12) fail_as_cut_short(source);
        const std::string_view checked = file.substr(at + 4, length + 4);
        const bool is_essential = checked.front() >= 'A' && checked.front() <= 'Z';
        if (is_essential && crc32_z(0, reinterpret_cast<const Bytef*>(checked.data()), checked.size()) !=
                                big_endian(file, at + length + 8, 4)) {
            source.fail(fmt::format("the image is damaged: the chunk at byte {} fails its checksum", at));
        }
        if (checked.starts_with("IEND")) return;
        at += length + 12;
    }
}

/// Feeds stb_image, and notices when it reads past the end, which it takes for zeros.
struct ImageReader {
    std::string_view rest;
    bool ran_out = false;
    /// It fills this first, and with as much as there is. Of any other read it needs every byte.
    const char* own_buffer = nullptr;

    static ImageReader& of(void* self) { return *static_cast<ImageReader*>(self); }

    static int read(void* self, char* to, int wanted) {
        const int count = static_cast<int>(of(self).rest.copy(to, wanted));
        of(self).rest.remove_prefix(count);
        if (!of(self).own_buffer) of(self).own_buffer = to;
        of(self).ran_out |= count < wanted && (count == 0 || to != of(self).own_buffer);
        return count;
    }
    static void skip(void* self, int count) {
        of(self).rest.remove_prefix(std::min<std::size_t>(count, of(self).rest.size()));
    }
    static int at_end(void* self) { return of(self).rest.empty(); }
};

void check_size(const AssetSource& source, std::int64_t width, std::int64_t height) {
    if (width <= 0 || height <= 0) source.fail(fmt::format("the image states a size of {} x {}", width, height));
    if (std::max(width, height) > Pixels::max_side || width * height > std::int64_t{Pixels::max_count}) {
        source.fail(fmt::format("the image is {} x {}; the limit is {} a side and {} pixels in all", width, height,
                                Pixels::max_side, Pixels::max_count));
    }
}

/// stb_image tries each format in turn, and tells only that none fitted.
[[noreturn]] void fail_at_header(const AssetSource& source) {
    const std::string_view file = source.bytes();
    if (file.starts_with(png_signature)) {
        const auto side = [&](std::size_t at) { return static_cast<std::int64_t>(big_endian(file, at, 4)); };
        if (file.size() >= 24 && file.substr(12, 4) == "IHDR") check_size(source, side(16), side(20));
        check_png_chunks(source);
        source.fail("the image's header is damaged");
    }
    if (file.starts_with("\xff\xd8"))
        source.fail("the JPEG is damaged, or is not of 8 bits and baseline or progressive");
    if (file.starts_with("BM")) source.fail("the BMP is damaged or compressed");
    source.fail("not a PNG, JPEG, BMP, TGA or GIF image, or its header is damaged");
}

} // namespace

Vec2i Pixels::measure(const AssetSource& source) {
    if (source.bytes().empty()) source.fail("the image file is empty");
    Vec2i size;
    if (!stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(source.bytes().data()),
                               static_cast<int>(source.bytes().size()), &size.x, &size.y, nullptr)) {
        fail_at_header(source);
    }
    // A BMP whose rows run from the top states a negative height.
    if (size.y < 0 && size.y >= -max_side) size.y = -size.y;
    check_size(source, size.x, size.y);
    return size;
}

Pixels Pixels::load(const AssetSource& source) {
    measure(source);
    check_png_chunks(source);
    Pixels pixels;
    ImageReader reader{source.bytes()};
    const stbi_io_callbacks callbacks{ImageReader::read, ImageReader::skip, ImageReader::at_end};
    // Not every failure to allocate sets stb_image's own reason.
    errno = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
        stbi_load_from_callbacks(&callbacks, &reader, &pixels.width, &pixels.height, nullptr, sizeof(Color)),
        stbi_image_free);
    if (!decoded && errno == ENOMEM) throw std::bad_alloc();
    if (reader.ran_out) fail_as_cut_short(source);
    if (!decoded) {
        const char* reason = stbi_failure_reason();
        source.fail(fmt::format("the image is damaged ({})", reason ? reason : "bad data"));
    }
    const auto* colors = reinterpret_cast<const Color*>(decoded.get());
    pixels.colors.assign(colors, colors + static_cast<std::size_t>(pixels.width) * pixels.height);
    return pixels;
}

std::string encode_png(const Pixels& pixels) {
    if (pixels.width <= 0 || pixels.height <= 0 ||
        pixels.colors.size() != static_cast<std::size_t>(pixels.width) * pixels.height) {
        fail("cannot make a PNG of {} x {} from {} pixels", pixels.width, pixels.height, pixels.colors.size());
    }
    if (pixels.colors.size() > Pixels::max_count) {
        fail("cannot make a PNG of {} x {}; the limit is {} pixels", pixels.width, pixels.height, Pixels::max_count);
    }
    std::string png;
    const auto append = [](void* to, void* bytes, int count) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), count);
    };
    if (!stbi_write_png_to_func(append, &png, pixels.width, pixels.height, sizeof(Color), pixels.colors.data(), 0)) {
        fail("out of memory for a PNG of {} x {}", pixels.width, pixels.height);
    }
    return png;
}

void write_png(const Pixels& pixels, const std::string& file) { write_file(file, encode_png(pixels)); }

} // namespace reprise
