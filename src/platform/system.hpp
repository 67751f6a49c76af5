#pragma once

#include <filesystem>
#include <string>

// What the operating system knows about this program and its player.
namespace reprise {

/// The running program's file, with links followed.
std::filesystem::path program_file();

/// Makes and returns the folder in which this user keeps the data of the game `name`. Throws an `Error` if it cannot.
std::filesystem::path make_player_folder(const std::string& name);

/// While one lives, the first SIGINT or SIGTERM only asks the program to end. The second ends it.
class StopSignals {
public:
    StopSignals();
    StopSignals(const StopSignals&) = delete;
    StopSignals& operator=(const StopSignals&) = delete;
    ~StopSignals();

    static bool received();

private:
    using Handler = void (*)(int);
    Handler earlier_interrupt_, earlier_terminate_;
};

} // namespace reprise
