#include "os/system.hpp"

#include "os/native.hpp"
#include "os/windows/win32.hpp"

#include <lmcons.h>

#include <atomic>
#include <cstdlib>
#include <sstream>

namespace reprise {
namespace {

/// A console's handler can reach nothing but a global.
std::atomic<bool> stop_signal_received{false};

/// Windows calls it on a thread of its own.
BOOL WINAPI note_stop_signal(DWORD event) {
    const bool is_first = !stop_signal_received.exchange(true);
    if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) return is_first;
    // The console is closing. The process ends when this returns, or after five seconds.
    Sleep(INFINITE);
    return TRUE;
}

/// The longest path or variable, in UTF-16 units.
constexpr DWORD longest_text = 1 << 15;

} // namespace

StopSignals::StopSignals() { SetConsoleCtrlHandler(note_stop_signal, TRUE); }

StopSignals::~StopSignals() {
    SetConsoleCtrlHandler(note_stop_signal, FALSE);
    stop_signal_received = false;
}

bool StopSignals::received() { return stop_signal_received; }

bool on_windows() { return true; }

std::filesystem::path program_file() {
    std::wstring file(longest_text, L'\0');
    file.resize(GetModuleFileNameW(nullptr, file.data(), longest_text));
    return file;
}

std::string program_name(const std::filesystem::path& file) {
    return (equal_ignoring_case(file.extension().string(), ".exe") ? file.stem() : file.filename()).string();
}

std::optional<std::string> environment_variable(const char* name) {
    const std::wstring wide_name = win32::wide(name);
    std::wstring value(GetEnvironmentVariableW(wide_name.c_str(), nullptr, 0), L'\0');
    if (value.empty()) return std::nullopt;
    value.resize(GetEnvironmentVariableW(wide_name.c_str(), value.data(), static_cast<DWORD>(value.size())));
    return win32::narrow(value);
}

bool errors_go_to_terminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

void show_if_errors_unseen(const std::string& title, const std::string& text) {
    if (!win32::errors_are_unseen()) return;
    MessageBoxW(nullptr, win32::wide(text).c_str(), win32::wide(title).c_str(), MB_ICONERROR | MB_SETFOREGROUND);
}

void suppress_crash_dialogs() {
    SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    _set_error_mode(_OUT_TO_STDERR);
}

// A quota makes a write fail already.
void report_file_size_limit_as_error() {}

void drop_empty_variable(const char* name) {
    if (environment_variable(name) == "") SetEnvironmentVariableW(win32::wide(name).c_str(), nullptr);
}

native::User native::current_user() {
    User user{environment_variable("USERPROFILE").value_or(""), {environment_variable("USERNAME").value_or("")}};
    wchar_t account[UNLEN + 1];
    if (DWORD size = UNLEN + 1; GetUserNameW(account, &size)) user.names.push_back(win32::narrow(account));
    // An account is often named by a full name.
    std::istringstream full_name{user.names.back()};
    for (std::string word; full_name >> word;) user.names.push_back(word);
    return user;
}

} // namespace reprise
