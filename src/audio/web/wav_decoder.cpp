#include "audio/decoders/formats.hpp"

namespace reprise {

std::unique_ptr<AudioDecoder> open_wav(const EncodedSound& file) { return open_plain_wav(file); }

} // namespace reprise
