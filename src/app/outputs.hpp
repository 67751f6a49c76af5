#pragma once

#include "app/run.hpp"
#include "app/run_options.hpp"

#include <reprise/audio/soundtrack.hpp>
#include <reprise/render/presenter.hpp>

// The consumers that write the files which flags ask for. A write that fails throws an `Error`.
namespace reprise {

/// The player's volumes, as the mixer takes them.
Volumes volumes_of(const Settings& settings);
ScreenOptions screen_options_of(const Game& game);

/// Warns that `file` still has the ticks from `tick` on, which taking over has dropped.
void warn_of_dropped_ticks(const std::string& file, Tick tick);

/// A file that is written once, after the last tick: `--save`, `--dump`, `--screenshot`.
class FinalOutput final : public TickConsumer {
public:
    explicit FinalOutput(std::function<void()> write) : write_(std::move(write)) {}
    void finish(Run&) override { write_(); }

private:
    std::function<void()> write_;
};

/// `--trace`.
std::unique_ptr<TickConsumer> make_trace_output(Simulation& simulation, std::string file);

/// `--audio` and `--video`. Their files cannot be cut, so if ticks in them were dropped, it finishes by calling
/// `remake` with the first.
std::unique_ptr<TickConsumer> make_media_output(Simulation& simulation, const RunOptions& options, const Game& game,
                                                std::function<void(Tick)> remake);

} // namespace reprise
