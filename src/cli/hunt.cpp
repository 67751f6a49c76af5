#include "cli/commands.hpp"

#include "cli/bugs/test_runner.hpp"
#include "cli/escape.hpp"
#include "cli/progress.hpp"
#include "core/internal.hpp"

#include <map>

namespace reprise::cli {
namespace {

struct HuntRequest {
    TestRunOptions tests{};
    std::optional<std::uint64_t> seeds{}, first_seed{}, ticks{};
    std::string folder = "bugs";
};

class HuntCommand {
public:
    explicit HuntCommand(const HuntRequest& request) : request_(request) {
        if (seeds_ == 0 || ticks_ == 0) fail("--seeds and --ticks must be at least 1");
        if (seeds_ - 1 > UINT64_MAX - first_seed_) fail("the last seed would be above {}", UINT64_MAX);
        std::error_code unknown;
        const std::filesystem::file_status folder = std::filesystem::status(request.folder, unknown);
        if (exists(folder) && !is_directory(folder)) fail("--output {}: that is not a folder", request.folder);
    }

    int run() {
        const auto prepare = [this](std::uint64_t index, const TestRun&) {
            return std::vector<std::string>{"--monkey", "--seed", std::to_string(first_seed_ + index), "--ticks",
                                            std::to_string(ticks_)};
        };
        const auto take = [this](std::uint64_t index, const TestRun& test) {
            // Also if it succeeded, as a program that is no game may.
            if (!std::filesystem::exists(test.recording())) {
                progress_.clear();
                fail("{} ended before its run began:\n{}", request_.tests.game, log_tail(test.log()));
            }
            if (test.failure()) save_failure(first_seed_ + index, test);
            ++done_;
            return true;
        };
        runner_.run(seeds_, prepare, take, [this] { progress_.show(done_, fmt::format("{} failed", failed_)); });
        progress_.clear();
        print_summary();
        return failed_ > 0 ? exit_check_failed : exit_success;
    }

private:
    /// Runs that fail in one way.
    struct FailureGroup {
        std::string text{}, recording{};
        std::uintmax_t recording_size = UINTMAX_MAX;
        std::uint64_t runs = 0;
    };

    void save_failure(std::uint64_t seed, const TestRun& test) {
        namespace fs = std::filesystem;
        progress_.clear();
        const std::string name = fmt::format("{}-{}", program_name(request_.tests.game), seed);
        const std::string stem = (fs::path{request_.folder} / name).string();
        std::error_code error;
        fs::create_directories(request_.folder, error);
        // With MinGW, `copy_file` overwrites nothing.
        for (const auto& [from, to] : {std::pair{test.recording(), stem + ".rec"}, {test.log(), stem + ".log"}}) {
            if (!error) fs::remove(to, error);
            if (!error) fs::copy_file(from, to, error);
        }
        if (error) fail("{}.rec: cannot write it: {}", stem, error.message());
        fmt::print("{}.rec: {}\n", stem, test.failure()->text);
        std::fflush(stdout);

        ++failed_;
        FailureGroup& group = groups_[test.failure()->signature];
        const FailureGroup latest{test.failure()->text, stem + ".rec", fs::file_size(test.recording()), ++group.runs};
        if (latest.recording_size < group.recording_size) group = latest;
    }

    void print_summary() const {
        fmt::print("{}{} of {} runs of {} ticks failed.\n", TestRunner::interrupted() ? "Stopped early; " : "", failed_,
                   done_, ticks_);
        for (const auto& [signature, group] : groups_) {
            std::vector<std::string> command{"reprise", "shrink", request_.tests.game, group.recording};
            const std::vector<std::string>& flags = request_.tests.game_flags;
            if (!flags.empty()) command.emplace_back("--");
            command.insert(command.end(), flags.begin(), flags.end());
            fmt::print("\n{} like this: {}\n  {}\n", group.runs, group.text, shell_line(command));
        }
    }

    const HuntRequest& request_;
    std::uint64_t seeds_ = request_.seeds.value_or(100);
    std::uint64_t first_seed_ = request_.first_seed.value_or(1);
    std::uint64_t ticks_ = request_.ticks.value_or(3600);
    TestRunner runner_{request_.tests};
    Progress progress_{"hunting", seeds_};
    std::map<std::string, FailureGroup> groups_;
    std::uint64_t done_ = 0, failed_ = 0;
};

} // namespace

void add_hunt(Command& root) {
    const auto request = std::make_shared<HuntRequest>();
    Command hunt = root.subcommand("hunt", "play a game at random over many seeds, and keep each run that fails");
    hunt.argument("GAME", request->tests.game, "the game's program")
        .option("--seeds", "N", request->seeds, "how many runs; 100 by default")
        .option("--first-seed", "N", request->first_seed, "1 by default")
        .option("--ticks", "N", request->ticks, "the length of each run; 3600 by default")
        .option("-o,--output", "DIR", request->folder, "where recordings and logs go; \"bugs\" by default");
    request->tests.add_flags(hunt);
    hunt.example("reprise hunt build/bin/horde --seeds 1000")
        .example("reprise hunt build/bin/horde -- --zombies 50")
        .action([request] { return HuntCommand{*request}.run(); });
}

} // namespace reprise::cli
