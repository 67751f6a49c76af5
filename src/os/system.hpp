#pragma once

#include "core/internal.hpp"

#include <filesystem>

// What the operating system knows about this program.
namespace reprise {

/// The running program's file, with links followed.
std::filesystem::path program_file();

/// Whether standard error is a terminal, rather than a file or a pipe.
bool errors_go_to_terminal();

/// Makes a limit on the size of files a write that fails, as on a full disk, and not a silent end.
void report_file_size_limit_as_error();

/// Removes an environment variable if it is set to nothing.
void drop_empty_variable(const char* name);

/// While one lives, the first SIGINT or SIGTERM only asks the program to end. The second ends it.
class StopSignals : NonCopyable {
public:
    StopSignals();
    ~StopSignals();

    static bool received();

private:
    using Handler = void (*)(int);
    Handler earlier_interrupt_, earlier_terminate_;
};

} // namespace reprise
