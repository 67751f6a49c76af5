#pragma once

#include "core/internal.hpp"

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace reprise {

/// A new, private folder among the system's temporary files. It goes with this object.
class ScratchFolder : NonCopyable {
public:
    ScratchFolder();
    ~ScratchFolder();

    std::string operator/(const std::string& name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

struct ProcessEnding {
    int status = 0;
    int signal = 0; ///< the one that ended it, or 0 if it exited

    bool succeeded() const { return status == 0 && signal == 0; }
    /// "exit status 3", or "signal 11 (Segmentation fault)".
    std::string text() const;
};

/// Another program, started from a list of arguments and never through a shell. It is killed if this goes first.
/// It does not get the terminal's Ctrl+C, so that its owner decides what becomes of it.
class ChildProcess : NonCopyable {
public:
    /// Looks `command[0]` up in PATH if it has no slash. Its output and its errors go to the file `log`.
    /// Throws an `Error` if it cannot start.
    ChildProcess(std::vector<std::string> command, const std::string& log);
    ~ChildProcess();

    /// Gives it standard input. False if it has stopped reading.
    bool write(std::span<const std::byte> bytes);
    /// Nothing while it runs.
    std::optional<ProcessEnding> ending();
    /// Closes its input, and waits for its end.
    ProcessEnding wait();
    /// Ends it, and whatever it has started.
    void kill();

private:
    void collect(int how);

    int id_ = 0;
    int input_ = -1;
    std::optional<ProcessEnding> ending_;
};

/// The last `size` bytes of a log, less the line that this cuts and any blank end. Empty if it cannot be read.
std::string log_tail(const std::string& log, std::size_t size = 4096);

} // namespace reprise
