#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// Whole-buffer compression, for packs, maps and saves. Any thread may call it.
namespace reprise::detail {

/// The first three are one algorithm: raw, and with two kinds of header. Only they are written.
enum class CompressedFormat { deflate, zlib, gzip, zstd };

enum class CompressionLevel { fastest = 1, normal = 6 };

/// The bytes as raw deflate data.
std::string deflate_compress(std::string_view bytes, CompressionLevel level);
/// The bytes as a zlib stream.
std::string zlib_compress(std::string_view bytes, CompressionLevel level);

/// How `decompress` ended.
struct Decompressed {
    enum class Status { ok, damaged, too_large, no_decoder };

    Status status = Status::ok;
    /// The bytes written; 0 unless it is `ok`.
    std::size_t size = 0;

    /// Whether the data was whole, and of just this size.
    bool has_size(std::size_t expected) const { return status == Status::ok && size == expected; }
};

/// Fills the start of `out`, and never more than all of it. The status is `no_decoder` for Zstandard in a build
/// without that library.
Decompressed decompress(std::string_view packed, CompressedFormat format, std::span<std::byte> out);

/// Whether this build reads Zstandard.
bool has_zstd();
/// The size that a Zstandard frame declares for its content, if it declares one and this build can read it.
std::optional<std::uint64_t> zstd_content_size(std::string_view packed);

/// The CRC-32 of zip and PNG, continued from that of the bytes before these. It starts at 0.
std::uint32_t crc32_of(std::string_view bytes, std::uint32_t so_far = 0);

} // namespace reprise::detail
