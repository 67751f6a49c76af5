#pragma once

#include "app/run.hpp"
#include "app/run_options.hpp"
#include "app/video.hpp"

#include <reprise/audio/soundtrack.hpp>
#include <reprise/audio/wav.hpp>

#include <fstream>

// The consumers that write the files which flags ask for. A write that fails throws an `Error`.
namespace reprise {

/// The player's volumes, as the mixer takes them.
Volumes volumes_of(const Settings& settings);
ScreenOptions screen_options_of(const Game& game);

/// Warns that `file` still has the ticks from `tick` on, which taking over has dropped.
void warn_of_dropped_ticks(const std::string& file, Tick tick);

/// A file that is written once, after the last tick: `--save`, `--dump`.
class FinalOutput final : public TickConsumer {
public:
    explicit FinalOutput(std::function<void()> write) : write_(std::move(write)) {}
    void finish(Run&) override { write_(); }

private:
    std::function<void()> write_;
};

/// `--trace`.
class TraceOutput final : public TickConsumer {
public:
    TraceOutput(Simulation& simulation, std::string file);

    void before_tick(Run& run) override;
    /// On each tick, so that a crash leaves the trace that explains it.
    void after_tick(Run&) override { flush(); }
    void before_repeat(Run&) override { repeating_ = true; }
    void cut(Run& run) override;
    void finish(Run&) override { flush(); }

private:
    struct TickStart {
        Tick tick = 0;
        std::uint64_t offset = 0;
    };

    void flush();

    std::string file_;
    std::ofstream stream_;
    std::uint64_t size_ = 0;
    /// Of several ticks that start at one offset, only the last is listed.
    std::vector<TickStart> starts_;
    bool repeating_ = false;
    Observation tracing_;
};

/// `--audio` and `--video`.
class MediaOutput final : public TickConsumer {
public:
    MediaOutput(Simulation& simulation, const RunOptions& options, const Game& game);

    void before_tick(Run& run) override;
    void after_tick(Run& run) override;
    void before_repeat(Run&) override { repeated_ = true; }
    void cut(Run& run) override;
    void finish(Run& run) override;

    /// The first tick in its files that was dropped since. They cannot be cut, but they can be made again.
    std::optional<Tick> first_dropped() const { return first_dropped_; }

private:
    std::optional<Soundtrack> soundtrack_;
    std::optional<WavWriter> wav_;
    std::optional<Video> video_;
    /// The tick after the last in its files.
    Tick end_ = 0;
    std::optional<Tick> first_dropped_;
    bool repeated_ = false;
};

} // namespace reprise
