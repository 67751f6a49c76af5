#include <reprise/app/app.hpp>

#include "app/frontend.hpp"
#include "app/warn.hpp"
#include "core/internal.hpp"
#include "os/internal.hpp"

#include <algorithm>
#include <utility>

namespace reprise {

class App::State {
public:
    State(Game original, RunOptions options) : game(std::move(original)), setup(game, std::move(options)) {
        guarded([this] { frontend = setup.options().headless ? start_headless(setup) : start_windowed(setup); });
    }

    /// Calls `work`. If that throws, keeps what can be kept of the run, and adds to the error where it is recorded.
    template <class Work>
    std::invoke_result_t<Work> guarded(Work work) {
        try {
            return work();
        } catch (const std::exception& error) {
            setup.abandon();
            if (recording_notice().empty()) throw;
            fail("{}\n{}", error.what(), recording_notice());
        } catch (...) {
            setup.abandon();
            if (!recording_notice().empty()) tell("{}", recording_notice());
            throw;
        }
    }

    int finish() {
        guarded([this] { frontend->end_run(); });
        if (!setup.failed()) return exit_success;
        if (!recording_notice().empty()) tell("{}", recording_notice());
        return exit_check_failed;
    }

    const Game game;
    RunSetup setup;
    std::unique_ptr<Frontend> frontend;

private:
    /// Empty if the run is in no file, or in the one that the user gave to `--replay`.
    std::string recording_notice() const {
        const std::string file = setup.recording_file();
        return file.empty() || file == setup.options().replay ? "" : where_recorded(file);
    }
};

App::App() = default;
App::App(App&&) noexcept = default;
App::~App() { finish(); }

App& App::operator=(App&& other) noexcept {
    if (this == &other) return *this;
    finish();
    state_ = std::move(other.state_);
    status_ = other.status_;
    return *this;
}

bool App::frame() {
    if (!state_) return false;
    // It is put back only after a whole frame. So neither an error nor `std::exit` in a rule leads to another tick.
    std::unique_ptr<State> state = std::move(state_);
    try {
        if (!state->setup.options().headless) note_frame();
        const bool goes_on = state->guarded([&] { return state->frontend->frame(); });
        state_ = std::move(state);
        return goes_on;
    } catch (const std::exception& error) {
        const RunOptions options = state->setup.options();
        // A window that fills the screen would hide the message.
        state.reset();
        status_ = report_error(error);
        note_app_closed(status_);
        if (!options.headless) show_if_errors_unseen(options.title, error.what());
        return false;
    } catch (...) {
        status_ = exit_bad_input;
        note_app_closed(status_);
        throw;
    }
}

int App::finish() {
    if (!state_) return status_;
    status_ = report_errors([this] { return std::exchange(state_, nullptr)->finish(); });
    note_app_closed(status_);
    return status_;
}

const Simulation* App::simulation() const { return state_ ? &state_->setup.run().simulation() : nullptr; }

App Game::start(int argc, const char* const* argv) const {
    App app;
    const std::string program = program_name(argc > 0 ? argv[0] : "game");
    RunOptions flags{.title = options().title.empty() ? program : options().title};
    // The flags may be what fails to parse.
    const bool headless = std::count(argv, argv + argc, std::string_view{"--headless"}) > 0;
    if (headless) suppress_crash_dialogs();
    const auto parse_and_start = [&] {
        CommandLine line{program, flags.title};
        add_run_flags(line.root(), program, *this, flags);
        line.root().action([&] {
            check_run_options(flags);
            app.state_ = std::make_unique<App::State>(*this, flags);
            note_app_opened();
            return exit_success;
        });
        return line.run(argc, argv);
    };
    app.status_ = report_errors([&] {
        try {
            return parse_and_start();
        } catch (const std::exception& error) {
            if (!headless && !flags.headless) show_if_errors_unseen(flags.title, error.what());
            throw;
        }
    });
    return app;
}

int Game::run(int argc, const char* const* argv) const {
    App app = start(argc, argv);
    if (!app.state_) return app.finish();
    return run_main_loop(
        app.state_->setup.options().headless, [&] { return app.frame(); }, [&] { return app.finish(); });
}

} // namespace reprise
