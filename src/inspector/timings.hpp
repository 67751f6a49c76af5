#pragma once

#include <reprise/world/detail/rule.hpp>

#include <algorithm>
#include <chrono>
#include <unordered_map>
#include <vector>

namespace reprise::inspector {

/// Tells the time since it was started.
class Stopwatch {
public:
    void start() { start_ = std::chrono::steady_clock::now(); }
    double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// The time that one system, or the listeners of one type of event, took.
struct CallTimes {
    double seconds = 0;
    double longest = 0;
    std::uint64_t calls = 0;

    void add(double call_seconds) {
        seconds += call_seconds;
        longest = std::max(longest, call_seconds);
        ++calls;
    }
};

/// Where the time of the measured ticks went.
struct Timings {
    static constexpr std::size_t recent_count = 240;

    CallTimes ticks{};
    std::unordered_map<const detail::Rule*, CallTimes> systems{};
    std::unordered_map<const detail::TypeInfo*, CallTimes> events{};
    /// The milliseconds of the latest ticks, oldest first.
    std::vector<float> recent{};

    void add_tick(double seconds) {
        ticks.add(seconds);
        if (recent.size() == recent_count) recent.erase(recent.begin());
        recent.push_back(static_cast<float>(seconds * 1000));
    }
};

} // namespace reprise::inspector
