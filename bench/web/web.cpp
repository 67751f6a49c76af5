// Games in a browser. `bench/run` builds them for the web first.

#include "../program.hpp"
#include "../suite.hpp"
#include "ticks.hpp"

#include "os/threads.hpp"

#include <fmt/core.h>

#include <cstdlib>

namespace reprise::bench {
namespace {

namespace fs = std::filesystem;

constexpr const char* web_build = SOURCE "/build/web";
constexpr const char* shipped_starter = SOURCE "/build/shipped/starter-web";
constexpr const char* shipped_fight = SOURCE "/build/shipped/web_fight-web";
constexpr const char* browser_script = SOURCE "/bench/web/browser.mjs";
constexpr double size_limit = 1'000'000;

class BrowserTicks : NonCopyable {
public:
    /// It lets the browser close, which a kill would leave running.
    ~BrowserTicks() { browser_.wait(); }

    void run() { ask("run"); }
    std::uint64_t checksum() { return std::stoull(ask("checksum")); }

private:
    /// What the program in the page prints when it is given this word.
    std::string ask(const std::string& word) {
        const std::string line = word + '\n', start = fmt::format("answer {}: ", ++asked_);
        browser_.write(std::as_bytes(std::span{line}));
        while (!browser_.ending()) {
            const std::string log = log_tail(log_);
            const std::size_t at = log.rfind(start);
            if (at != std::string::npos && log.ends_with(';')) return log.substr(at + start.size());
            sleep_for(std::chrono::milliseconds{1});
        }
        throw std::runtime_error("the browser has ended:\n" + log_tail(log_));
    }

    ScratchFolder folder_;
    std::string log_ = folder_ / "log";
    ChildProcess browser_{{"node", browser_script, "fight", shipped_fight}, log_};
    int asked_ = 0;
};

/// Each file is compressed alone, as a server does it.
Comparison compare_size() {
    const ScratchFolder folder;
    std::uintmax_t bytes = 0;
    for (const fs::directory_entry& file : fs::recursive_directory_iterator{shipped_starter}) {
        if (!file.is_regular_file()) continue;
        run_program({"gzip", "-9", "--no-name", "--stdout", file.path()}, folder);
        bytes += fs::file_size(folder / "log");
    }
    const auto size = static_cast<double>(bytes);
    const auto show = [](double count) { return fmt::format("{:.0f} kB", count / 1000); };
    return {show(size), show(size_limit), size_limit / size};
}

std::string describe_first_frame() {
    const ScratchFolder folder;
    std::vector<double> times(5);
    for (double& time : times)
        time = std::stod(run_program({"node", browser_script, "first-frame", shipped_starter}, folder));
    return fmt::format("the shipped starter draws its first frame {} after the request for its page",
                       show_time(median(times)));
}

std::string describe_rebuild() {
    const ScratchFolder folder;
    const std::vector<std::string> build{"env",     "CCACHE_DISABLE=1", "cmake",       "--build",
                                         web_build, "--target",         "starter_page"};
    std::vector<double> times(3);
    for (double& time : times) {
        fs::last_write_time(SOURCE "/examples/starter/game.cpp", fs::file_time_type::clock::now());
        time = seconds_of([&] { run_program(build, folder); });
    }
    return fmt::format("a developer's build of the starter is ready {:.1f} s after an edit of its game.cpp",
                       median(times));
}

} // namespace

void add_rows(Suite& suite) {
    if (!std::getenv("REPRISE_BENCH_WEB")) return suite.skip("the web's toolchain");
    const Row tick{"web/tick", FightTicks::in_a_run, "tick", 15};
    suite.add<BrowserTicks>(tick, ours);
    suite.add<FightTicks>(tick, "native");
    suite.add_comparison({"web/size", 1, "download"}, "limit", compare_size);
    suite.add_figure("web/first-frame", describe_first_frame);
    suite.add_figure("web/rebuild", describe_rebuild);
}

} // namespace reprise::bench
