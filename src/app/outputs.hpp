#pragma once

#include "app/run_options.hpp"
#include "app/video.hpp"

#include <reprise/audio/soundtrack.hpp>
#include <reprise/audio/wav.hpp>
#include <reprise/sim/simulation.hpp>

#include <algorithm>
#include <fstream>

namespace reprise {

/// The player's volumes, as the mixer takes them.
inline Volumes volumes_of(const Settings& settings) {
    // Someone who types 80 into the file means percent, and must not be deafened.
    const auto at_most_full = [](float volume) { return std::min(volume, 1.f); };
    return {at_most_full(settings.master_volume), at_most_full(settings.music_volume),
            at_most_full(settings.effects_volume)};
}

/// The files of `--trace`, `--audio`, `--video` and `--dump`. A fault in writing one throws an `Error`.
class Outputs {
public:
    Outputs(Simulation& simulation, const RunOptions& options, const Game& game);
    Outputs(const Outputs&) = delete;
    Outputs& operator=(const Outputs&) = delete;

    struct ComingTick {
        bool can_go_back = false; ///< `cut` may be called at it
        bool last = false;        ///< of a recording, a script or `--ticks`, which is where a known crash lies
    };

    void before_tick(ComingTick tick);
    void after_tick();
    /// Takes the simulation's tick and all later ones out of the trace.
    void cut();
    void finish();
    /// While it is paused, no event is traced.
    void pause(bool paused) { paused_ = paused; }

private:
    void flush_trace();

    Simulation& simulation_;
    const RunOptions& options_;
    std::ofstream trace_;
    std::uint64_t trace_size_ = 0;
    /// Where the trace ended before each tick from `first_tick_` on.
    std::vector<std::uint64_t> trace_sizes_;
    Tick first_tick_ = 0;
    Observation tracing_;
    std::optional<Soundtrack> soundtrack_;
    std::optional<WavWriter> wav_;
    std::optional<Video> video_;
    bool paused_ = false;
};

} // namespace reprise
