#pragma once

#include <reprise/world/input_frame.hpp>
#include <reprise/world/rules.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

class Simulation;

/// One of a game's own flags, as typed: `--zombies 50` is {"zombies", "50"}. A switch has the value "true".
struct GameFlag {
    std::string name{};
    std::string value{};

    friend bool operator==(const GameFlag&, const GameFlag&) = default;
};

/// A run's input as text that people write. docs/running.md lists the lines.
struct Script {
    /// No longer text is read.
    static constexpr std::size_t max_size = std::size_t{64} << 20;

    std::optional<std::uint64_t> seed{};
    std::vector<GameFlag> flags{};
    /// Whether the run goes on after `QuitRequested`, as a monkey's does.
    bool ignores_quit = false;
    /// What enters before `GameStarted`, as `SimulationOptions::injections`.
    std::vector<Injection> injections{};
    /// The input of each tick that has any. An empty frame only makes the script last that long.
    std::map<Tick, InputFrame> frames{};
    /// Whether the game's outside services are left out, as in a replay.
    bool ignores_services = false;

    /// One past the last tick that has input.
    Tick end() const { return frames.empty() ? 0 : frames.rbegin()->first + 1; }
    /// Steps a simulation with this input until its tick is `until`, or by default `end()`.
    void play(Simulation& simulation, std::optional<Tick> until = {}) const;

    friend bool operator==(const Script&, const Script&) = default;
};

/// Reads a script for the game with these rules. An `Error` starts with `origin` and the line.
Script parse_script(std::string_view text, std::string_view origin, const Rulebook& rules);
/// The same, from a file.
Script load_script(const std::string& file, const Rulebook& rules);

/// Text that `parse_script` reads as the same script.
std::string format_script(const Script& script);

} // namespace reprise
