#pragma once

#include <cstddef>
#include <string>

namespace reprise {

/// The bytes of a file or a pipe. Throws an `Error` that names it, also if it holds more than `max_size` bytes.
std::string read_file(const std::string& file, std::size_t max_size);

} // namespace reprise
