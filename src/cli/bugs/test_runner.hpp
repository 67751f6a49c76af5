#pragma once

#include "os/internal.hpp"
#include "platform/internal.hpp"

#include <chrono>

namespace reprise::cli {

/// How a game's run went wrong.
struct Failure {
    /// One line for people: "crash: signal 11 (Segmentation fault)".
    std::string text{};
    /// Equal for two runs that fail in the same way, whatever their ticks, entities and addresses.
    std::string signature{};
};

/// For a run that did not succeed, from the end of what it printed.
Failure failure_of(const ProcessEnding& ending, const std::string& output);

/// What to start for a game. A bare name may be a file here, one beside this program, or one in PATH.
std::string game_program(const std::string& game);

/// What `hunt` and `shrink` are both told.
struct TestRunOptions {
    std::string game{};
    std::optional<std::uint64_t> jobs{};
    std::optional<std::uint64_t> timeout{};
    std::vector<std::string> game_flags{};

    /// Adds `--jobs`, `--timeout` and the flags to pass on. Call it after the command's arguments.
    void add_flags(Command& command);
};

/// One headless, recorded run of a game, in a process and a folder of its own.
class TestRun {
public:
    std::string file(const std::string& name) const { return folder_ / name; }
    std::string recording() const { return file("run.rec"); }
    /// All that it printed.
    std::string log() const { return file("log"); }
    /// Nothing if it went well.
    const std::optional<Failure>& failure() const { return failure_; }

private:
    friend class TestRunner;
    using Clock = std::chrono::steady_clock;
    /// Whether it has ended, or has now been ended for making no progress.
    bool poll(std::chrono::seconds timeout);

    ScratchFolder folder_;
    std::optional<ChildProcess> process_;
    std::uintmax_t recorded_ = 0;
    Clock::time_point last_progress_ = Clock::now();
    std::optional<Failure> failure_;
};

/// Runs a game many times, on all cores.
class TestRunner {
public:
    /// Throws an `Error` if there is no such game.
    explicit TestRunner(const TestRunOptions& options);

    /// Starts `count` test runs, each with the flags that `prepare` returns, and hands them to `take` in that order,
    /// for as long as it returns true. Ctrl+C ends this early. `waiting` is called now and then.
    void run(std::uint64_t count, FunctionRef<std::vector<std::string>(std::uint64_t, const TestRun&)> prepare,
             FunctionRef<bool(std::uint64_t, const TestRun&)> take, FunctionRef<void()> waiting) const;
    static bool interrupted() { return StopSignals::received(); }

private:
    std::string program_;
    std::vector<std::string> game_flags_;
    std::size_t jobs_;
    std::chrono::seconds timeout_;
    StopSignals stop_signals_;
};

} // namespace reprise::cli
