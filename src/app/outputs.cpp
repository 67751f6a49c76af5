#include "app/outputs.hpp"

#include "assets/file_tree.hpp"
#include "core/fail.hpp"

#include <cerrno>
#include <cstring>

namespace reprise {

Outputs::Outputs(Simulation& simulation, const RunOptions& options, MixerOptions mixer)
    : simulation_(simulation), options_(options) {
    if (!options.trace.empty()) {
        trace_.open(options.trace, std::ios::binary);
        flush_trace();
        tracing_ = simulation.trace([this](std::string_view line) { trace_ << line << '\n'; });
    }
    if (!options.audio.empty()) {
        soundtrack_.emplace(simulation, mixer);
        wav_.emplace(options.audio);
    }
}

void Outputs::after_tick() {
    // On each tick, so that a crash leaves the trace that explains it.
    flush_trace();
    if (soundtrack_) {
        soundtrack_->set_volumes(volumes_of(simulation_.world().get<Settings>()));
        wav_->write(soundtrack_->mix_tick());
    }
}

void Outputs::finish() {
    flush_trace();
    wav_.reset();
    if (!options_.dump.empty()) write_file(options_.dump, simulation_.dump());
}

void Outputs::flush_trace() {
    if (options_.trace.empty() || trace_.flush()) return;
    fail("{}: cannot write it: {}", options_.trace, std::strerror(errno));
}

} // namespace reprise
