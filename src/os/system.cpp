#include "os/system.hpp"

#include <unistd.h>

#include <csignal>
#include <cstdlib>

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

std::filesystem::path program_file() { return std::filesystem::read_symlink("/proc/self/exe"); }

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

void report_file_size_limit_as_error() { std::signal(SIGXFSZ, SIG_IGN); }

void drop_empty_variable(const char* name) {
    if (const char* value = std::getenv(name); value && *value == 0) unsetenv(name);
}

} // namespace reprise
