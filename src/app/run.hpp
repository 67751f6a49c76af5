#pragma once

#include "inspector/internal.hpp"

#include <reprise/replay/recording.hpp>

namespace reprise {

class Run;

/// How a source of input bears on the run as a whole.
struct SourceTraits {
    /// It plays in the player's place up to this tick, and the devices wait.
    Tick controls_until = 0;
    /// Its input is known in advance up to this tick.
    Tick known_until = 0;
    /// The run goes on after `QuitRequested`.
    bool ignores_quit = false;
    /// If set, its input is this recording's and replaces all other, and the run ends where the recording does.
    const Recording* recording = nullptr;
};

/// Where input comes from: devices, a script, the monkey, a recording, the player's files.
class InputSource {
public:
    /// Adds its input for the tick that is about to run.
    virtual void fill(Run& run, InputFrame& frame) = 0;
    /// Asked once, when it is added. They hold until the player takes over.
    virtual SourceTraits traits() const { return {}; }
    /// Whether it lacks the next tick's input until a later frame.
    virtual bool waiting() const { return false; }
    /// A past tick is about to run again, with the input that it had.
    virtual void skip(Run&) {}
    /// The player takes the controls at the simulation's tick. Returns whether this source goes on.
    virtual bool take_over(Run&) { return false; }

protected:
    ~InputSource() = default;
};

/// What follows a run's ticks: recorders, checks, output files. An `Error` from one ends the run.
class TickConsumer {
public:
    virtual ~TickConsumer() = default;

    /// A new tick is about to run, with `Run::newest_input`.
    virtual void before_tick(Run&) {}
    virtual void after_tick(Run&) {}
    /// A past tick is about to run again, in place of the two calls above.
    virtual void before_repeat(Run&) {}
    /// The simulation's tick and all later ones are dropped.
    virtual void cut(Run&) {}
    /// A failed check has stopped the run.
    virtual void stopped() {}
    virtual void finish(Run&) {}
};

/// Joins sources of input to a simulation and its consumers. It knows no flag, file, window or clock.
///
/// The simulation may be taken back to a snapshot. It must then repeat the ticks up to the present, or be taken over,
/// before the next `tick` or `finish`.
class Run final : public InspectedRun {
public:
    /// It ends before the tick `end`, at the latest. If it is `quiet`, failed checks are not printed.
    Run(Simulation& simulation, Tick end, bool quiet) : simulation_(simulation), end_(end), quiet_(quiet) {}

    // Each is called in the order in which it was added, and must live as long as the run ticks.
    void add_source(InputSource& source);
    void add_consumer(TickConsumer& consumer) { consumers_.push_back(&consumer); }

    void inject(Injection injection) override { injected_.push_back(std::move(injection)); }
    void tick() override;
    void repeat_tick(const InputFrame& input) override;
    void take_over() override;
    /// Unless it has ended, runs a last tick in which the game hears `QuitRequested`.
    void quit();
    /// Has every consumer finish, and then throws the errors of all that could not.
    void finish();

    /// Reports a failed check. The run goes on.
    void report(std::string failure);
    /// Reports one, and ends the run.
    void stop(std::string failure);
    /// If set, it is called for a broken invariant in the place of `stop`.
    std::function<void(const BrokenInvariant&)> on_broken_invariant;

    Simulation& simulation() override { return simulation_; }
    const InputFrame& newest_input() const override { return input_; }
    /// Whether the simulation has been taken back before the newest tick.
    bool in_past() const { return simulation_.tick() < present_; }
    bool stopped() const { return ending_ == Ending::stopped; }
    bool waiting() const override;
    bool ended() const override;
    std::string_view failure() const override { return failure_; }
    bool takes_live_input() const override { return std::max(present_, simulation_.tick()) >= traits_.controls_until; }
    Tick known_until() const override { return std::min(traits_.known_until, end_); }
    /// Whether the player had the controls on the newest tick.
    bool played_live() const { return played_live_; }
    bool ignores_quit() const { return traits_.ignores_quit; }
    /// The recording that is being played, or null.
    const Recording* recording() const { return traits_.recording; }
    bool replaying() const override { return recording() != nullptr; }
    /// Whether the tick that is about to run is the last of a recording, a script or `--ticks`.
    bool at_last_known_tick() const {
        return simulation_.tick() + 1 == known_until() || simulation_.tick() + 1 == end_;
    }

private:
    enum class Ending : std::uint8_t { none, quit, stopped };

    void step(const InputFrame& input);

    Simulation& simulation_;
    Tick end_;
    bool quiet_;
    std::vector<InputSource*> sources_;
    SourceTraits traits_; ///< of all sources together
    std::vector<TickConsumer*> consumers_;
    std::vector<Injection> injected_;
    InputFrame input_;
    /// The tick after the newest that has run.
    Tick present_ = 0;
    bool played_live_ = false;
    Ending ending_ = Ending::none;
    std::string failure_;
};

} // namespace reprise
