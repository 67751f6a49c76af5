#include "app/outputs.hpp"

#include "app/play.hpp"
#include "assets/file_tree.hpp"
#include "core/fail.hpp"

#include <cerrno>
#include <cstring>

namespace reprise {

Outputs::Outputs(Simulation& simulation, const RunOptions& options, const Game& game)
    : simulation_(simulation), options_(options) {
    if (!options.trace.empty()) {
        trace_.open(options.trace, std::ios::binary);
        flush_trace();
        tracing_ = simulation.trace([this](std::string_view line) {
            if (!paused_) trace_ << line << '\n';
        });
    }
    if (!options.audio.empty()) wav_.emplace(options.audio);
    if (!options.video.empty()) video_.emplace(options.video, simulation, screen_options_of(game));
    if (wav_ || (video_ && video_->has_sound())) soundtrack_.emplace(simulation, MixerOptions{game.options().voices});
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
