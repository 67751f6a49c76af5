// A program may define these itself; see assets/optional_formats.hpp.
#include "audio/decoders/formats.hpp"

namespace reprise::detail {

const SoundFormat* const linked_flac = &flac_reader;
const SoundFormat* const linked_tracker = &tracker_reader;
const OggFormat* const linked_ogg = &ogg_reader;
const OggCodecFormat* const linked_vorbis = &vorbis_reader;
const OggCodecFormat* const linked_opus = &opus_reader;

} // namespace reprise::detail
