#pragma once

#include <fmt/format.h>

#include <cstdio>

namespace reprise {

/// Writes a line to standard error. A log on a full disk must not end the game, so this does not throw.
template <class... Args>
void tell(fmt::format_string<Args...> format, Args&&... args) {
    const std::string line = fmt::format(format, std::forward<Args>(args)...) + '\n';
    std::fwrite(line.data(), 1, line.size(), stderr);
}

/// Tells the player of trouble that does not stop the game.
template <class... Args>
void warn(fmt::format_string<Args...> format, Args&&... args) {
    tell("warning: {}", fmt::format(format, std::forward<Args>(args)...));
}

} // namespace reprise
