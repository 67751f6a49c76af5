#pragma once

#include "core/internal.hpp"

#include <cstddef>
#include <filesystem>
#include <memory>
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

    std::string operator/(const std::string& name) const { return (path_ / name).string(); }

private:
    std::filesystem::path path_;
};

struct ProcessEnding {
    int status = 0;
    int signal = 0; ///< the one that ended it, or on Windows the exception; 0 if it exited

    bool succeeded() const { return status == 0 && signal == 0; }
    /// "exit status 3", "signal 11 (Segmentation fault)" or "exception 0xC0000005 (access violation)".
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
    struct State;
    std::unique_ptr<State> state_;
};

/// Runs a program to its end with no shell. It shares this one's standard streams, and Ctrl+C reaches both.
/// Throws an `Error` if it cannot start.
ProcessEnding run_attached(std::vector<std::string> command);

/// The absolute path of the program that a command would start: by PATH if `name` has no folder. On Windows, ".exe" may
/// be left out, and batch files do not count, since they would pass their arguments through a shell.
std::optional<std::string> find_program(const std::string& name);

/// `word` as it must be typed into this system's shell, for a command that is shown to the user.
std::string shell_word(const std::string& word);

/// The last `size` bytes of a log, less the line that this cuts and any blank end. Empty if it cannot be read.
std::string log_tail(const std::string& log, std::size_t size = 4096);

} // namespace reprise
