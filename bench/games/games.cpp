// Each bundled game as a whole process, from its start to its end.

#include "../program.hpp"
#include "../suite.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

namespace reprise::bench {
namespace {

constexpr double ticks_a_second = 60;

double median_seconds(const std::vector<std::string>& command, const ScratchFolder& folder) {
    std::vector<double> times(3);
    for (double& time : times) time = seconds_of([&] { run_program(command, folder); });
    return median(times);
}

/// The first of a game's scripts, which `./run play` shows too.
std::string script_of(const std::string& game) {
    const std::filesystem::directory_iterator scripts(SOURCE "/games/" + game + "/scripts");
    return std::ranges::min(scripts).path();
}

long last_tick_of(const std::string& script) {
    long last = 0;
    std::ifstream lines(script);
    for (std::string line; std::getline(lines, line);) last = std::max(last, std::strtol(line.c_str(), nullptr, 10));
    return last;
}

std::string describe(const std::string& game) {
    const ScratchFolder folder;
    const std::string program = PROGRAMS "/" + game;
    const double first_frame =
        median_seconds({program, "--headless", "--ticks", "1", "--screenshot", folder / "frame.png"}, folder);

    const std::string script = script_of(game);
    const long ticks = last_tick_of(script) + 1;
    run_program(
        {program, "--headless", "--script", script, "--ticks", std::to_string(ticks), "--record", folder / "run.rec"},
        folder);
    const double replay = median_seconds({program, "--headless", "--replay", folder / "run.rec"}, folder);
    const double played = static_cast<double>(ticks) / ticks_a_second;
    return fmt::format("first frame in {}; replays {:.0f} s of play {:.0f} times faster than real time",
                       show_time(first_frame), played, played / replay);
}

} // namespace

void add_rows(Suite& suite) {
    for (const std::string game : {GAMES}) suite.add_figure("games/" + game, [game] { return describe(game); });
}

} // namespace reprise::bench
