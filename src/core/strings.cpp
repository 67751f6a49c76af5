#include "core/strings.hpp"

#include <fmt/format.h>

#include <span>

namespace reprise::detail {

std::string to_hex(std::string_view bytes) {
    return fmt::format("{:02x}", fmt::join(std::as_bytes(std::span{bytes}), ""));
}

std::optional<std::string> from_hex(std::string_view hex) {
    if (hex.size() % 2 != 0) return std::nullopt;
    std::string bytes(hex.size() / 2, 0);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const auto byte = number_in<unsigned char>(hex.substr(2 * i, 2), 16);
        if (!byte) return std::nullopt;
        bytes[i] = static_cast<char>(*byte);
    }
    return bytes;
}

} // namespace reprise::detail
