#pragma once

#include <reprise/assets/assets.hpp>
#include <reprise/sim/script.hpp>
#include <reprise/sim/simulation.hpp>

namespace reprise {

/// What a recording says about its run, beside what it takes to play it.
struct RunLabel {
    /// The game's title.
    std::string game{};
    /// The name of the type of the game's first scene. It tells another game from one whose title has changed.
    std::string first_scene{};
    /// Differs between any two builds of the game.
    std::string build{};
    /// The game's own flags as they were typed, but for the user's name in a path. If there are any, the last of the
    /// run's first injections sets them.
    std::vector<GameFlag> flags{};
    /// Whether the run went on after `QuitRequested`, as one with `--monkey` does.
    bool ignores_quit = false;
    /// Whether the game talks to outside services, whose events are then among the input.
    bool has_services = false;
};

namespace detail {

/// A file that changed while the run went on.
struct Reload {
    /// The first tick that saw the change.
    Tick tick = 0;
    std::string path{};
    /// The file as the run first found it, and as it became: null if it was not there, nothing if it was not kept.
    std::optional<std::shared_ptr<const std::string>> first{}, bytes{};
};

} // namespace detail

/// All that entered a run, with checks of its state. As an asset, a `.rec` file has the handle `Demo`.
struct Recording {
    RunLabel label{};
    /// The version of Reprise that wrote it.
    std::string engine{};
    SimulationOptions options{};

    /// It holds the ticks from `begin` up to `end` - 1.
    Tick begin = 0;
    Tick end = 0;
    /// The input of each tick that has any.
    std::map<Tick, InputFrame> frames{};
    /// The hash after the last tick. There is none if the run crashed or was killed, or the file was cut short.
    std::optional<std::uint64_t> final_hash{};

    // Internal state
    /// The bytes of the save that the run went on from; empty if it began at its start.
    std::string save{};
    /// The files that `Assets::open` was given, with no user's name in their paths.
    std::vector<std::string> opened{};
    std::vector<detail::FileHash> assets{};
    /// In order of their ticks.
    std::vector<detail::Reload> reloads{};
    /// A short hash of the state before each tick.
    std::vector<std::uint16_t> checks{};
    /// The checks before this tick, and the final hash if that is too, are of format 1 and cannot be compared.
    Tick checked_from = 0;

    /// The same input as a script. If the run went on from a save, the script needs that too.
    Script script() const;

    /// As `load_recording`, for an asset.
    static Recording load(const AssetSource& source);
};

/// Reads a recording; of one cut short, all its whole ticks. An `Error` names the file and the cause.
Recording load_recording(const std::string& file);

} // namespace reprise
