#pragma once

#include "assets/load.hpp"
#include "os/internal.hpp"

#include <mutex>
#include <utility>

namespace reprise {

/// Runs loads in order on a thread of its own.
class BackgroundLoader {
public:
    void start(detail::AssetLoad load) {
        worker_.post([this, pending = std::make_shared<detail::AssetLoad>(std::move(load))] {
            pending->run();
            const std::scoped_lock lock(mutex_);
            finished_.push_back(std::move(*pending));
        });
    }

    std::vector<detail::AssetLoad> take_finished() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(finished_, {});
    }

private:
    std::mutex mutex_;
    std::vector<detail::AssetLoad> finished_;
    /// Last, so that it is joined before the rest goes.
    WorkerThread worker_;
};

} // namespace reprise
