#pragma once

#include "os/internal.hpp"

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <vector>

namespace reprise::cli {

/// Text from someone's file as one line that cannot control a terminal: control characters are spelled out.
inline std::string printable(std::string_view text) {
    std::string line;
    for (const char c : text) {
        const auto code = static_cast<unsigned char>(c);
        code < ' ' || code == 0x7f ? line += fmt::format("\\x{:02x}", code) : line += c;
    }
    return line;
}

/// Words as they must be typed into a shell.
inline std::string shell_line(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) line.append(line.empty() ? "" : " ").append(shell_word(word));
    return line;
}

} // namespace reprise::cli
