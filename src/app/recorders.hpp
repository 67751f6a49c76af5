#pragma once

#include "os/internal.hpp"

#include <reprise/replay/recorder.hpp>

#include <filesystem>

namespace reprise {

/// Differs between any two builds of this program.
std::string build_of_program();

/// The line that tells of a run that went wrong.
std::string where_recorded(const std::string& file);

/// The recordings of one run: the one that `--record` asks for, and the one in the player's folder. Trouble with the
/// first throws an `Error`; trouble with the second is a warning, and ends it. While there is
/// either, a fatal signal says where it is.
class Recorders {
public:
    /// `asked` may be empty.
    Recorders(const Simulation& simulation, std::string asked, std::optional<std::filesystem::path> folder);

    /// Begins them all at the simulation's present tick.
    void begin(RunLabel label);
    /// Makes the present tick their last. The one in the player's folder, if it has not begun, begins with `so_far`.
    void cut(const Recording* so_far);
    /// Lets the one in the player's folder wait for `cut`.
    void hold_back() { held_back_ = true; }

    void record(const InputFrame& frame);
    void finish();
    /// Keeps the one in the player's folder as a crash's, unless it is finished. It is still written to.
    void keep_as_crash();
    /// For when the caller has said where the run is.
    void silence() { crash_notice_.reset(); }

    /// A file that holds the run, or nothing.
    std::string file() const { return asked_.recorder ? asked_.file : own_.recorder ? own_.file : ""; }

private:
    struct Target {
        std::string file{};
        std::optional<RunRecorder> recorder{};
    };

    void with_own(FunctionRef<void()> work);
    void each(FunctionRef<void(Target&)> work);
    void begin_own(FunctionRef<void()> open);
    void prepare_for_crash();

    const Simulation& simulation_;
    std::optional<std::filesystem::path> folder_;
    Target asked_, own_;
    std::optional<FileClaim> own_claim_;
    std::optional<CrashNotice> crash_notice_;
    bool held_back_ = false;
    bool finished_ = false;
};

} // namespace reprise
