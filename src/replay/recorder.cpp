#include <reprise/replay/recorder.hpp>

#include "assets/internal.hpp"
#include "core/internal.hpp"
#include "os/internal.hpp"
#include "replay/recording_format.hpp"
#include "replay/reload_log.hpp"
#include "save/internal.hpp"
#include "sim/internal.hpp"

#include <algorithm>
#include <set>

namespace reprise {
namespace {

Recording beginning_of(const Simulation& simulation, RunLabel label) {
    Recording recording{.label = std::move(label), .options = simulation.options()};
    if (detail::has_started(simulation)) {
        recording.save = detail::text_of(detail::save_to_bytes(simulation));
        recording.options.injections.clear();
        recording.begin = recording.end = simulation.tick();
    }
    return recording;
}

} // namespace

struct RunRecorder::State {
    const Simulation& simulation;
    std::string file;
    detail::RecordingWriter writer;
    Tick next_tick = 0;
    OpenFile stream{file, OpenFile::Mode::write};
    std::set<std::string> noted_assets{};
    std::size_t noted_opened = 0;
    std::size_t size = 0;
    detail::ReloadLog log{};

    const Assets& assets() const { return simulation.world().assets(); }

    void note_asset(const detail::FileHash& asset) {
        if (noted_assets.insert(asset.path).second) writer.asset(asset);
    }

    void note_reloads() {
        for (const detail::Reload& reload : log.update(assets(), simulation.tick())) writer.reload(reload);
    }

    /// A replay that stops before a file's first reload has still played with a version that the disk may lack.
    void note_pinned_files() {
        for (const auto& [path, changed] : detail::internals(assets()).changed_files()) {
            if (std::ranges::count(log.reloads(), path, &detail::Reload::path) == 0)
                writer.reload({simulation.tick(), path, changed.first.bytes, changed.now.bytes});
        }
    }

    void note_files() {
        const detail::AssetsInternals internals = detail::internals(assets());
        for (; noted_opened < internals.opened().size(); ++noted_opened)
            writer.opened(internals.opened()[noted_opened]);
        for (const detail::FileHash& asset : internals.hashes()) note_asset(asset);
    }

    void flush() {
        size += writer.bytes().size();
        // What it has so far can then still be opened.
        if (size > detail::max_stored_file_size) {
            fail("{}: a recording holds {} MB at most", file, detail::max_stored_file_size >> 20);
        }
        stream.write(detail::text_of(writer.bytes()));
        writer.clear();
        if (stream.error()) fail("{}: cannot write it: {}", file, stream.error().message());
    }
};

RunRecorder::RunRecorder(const Simulation& simulation, const std::string& file, RunLabel label)
    : RunRecorder(simulation, file, beginning_of(simulation, std::move(label))) {}

RunRecorder::RunRecorder(const Simulation& simulation, const std::string& file, const Recording& so_far) {
    const Tick now = simulation.tick();
    if (now < so_far.begin || now - so_far.begin > so_far.checks.size()) {
        fail("cannot record on from tick {}: the recording goes from {} to {}", now, so_far.begin, so_far.end);
    }
    detail::RecordingWriter start{{so_far.label, detail::engine_version(), so_far.options, so_far.save, so_far.begin,
                                   std::min(so_far.checked_from, now)}};
    state_ = std::make_unique<State>(State{simulation, file, std::move(start), now});
    const detail::AssetsInternals assets = detail::internals(state_->assets());
    assets.keep_versions();
    for (const detail::FileHash& asset : so_far.assets) state_->note_asset({assets.local_form(asset.path), asset.hash});
    state_->note_files();

    std::vector<detail::Reload> reloads = so_far.reloads;
    for (detail::Reload& reload : reloads) reload.path = assets.local_form(reload.path);
    state_->log = detail::ReloadLog{std::move(reloads)};
    state_->log.cut(now);
    for (const detail::Reload& reload : state_->log.reloads()) state_->writer.reload(reload);

    const InputFrame none;
    for (Tick tick = so_far.begin; tick < now; ++tick) {
        const auto frame = so_far.frames.find(tick);
        state_->writer.tick(so_far.checks[tick - so_far.begin], frame != so_far.frames.end() ? frame->second : none);
    }
    state_->flush();
}

RunRecorder::RunRecorder(RunRecorder&&) noexcept = default;
RunRecorder& RunRecorder::operator=(RunRecorder&&) noexcept = default;
RunRecorder::~RunRecorder() = default;

void RunRecorder::record(const InputFrame& frame) {
    const Simulation& simulation = state_->simulation;
    if (!detail::has_started(simulation)) fail("start the simulation before recording a tick");
    if (simulation.tick() != state_->next_tick) {
        fail("{}: tick {} is to be recorded next, but the simulation is at {}", state_->file, state_->next_tick,
             simulation.tick());
    }
    constexpr Tick ticks_between_scans = 600;
    const bool has_opened = state_->noted_opened < detail::internals(state_->assets()).opened().size();
    if (state_->next_tick++ % ticks_between_scans == 0 || has_opened) state_->note_files();
    state_->note_reloads();
    state_->writer.tick(detail::tick_checksum(simulation), frame);
    state_->flush();
}

void RunRecorder::note_reload(std::string_view path) {
    state_->note_reloads();
    const Tick now = state_->simulation.tick();
    if (std::ranges::count(state_->log.reloads(), now, &detail::Reload::tick) == 0)
        state_->writer.reload({now, std::string{path}});
}

void RunRecorder::finish() {
    state_->note_reloads();
    state_->note_pinned_files();
    state_->note_files();
    state_->writer.end(state_->simulation.hash());
    state_->flush();
    state_->stream.close();
}

} // namespace reprise
