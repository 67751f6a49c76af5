#pragma once

#include <reprise/replay/recording.hpp>

namespace reprise {

/// Writes a run to a file as it goes, so that a crash leaves all ticks up to and including the fatal one.
/// It also takes in each file that is reloaded meanwhile. A failed write throws an `Error`.
///
///     rp::RunRecorder recorder{sim, "run.rec"};
///     recorder.record(frame);
///     sim.step(frame);
///     recorder.finish();
class RunRecorder {
public:
    /// If the simulation has started, the recording begins with a save of it. `simulation` must outlive this.
    RunRecorder(const Simulation& simulation, const std::string& file, RunLabel label = {});
    /// Begins with the ticks of `so_far` that lie before the simulation's, and goes on from there.
    RunRecorder(const Simulation& simulation, const std::string& file, const Recording& so_far);
    RunRecorder(RunRecorder&&) noexcept;
    RunRecorder& operator=(RunRecorder&&) noexcept;
    ~RunRecorder();

    /// Takes the input of the tick that is about to run. The simulation must have started.
    void record(const InputFrame& frame);
    /// Notes that an asset has changed in a way that cannot be recorded, as by `Assets::add`. A replay warns of it.
    void note_reload(std::string_view path);
    /// Ends the file with the final hash.
    void finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace reprise
