#include <reprise/assets/pixels.hpp>
#include <reprise/assets/source.hpp>

#include "assets/file_tree.hpp"
#include "core/fail.hpp"

#include <stb_image.h>
#include <stb_image_write.h>
#include <zlib.h>

#include <algorithm>

namespace reprise {
namespace {

[[noreturn]] void fail_as_cut_short(const AssetSource& source) {
    source.fail(fmt::format("the image is cut short after {} bytes", source.bytes().size()));
}

std::uint32_t big_endian(std::string_view bytes) {
    std::uint32_t number = 0;
    for (const unsigned char byte : bytes.substr(0, 4)) number = number << 8 | byte;
    return number;
}

/// stb_image looks at no checksum, and would show damage as wrong pixels.
void check_png_chunks(const AssetSource& source) {
    constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";
    const std::string_view file = source.bytes();
    if (!file.starts_with(signature)) return;
    // A chunk is the length of its data, its type, the data, and a checksum of type and data.
    for (std::size_t at = signature.size();;) {
        const std::size_t length = big_endian(file.substr(at));
        if (file.size() - at < length + 12) fail_as_cut_short(source);
        const std::string_view checked = file.substr(at + 4, length + 4);
        const bool is_essential = checked.front() >= 'A' && checked.front() <= 'Z';
        if (is_essential && crc32_z(0, reinterpret_cast<const Bytef*>(checked.data()), checked.size()) !=
                                big_endian(file.substr(at + length + 8))) {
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

    static ImageReader& of(void* self) { return *static_cast<ImageReader*>(self); }

    static int read(void* self, char* to, int wanted) {
        const int count = static_cast<int>(of(self).rest.copy(to, wanted));
        of(self).rest.remove_prefix(count);
        of(self).ran_out |= count == 0 && wanted > 0;
        return count;
    }
    static void skip(void* self, int count) {
        of(self).rest.remove_prefix(std::min<std::size_t>(count, of(self).rest.size()));
    }
    static int at_end(void* self) { return of(self).rest.empty(); }
};

} // namespace

Vec2i Pixels::measure(const AssetSource& source) {
    if (source.bytes().empty()) source.fail("the image file is empty");
    Vec2i size;
    if (!stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(source.bytes().data()),
                               static_cast<int>(source.bytes().size()), &size.x, &size.y, nullptr)) {
        source.fail("not a PNG, JPEG, BMP, TGA or GIF image, or its header is damaged or states a huge size");
    }
    // A BMP whose rows run from the top states a negative height.
    if (size.y < 0 && size.y >= -max_side) size.y = -size.y;
    if (size.x <= 0 || size.y <= 0) source.fail(fmt::format("the image states a size of {} x {}", size.x, size.y));
    if (size.x > max_side || size.y > max_side || static_cast<std::size_t>(size.x) * size.y > max_count) {
        source.fail(fmt::format("the image is {} x {}; the limit is {} a side and {} pixels in all", size.x, size.y,
                                max_side, max_count));
    }
    return size;
}

Pixels Pixels::load(const AssetSource& source) {
    measure(source);
    check_png_chunks(source);
    Pixels pixels;
    ImageReader reader{source.bytes()};
    const stbi_io_callbacks callbacks{ImageReader::read, ImageReader::skip, ImageReader::at_end};
    const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
        stbi_load_from_callbacks(&callbacks, &reader, &pixels.width, &pixels.height, nullptr, sizeof(Color)),
        stbi_image_free);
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
