#include "suite.hpp"

#include <fmt/format.h>

#include <malloc.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <stdexcept>

namespace reprise::bench {
namespace {

constexpr int fewest_runs = 5;
constexpr int most_runs = 301;
constexpr double seconds_a_row = 1.5;

/// Pairing each round's times cancels the drift of a machine's speed.
double median_ratio(const std::vector<double>& peer, const std::vector<double>& our) {
    std::vector<double> ratios(peer.size());
    std::transform(peer.begin(), peer.end(), our.begin(), ratios.begin(), std::divides<>());
    return median(ratios);
}

void append_line(const std::string& file, const std::string& line) {
    if (file.empty()) return;
    if (!(std::ofstream(file, std::ios::app) << line << '\n' << std::flush)) {
        throw std::runtime_error("cannot write " + file);
    }
}

void report_ratio(const Row& row, const std::string& peer, const Comparison& comparison, const std::string& file) {
    const auto& [our, their, ratio] = comparison;
    fmt::print("{:<26}{:<10}{:>12}{:>12}{:>8.2f}  {}\n", row.name, peer, our, their, ratio, row.unit);
    append_line(file, fmt::format("{}\t{}\t{}\t{}\t{:.3f}\t{}", row.name, peer, our, their, ratio, row.unit));
}

/// No row inherits another's heap, graphics driver or environment.
bool in_fresh_process(const std::string& name, const std::function<void()>& work) {
    std::fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        int status = 0;
        try {
            work();
        } catch (const std::exception& error) {
            fmt::print(stderr, "{}: {}\n", name, error.what());
            status = 1;
        }
        std::exit(status);
    }
    int status = 0;
    if (child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status)) return WEXITSTATUS(status) == 0;
    fmt::print(stderr, "{}: the process did not finish\n", name);
    return false;
}

} // namespace

double seconds_of(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

std::size_t heap_in_use() {
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

std::string show_time(double seconds) {
    if (seconds < 1e-7) return fmt::format("{:.2f} ns", seconds * 1e9);
    if (seconds < 1e-6) return fmt::format("{:.0f} ns", seconds * 1e9);
    if (seconds < 1e-3) return fmt::format("{:.1f} us", seconds * 1e6);
    return fmt::format("{:.{}f} ms", seconds * 1e3, seconds < 0.1 ? 2 : 0);
}

void Suite::add_side(const Row& row, const std::string& side, std::function<Running()> start) {
    auto contest = std::find_if(contests_.begin(), contests_.end(), [&](auto& c) { return c.row.name == row.name; });
    if (contest == contests_.end()) contest = contests_.insert(contest, {row, {}});
    contest->sides.insert(side == ours ? contest->sides.begin() : contest->sides.end(), {side, std::move(start)});
}

void Suite::add_comparison(const Row& row, const std::string& peer, std::function<Comparison()> measure) {
    const auto report = [row, peer, measure = std::move(measure)](const std::string& results_file) {
        report_ratio(row, peer, measure(), results_file);
    };
    figures_.push_back({row.name, report});
}

void Suite::add_figure(const std::string& name, std::function<std::string()> measure) {
    const auto report = [name, measure = std::move(measure)](const std::string& results_file) {
        const std::string text = measure();
        fmt::print("{:<26}{}\n", name, text);
        append_line(results_file, name + '\t' + text);
    };
    figures_.push_back({name, report});
}

std::vector<std::vector<double>> Suite::race(const Contest& contest) {
    const std::size_t count = contest.sides.size();
    std::vector<Running> running;
    running.reserve(count);
    for (const Side& side : contest.sides) running.push_back(side.start());

    std::vector<std::vector<double>> seconds(count);
    double spent = 0;
    const auto goes_on = [&](int round) {
        if (contest.row.runs > 0) return round <= contest.row.runs;
        return round <= fewest_runs || (round <= most_runs && spent < seconds_a_row);
    };
    // Round 0 warms up, and is not counted.
    for (int round = 0; goes_on(round); ++round) {
        std::vector<std::uint64_t> checksums(count);
        for (std::size_t turn = 0; turn < count; ++turn) {
            const std::size_t side = (round + turn) % count;
            const double taken = seconds_of(running[side].run);
            checksums[side] = running[side].checksum();
            if (round == 0) continue;
            seconds[side].push_back(taken);
            spent += taken;
        }
        for (std::size_t side = 1; side < count; ++side) {
            if (checksums[side] == checksums[0]) continue;
            throw std::runtime_error(fmt::format("in round {}, {} reached checksum {:x}, but {} reached {:x}", round,
                                                 contest.sides[side].name, checksums[side], ours, checksums[0]));
        }
    }
    return seconds;
}

void Suite::report(const Contest& contest, const std::string& results_file) {
    const auto& [row, sides] = contest;
    const auto seconds = race(contest);
    const std::string our_time = show_time(median(seconds[0]) / row.units);
    if (sides.size() == 1) fmt::print("{:<26}{:<10}{:>12}{:>20}  {}\n", row.name, "-", our_time, "", row.unit);
    for (std::size_t side = 1; side < sides.size(); ++side) {
        const std::string time = show_time(median(seconds[side]) / row.units);
        report_ratio(row, sides[side].name, {our_time, time, median_ratio(seconds[side], seconds[0])}, results_file);
    }
}

bool Suite::run(const std::string& filter, const std::string& results_file) const {
    const auto chosen = [&](const std::string& name) { return name.find(filter) != std::string::npos; };
    for (const std::string& peer : skipped_) fmt::print("skipped: {} is not installed\n", peer);
    bool passed = true;
    for (const Contest& contest : contests_) {
        if (chosen(contest.row.name))
            passed &= in_fresh_process(contest.row.name, [&] { report(contest, results_file); });
    }
    for (const Figure& figure : figures_) {
        if (chosen(figure.name)) passed &= in_fresh_process(figure.name, [&] { figure.report(results_file); });
    }
    return passed;
}

} // namespace reprise::bench
