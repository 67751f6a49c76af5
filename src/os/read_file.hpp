#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace reprise {

/// The bytes of a file or a pipe. Throws an `Error` that names it, also if it holds more than `max_size` bytes.
/// Of one that does not begin with `prefix`, it gives only the start.
std::string read_file(const std::string& file, std::size_t max_size, std::string_view prefix = {});

} // namespace reprise
