#pragma once

#include <reprise/replay/recording.hpp>

namespace reprise {

namespace detail {

class ReloadLog;

/// Lets a `Replay` change the assets that it is given to those that the run began with. Later reloads are the caller's.
struct InPlace {};

} // namespace detail

/// Plays a recording in a simulation of its own, and checks each tick against it.
///
///     rp::Replay replay{game, assets, rp::load_recording("run.rec")};
///     while (!replay.ended()) replay.step();
class Replay {
public:
    /// `assets` must outlive it. Input that the game no longer takes is left out, with a warning. If the run
    /// reloaded files, the replay has assets of its own, so that `assets` stay as they are.
    Replay(const Rulebook& rules, const Assets& assets, Recording recording);
    /// For the engine's own use.
    Replay(const Rulebook& rules, Assets& assets, Recording recording, detail::InPlace);

    /// Begins the run. Attach observers before this; the first `step` calls it if need be.
    void start();
    /// Runs the next tick, if there is one.
    void step();
    /// Whether its last tick has run.
    bool ended() const { return started_ && simulation_.tick() >= recording_.end; }

    /// The recorded input of the next tick, for a caller that steps the simulation itself.
    const InputFrame& next_input() const;
    /// Compares the state with the recording. Such a caller calls it after each step.
    void check();

    /// The first tick after which the state was not as recorded; the first of all, if it differed from the start.
    std::optional<Tick> diverged() const { return diverged_; }
    /// What may make it diverge: assets that have changed, reloads that were not recorded, and input or saved data that
    /// was left out.
    std::vector<std::string> warnings() const;

    /// What it plays in, to observe or to draw.
    Simulation& simulation() { return simulation_; }
    const Simulation& simulation() const { return simulation_; }
    /// What it plays, less any input that was left out.
    const Recording& recording() const { return recording_; }

private:
    void reload_assets();

    Recording recording_;
    /// Null unless the run reloaded files.
    std::shared_ptr<Assets> own_assets_;
    std::shared_ptr<detail::ReloadLog> reloads_;
    std::vector<std::string> left_out_;
    Simulation simulation_;
    InputFrame no_input_;
    std::optional<Tick> diverged_;
    bool started_ = false;
};

} // namespace reprise
