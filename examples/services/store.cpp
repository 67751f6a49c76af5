#include "store.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <iostream>
#include <utility>

namespace store {
namespace {

constexpr std::array rival_scores{14, 9, 4, 2};

void report(const std::string& line) { std::cout << "store: " << line << '\n' << std::flush; }

} // namespace

void Client::run_callbacks() {
    if (!std::exchange(connected_, true)) report("connected");
    const bool open = overlay_frames_ > 0;
    if (open) --overlay_frames_;
    if (std::exchange(overlay_open_, open) != open && on_overlay) on_overlay(open);
}

void Client::unlock(const std::string& achievement) {
    report("unlocked " + achievement);
    overlay_frames_ = 45;
}

void Client::submit_score(int score, std::function<void(int rank)> answer) {
    report("submitted " + std::to_string(score));
    requests_.emplace_back([score, answer = std::move(answer)] {
        std::this_thread::sleep_for(std::chrono::milliseconds{400});
        answer(1 + static_cast<int>(std::ranges::count_if(rival_scores, [&](int rival) { return rival > score; })));
    });
}

} // namespace store
