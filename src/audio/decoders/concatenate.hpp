#pragma once

#include "audio/decoder.hpp"

#include <vector>

namespace reprise {

/// Each part holds an open decoder, so past a limit this throws an `Error` that starts with `name`.
void check_part_count(const std::string& name, std::size_t parts);

/// Plays one or more sounds in a row, at the rate and with the loop tags of the first. It is stereo if any of them is.
std::unique_ptr<AudioDecoder> concatenated(std::vector<std::unique_ptr<AudioDecoder>> parts);

} // namespace reprise
