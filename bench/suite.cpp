#include "suite.hpp"

#include <fmt/core.h>
#include <fmt/os.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <stdexcept>

namespace reprise::bench {
namespace {

constexpr std::size_t fewest_rounds = 5;
constexpr std::size_t most_rounds = 301;
constexpr double seconds_a_row = 1.5;

/// Pairing each round's times cancels the drift of a machine's speed.
double median_ratio(const std::vector<double>& peer, const std::vector<double>& our) {
    std::vector<double> ratios(peer.size());
    std::transform(peer.begin(), peer.end(), our.begin(), ratios.begin(), std::divides<>());
    return median(ratios);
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

std::string show_time(double seconds) {
    if (seconds < 1e-5) return fmt::format("{:.2f} ns", seconds * 1e9);
    if (seconds < 1e-3) return fmt::format("{:.1f} us", seconds * 1e6);
    return fmt::format("{:.2f} ms", seconds * 1e3);
}

void Suite::add(const Row& row, const std::string& side, Setup setup) {
    auto contest = std::find_if(contests_.begin(), contests_.end(), [&](auto& c) { return c.row.name == row.name; });
    if (contest == contests_.end()) contest = contests_.insert(contest, {row, {}});
    contest->sides.insert(side == ours ? contest->sides.begin() : contest->sides.end(), {side, std::move(setup)});
}

void Suite::add_figure(const std::string& name, std::function<std::string()> measure) {
    figures_.push_back({name, std::move(measure)});
}

std::vector<std::vector<double>> Suite::race(const Contest& contest) {
    const std::size_t count = contest.sides.size();
    std::vector<Slice> slices;
    slices.reserve(count);
    for (const Side& side : contest.sides) slices.push_back(side.setup());

    std::vector<std::vector<double>> seconds(count);
    double spent = 0;
    // Round 0 warms up, and is not counted.
    for (std::size_t round = 0; round <= fewest_rounds || (round <= most_rounds && spent < seconds_a_row); ++round) {
        std::vector<std::uint64_t> checksums(count);
        for (std::size_t turn = 0; turn < count; ++turn) {
            const std::size_t side = (round + turn) % count;
            const double taken = seconds_of([&] { checksums[side] = slices[side](); });
            if (round > 0) seconds[side].push_back(taken);
            spent += taken;
        }
        for (std::size_t side = 1; side < count; ++side) {
            if (checksums[side] == checksums[0]) continue;
            throw std::runtime_error(fmt::format("{}: {} reached checksum {:x}, but {} reached {:x}", contest.row.name,
                                                 contest.sides[side].name, checksums[side], ours, checksums[0]));
        }
    }
    return seconds;
}

void Suite::run(const std::string& filter, const std::string& json_file) const {
    const auto chosen = [&](const std::string& name) { return name.find(filter) != std::string::npos; };
    bool matched = false;
    std::string json;
    constexpr auto line = "{:<24}{:<10}{:>12}{:>12}{:>8}  {}\n";
    fmt::print(line, "name", "peer", "ours", "peer's", "ratio", "for each");
    for (const Contest& contest : contests_) {
        const auto& [row, sides] = contest;
        if (!chosen(row.name)) continue;
        matched = true;
        const auto seconds = race(contest);
        for (std::size_t side = 1; side < sides.size(); ++side) {
            const double ratio = median_ratio(seconds[side], seconds[0]);
            fmt::print(line, row.name, sides[side].name, show_time(median(seconds[0]) / row.units),
                       show_time(median(seconds[side]) / row.units), fmt::format("{:.2f}", ratio), row.unit);
            if (sides[side].name == bare) continue;
            json += fmt::format(R"({}  {{"name": "{}", "peer": "{}", "ratio": {:.3f}}})", json.empty() ? "" : ",\n",
                                row.name, sides[side].name, ratio);
        }
        std::fflush(stdout);
    }
    for (const Figure& figure : figures_) {
        if (!chosen(figure.name)) continue;
        matched = true;
        fmt::print("{:<24}{}\n", figure.name, figure.measure());
    }
    if (!matched) throw std::runtime_error(fmt::format("no row has \"{}\" in its name", filter));
    fmt::output_file(json_file).print("[\n{}\n]\n", json);
}

} // namespace reprise::bench
