#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace reprise {

/// Runs jobs in order on a thread of its own, which starts with the first. When it goes, it waits for the job that is
/// running and drops the others.
class WorkerThread {
public:
    WorkerThread();
    ~WorkerThread();

    void post(std::function<void()> job);

private:
    struct State;
    std::unique_ptr<State> state_;
};

void sleep_for(std::chrono::nanoseconds time);

/// How many threads can run at once; at least 1.
unsigned core_count();

} // namespace reprise
