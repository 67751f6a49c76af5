#include "app/outputs.hpp"

#include "app/warn.hpp"
#include "core/internal.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace reprise {

Volumes volumes_of(const Settings& settings) {
    // Someone who types 80 into the file means percent, and must not be deafened.
    const auto at_most_full = [](float volume) { return std::min(volume, 1.f); };
    return {at_most_full(settings.master_volume), at_most_full(settings.music_volume),
            at_most_full(settings.effects_volume)};
}

ScreenOptions screen_options_of(const Game& game) {
    return {game.options().size, game.options().scaling, game.options().background};
}

void warn_of_dropped_ticks(const std::string& file, Tick tick) {
    warn("{} keeps the ticks that were dropped, from {} on; to make it without them, replay the run's recording", file,
         tick);
}

TraceOutput::TraceOutput(Simulation& simulation, std::string file)
    : file_(std::move(file)), stream_(file_, std::ios::binary) {
    flush();
    tracing_ = simulation.trace([this](std::string_view line) {
        if (repeating_) return;
        stream_ << line << '\n';
        size_ += line.size() + 1;
    });
}

void TraceOutput::before_tick(Run& run) {
    repeating_ = false;
    if (!starts_.empty() && starts_.back().offset == size_) starts_.pop_back();
    starts_.push_back({run.simulation().tick(), size_});
    // A known crash lies in the last tick, so there each line is flushed.
    stream_ << (run.at_last_known_tick() ? std::unitbuf : std::nounitbuf);
}

void TraceOutput::cut(Run& run) {
    const Tick tick = run.simulation().tick();
    const auto dropped = std::ranges::lower_bound(starts_, tick, {}, &TickStart::tick);
    if (dropped == starts_.end()) return;
    size_ = dropped->offset;
    starts_.erase(dropped, starts_.end());
    stream_.flush();
    std::error_code no_plain_file;
    std::filesystem::resize_file(file_, size_, no_plain_file);
    if (no_plain_file) return warn_of_dropped_ticks(file_, tick);
    stream_.seekp(static_cast<std::streamoff>(size_));
}

void TraceOutput::flush() {
    if (!stream_.flush()) fail("{}: cannot write it: {}", file_, std::strerror(errno));
}

MediaOutput::MediaOutput(Simulation& simulation, const RunOptions& options, const Game& game) {
    if (!options.audio.empty()) wav_.emplace(options.audio);
    if (!options.video.empty()) video_.emplace(options.video, simulation, screen_options_of(game));
    if (wav_ || video_->has_sound()) soundtrack_.emplace(simulation, SoundtrackOptions{game.options().voices});
}

void MediaOutput::before_tick(Run&) {
    // The sounds of the ticks that were watched again are in the files already.
    if (std::exchange(repeated_, false) && soundtrack_) soundtrack_->skip();
}

void MediaOutput::after_tick(Run& run) {
    end_ = run.simulation().tick();
    std::span<const float> samples;
    if (soundtrack_) {
        soundtrack_->set_volumes(volumes_of(run.simulation().world().get<Settings>()));
        samples = soundtrack_->mix_tick();
    }
    if (wav_) wav_->write(samples);
    if (video_) video_->add_tick(samples);
}

void MediaOutput::cut(Run& run) {
    const Tick tick = run.simulation().tick();
    if (tick < first_dropped_.value_or(end_)) first_dropped_ = tick;
}

void MediaOutput::finish(Run&) {
    wav_.reset();
    if (video_) video_->finish();
}

} // namespace reprise
