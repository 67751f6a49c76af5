#include "cli/commands.hpp"

#include "assets/internal.hpp"
#include "cli/bugs/shrinker.hpp"
#include "cli/bugs/test_runner.hpp"
#include "cli/escape.hpp"
#include "cli/progress.hpp"
#include "core/internal.hpp"
#include "os/internal.hpp"

#include <algorithm>

namespace reprise::cli {
namespace {

struct ShrinkRequest {
    TestRunOptions tests{};
    std::string recording{}, output{};
};

class ShrinkCommand {
public:
    ShrinkCommand(const ShrinkRequest& request, const Recording& recording)
        : request_(request), output_(request.output), run_(recording) {
        namespace fs = std::filesystem;
        if (output_.empty()) output_ = fs::path{request.recording}.replace_extension(".txt").string();
        std::error_code unknown;
        if (fs::equivalent(output_, request.recording, unknown))
            fail("{}: that is the recording; name another with --output", output_);
        if (request.output.empty() && fs::exists(output_, unknown)) {
            fail("{} exists already; to replace it, name it with --output", output_);
        }
        run_.keeps_flags = !request.tests.game_flags.empty();
        // A script cannot hold the save that a run went on from.
        if (!recording.save.empty()) write_file(save_ = output_ + ".save", recording.save);
    }

    int run() {
        const std::size_t inputs = run_.inputs.size();
        const Tick ticks = run_.end;
        if (!reproduce_failure()) return exit_check_failed;
        fmt::print(stderr, "{}\n", failure_.text);
        // Written now too, so that a path that cannot be is reported before the long work.
        write_file(output_, script_text());
        shrink(run_, [this](std::size_t count, FunctionRef<FailingRun(std::size_t)> variant) {
            return try_variants(count, variant);
        });
        progress_.clear();
        write_file(output_, script_text());

        std::vector<std::string> command = with_save({request_.tests.game, "--script", output_});
        command.insert(command.end(), request_.tests.game_flags.begin(), request_.tests.game_flags.end());
        if (run_.inputs.size() <= 40) fmt::print("{}", script_text());
        fmt::print(stderr, "{}{}: {} inputs and {} ticks, down from {} and {}, after {} runs. To watch it:\n  {}\n",
                   TestRunner::interrupted() ? "Stopped early. " : "", output_, run_.inputs.size(), run_.end, inputs,
                   ticks, runs_, shell_line(command));
        return exit_success;
    }

private:
    std::vector<std::string> flags_to_try(const FailingRun& run, const TestRun& test) const {
        write_file(test.file("script"), format_script(run.script()));
        return with_save({"--script", test.file("script"), "--ticks", std::to_string(run.end)});
    }

    std::vector<std::string> with_save(std::vector<std::string> words) const {
        if (!save_.empty()) words.insert(words.end(), {"--load", save_});
        return words;
    }

    bool reproduce_failure() {
        const auto take = [this](std::uint64_t, const TestRun& test) {
            if (!std::filesystem::exists(test.recording())) {
                fail("{} cannot play the input of {}:\n{}", request_.tests.game, request_.recording,
                     log_tail(test.log()));
            }
            if (test.failure()) {
                adopt(run_, test);
            } else {
                fmt::print(stderr, "{} plays the input of {} without failing, so there is nothing to shrink\n",
                           request_.tests.game, request_.recording);
            }
            return true;
        };
        runner_.run(1, [this](std::uint64_t, const TestRun& test) { return flags_to_try(run_, test); }, take, [] {});
        return !failure_.text.empty();
    }

    std::optional<std::size_t> try_variants(std::size_t count, FunctionRef<FailingRun(std::size_t)> variant) {
        std::optional<std::size_t> kept;
        const auto take = [&](std::uint64_t index, const TestRun& test) {
            ++runs_;
            if (!test.failure() || test.failure()->signature != failure_.signature) return true;
            if (!std::filesystem::exists(test.recording())) return true;
            adopt(variant(index), test);
            kept = index;
            return false;
        };
        const auto waiting = [this] {
            progress_.show(first_count_ - run_.inputs.size(), fmt::format("{} inputs left", run_.inputs.size()));
        };
        runner_.run(
            count, [&](std::uint64_t index, const TestRun& test) { return flags_to_try(variant(index), test); }, take,
            waiting);
        return kept;
    }

    void adopt(FailingRun run, const TestRun& test) {
        run_ = std::move(run);
        run_.end_at(std::min(run_.end, load_recording(test.recording()).end));
        failure_ = *test.failure();
    }

    std::string script_text() const {
        std::string comment = failure_.text;
        std::ranges::replace_if(comment, [](char c) { return c == '\r' || c == '\0'; }, ' ');
        return fmt::format("# {}\n{}", comment, format_script(run_.script()));
    }

    const ShrinkRequest& request_;
    std::string output_, save_;
    FailingRun run_;
    std::size_t first_count_ = run_.inputs.size();
    TestRunner runner_{request_.tests};
    Progress progress_{"shrinking", first_count_};
    Failure failure_;
    std::uint64_t runs_ = 1;
};

} // namespace

void add_shrink(Command& root) {
    const auto request = std::make_shared<ShrinkRequest>();
    Command command = root.subcommand("shrink", "cut a failing recording to a short script that fails in the same way");
    command.argument("GAME", request->tests.game, "the game's program")
        .argument("RECORDING", request->recording, "a run that crashes, hangs or breaks an invariant")
        .option("-o,--output", "FILE", request->output, "the script; by default the recording's name with .txt");
    request->tests.add_flags(command);
    command.example("reprise shrink build/bin/horde bugs/horde-17.rec").action([request] {
        return ShrinkCommand{*request, load_recording(request->recording)}.run();
    });
}

} // namespace reprise::cli
