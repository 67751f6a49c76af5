#include "audio/decoders/formats.hpp"

namespace reprise {

std::unique_ptr<AudioDecoder> open_wav(const EncodedSound& file) { fail("{}: not read yet", file.name); }

} // namespace reprise
