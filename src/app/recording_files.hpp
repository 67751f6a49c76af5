#pragma once

#include "app/asset_updates.hpp"
#include "os/internal.hpp"

#include <reprise/replay/recorder.hpp>

#include <filesystem>

namespace reprise {

/// Differs between any two builds of this program.
std::string build_of_program();

/// The line that tells of a run that went wrong.
std::string where_recorded(const std::string& file);

/// The recordings of one run: the one that `--record` requests, and the automatic one in the player's folder. Trouble
/// with the first throws an `Error`; trouble with the second is a warning, and ends it. While there is either, a fatal
/// signal says where it is.
class RecordingFiles final : public TickConsumer {
public:
    /// `requested` may be empty.
    RecordingFiles(Run& run, const AssetReloader& reloader, std::string requested,
                   const std::optional<std::filesystem::path>& player_folder);

    /// Begins them at the run's present tick. A replay gets an automatic one only if it is taken over.
    void begin(RunLabel label);
    /// Keeps the automatic one as a crash's, unless it is finished. It is still written to.
    void keep_as_crash();
    /// For when the caller has said where the run is.
    void silence() { crash_notice_.reset(); }
    /// A file that holds the run, or nothing.
    std::string file() const;

    void before_tick(Run& run) override;
    void cut(Run& run) override;
    void stopped() override { keep_as_crash(); }
    void finish(Run& run) override;

private:
    struct Target {
        std::string file{};
        std::optional<RunRecorder> recorder{};
    };

    void try_automatic(FunctionRef<void()> work);
    void each(FunctionRef<void(Target&)> work);
    void begin_automatic(FunctionRef<void()> open);
    void prepare_for_crash();

    Run& run_;
    const AssetReloader& reloader_;
    std::optional<std::filesystem::path> folder_;
    Target requested_, automatic_;
    std::optional<FileClaim> automatic_claim_;
    std::optional<CrashNotice> crash_notice_;
    bool finished_ = false;
};

} // namespace reprise
