#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

namespace reprise::cli {

/// Text from someone's file as one line that cannot steer a terminal: control characters are spelled out.
inline std::string printable(std::string_view text) {
    std::string line;
    for (const char c : text) {
        const auto code = static_cast<unsigned char>(c);
        code < ' ' || code == 0x7f ? line += fmt::format("\\x{:02x}", code) : line += c;
    }
    return line;
}

} // namespace reprise::cli
