#pragma once

#include "core/internal.hpp"

#include <memory>
#include <string>

namespace reprise {

/// While one lives, a fatal signal, a fault or `std::terminate` first renames a file and writes a line to standard
/// error. Then it goes on to whatever would have handled it: the game's own handler, a sanitizer's, or the system's,
/// with its exit status and core dump. Of several at once, only the first does anything.
class CrashNotice : NonCopyable {
public:
    /// If `from` is empty, nothing is renamed. `line` is for after the renaming, and `other_line` for when it fails.
    CrashNotice(std::string from, std::string to, std::string line, std::string other_line);
    ~CrashNotice();

    struct State;

private:
    std::unique_ptr<State> state_;
};

} // namespace reprise
