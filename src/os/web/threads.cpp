#include "os/threads.hpp"

#include <emscripten/eventloop.h>

#include <deque>

namespace reprise {

/// A page has threads only if its server sends special headers. So each job is a task of the page's own, between
/// frames.
struct WorkerThread::State {
    std::deque<std::function<void()>> jobs;
    int timeout = 0;

    void schedule() {
        timeout = emscripten_set_timeout([](void* self) { static_cast<State*>(self)->run_next(); }, 0, this);
    }

    void run_next() {
        jobs.front()();
        jobs.pop_front();
        if (!jobs.empty()) schedule();
    }
};

WorkerThread::WorkerThread() : state_(std::make_unique<State>()) {}

WorkerThread::~WorkerThread() {
    if (!state_->jobs.empty()) emscripten_clear_timeout(state_->timeout);
}

void WorkerThread::post(std::function<void()> job) {
    state_->jobs.push_back(std::move(job));
    if (state_->jobs.size() == 1) state_->schedule();
}

} // namespace reprise
