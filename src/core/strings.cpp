#include "core/strings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>

#include <sstream>

namespace reprise::detail {
namespace {

template <class Real>
std::optional<Real> real_in(std::string_view text) {
    Real real{};
    if constexpr (requires(const char* at) { std::from_chars(at, at, real); }) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), real);
        if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    } else {
        // libc++ has that function for reals only from version 20. A stream takes more spellings than it does.
        if (text.starts_with('+') || text.find_first_not_of("0123456789.eE+-") != text.npos) return std::nullopt;
        std::istringstream stream{std::string(text)};
        stream.imbue(std::locale::classic());
        if (!(stream >> real) || !stream.eof()) return std::nullopt;
    }
    return std::isfinite(real) ? std::optional{real} : std::nullopt;
}

} // namespace

template <>
std::optional<float> number_in<float>(std::string_view text) {
    return real_in<float>(text);
}

template <>
std::optional<double> number_in<double>(std::string_view text) {
    return real_in<double>(text);
}

std::string to_hex(std::string_view bytes) {
    const std::span numbers{reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()};
    return fmt::format("{:02x}", fmt::join(numbers, ""));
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
