#include <reprise/assets/pixels.hpp>
#include <reprise/assets/source.hpp>

#include "assets/file_tree.hpp"
#include "core/fail.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

namespace reprise {
namespace {

const stbi_uc* image_bytes(const AssetSource& source) {
    return reinterpret_cast<const stbi_uc*>(source.bytes().data());
}

[[noreturn]] void fail_to_decode(const AssetSource& source) {
    const char* reason = stbi_failure_reason();
    source.fail(fmt::format("the image is damaged or cut short ({})", reason && *reason ? reason : "bad data"));
}

} // namespace

Vec2i Pixels::measure(const AssetSource& source) {
    if (source.bytes().empty()) source.fail("the image file is empty");
    Vec2i size;
    if (!stbi_info_from_memory(image_bytes(source), static_cast<int>(source.bytes().size()), &size.x, &size.y,
                               nullptr)) {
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
    Pixels pixels;
    const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
        stbi_load_from_memory(image_bytes(source), static_cast<int>(source.bytes().size()), &pixels.width,
                              &pixels.height, nullptr, sizeof(Color)),
        stbi_image_free);
    if (!decoded) fail_to_decode(source);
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
