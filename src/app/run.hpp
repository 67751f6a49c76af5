#pragma once

#include "app/outputs.hpp"
#include "app/run_options.hpp"
#include "app/stored_values.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/sim/simulation.hpp>

namespace reprise {

/// One run of a game as its flags describe it: the simulation, where its input comes from, and what it leaves behind.
/// It knows no window and no clock.
class Run {
public:
    /// Reads all that the flags name, and throws an `Error` for what is missing or broken. `game` must outlive it.
    Run(const Game& game, RunOptions options);
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;

    /// Enters the first scene. Attach observers before this.
    void start();
    /// Runs one tick. All input passes through here: `live` is the player's, and the run adds the script's and the
    /// monkey's. It is left empty.
    void tick(InputFrame& live);
    /// Whether the player's devices count now. They wait for a script's end, and never disturb the monkey.
    bool takes_live_input() const;
    /// Makes the next tick the last, and sends `QuitRequested` in it.
    void quit() { quitting_ = true; }
    bool ended() const;
    /// Writes what is due at the end.
    void finish();

    /// Writes the settings and stored values that have changed.
    void store_values();
    /// Takes in the assets that have changed on disk.
    void reload_assets();

    const Game& game() const { return game_; }
    const RunOptions& options() const { return options_; }
    Simulation& simulation() { return simulation_; }

private:
    SimulationOptions simulation_options();

    const Game& game_;
    RunOptions options_;
    Script script_;
    Assets assets_;
    std::optional<std::filesystem::path> player_folder_;
    std::optional<StoredValues> stored_;
    Simulation simulation_;
    std::optional<Outputs> outputs_;
    bool quitting_ = false;
    bool has_quit_ = false;
};

} // namespace reprise
