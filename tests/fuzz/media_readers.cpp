// Sound files, through the code around their libraries, and rich text.
#include "fuzz/readers.hpp"

#include "audio/decoder.hpp"
#include "audio/signals.hpp"

#include <reprise/text/measure.hpp>

namespace reprise::fuzz {

Reader sounds() {
    std::vector<std::string> seeds;
    for (const int format : {SF_FORMAT_WAV | SF_FORMAT_PCM_16, SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
                             SF_FORMAT_OGG | SF_FORMAT_VORBIS, SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III})
        seeds.push_back(test::encoded(test::tone(440, 0.01), format));
    seeds.push_back(test::id3_tag("TXXX", std::string("\0LOOPSTART\0", 11) + "0:00.005") + seeds.front());
    return {seeds, [](std::string_view bytes) {
                const std::unique_ptr<AudioDecoder> decoder = open_decoder("sound", bytes);
                const AudioDecoder::Format format = decoder->format();
                if (format.channels < 1 || format.channels > 2 || format.rate < 1) std::abort();
                // A few bytes can stand for hours of silence.
                const std::uint64_t frames = decoder->skip(1 << 16);
                decoder->seek(frames / 2);
                decoder->skip(16);
                const LoopPoints loop = decoder->loop_tags().points(format.rate, frames);
                if (loop.start >= frames || loop.end >= frames) std::abort();
            }};
}

Reader markup() {
    return {{"[color=#f80]Hi[/color] [wave][b]{who}[/b][/wave], [size=16]well-known[/size] [[E]\n\tשלום 日本語。"},
            [](std::string_view bytes) {
                const Assets assets;
                for (const float width : {0.0f, 40.0f}) {
                    const Vec2 size = measure_text(assets, rich(bytes).with("who", bytes), {.wrap_width = width}, "ar");
                    if (!(size.x >= 0 && size.y > 0)) std::abort();
                }
            }};
}

} // namespace reprise::fuzz
