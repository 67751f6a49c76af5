#include "app/outputs.hpp"

#include "app/warn.hpp"
#include "core/internal.hpp"
#include "os/internal.hpp"

#include <algorithm>

namespace reprise {
namespace {

class TraceOutput final : public TickConsumer {
public:
    TraceOutput(Simulation& simulation, std::string file)
        : file_(std::move(file)), opened_(file_, OpenFile::Mode::write) {
        flush();
        tracing_ = simulation.trace([this](std::string_view line) {
            if (repeating_) return;
            unwritten_.append(line) += '\n';
            size_ += line.size() + 1;
            if (unwritten_.size() >= buffer_size_) write();
        });
    }
    /// An error in a tick leaves that tick's lines too.
    ~TraceOutput() override { write(); }

    void before_tick(Run& run) override {
        repeating_ = false;
        if (!starts_.empty() && starts_.back().offset == size_) starts_.pop_back();
        starts_.push_back({run.simulation().tick(), size_});
        // A known crash lies in the last tick, so there each line is flushed.
        buffer_size_ = run.at_last_known_tick() ? 0 : usual_buffer_size;
    }

    /// On each tick, so that a crash leaves the trace that explains it.
    void after_tick(Run&) override { flush(); }
    void before_repeat(Run&) override { repeating_ = true; }
    void finish(Run&) override { flush(); }

    void cut(Run& run) override {
        const Tick tick = run.simulation().tick();
        const auto dropped = std::ranges::lower_bound(starts_, tick, {}, &TickStart::tick);
        if (dropped == starts_.end()) return;
        size_ = dropped->offset;
        starts_.erase(dropped, starts_.end());
        flush();
        std::error_code no_plain_file;
        std::filesystem::resize_file(file_, size_, no_plain_file);
        if (no_plain_file) return warn_of_dropped_ticks(file_, tick);
        opened_.seek(size_);
    }

private:
    struct TickStart {
        Tick tick = 0;
        std::uint64_t offset = 0;
    };

    static constexpr std::size_t usual_buffer_size = 8192;

    void write() {
        opened_.write(unwritten_);
        unwritten_.clear();
    }

    void flush() {
        write();
        if (opened_.error()) fail("{}: cannot write it: {}", file_, opened_.error().message());
    }

    std::string file_;
    OpenFile opened_;
    std::string unwritten_;
    std::size_t buffer_size_ = usual_buffer_size;
    std::uint64_t size_ = 0;
    /// Of several ticks that start at one offset, only the last is listed.
    std::vector<TickStart> starts_;
    bool repeating_ = false;
    Observation tracing_;
};

} // namespace

Volumes volumes_of(const Settings& settings) {
    // Someone who types 80 into the file means percent, and must not be deafened.
    const auto at_most_full = [](float volume) { return std::min(volume, 1.f); };
    return {at_most_full(settings.master_volume), at_most_full(settings.music_volume),
            at_most_full(settings.effects_volume)};
}

ScreenOptions screen_options_of(const Game& game) {
    const GameOptions& options = game.options();
    return {options.size, options.scaling, options.background, options.image_filters};
}

void warn_of_dropped_ticks(const std::string& file, Tick tick) {
    warn("{} keeps the ticks that were dropped, from {} on; to make it without them, replay the run's recording", file,
         tick);
}

std::unique_ptr<TickConsumer> make_trace_output(Simulation& simulation, std::string file) {
    return std::make_unique<TraceOutput>(simulation, std::move(file));
}

} // namespace reprise
