#pragma once

#include <reprise/core/error.hpp>

#include <fmt/core.h>

#include <span>
#include <string>
#include <string_view>

namespace reprise {

/// Throws an `Error` with a formatted message.
template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
    throw Error(fmt::vformat(format, fmt::make_format_args(args...)));
}

/// The end of a "not found" message: `; the nearest is "NAME"`, or nothing if `known` is empty.
std::string nearest_hint(std::string_view wanted, std::span<const std::string> known);

/// Whether two names are the same but for the case of ASCII letters.
bool equal_ignoring_case(std::string_view a, std::string_view b);

} // namespace reprise
