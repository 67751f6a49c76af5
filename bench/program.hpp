#pragma once

#include "os/process.hpp"

#include <stdexcept>

namespace reprise::bench {

/// Runs another program to its end, and gives the end of its output. Throws if it fails.
inline std::string run_program(const std::vector<std::string>& command, const ScratchFolder& folder) {
    const ProcessEnding ending = ChildProcess(command, folder / "log").wait();
    std::string output = log_tail(folder / "log");
    if (!ending.succeeded()) throw std::runtime_error(command[0] + " ended with " + ending.text() + ":\n" + output);
    return output;
}

} // namespace reprise::bench
