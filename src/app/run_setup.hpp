#pragma once

#include "app/asset_updates.hpp"
#include "app/input_sources.hpp"
#include "app/outputs.hpp"
#include "app/player_files.hpp"
#include "app/recording_files.hpp"
#include "app/run_options.hpp"
#include "app/services.hpp"
#include "core/internal.hpp"

namespace reprise {

/// A `Run` as the flags describe it. This owns the assets, the simulation, and each source and consumer that they ask
/// for.
class RunSetup : NonCopyable {
public:
    /// Reads all that the flags name, and throws an `Error` for what is missing or broken. `game` must outlive it.
    RunSetup(const Game& game, RunOptions options);

    /// Opens the output files, and enters the first scene or loads the save. Attach observers before this.
    /// A `presenter` gives slots their pictures, and takes the screenshot.
    void start(Presenter* presenter = nullptr);
    /// Calls the game's frame hooks, if the run is live.
    void poll_services() {
        if (services_) services_->poll(simulation_.world());
    }
    /// What they have posted to a headless run that has no recording.
    std::map<Tick, InputFrame> posts() const { return services_ ? services_->posts() : std::map<Tick, InputFrame>{}; }
    /// Starts, runs every tick, and finishes.
    void run_to_end();
    /// Call it when an exception ends the run. It writes the stored values as they stand, even in a half-done tick,
    /// and keeps the recording as a crash's.
    void abandon();
    /// Writes the settings and stored values that have changed, unless the simulation is in the past.
    void store_values() {
        if (player_files_) player_files_->store_values(run_);
    }
    /// How often to call that. A tab can be killed with no notice, and a write there holds up no frame.
    double seconds_between_stores() const { return player_files_ && player_files_->is_mirrored() ? 0.25 : 1; }

    /// Whether a replay diverged, `--verify` found hidden state, or an invariant broke. That was reported at once.
    /// In a shipped game, a broken invariant is no failure.
    bool failed() const { return run_.stopped() || (replay_ && replay_->diverged()); }
    /// The file that holds this run, or nothing.
    std::string recording_file() const { return run_.replaying() ? options_.replay : recordings_.file(); }

    const Game& game() const { return game_; }
    const RunOptions& options() const { return options_; }
    /// Null unless the run began as a replay.
    const Replay* replay() const { return replay_ ? &*replay_ : nullptr; }
    Run& run() { return run_; }
    AssetReloader& reloader() { return reloader_; }

private:
    Simulation& load_replay();
    Simulation& make_simulation();
    bool is_by_hand() const { return !options_.headless && options_.script.empty(); }
    std::vector<Injection> language_input();
    bool is_live() const;
    void connect(Presenter* presenter);
    void start_from_save();
    void start_replay();
    void expect_same_start(std::string_view origin) const;
    void warn_of_invariant(const BrokenInvariant& broken);
    void remake_media(Tick first_dropped);

    const Game& game_;
    const RunOptions options_;
    Script script_; ///< with the command line's seed and flags
    Assets assets_;
    std::optional<Injection> flags_;
    std::optional<std::filesystem::path> player_folder_;
    std::optional<PlayerFiles> player_files_;
    // One of these two has the simulation.
    std::optional<Replay> replay_;
    std::optional<Simulation> own_simulation_;
    Simulation& simulation_;
    Run run_;

    ScriptInput script_input_{script_};
    MonkeyInput monkey_input_{game_.options().players};
    std::optional<ReplayInput> replay_input_;
    std::optional<Services> services_;
    AssetReloader reloader_;
    RecordingFiles recordings_;
    std::vector<std::unique_ptr<TickConsumer>> other_consumers_;
    bool warned_of_invariant_ = false;
};

} // namespace reprise
