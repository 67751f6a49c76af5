#pragma once

#include "os/internal.hpp"

#include <string>

namespace reprise::cli {

/// How a game's run went wrong.
struct Failure {
    /// One line for people: "crash: signal 11 (Segmentation error)".
    std::string text{};
    /// Equal for two runs that fail in the same way, whatever their ticks, entities and addresses.
    std::string signature{};
};

/// For a run that did not succeed, from the end of what it printed.
Failure failure_of(const ProcessEnding& ending, const std::string& output);

} // namespace reprise::cli
