#include <reprise/replay/recorder.hpp>

#include "assets/inside.hpp"
#include "core/fail.hpp"
#include "replay/journal.hpp"
#include "save/file_kind.hpp"
#include "sim/simulation_state.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <set>

namespace reprise {
namespace {

Recording beginning_of(const Simulation& simulation, RunLabel label) {
    Recording recording{.label = std::move(label), .options = simulation.options()};
    if (detail::SimulationState& state = detail::SimulationState::of(simulation); state.universe.started()) {
        recording.save = detail::text_of(state.save());
        recording.options.injections.clear();
        recording.begin = recording.end = simulation.tick();
    }
    return recording;
}

} // namespace

struct RunRecorder::State {
    const Simulation& simulation;
    std::string file;
    detail::JournalWriter journal;
    Tick next_tick = 0;
    std::ofstream stream{file, std::ios::binary};
    std::set<std::string> noted_assets{};
    std::size_t noted_opened = 0;
    std::size_t size = 0;

    void note_asset(const detail::FileHash& asset) {
        if (noted_assets.insert(asset.path).second) journal.asset(asset);
    }

    void note_files() {
        const Assets& assets = simulation.world().assets();
        for (; noted_opened < detail::inside(assets).opened().size(); ++noted_opened)
            journal.opened(detail::inside(assets).opened()[noted_opened]);
        for (const detail::FileHash& asset : detail::inside(assets).hashes()) note_asset(asset);
    }

    void flush() {
        size += journal.bytes().size();
        // What it has so far can then still be opened.
        if (size > detail::max_stored_file_size) {
            fail("{}: a recording holds {} MB at most", file, detail::max_stored_file_size >> 20);
        }
        stream << detail::text_of(journal.bytes()) << std::flush;
        journal.clear();
        if (!stream) fail("{}: cannot write it: {}", file, std::strerror(errno));
    }
};

RunRecorder::RunRecorder(const Simulation& simulation, const std::string& file, RunLabel label)
    : RunRecorder(simulation, file, beginning_of(simulation, std::move(label))) {}

RunRecorder::RunRecorder(const Simulation& simulation, const std::string& file, const Recording& so_far) {
    const Tick now = simulation.tick();
    if (now < so_far.begin || now - so_far.begin > so_far.checks.size()) {
        fail("cannot record on from tick {}: the recording goes from {} to {}", now, so_far.begin, so_far.end);
    }
    detail::JournalWriter start{{so_far.label, detail::engine_version(), so_far.options, so_far.save, so_far.begin,
                                 std::min(so_far.checked_from, now)}};
    state_ = std::make_unique<State>(State{simulation, file, std::move(start), now});
    for (const detail::FileHash& asset : so_far.assets) state_->note_asset(asset);
    state_->note_files();

    const InputFrame none;
    auto reload = so_far.reloads.begin();
    for (Tick tick = so_far.begin; tick < now; ++tick) {
        for (; reload != so_far.reloads.end() && reload->tick <= tick; ++reload) state_->journal.reload(reload->path);
        const auto frame = so_far.frames.find(tick);
        state_->journal.tick(so_far.checks[tick - so_far.begin], frame != so_far.frames.end() ? frame->second : none);
    }
    // A rewind does not bring back the old version of an asset.
    for (; reload != so_far.reloads.end(); ++reload) state_->journal.reload(reload->path);
    state_->flush();
}

RunRecorder::RunRecorder(RunRecorder&&) noexcept = default;
RunRecorder& RunRecorder::operator=(RunRecorder&&) noexcept = default;
RunRecorder::~RunRecorder() = default;

void RunRecorder::record(const InputFrame& frame) {
    const Simulation& simulation = state_->simulation;
    if (!detail::SimulationState::of(simulation).universe.started())
        fail("start the simulation before recording a tick");
    if (simulation.tick() != state_->next_tick) {
        fail("{}: tick {} is to be recorded next, but the simulation is at {}", state_->file, state_->next_tick,
             simulation.tick());
    }
    constexpr Tick ticks_between_looks = 600;
    if (state_->next_tick++ % ticks_between_looks == 0) state_->note_files();
    state_->journal.tick(detail::SimulationState::of(simulation).check(), frame);
    state_->flush();
}

void RunRecorder::note_reload(std::string_view path) { state_->journal.reload(path); }

void RunRecorder::finish() {
    state_->note_files();
    state_->journal.end(state_->simulation.hash());
    state_->flush();
    state_->stream.close();
}

} // namespace reprise
