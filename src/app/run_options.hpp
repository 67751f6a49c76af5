#pragma once

#include "platform/internal.hpp"

#include <reprise/app/game.hpp>
#include <reprise/sim/script.hpp>

namespace reprise {

/// What the command line asks of a run. A path is empty if its flag is not given.
struct RunOptions {
    /// The game's title, or else the program's name.
    std::string title{};

    bool headless = false;
    std::optional<std::uint64_t> ticks{};
    std::optional<std::uint64_t> seed{};
    std::string script{};
    bool monkey = false;
    std::string language{};
    std::string replay{};
    std::string load{};
    bool verify = false;
    bool inspect = false;
    std::size_t rewind_megabytes = 256;
    /// Has no flag. A failed check is not reported.
    bool quiet = false;
    /// Has no flag. If set, it is what the game's services posted in an earlier run, and they are left out.
    std::optional<std::map<Tick, InputFrame>> posts{};

    std::string trace{};
    std::string dump{};
    std::string screenshot{};
    std::string audio{};
    std::string video{};
    std::string record{};
    std::string save{};

    std::string assets{};
    std::string user_dir{};
    std::vector<GameFlag> game_flags{};
};

/// Describes the engine's flags and the game's own; parsing then fills `options`.
void add_run_flags(Command command, const std::string& program, const Game& game, RunOptions& options);

/// Throws an `Error` if the flags do not go together, or a file that they name could not be written in the end.
void check_run_options(const RunOptions& options);

} // namespace reprise
