#include "os/threads.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace reprise {

struct WorkerThread::State {
    std::mutex mutex;
    std::condition_variable_any wake;
    std::deque<std::function<void()>> jobs;
    /// Last, so that it is joined before the rest goes.
    std::jthread thread;

    void work(const std::stop_token& stop) {
        std::unique_lock lock(mutex);
        while (wake.wait(lock, stop, [&] { return !jobs.empty(); }) && !stop.stop_requested()) {
            const std::function<void()> job = std::move(jobs.front());
            jobs.pop_front();
            lock.unlock();
            job();
            lock.lock();
        }
    }
};

WorkerThread::WorkerThread() : state_(std::make_unique<State>()) {}
WorkerThread::~WorkerThread() = default;

void WorkerThread::post(std::function<void()> job) {
    State& state = *state_;
    const std::scoped_lock lock(state.mutex);
    state.jobs.push_back(std::move(job));
    if (!state.thread.joinable())
        state.thread = std::jthread([&state](const std::stop_token& stop) { state.work(stop); });
    state.wake.notify_one();
}

void sleep_for(std::chrono::nanoseconds time) { std::this_thread::sleep_for(time); }

unsigned core_count() { return std::max(std::thread::hardware_concurrency(), 1u); }

} // namespace reprise
