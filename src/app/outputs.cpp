#include "app/outputs.hpp"

#include "app/play.hpp"
#include "app/warn.hpp"
#include "assets/internal.hpp"
#include "core/internal.hpp"

#include <cerrno>
#include <cstring>

namespace reprise {

Outputs::Outputs(Simulation& simulation, const RunOptions& options, const Game& game)
    : simulation_(simulation), options_(options) {
    if (!options.trace.empty()) {
        trace_.open(options.trace, std::ios::binary);
        flush_trace();
        tracing_ = simulation.trace([this](std::string_view line) {
            if (paused_) return;
            trace_ << line << '\n';
            trace_size_ += line.size() + 1;
        });
    }
    if (!options.audio.empty()) wav_.emplace(options.audio);
    if (!options.video.empty()) video_.emplace(options.video, simulation, screen_options_of(game));
    if (wav_ || (video_ && video_->has_sound()))
        soundtrack_.emplace(simulation, SoundtrackOptions{game.options().voices});
}

void Outputs::before_tick(ComingTick tick) {
    if (trace_sizes_.empty()) first_tick_ = simulation_.tick();
    if (tick.can_go_back && (trace_.is_open() || soundtrack_ || video_)) trace_sizes_.push_back(trace_size_);
    trace_ << (tick.last ? std::unitbuf : std::nounitbuf);
}

void Outputs::cut() {
    const Tick kept = simulation_.tick() - first_tick_;
    if (kept >= trace_sizes_.size()) return;
    trace_size_ = trace_sizes_[kept];
    trace_sizes_.resize(kept);
    const auto warn_of_uncut = [this](const std::string& file) {
        warn("{} keeps the ticks that were dropped, from {} on; to make it without them, replay the run's recording",
             file, simulation_.tick());
    };
    if (wav_) warn_of_uncut(options_.audio);
    if (video_) warn_of_uncut(options_.video);
    if (!trace_.is_open()) return;
    trace_.flush();
    std::error_code no_plain_file;
    std::filesystem::resize_file(options_.trace, trace_size_, no_plain_file);
    no_plain_file ? warn_of_uncut(options_.trace) : void(trace_.seekp(static_cast<std::streamoff>(trace_size_)));
}

void Outputs::after_tick() {
    // On each tick, so that a crash leaves the trace that explains it.
    flush_trace();
    std::span<const float> samples;
    if (soundtrack_) {
        soundtrack_->set_volumes(volumes_of(simulation_.world().get<Settings>()));
        samples = soundtrack_->mix_tick();
    }
    if (wav_) wav_->write(samples);
    if (video_) video_->add_tick(samples);
}

void Outputs::finish() {
    flush_trace();
    wav_.reset();
    if (!options_.dump.empty()) write_file(options_.dump, simulation_.dump());
    if (video_) video_->finish();
}

void Outputs::flush_trace() {
    if (options_.trace.empty() || trace_.flush()) return;
    fail("{}: cannot write it: {}", options_.trace, std::strerror(errno));
}

} // namespace reprise
