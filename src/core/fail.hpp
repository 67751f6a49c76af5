#pragma once

#include <reprise/core/error.hpp>

#include <fmt/format.h>

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

/// Throws an `Error` with a formatted message.
template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
    throw Error(fmt::format(format, std::forward<Args>(args)...));
}

/// The end of a "not found" message: `; the nearest is "NAME"`, or nothing if `known` is empty.
std::string nearest_hint(std::string_view wanted, std::span<const std::string> known);
/// The same for things whose names `name_of` gives.
std::string nearest_hint(std::string_view wanted, const auto& things, auto name_of) {
    std::vector<std::string> known; // NOLINTNEXTLINE(performance-inefficient-vector-operation): only for an error
    for (const auto& thing : things) known.emplace_back(std::string_view{std::invoke(name_of, thing)});
    return nearest_hint(wanted, known);
}

/// Whether two names are the same but for the case of ASCII letters.
bool equal_ignoring_case(std::string_view a, std::string_view b);

} // namespace reprise
