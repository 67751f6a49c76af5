#pragma once

#include <fmt/core.h>

#include <cstdio>

namespace reprise {

/// Tells the player, on standard error, of trouble that does not stop the game.
template <class... Args>
void warn(fmt::format_string<Args...> format, Args&&... args) {
    fmt::print(stderr, "warning: {}\n", fmt::vformat(format, fmt::make_format_args(args...)));
}

} // namespace reprise
