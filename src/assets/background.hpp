#pragma once

#include "assets/load.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace reprise {

/// Runs loads in order on a thread of its own, which starts with the first.
class BackgroundLoader {
public:
    void start(detail::AssetLoad load);
    std::vector<detail::AssetLoad> take_finished();

private:
    void work(const std::stop_token& stop);

    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::deque<detail::AssetLoad> waiting_;
    std::vector<detail::AssetLoad> finished_;
    /// Last, so that it is joined before the rest goes.
    std::jthread thread_;
};

} // namespace reprise
