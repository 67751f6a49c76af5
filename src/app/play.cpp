#include "app/play.hpp"

#include <reprise/platform/offscreen.hpp>

#include <fmt/core.h>

namespace reprise {

int Game::run(int argc, const char* const* argv) const {
    return report_errors([&] {
        const std::string program = std::filesystem::path{argc > 0 ? argv[0] : "game"}.filename();
        RunOptions flags{.title = options().title.empty() ? program : options().title};
        CommandLine line{program, flags.title};
        add_run_flags(line.root(), program, *this, flags);
        line.root().action([&] {
            check_run_options(flags);
            Run run{*this, flags};
            flags.headless ? play_headless(run) : play_in_window(run);
            return exit_success;
        });
        return line.run(argc, argv);
    });
}

void play_headless(Run& run) {
    std::optional<OffscreenContext> context;
    std::optional<Presenter> presenter;
    if (!run.options().screenshot.empty()) {
        context.emplace();
        presenter.emplace(run.simulation(), screen_options_of(run.game()));
    }

    run.start();
    for (InputFrame frame; !run.ended();) run.tick(frame);
    run.finish();
    if (presenter) write_screenshot(run, *presenter);
    fmt::print("tick={} hash={:016x}\n", run.simulation().tick(), run.simulation().hash());
}

ScreenOptions screen_options_of(const Game& game) {
    return {game.options().size, game.options().scaling, game.options().background};
}

void write_screenshot(const Run& run, Presenter& presenter) {
    if (run.options().screenshot.empty()) return;
    presenter.compose();
    write_png(presenter.capture(), run.options().screenshot);
}

} // namespace reprise
