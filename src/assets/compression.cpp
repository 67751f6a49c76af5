#include "assets/compression.hpp"

#include <libdeflate.h>
#ifdef REPRISE_HAS_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

#include <memory>
#include <new>

namespace reprise::detail {
namespace {

std::string compress_with(decltype(&libdeflate_zlib_compress) compress, std::string_view bytes,
                          CompressionLevel level) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor{
        libdeflate_alloc_compressor(static_cast<int>(level)), &libdeflate_free_compressor};
    if (!compressor) throw std::bad_alloc();
    std::string packed(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()), '\0');
    packed.resize(compress(compressor.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
    return packed;
}

Decompressed decompress_with(decltype(&libdeflate_zlib_decompress) run, std::string_view packed,
                             std::span<std::byte> out) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor{
        libdeflate_alloc_decompressor(), &libdeflate_free_decompressor};
    if (!decompressor) throw std::bad_alloc();
    std::size_t size = 0;
    switch (run(decompressor.get(), packed.data(), packed.size(), out.data(), out.size(), &size)) {
    case LIBDEFLATE_SUCCESS: return {.size = size};
    case LIBDEFLATE_INSUFFICIENT_SPACE: return {Decompressed::Status::too_large};
    default: return {Decompressed::Status::damaged};
    }
}

Decompressed decompress_zstd(std::string_view packed, std::span<std::byte> out);

} // namespace

std::string deflate_compress(std::string_view bytes, CompressionLevel level) {
    return compress_with(libdeflate_deflate_compress, bytes, level);
}

std::string zlib_compress(std::string_view bytes, CompressionLevel level) {
    return compress_with(libdeflate_zlib_compress, bytes, level);
}

Decompressed decompress(std::string_view packed, CompressedFormat format, std::span<std::byte> out) {
    switch (format) {
    case CompressedFormat::deflate: return decompress_with(libdeflate_deflate_decompress, packed, out);
    case CompressedFormat::zlib: return decompress_with(libdeflate_zlib_decompress, packed, out);
    case CompressedFormat::gzip: return decompress_with(libdeflate_gzip_decompress, packed, out);
    case CompressedFormat::zstd: break;
    }
    return decompress_zstd(packed, out);
}

std::uint32_t crc32_of(std::string_view bytes, std::uint32_t so_far) {
    // libdeflate takes a null pointer for a request to start again.
    return bytes.empty() ? so_far : libdeflate_crc32(so_far, bytes.data(), bytes.size());
}

#ifdef REPRISE_HAS_ZSTD

namespace {

Decompressed decompress_zstd(std::string_view packed, std::span<std::byte> out) {
    const std::size_t result = ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size());
    if (ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall) return {Decompressed::Status::too_large};
    if (ZSTD_isError(result)) return {Decompressed::Status::damaged};
    return {.size = result};
}

} // namespace

bool has_zstd() { return true; }

std::optional<std::uint64_t> zstd_content_size(std::string_view packed) {
    const unsigned long long size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (size >= ZSTD_CONTENTSIZE_ERROR) return std::nullopt;
    return size;
}

#else

namespace {

Decompressed decompress_zstd(std::string_view, std::span<std::byte>) { return {Decompressed::Status::no_decoder}; }

} // namespace

bool has_zstd() { return false; }
std::optional<std::uint64_t> zstd_content_size(std::string_view) { return std::nullopt; }

#endif

} // namespace reprise::detail
