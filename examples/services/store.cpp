#include "store.hpp"

#include <algorithm>
#include <array>
#include <iostream>
#include <system_error>
#include <thread>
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

    if (answers_.empty() || --answer_frames_ > 0) return;
    for (const auto& answer : std::exchange(answers_, {})) {
        try {
            std::thread{answer}.join();
        } catch (const std::system_error&) {
            answer(); // a web page has no threads
        }
    }
}

void Client::unlock(const std::string& achievement) {
    report("unlocked " + achievement);
    overlay_frames_ = 45;
}

void Client::submit_score(int score, std::function<void(int rank)> answer) {
    report("submitted " + std::to_string(score));
    answer_frames_ = 24;
    answers_.emplace_back([score, answer = std::move(answer)] {
        answer(1 + static_cast<int>(std::ranges::count_if(rival_scores, [&](int rival) { return rival > score; })));
    });
}

} // namespace store
