#include "cli/bugs/test_runner.hpp"

#include "core/internal.hpp"

#include <algorithm>
#include <deque>

namespace reprise::cli {
namespace {

std::uint64_t checked_option(std::string_view flag, std::uint64_t value, std::uint64_t most) {
    if (value < 1 || value > most) fail("{} is {}; it must be from 1 to {}", flag, value, most);
    return value;
}

} // namespace

std::string game_program(const std::string& game) {
    if (const auto here = find_program(std::filesystem::absolute(game).string())) return *here;
    if (std::filesystem::path{game}.has_parent_path()) return game;
    return find_program((program_file().parent_path() / game).string()).value_or(game);
}

void TestRunOptions::add_flags(Command& command) {
    command.option("-j,--jobs", "N", jobs, "how many runs at once; by default one a core")
        .option("--timeout", "SECONDS", timeout, "a run that stands still for this long hangs; 5 by default")
        .rest("FLAGS", game_flags, "after --, flags for the game");
}

bool TestRun::poll(std::chrono::seconds timeout) {
    if (!process_) return true;
    if (const auto ending = process_->ending()) {
        if (!ending->succeeded()) failure_ = failure_of(*ending, log_tail(log(), 1 << 16));
    } else {
        // A recording grows with every tick.
        const std::optional<FileStatus> file = status_of_file(recording());
        if (file && std::exchange(recorded_, file->size) != file->size) last_progress_ = Clock::now();
        constexpr std::chrono::seconds time_to_load{30};
        if (Clock::now() - last_progress_ < (file ? timeout : timeout + time_to_load)) return false;
        failure_ = {fmt::format("hang: no tick ended for {} s", timeout.count()), "hang"};
    }
    process_.reset();
    return true;
}

TestRunner::TestRunner(const TestRunOptions& options)
    : program_(game_program(options.game)), game_flags_(options.game_flags),
      jobs_(checked_option("--jobs", options.jobs.value_or(std::min(core_count(), 512u)), 512)),
      timeout_(checked_option("--timeout", options.timeout.value_or(5), 86'400)) {}

void TestRunner::run(std::uint64_t count, FunctionRef<std::vector<std::string>(std::uint64_t, const TestRun&)> prepare,
                     FunctionRef<bool(std::uint64_t, const TestRun&)> take, FunctionRef<void()> waiting) const {
    std::deque<TestRun> started;
    for (std::uint64_t taken = 0; taken < count && !interrupted();) {
        const auto running = static_cast<std::size_t>(
            std::ranges::count_if(started, [this](TestRun& test) { return !test.poll(timeout_); }));
        // Others overtake one that hangs, but not without end, for each keeps a folder.
        const bool has_room = running < jobs_ && started.size() < 100 * jobs_;
        if (!started.empty() && !started.front().process_) {
            if (!take(taken++, started.front())) return;
            started.pop_front();
        } else if (const std::uint64_t next = taken + started.size(); next < count && has_room) {
            TestRun& test = started.emplace_back();
            std::vector<std::string> command = prepare(next, test);
            command.insert(command.begin(), {program_, "--headless", "--record", test.recording()});
            command.insert(command.end(), game_flags_.begin(), game_flags_.end());
            test.process_.emplace(std::move(command), test.log());
        } else {
            waiting();
            sleep_for(std::chrono::milliseconds{2});
        }
    }
}

} // namespace reprise::cli
