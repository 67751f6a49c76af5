#include "core/strings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cerrno>
#include <clocale>
#include <cstdlib>
#include <span>
#include <type_traits>

namespace reprise::detail {
namespace {

template <class Real>
std::optional<Real> real_in(std::string_view text) {
    Real real{};
    if constexpr (requires(const char* at) { std::from_chars(at, at, real); }) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), real);
        if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    } else {
        // libc++ has that function for reals only from version 20. `strtod` takes more spellings than it does.
        if (text.starts_with('+') || text.find_first_not_of("0123456789.eE+-") != text.npos) return std::nullopt;
        std::string local{text};
        if (const std::size_t point = local.find('.'); point != local.npos)
            local.replace(point, 1, std::localeconv()->decimal_point);
        char* end = nullptr;
        errno = 0;
        if constexpr (std::is_same_v<Real, float>) {
            real = std::strtof(local.c_str(), &end);
        } else {
            real = std::strtod(local.c_str(), &end);
        }
        const bool too_small = real == 0 && errno == ERANGE;
        if (local.empty() || *end != '\0' || too_small) return std::nullopt;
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
