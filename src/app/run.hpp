#pragma once

#include "app/outputs.hpp"
#include "app/recorders.hpp"
#include "app/run_options.hpp"
#include "app/slot_folder.hpp"
#include "app/stored_values.hpp"
#include "replay/internal.hpp"

#include <reprise/replay/replay.hpp>

namespace reprise {

/// One run of a game as its flags describe it: the simulation, where its input comes from, and what it leaves behind.
/// It knows no window and no clock.
class Run {
public:
    /// Reads all that the flags name, and throws an `Error` for what is missing or broken. `game` must outlive it.
    Run(const Game& game, RunOptions options);
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;

    /// Enters the first scene, or loads the save. Attach observers before this.
    void start();
    /// Runs one tick. All input passes through here: `live` is the player's, and the run adds the script's and the
    /// monkey's, or puts a recording's in its place. It is left empty.
    void tick(InputFrame& live);
    /// Whether the player's devices count now. They wait for a script's end, and never disturb a monkey or a replay.
    bool takes_live_input() const;
    /// Makes the next tick the last, and sends `QuitRequested` in it unless this is a replay.
    void quit() { quitting_ = true; }
    bool ended() const;
    /// Writes what is due at the end.
    void finish();
    /// Call it when an exception ends the run. It writes the stored values as they stand, even in a half-done tick,
    /// and keeps the recording as a crash's.
    void abandon();
    /// Whether a replay diverged, `--verify` found hidden state, or an invariant broke. That was reported at once.
    /// In a shipped game, a broken invariant is no failure.
    bool failed() const { return diverged_ || stopped_; }
    /// What was reported, if it has failed.
    const std::string& failure() const { return failure_; }
    /// The file that holds this run, or nothing.
    std::string recording_file() const { return replaying_ ? options_.replay : recorders_.file(); }

    // For going back in time. The caller restores a snapshot, and comes back to the newest tick or takes over before
    // the next `tick` or `finish`.

    /// Is given the whole input of each `tick`, just before it runs.
    std::function<void(const InputFrame&)> on_input;
    /// Runs a tick that has run before, and neither records it nor writes anything.
    void tick_again(const InputFrame& frame);
    /// Goes on from the present tick with live input: recordings and the trace are cut there, and replay, script and
    /// monkey end.
    void take_over();
    /// Gives the assets the versions that they had at the simulation's tick.
    void match_assets_to_tick();
    /// The tick up to which a recording or a script gives the input.
    Tick known_until() const;
    /// The recording being played, or null.
    const Recording* replayed() const { return replaying_ ? &replay_->recording() : nullptr; }

    /// Has each slot that is saved from now on keep the picture that this gives.
    void take_slot_pictures(std::function<Pixels()> take) {
        if (slots_) slots_->take_picture = std::move(take);
    }
    /// Writes the settings and stored values that have changed.
    void store_values();
    /// Takes in the assets that have changed on disk, unless the simulation is in the past.
    void reload_assets();

    const Game& game() const { return game_; }
    const RunOptions& options() const { return options_; }
    Simulation& simulation() { return simulation_; }

private:
    Simulation& make_simulation();
    SimulationOptions fresh_options();
    std::vector<Injection> read_player_folder(const std::set<std::string>& known_slots);
    void start_afresh();
    void start_from_save();
    void start_replay();
    void expect_same_start(std::string_view origin) const;
    void gather_input(InputFrame& frame);
    void step(const InputFrame& frame);
    void check_replay();
    void stop(std::string_view reason);
    void report(const BrokenInvariant& broken);
    bool in_past() const { return simulation_.tick() < present_; }
    detail::ReloadLog begin_reload_log() const;

    const Game& game_;
    RunOptions options_;
    Script script_; ///< with the command line's seed and flags
    Assets assets_;
    std::optional<Injection> flags_;
    std::optional<std::filesystem::path> player_folder_;
    std::optional<StoredValues> stored_;
    std::optional<SlotFolder> slots_;
    std::optional<Replay> replay_;
    std::optional<Simulation> own_simulation_;
    Simulation& simulation_;
    detail::ReloadLog reloads_ = begin_reload_log();
    Recorders recorders_;
    std::optional<detail::Verifier> verifier_;
    std::optional<Outputs> outputs_;
    std::vector<Injection> after_load_;
    Tick loaded_tick_ = 0;
    std::string failure_;
    bool replaying_ = false;
    bool quitting_ = false;
    bool has_quit_ = false;
    bool diverged_ = false;
    bool stopped_ = false;
    bool has_told_of_invariant_ = false;
    /// The tick after the newest that has run.
    Tick present_ = 0;
    /// Until then the world may lack the player's stored values, and must not be written over them.
    bool has_begun_ = false;
    Observation beginning_ =
        simulation_.observe<GameStarted>([this](const World&, const GameStarted&) { has_begun_ = true; });
};

} // namespace reprise
