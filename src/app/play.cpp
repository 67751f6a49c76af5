#include "app/play.hpp"

#include "app/warn.hpp"
#include "core/internal.hpp"

#include <reprise/platform/offscreen.hpp>

#include <fmt/core.h>

namespace reprise {
namespace {

/// A headless run with no folder has touched nothing, so playing it again is how it gets a recording at no cost to the
/// runs that pass. Returns the file.
std::string record_again(Run& failed) {
    const RunOptions& first = failed.options();
    if (!first.user_dir.empty()) return {};
    const Simulation& simulation = failed.simulation();
    RunOptions options = first;
    options.trace = options.dump = options.screenshot = options.audio = options.video = options.save = {};
    options.record = fmt::format("failed-seed{}-tick{}.rec", simulation.options().seed, simulation.tick() - 1);
    options.ticks = simulation.tick();
    options.verify = false;
    options.quiet = true;
    try {
        Run run{failed.game(), options};
        run.start();
        for (InputFrame frame; !run.ended();) run.tick(frame);
        run.finish();
    } catch (const Error& error) {
        warn("{}", error.what());
        return {};
    }
    return options.record;
}

/// As fast as it can, and then prints the tick and the hash. Returns the file if it had to record a failed run.
std::string play_headless(Run& run) {
    std::optional<OffscreenContext> context;
    std::optional<Presenter> presenter;
    if (!run.options().screenshot.empty()) {
        context.emplace();
        presenter.emplace(run.simulation(), screen_options_of(run.game()));
        run.take_slot_pictures([&] { return picture_of(*presenter); });
    }

    run.start();
    for (InputFrame frame; !run.ended();) run.tick(frame);
    // Before the end, for `--save` may replace the file that the run began from.
    std::string recorded = run.failed() && run.recording_file().empty() ? record_again(run) : "";
    run.finish();
    if (presenter) write_screenshot(run, *presenter);
    fmt::print("tick={} hash={:016x}\n", run.simulation().tick(), run.simulation().hash());
    return recorded;
}

/// Returns the line that says where the run is recorded, if it is.
std::string abandon(Run& run) {
    run.abandon();
    const std::string file = run.recording_file();
    return file.empty() || file == run.options().replay ? "" : where_recorded(file);
}

/// Plays it to its end, and says where a run that went wrong can be found.
int play_and_report(Run& run) {
    const RunOptions& flags = run.options();
    std::string file;
    try {
        if (flags.headless) {
            file = play_headless(run);
        } else {
            play_in_window(run);
        }
    } catch (const std::exception& error) {
        const std::string line = abandon(run);
        if (line.empty()) throw;
        fail("{}\n{}", error.what(), line);
    } catch (...) {
        if (const std::string line = abandon(run); !line.empty()) tell("{}", line);
        throw;
    }
    if (!run.failed()) return exit_success;
    if (file.empty()) file = run.recording_file();
    if (!file.empty() && file != flags.replay) tell("{}", where_recorded(file));
    return exit_check_failed;
}

} // namespace

int Game::run(int argc, const char* const* argv) const {
    return report_errors([&] {
        const std::string program = std::filesystem::path{argc > 0 ? argv[0] : "game"}.filename();
        RunOptions flags{.title = options().title.empty() ? program : options().title};
        CommandLine line{program, flags.title};
        add_run_flags(line.root(), program, *this, flags);
        line.root().action([&] {
            check_run_options(flags);
            Run run{*this, flags};
            return play_and_report(run);
        });
        return line.run(argc, argv);
    });
}

ScreenOptions screen_options_of(const Game& game) {
    return {game.options().size, game.options().scaling, game.options().background};
}

Pixels picture_of(Presenter& presenter) {
    presenter.compose();
    return presenter.capture();
}

void write_screenshot(const Run& run, Presenter& presenter) {
    if (!run.options().screenshot.empty()) write_png(picture_of(presenter), run.options().screenshot);
}

} // namespace reprise
