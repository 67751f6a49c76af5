#include "assets/image_format.hpp"

#include <webp/decode.h>
#include <webp/demux.h>

#include <algorithm>

namespace reprise::detail {
namespace {

void check_webp(const AssetSource& source, VP8StatusCode status) {
    if (status == VP8_STATUS_NOT_ENOUGH_DATA) fail_as_cut_short(source);
    if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc();
    if (status != VP8_STATUS_OK) fail_as_damaged(source, "not valid WebP data");
}

WebPData webp_data(const AssetSource& source) { return {unsigned_bytes(source.bytes()), source.bytes().size()}; }

std::string webp_exif(const WebPData& file) {
    const std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> demuxer(WebPDemux(&file), WebPDemuxDelete);
    WebPChunkIterator exif{};
    if (!demuxer || !WebPDemuxGetChunk(demuxer.get(), "EXIF", 1, &exif)) return {};
    std::string block(reinterpret_cast<const char*>(exif.chunk.bytes), exif.chunk.size);
    WebPDemuxReleaseChunkIterator(&exif);
    return block;
}

ImageHeader read_webp_header(const AssetSource& source) {
    const WebPData file = webp_data(source);
    WebPBitstreamFeatures features{};
    check_webp(source, WebPGetFeatures(file.bytes, file.size, &features));
    return {.size = checked_image_size(source, features.width, features.height), .exif = webp_exif(file)};
}

/// An animation's first frame, in its place on the canvas.
void decode_first_webp_frame(const AssetSource& source, Pixels& pixels) {
    const WebPData file = webp_data(source);
    const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder(WebPAnimDecoderNew(&file, nullptr),
                                                                               WebPAnimDecoderDelete);
    std::uint8_t* canvas = nullptr;
    int milliseconds = 0;
    if (!decoder || !WebPAnimDecoderGetNext(decoder.get(), &canvas, &milliseconds))
        source.fail("the animated WebP is damaged or cut short");
    std::copy_n(reinterpret_cast<const Color*>(canvas), pixels.colors.size(), pixels.colors.begin());
}

Pixels decode_webp(const AssetSource& source, Vec2i size) {
    const WebPData file = webp_data(source);
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config)) source.fail("libwebp is of another version than the engine was built with");
    check_webp(source, WebPGetFeatures(file.bytes, file.size, &config.input));
    Pixels pixels = blank_pixels(size);
    if (config.input.has_animation) {
        decode_first_webp_frame(source, pixels);
        return pixels;
    }
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = {reinterpret_cast<std::uint8_t*>(pixels.colors.data()),
                            size.x * static_cast<int>(sizeof(Color)), pixels.memory()};
    check_webp(source, WebPDecode(file.bytes, file.size, &config));
    return pixels;
}

} // namespace

constexpr ImageFormat webp_reader{read_webp_header, decode_webp};

} // namespace reprise::detail
