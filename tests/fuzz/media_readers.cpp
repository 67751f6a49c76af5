// Sound files, through the code around their libraries, and the part of a font that the engine reads by itself.
#include "fuzz/readers.hpp"

#include "audio/decoder.hpp"
#include "audio/signals.hpp"
#include "text/pair_kerning.hpp"
#include "text/tiny_font.hpp"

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

Reader kerning() {
    return {{test::tiny_font::gpos_table()}, [](std::string_view bytes) {
                const detail::PairKerning table{std::string(bytes)};
                for (const detail::Glyph left : {0, 1, 3, 65535})
                    for (const detail::Glyph right : {0, 1, 2, 65535}) table.between(left, right);
            }};
}

} // namespace reprise::fuzz
