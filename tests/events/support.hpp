#pragma once

#include <reprise/events.hpp>

#include <gmock/gmock.h>

#include <string>
#include <vector>

namespace reprise::test::events_support {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Ping {
    int value = 0;
};

struct Pong {
    int value = 0;
};

/// A queue, and a list of what its handlers have noted.
struct QueueTest : testing::Test {
    EventQueue events;
    std::vector<int> heard;

    /// Notes each event's value, plus `offset`.
    template <class Event>
    Subscription note(int offset = 0, const ListenOptions& options = {}) {
        return events.on<Event>([this, offset](const Event& event) { heard.push_back(event.value + offset); }, options);
    }

    void run_ticks(int count) {
        for (int i = 0; i < count; ++i) events.tick();
    }
};

/// Keeps a queue's faults, and lets the program go on.
struct Faults {
    std::vector<QueueFault::Kind> kinds;
    std::string first_message;
    Subscription subscription;

    explicit Faults(EventQueue& queue)
        : subscription(queue.on_error([this](const QueueFault& fault) {
              if (kinds.empty()) first_message = fault.message;
              kinds.push_back(fault.kind);
          })) {}
};

} // namespace reprise::test::events_support
