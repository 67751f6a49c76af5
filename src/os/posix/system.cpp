#include "os/system.hpp"

#include "os/native.hpp"

#include <pwd.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <sstream>

namespace reprise {
namespace {

/// A signal handler can reach nothing but a global.
volatile std::sig_atomic_t stop_signal_received = 0;

void note_stop_signal(int number) {
    stop_signal_received = 1;
    std::signal(number, SIG_DFL);
}

} // namespace

StopSignals::StopSignals()
    : earlier_interrupt_(std::signal(SIGINT, note_stop_signal)),
      earlier_terminate_(std::signal(SIGTERM, note_stop_signal)) {}

StopSignals::~StopSignals() {
    std::signal(SIGINT, earlier_interrupt_);
    std::signal(SIGTERM, earlier_terminate_);
    stop_signal_received = 0;
}

bool StopSignals::received() { return stop_signal_received != 0; }

bool on_windows() { return false; }

std::filesystem::path program_file() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::string program_name(const std::filesystem::path& file) { return file.filename().string(); }

std::optional<std::string> environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? std::optional<std::string>{value} : std::nullopt;
}

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

void show_if_errors_unseen(const std::string&, const std::string&) {}

void suppress_crash_dialogs() {}

void report_file_size_limit_as_error() { std::signal(SIGXFSZ, SIG_IGN); }

void drop_empty_variable(const char* name) {
    if (const char* value = std::getenv(name); value && *value == 0) unsetenv(name);
}

native::User native::current_user() {
    User user{environment_variable("HOME").value_or("")};
    for (const char* name : {"USER", "LOGNAME", "SUDO_USER"})
        user.names.push_back(environment_variable(name).value_or(""));
    passwd account{};
    passwd* found = nullptr;
    std::array<char, 4096> storage{};
    if (getpwuid_r(getuid(), &account, storage.data(), storage.size(), &found) == 0 && found) {
        if (user.home.empty()) user.home = account.pw_dir;
        user.names.emplace_back(account.pw_name);
        const std::string details = account.pw_gecos ? account.pw_gecos : "";
        std::istringstream full_name{details.substr(0, details.find(','))};
        for (std::string word; full_name >> word;) user.names.push_back(word);
    }
    return user;
}

} // namespace reprise
