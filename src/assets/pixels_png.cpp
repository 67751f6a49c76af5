#include "assets/image_format.hpp"
#include "core/internal.hpp"

#include <lodepng.h>

#include <algorithm>
#include <array>

namespace reprise {
namespace detail {
namespace {

/// A chunk's length, type and checksum.
constexpr int png_chunk_overhead = 12;

void check_lodepng(const AssetSource& source, unsigned error) {
    constexpr unsigned no_header = 27, no_next_chunk = 30, chunk_past_end = 64, out_of_memory = 83;
    if (error == no_header || error == no_next_chunk || error == chunk_past_end) fail_as_cut_short(source);
    if (error == out_of_memory) throw std::bad_alloc();
    if (error) fail_as_damaged(source, lodepng_error_text(error));
}

/// A tRNS chunk without the entries that lie past the palette, or nothing if it does not suit the colour type.
std::string fitted_transparency(std::string chunk, LodePNGColorType type, unsigned palette_size) {
    auto* const bytes = reinterpret_cast<unsigned char*>(chunk.data());
    const unsigned length = lodepng_chunk_length(bytes);
    // Damage is for LodePNG to report.
    if (chunk.size() != std::size_t{length} + png_chunk_overhead || lodepng_chunk_check_crc(bytes)) return chunk;
    if (type != LCT_PALETTE) {
        if ((type != LCT_GREY || length != 2) && (type != LCT_RGB || length != 6)) chunk.clear();
    } else if (palette_size > 0 && length > palette_size) {
        for (int byte = 0; byte < 4; ++byte) bytes[byte] = static_cast<unsigned char>(palette_size >> (24 - 8 * byte));
        lodepng_chunk_generate_crc(bytes);
        chunk.resize(palette_size + png_chunk_overhead);
    }
    return chunk;
}

/// LodePNG refuses a picture for a malformed comment or colour profile, so it is given only what makes pixels.
std::string without_metadata(std::string_view png, LodePNGColorType type) {
    std::string kept(png_signature);
    unsigned palette_size = 0;
    const unsigned char* const end = unsigned_bytes(png) + png.size();
    for (const unsigned char* chunk = unsigned_bytes(png) + kept.size(); end - chunk >= png_chunk_overhead;) {
        const unsigned char* next = lodepng_chunk_next_const(chunk, end);
        if (lodepng_chunk_type_equals(chunk, "PLTE")) palette_size = lodepng_chunk_length(chunk) / 3;
        if (lodepng_chunk_type_equals(chunk, "tRNS")) kept += fitted_transparency({chunk, next}, type, palette_size);
        if (!lodepng_chunk_ancillary(chunk)) kept.append(chunk, next);
        chunk = next;
    }
    return kept;
}

/// How many bytes the picture's rows inflate to, each with the byte that names its filter.
std::size_t png_rows_size(const LodePNGInfo& info, Vec2i size) {
    const auto rows_size = [&](std::size_t width, std::size_t height) {
        return width == 0 ? 0 : height * (1 + (width * lodepng_get_bpp(&info.color) + 7) / 8);
    };
    if (info.interlace_method == 0) return rows_size(size.x, size.y);
    // The first column and row of each pass, and its steps.
    constexpr std::array<int, 4> passes[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                             {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    std::size_t total = 0;
    for (const auto& [x, y, across, down] : passes)
        total += rows_size((size.x - x + across - 1) / across, (size.y - y + down - 1) / down);
    return total;
}

/// Inflates `max_output_size` bytes and drops any surplus, for which LodePNG would refuse the picture. LodePNG does not
/// pass on the error, so that goes where the context points.
unsigned inflate_png_rows(unsigned char** rows, std::size_t* size, const unsigned char* data, std::size_t data_size,
                          const LodePNGDecompressSettings* settings) {
    constexpr unsigned too_large = 109;
    const unsigned error = lodepng_zlib_decompress(rows, size, data, data_size, settings);
    *size = std::min(*size, settings->max_output_size);
    unsigned& reported = **static_cast<unsigned* const*>(settings->custom_context);
    reported = error == too_large ? 0 : error;
    return reported;
}

std::string_view png_exif(std::string_view png) {
    const unsigned char* const end = unsigned_bytes(png) + png.size();
    const unsigned char* chunk = lodepng_chunk_find_const(unsigned_bytes(png) + png_signature.size(), end, "eXIf");
    if (!chunk) return {};
    return png.substr(lodepng_chunk_data_const(chunk) - unsigned_bytes(png), lodepng_chunk_length(chunk));
}

ImageHeader read_png_header(const AssetSource& source) {
    lodepng::State state;
    unsigned width = 0, height = 0;
    check_lodepng(source,
                  lodepng_inspect(&width, &height, &state, unsigned_bytes(source.bytes()), source.bytes().size()));
    return {.size = checked_image_size(source, width, height), .exif = std::string(png_exif(source.bytes()))};
}

Pixels decode_png(const AssetSource& source, Vec2i size) {
    lodepng::State state;
    unsigned width = 0, height = 0;
    check_lodepng(source,
                  lodepng_inspect(&width, &height, &state, unsigned_bytes(source.bytes()), source.bytes().size()));
    const std::string essential = without_metadata(source.bytes(), state.info_png.color.colortype);
    unsigned inflate_error = 0;
    unsigned* const context = &inflate_error;
    LodePNGDecompressSettings& zlib = state.decoder.zlibsettings;
    // The chunks' checksums cover the same bytes.
    zlib.ignore_adler32 = 1;
    zlib.max_output_size = png_rows_size(state.info_png, size);
    zlib.custom_zlib = inflate_png_rows;
    zlib.custom_context = static_cast<const void*>(&context);
    unsigned char* bytes = nullptr;
    const unsigned error = lodepng_decode(&bytes, &width, &height, &state, unsigned_bytes(essential), essential.size());
    const std::unique_ptr<unsigned char, void (*)(void*)> owner(bytes, std::free);
    check_lodepng(source, inflate_error ? inflate_error : error);
    const auto* colors = reinterpret_cast<const Color*>(bytes);
    return {size.x, size.y, {colors, colors + static_cast<std::size_t>(width) * height}};
}

} // namespace

constexpr ImageFormat png_reader{read_png_header, decode_png};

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
