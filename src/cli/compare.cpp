#include "cli/bugs/test_runner.hpp"
#include "cli/commands.hpp"
#include "cli/escape.hpp"
#include "core/internal.hpp"
#include "save/internal.hpp"

#include <reprise/replay/recording.hpp>

#include <algorithm>
#include <array>
#include <iomanip>
#include <sstream>

namespace reprise::cli {
namespace {

struct CompareRequest {
    std::array<std::string, 2> games{}, launchers{};
    std::string recording{};
    std::vector<std::string> game_flags{};
};

/// A launcher's words: spaces part them, but for those between double quotes.
std::vector<std::string> launcher_words(const std::string& launcher) {
    std::vector<std::string> words;
    std::istringstream stream{launcher};
    for (std::string word; stream >> std::quoted(word, '"', '\0');) words.push_back(word);
    return words;
}

/// What one build made of a run.
struct BuildRun {
    Recording recording{};
    std::string save{};    ///< the file with its last state
    std::string failure{}; ///< how it ended and what it said, if it did not get to write that
};

using BuildRuns = std::array<BuildRun, 2>;
using BuildFlags = std::array<std::vector<std::string>, 2>;

class CompareCommand {
public:
    explicit CompareCommand(const CompareRequest& request) : request_(request) {}

    int run() {
        const BuildRuns whole = replay({});
        const Recording &a = whole[0].recording, &b = whole[1].recording;
        // A check is of the state before its tick.
        const auto [in_a, in_b] = std::ranges::mismatch(a.checks, b.checks);
        const Tick checked = a.begin + static_cast<Tick>(in_a - a.checks.begin());
        if (in_a != a.checks.end() && in_b != b.checks.end()) return report_divergence(a.begin, checked);
        if (a.end != b.end || !a.final_hash || !b.final_hash) return report_early_end(whole);
        if (a.final_hash != b.final_hash) return report_divergence(a.begin, a.end);
        if (!exchange_saves(whole)) return exit_check_failed;
        fmt::print("the builds agree on every tick, and each loads the other's save: tick={} hash={:016x}\n", a.end,
                   *a.final_hash);
        return exit_success;
    }

private:
    /// Runs both builds at once.
    BuildRuns play(const BuildFlags& flags) {
        const std::string stem = folder_ / std::to_string(runs_++);
        const auto file = [&](std::size_t side, std::string_view ending) {
            return fmt::format("{}-{}.{}", stem, side, ending);
        };
        std::array<std::optional<ChildProcess>, 2> processes;
        for (std::size_t side = 0; side < 2; ++side) {
            std::vector<std::string> command = launcher_words(request_.launchers[side]);
            command.insert(command.end(), {game_program(request_.games[side]), "--headless", "--record",
                                           file(side, "rec"), "--save", file(side, "save")});
            command.insert(command.end(), flags[side].begin(), flags[side].end());
            command.insert(command.end(), request_.game_flags.begin(), request_.game_flags.end());
            processes[side].emplace(std::move(command), file(side, "log"));
        }
        while (!processes[0]->ending() || !processes[1]->ending()) {
            if (StopSignals::received()) fail("the comparison was stopped");
            sleep_for(std::chrono::milliseconds{5});
        }
        BuildRuns runs;
        for (std::size_t side = 0; side < 2; ++side) {
            const std::string ending =
                fmt::format("{}:\n{}", processes[side]->ending()->text(), log_tail(file(side, "log")));
            if (!std::filesystem::exists(file(side, "rec")))
                fail("{} could not begin its run; {}", name_of(side), ending);
            const bool saved = std::filesystem::exists(file(side, "save"));
            runs[side] = {load_recording(file(side, "rec")), file(side, "save"), saved ? "" : ending};
        }
        return runs;
    }

    /// Plays the recording to its end, or up to that tick.
    BuildRuns replay(std::optional<Tick> end) {
        std::vector<std::string> flags{"--replay", std::filesystem::absolute(request_.recording).string()};
        if (end) flags.insert(flags.end(), {"--ticks", std::to_string(*end)});
        return play({flags, flags});
    }

    static bool agree(const BuildRuns& runs) { return runs[0].recording.final_hash == runs[1].recording.final_hash; }

