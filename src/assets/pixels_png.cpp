#include "assets/image_format.hpp"
#include "core/fail.hpp"

#include <lodepng.h>

namespace reprise {
namespace detail {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";
/// A chunk's length, type and checksum.
constexpr int png_chunk_overhead = 12;

void check_lodepng(const AssetSource& source, unsigned error) {
    constexpr unsigned no_header = 27, no_next_chunk = 30, chunk_past_end = 64, out_of_memory = 83;
    if (error == no_header || error == no_next_chunk || error == chunk_past_end) fail_as_cut_short(source);
    if (error == out_of_memory) throw std::bad_alloc();
    if (error) fail_as_damaged(source, lodepng_error_text(error));
}

/// LodePNG refuses a picture for a malformed comment or colour profile, so it is given only what makes pixels.
std::string without_metadata(std::string_view png) {
    std::string kept(png_signature);
    const unsigned char* const end = unsigned_bytes(png) + png.size();
    for (const unsigned char* chunk = unsigned_bytes(png) + kept.size(); end - chunk >= png_chunk_overhead;) {
        const unsigned char* next = lodepng_chunk_next_const(chunk, end);
        if (!lodepng_chunk_ancillary(chunk) || lodepng_chunk_type_equals(chunk, "tRNS")) kept.append(chunk, next);
        chunk = next;
    }
    return kept;
}

ImageHeader read_png_header(const AssetSource& source) {
    lodepng::State state;
    unsigned width = 0, height = 0;
    check_lodepng(source,
                  lodepng_inspect(&width, &height, &state, unsigned_bytes(source.bytes()), source.bytes().size()));
    return {checked_image_size(source, width, height)};
}

Pixels decode_png(const AssetSource& source, Vec2i size) {
    const std::string essential = without_metadata(source.bytes());
    lodepng::State state;
    // The chunks' checksums cover the same bytes.
    state.decoder.zlibsettings.ignore_adler32 = 1;
    // No pixel takes more than 8 bytes, and no row more than 2 besides.
    state.decoder.zlibsettings.max_output_size = (static_cast<std::size_t>(size.x) + 1) * (size.y + 1) * 8;
    unsigned char* bytes = nullptr;
    unsigned width = 0, height = 0;
    const unsigned error = lodepng_decode(&bytes, &width, &height, &state, unsigned_bytes(essential), essential.size());
    const std::unique_ptr<unsigned char, void (*)(void*)> owner(bytes, std::free);
    check_lodepng(source, error);
    const auto* colors = reinterpret_cast<const Color*>(bytes);
    return {size.x, size.y, {colors, colors + static_cast<std::size_t>(width) * height}};
}

} // namespace

ImageFormat png_format() {
    return {[](std::string_view file) { return file.starts_with(png_signature); }, read_png_header, decode_png};
}

} // namespace detail

std::string encode_png(const Pixels& pixels) {
    if (pixels.width <= 0 || pixels.height <= 0 ||
        pixels.colors.size() != static_cast<std::size_t>(pixels.width) * pixels.height) {
        fail("cannot make a PNG of {} x {} from {} pixels", pixels.width, pixels.height, pixels.colors.size());
    }
    if (pixels.colors.size() > max_png_pixels)
        fail("cannot make a PNG of {} x {}; the limit is {} pixels", pixels.width, pixels.height, max_png_pixels);

    lodepng::State state;
    state.encoder.auto_convert = 0;
    std::vector<unsigned char> png;
    const auto* bytes = reinterpret_cast<const unsigned char*>(pixels.colors.data());
    if (const unsigned error = lodepng::encode(png, bytes, pixels.width, pixels.height, state))
        fail("cannot make a PNG of {} x {}: {}", pixels.width, pixels.height, lodepng_error_text(error));
    return {png.begin(), png.end()};
}

} // namespace reprise
