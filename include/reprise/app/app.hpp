#pragma once

#include <memory>

namespace reprise {

class Simulation;

/// A game that is running, whose main loop is the caller's. `Game::start` makes one. On the desktop, and in any
/// headless run, `Game::run` is just this:
///
///     rp::App app = game.start<Play>(argc, argv);
///     while (app.frame()) {}
///     return app.finish();
///
/// A web page refuses that loop, which would hang the tab. There the browser asks for each frame, after `main` returns:
///
///     auto* app = new rp::App(game.start<Play>(argc, argv));
///     emscripten_set_main_loop_arg(run_frame, app, 0, false); // `run_frame` calls `frame`, and at the end `finish`.
///
/// It has its own copy of the `Game`, so it may be moved to the heap and outlive `main`; what draw callbacks and panels
/// capture must then live as long. It throws no `std::exception`: an error is printed, ends the run, and shows in the
/// exit status.
class [[nodiscard]] App {
public:
    App(App&&) noexcept;
    /// Finishes its current run, then takes over the other's.
    App& operator=(App&&) noexcept;
    /// Calls `finish`, if nobody has.
    ~App();

    /// Reads input, runs the ticks that are due, and draws; headless, it runs one tick. Returns false once the run has
    /// ended, and from the start after `--help` or an error.
    bool frame();
    /// Writes what is due at the end, closes the window, and returns the exit status for `main`. A game that has not
    /// ended first gets a last tick, with `QuitRequested`. Further calls only return the status.
    int finish();

    /// The game's state, to read between frames. Null after `--help`, an error or `finish`.
    const Simulation* simulation() const;

private:
    friend class Game;
    class State;
    App();

    std::unique_ptr<State> state_;
    int status_ = 0;
};

} // namespace reprise
