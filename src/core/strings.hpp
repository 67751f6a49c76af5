#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>

namespace reprise::detail {

/// The finite number that all of `text` spells, if a `Number` holds it. An integer can be given a base.
template <class Number>
std::optional<Number> number_in(std::string_view text, auto... base) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return number;
}

/// A real is rounded to the nearest, whatever the locale.
template <>
std::optional<float> number_in<float>(std::string_view text);
template <>
std::optional<double> number_in<double>(std::string_view text);

/// Two lower-case digits for each byte.
std::string to_hex(std::string_view bytes);
/// Nothing unless it is all pairs of hex digits.
std::optional<std::string> from_hex(std::string_view hex);

} // namespace reprise::detail
