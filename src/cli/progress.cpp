#include "cli/progress.hpp"

#include "os/internal.hpp"
#include <fmt/core.h>

#include <cstdio>

namespace reprise::cli {

Progress::Progress(std::string work, std::uint64_t total)
    : work_(std::move(work)), total_(total), next_(std::chrono::steady_clock::now() + std::chrono::seconds{1}),
      on_terminal_(errors_go_to_terminal()) {}

void Progress::show(std::uint64_t done, std::string_view item) {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_) return;
    next_ = now + std::chrono::milliseconds{on_terminal_ ? 100 : 5000};
    const std::string line = fmt::format("{} {}/{}{}{}", work_, done, total_, item.empty() ? "" : " ", item);
    clear();
    // A line that wrapped could not be taken back.
    fmt::print(stderr, fmt::runtime(on_terminal_ ? "{:.79}" : "{}\n"), line);
    shown_ = on_terminal_;
}

void Progress::clear() {
    if (shown_) std::fputs("\r\033[K", stderr);
    shown_ = false;
}

} // namespace reprise::cli
