#include "core/hex.hpp"

#include <fmt/format.h>

#include <charconv>
#include <span>

namespace reprise::detail {

std::string to_hex(std::string_view bytes) {
    return fmt::format("{:02x}", fmt::join(std::as_bytes(std::span{bytes}), ""));
}

std::optional<std::string> from_hex(std::string_view hex) {
    if (hex.size() % 2 != 0) return std::nullopt;
    std::string bytes(hex.size() / 2, 0);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const char* pair = &hex[2 * i];
        unsigned char byte = 0;
        if (std::from_chars(pair, pair + 2, byte, 16).ptr != pair + 2) return std::nullopt;
        bytes[i] = static_cast<char>(byte);
    }
    return bytes;
}

} // namespace reprise::detail
