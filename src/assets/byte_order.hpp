#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

// Numbers in a file's header. Bytes past the file's end are left out.
namespace reprise {

inline std::uint64_t big_endian(std::string_view file, std::size_t at, std::size_t bytes) {
    std::uint64_t number = 0;
    for (const unsigned char byte : file.substr(std::min(at, file.size()), bytes)) number = number << 8 | byte;
    return number;
}

inline std::uint64_t little_endian(std::string_view file, std::size_t at, std::size_t bytes) {
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < bytes && at + i < file.size(); ++i)
        number |= std::uint64_t{static_cast<unsigned char>(file[at + i])} << 8 * i;
    return number;
}

} // namespace reprise
