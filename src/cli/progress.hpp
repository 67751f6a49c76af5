#pragma once

#include "core/internal.hpp"
#include "os/internal.hpp"

#include <fmt/core.h>

#include <chrono>

namespace reprise::cli {

/// Tells on standard error how far long work has come; work that ends within a second stays silent.
/// A terminal shows one line that changes, and a log gets a line every few seconds.
class Progress : NonCopyable {
public:
    /// `work` reads as "packing".
    Progress(std::string work, std::uint64_t total) : work_(std::move(work)), total_(total) {}
    ~Progress() { clear(); }

    /// Cheap enough to call for every item.
    void show(std::uint64_t done, std::string_view item = {}) {
        const auto now = std::chrono::steady_clock::now();
        if (now < next_) return;
        next_ = now + std::chrono::milliseconds{on_terminal_ ? 100 : 5000};
        const std::string line = fmt::format("{} {}/{}{}{}", work_, done, total_, item.empty() ? "" : " ", item);
        clear();
        // A line that wrapped could not be taken back.
        fmt::print(stderr, fmt::runtime(on_terminal_ ? "{:.79}" : "{}\n"), line);
        shown_ = on_terminal_;
    }

    /// Takes the line off a terminal, so that something else can be printed.
    void clear() {
        if (shown_) fmt::print(stderr, "\r{:79}\r", "");
        shown_ = false;
    }

private:
    std::string work_;
    std::uint64_t total_;
    std::chrono::steady_clock::time_point next_ = std::chrono::steady_clock::now() + std::chrono::seconds{1};
    bool on_terminal_ = errors_go_to_terminal();
    bool shown_ = false;
};

} // namespace reprise::cli
