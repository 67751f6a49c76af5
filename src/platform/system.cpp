#include "platform/system.hpp"

#include "core/fail.hpp"

#include <SDL.h>

#include <csignal>
#include <cstdlib>
#include <memory>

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

std::filesystem::path make_player_folder(const std::string& name) {
    // SDL would take an empty one for the root folder.
    if (const char* data_home = std::getenv("XDG_DATA_HOME"); data_home && *data_home == 0) unsetenv("XDG_DATA_HOME");
    const std::unique_ptr<char, decltype(&SDL_free)> folder{SDL_GetPrefPath("reprise", name.c_str()), &SDL_free};
    if (!folder) fail("cannot make the player's folder ({})", SDL_GetError());
    return folder.get();
}

} // namespace reprise
