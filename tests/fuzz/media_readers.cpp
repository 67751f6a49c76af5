// The parts of sound and font files that the engine reads by itself. Libraries read the rest.
#include "fuzz/readers.hpp"

#include "audio/containers.hpp"
#include "audio/signals.hpp"
#include "text/pair_kerning.hpp"
#include "text/tiny_font.hpp"

namespace reprise::fuzz {

Reader sounds() {
    std::vector<std::string> seeds;
    for (const int format : {SF_FORMAT_WAV | SF_FORMAT_PCM_16, SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
                             SF_FORMAT_OGG | SF_FORMAT_VORBIS, SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III})
        seeds.push_back(test::encoded(test::tone(440, 0.01), format));
    return {seeds, [](std::string_view bytes) {
                const std::string_view sound = whole_sound_in("sound", bytes);
                if (!sound.empty() && (sound.begin() < bytes.begin() || sound.end() > bytes.end())) std::abort();
                check_ogg_pages("sound", sound);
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