    /// The states differ before the tick `end`.
    int report_divergence(Tick begin, Tick end) {
        BuildRuns differing = replay(end);
        // A check has 16 bits and leaves out the physics solver, so the whole states may have parted earlier. This
        // steps back by growing strides, and then bisects.
        for (Tick stride = 1; begin < end; stride *= 2) {
            stride = std::min(stride, (end - begin + 1) / 2);
            BuildRuns earlier = replay(end - stride);
            if (agree(earlier)) {
                begin = end - stride + 1;
            } else {
                end -= stride;
                differing = std::move(earlier);
            }
        }
        const bool at_start = end == differing[0].recording.begin;
        fmt::print("the builds first differ {} (A -> B):\n",
                   at_start ? fmt::format("at the start, before tick {}", end) : fmt::format("on tick {}", end - 1));
        print_differences(differing[0], differing[1]);
        return exit_check_failed;
    }

    int report_early_end(const BuildRuns& runs) const {
        fmt::print("the builds agree as far as both get\n");
        for (std::size_t side = 0; side < 2; ++side) {
            const BuildRun& run = runs[side];
            fmt::print("{} stops at tick {}{}{}\n", name_of(side), run.recording.end,
                       run.failure.empty() ? "" : " with ", run.failure);
        }
        return exit_check_failed;
    }

    /// Whether each build comes to the same state from the other's save.
    bool exchange_saves(const BuildRuns& whole) {
        for (std::size_t side = 0; side < 2; ++side) {
            if (!whole[side].failure.empty()) fail("{} could not save; {}", name_of(side), whole[side].failure);
        }
        const std::string end = std::to_string(whole[0].recording.end);
        const BuildRuns loaded =
            play({{{"--load", whole[1].save, "--ticks", end}, {"--load", whole[0].save, "--ticks", end}}});
        for (std::size_t side = 0; side < 2; ++side) {
            if (loaded[side].recording.final_hash == whole[side].recording.final_hash) continue;
            fmt::print(
                "the builds agree on every tick, but {} does not load the other's save exactly (saved -> loaded):\n",
                name_of(side));
            print_differences(whole[1 - side], loaded[side]);
            return false;
        }
        return true;
    }

    static void print_differences(const BuildRun& a, const BuildRun& b) {
        if (!a.failure.empty() || !b.failure.empty()) {
            return fmt::print("  the fields are unknown, since a save failed with {}\n",
                              a.failure.empty() ? b.failure : a.failure);
        }
        const auto open = [](const std::string& file) {
            return detail::unpack_save(detail::bytes_of(detail::read_stored_file(file)), file);
        };
        constexpr std::size_t most_shown = 20;
        std::size_t count = 0;
        detail::each_difference(open(a.save), open(b.save), [&](const std::string& line) {
            if (++count <= most_shown) fmt::print("  {}\n", printable(line));
        });
        if (count > most_shown) fmt::print("  and {} more\n", count - most_shown);
        if (count == 0) fmt::print("  no value differs: a type has another name, width or order of fields\n");
    }

    std::string name_of(std::size_t side) const { return fmt::format("{} ({})", "AB"[side], request_.games[side]); }

    const CompareRequest& request_;
    StopSignals stop_signals_;
    ScratchFolder folder_;
    int runs_ = 0;
};

} // namespace

void add_compare(Command& root) {
    const auto request = std::make_shared<CompareRequest>();
    root.subcommand("compare", "play a recording in two builds, and name the first tick and field that differ")
        .argument("A", request->games[0], "one build's program")
        .argument("B", request->games[1], "another build of the same game")
        .argument("RECORDING", request->recording, "the run to play; any build may have recorded it")
        .option("--launcher-a", "COMMAND", request->launchers[0], "what starts A, such as wine; it may have arguments")
        .option("--launcher-b", "COMMAND", request->launchers[1], "what starts B")
        .rest("FLAGS", request->game_flags, "after --, flags for both")
        .example("reprise compare build/my_game build-clang/my_game run.rec")
        .example("reprise compare build/my_game my_game.exe run.rec --launcher-b wine")
        .action([request] {
            // A file that is no recording gets its own error, and not one from inside a build.
            load_recording(request->recording);
            return CompareCommand{*request}.run();
        });
}

} // namespace reprise::cli
