#pragma once

#include "core/internal.hpp"

#include <filesystem>
#include <optional>
#include <string>

// What the operating system knows about this program.
namespace reprise {

bool on_windows();

/// The running program's file, with links followed.
std::filesystem::path program_file();

/// The name of a program's file, less its folder and the ".exe" that Windows adds.
std::string program_name(const std::filesystem::path& file);

/// Nothing if it is not set.
std::optional<std::string> environment_variable(const char* name);

/// Whether standard error is a terminal, rather than a file or a pipe.
bool errors_go_to_terminal();

/// On Windows, shows an error in a message box if standard error leads nowhere, as after a double click.
void show_if_errors_unseen(const std::string& title, const std::string& text);

/// Keeps Windows from waiting for a click after a crash or a failed `assert`.
void suppress_crash_dialogs();

/// Makes a limit on the size of files a write that fails, as on a full disk, and not a silent end.
void report_file_size_limit_as_error();

/// Removes an environment variable if it is set to nothing.
void drop_empty_variable(const char* name);

/// While one lives, the first Ctrl+C or SIGTERM only asks the program to end. The second ends it.
class StopSignals : NonCopyable {
public:
    StopSignals();
    ~StopSignals();

    static bool received();

private:
    using Handler = void (*)(int);
    [[maybe_unused]] Handler earlier_interrupt_ = nullptr, earlier_terminate_ = nullptr;
};

} // namespace reprise
