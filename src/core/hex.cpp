#include "core/hex.hpp"

#include <charconv>

namespace reprise::detail {

std::string to_hex(std::string_view bytes) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string hex;
    hex.reserve(2 * bytes.size());
    for (const unsigned char byte : bytes) {
        hex += digits[byte >> 4];
        hex += digits[byte & 15];
    }
    return hex;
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
