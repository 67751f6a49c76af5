#include "app/transfers.hpp"

#include "assets/internal.hpp"
#include "os/internal.hpp"
#include "replay/internal.hpp"
#include "save/internal.hpp"
#include "sim/internal.hpp"

namespace reprise {

void Transfers::write_recording(const std::string& file) {
    const std::string source = setup_.recording_file();
    if (source.empty()) fail("this run is not recorded");
    const std::string bytes = detail::read_stored_file(source);
    const Recording so_far = detail::read_recording(detail::bytes_of(bytes), source);
    const Simulation& simulation = setup_.run().simulation();
    // The final hash is at hand only after the last tick: not in the past, nor once a tick has thrown.
    if (setup_.run().replaying() || so_far.end != simulation.tick()) return write_file(file, bytes);
    RunRecorder{simulation, file, so_far}.finish();
}

std::string Transfers::check(const std::string& file) {
    const std::string bytes = detail::read_stored_file(file);
    if (bytes.starts_with(detail::recording_kind.magic)) {
        const Recording recording = detail::read_recording(detail::bytes_of(bytes), file);
        expect_title(recording.label.game, file);
        return {};
    }
    const GameOptions& game = setup_.game().options();
    const detail::SaveFile save = detail::unpack_save(detail::bytes_of(bytes), file);
    if (game.id.empty() || save.label.game_id.empty()) expect_title(save.contents.game, file);

    // A load opens files and adds placeholders, which the run must not see.
    const std::unique_ptr<Assets> assets = detail::internals(setup_.run().simulation().world().assets()).copy();
    Simulation trial{setup_.game(), *assets, {.screen_size = game.size, .ticks_per_second = game.ticks_per_second}};
    detail::save_metadata(trial) = {setup_.options().title, game.id};
    const std::vector<std::string> losses = trial.load(file);
    if (!detail::has_started(trial)) fail("{}: it holds no scene", file);
    if (losses.size() > 1) return fmt::format("{} (and {} more)", losses.front(), losses.size() - 1);
    return losses.empty() ? "" : losses.front();
}

void Transfers::expect_title(const std::string& title, const std::string& file) const {
    if (title.empty() || title == setup_.options().title) return;
    fail(R"({}: it is of the game "{}", and this is "{}")", file, title, setup_.options().title);
}

} // namespace reprise
