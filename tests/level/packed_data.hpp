#pragma once

#include <fmt/format.h>
#include <libdeflate.h>

#include <algorithm>
#include <string>

// Tile layers as Tiled compresses and encodes them.
namespace reprise::test::levels {

inline std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t bit = 0; bit < bytes.size() * 8; bit += 6) {
        const auto byte = [&](std::size_t at) { return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0; };
        text += digits[(byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63];
    }
    return text + std::string((4 - text.size() % 4) % 4, '=');
}

/// A Zstandard frame with a block of one repeated byte for each run in `bytes`. Writing it needs no library.
inline std::string zstd_frame(std::string_view bytes) {
    constexpr std::size_t largest_block = 1 << 17, is_run = 2;
    // The mark; no size and no checksum; a window of one block.
    std::string frame("\x28\xb5\x2f\xfd\0\x38", 6);
    while (!bytes.empty()) {
        const std::size_t run = std::min({bytes.find_first_not_of(bytes[0]), bytes.size(), largest_block});
        const std::size_t header = run << 3 | is_run | (run == bytes.size() ? 1 : 0);
        frame += {static_cast<char>(header), static_cast<char>(header >> 8), static_cast<char>(header >> 16), bytes[0]};
        bytes.remove_prefix(run);
    }
    return frame;
}

inline std::string packed(std::string bytes, std::string_view compression) {
    if (compression.empty()) return bytes;
    if (compression == "zstd") return zstd_frame(bytes);
    libdeflate_compressor* const compressor = libdeflate_alloc_compressor(1);
    const auto compress = compression == "gzip" ? libdeflate_gzip_compress : libdeflate_zlib_compress;
    std::string out(bytes.size() + 100, '\0');
    out.resize(compress(compressor, bytes.data(), bytes.size(), out.data(), out.size()));
    libdeflate_free_compressor(compressor);
    return out;
}

inline std::string packed_layer(std::string_view bytes, std::string_view compression) {
    return fmt::format("<layer><data encoding='base64' compression='{}'>\n  {}\n</data></layer>", compression,
                       base64(bytes));
}

inline std::string json_map(std::string_view layer) {
    return fmt::format(R"({{"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{{"firstgid": 1, "source": "parts/stone.tsx"}}], "layers": [{{"type": "tilelayer", {}}}]}})",
                       layer);
}

} // namespace reprise::test::levels
