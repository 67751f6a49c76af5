#include "assets/background.hpp"

#include <utility>

namespace reprise {

void BackgroundLoader::start(detail::AssetLoad load) {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back(std::move(load));
    if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
    wake_.notify_one();
}

std::vector<detail::AssetLoad> BackgroundLoader::take_finished() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(finished_, {});
}

void BackgroundLoader::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, stop, [&] { return !waiting_.empty(); }) && !stop.stop_requested()) {
        detail::AssetLoad load = std::move(waiting_.front());
        waiting_.pop_front();
        lock.unlock();
        load.run();
        lock.lock();
        finished_.push_back(std::move(load));
    }
}

} // namespace reprise
