#include "support.hpp"

#include <reprise/events/inbox.hpp>

#include <thread>

namespace reprise::test::events_inbox {

using namespace events_support;
using EventInbox = QueueTest;

TEST_F(EventInbox, IsDrainedAtTheStartOfATick) {
    Inbox inbox(events);
    const auto pings = note<Ping>();
    const auto posting = events.on<Pong>([&](const Pong&) { inbox.post(Ping{3}); });
    inbox.post(Ping{2});
    inbox.post(Pong{});
    events.send(Ping{1});
    events.deliver();
    EXPECT_THAT(heard, ElementsAre(1));
    events.tick();
    EXPECT_THAT(heard, ElementsAre(1, 2));
    events.tick();
    EXPECT_THAT(heard, ElementsAre(1, 2, 3));
}

TEST_F(EventInbox, KeepsEachThreadsOrder) {
    struct Counted {
        int thread = 0;
        std::string number;
    };
    Inbox inbox(events);
    std::vector<int> next(3);
    const auto counting = events.on<Counted>(
        [&](const Counted& event) { EXPECT_EQ(event.number, std::to_string(next[event.thread]++)); });
    const auto post_all = [&](int thread) {
        for (int i = 0; i < 2000; ++i) inbox.post(Counted{thread, std::to_string(i)});
    };
    const std::jthread threads[] = {std::jthread(post_all, 0), std::jthread(post_all, 1), std::jthread(post_all, 2)};
    while (events.last_id() < 6000) events.tick();
    EXPECT_THAT(next, ElementsAre(2000, 2000, 2000));
}

TEST_F(EventInbox, RefusesPastItsCapAndHoldsWhatAFullQueueCannotTake) {
    std::byte buffer[4096];
    EventQueue queue(buffer);
    const Faults faults(queue);
    Inbox inbox(queue, 40'000);
    std::vector<int> posted;
    while (inbox.post(Ping{int(posted.size())})) posted.push_back(int(posted.size()));
    const auto pings = queue.on<Ping>([&](const Ping& ping) { heard.push_back(ping.value); });
    for (int tick = 0; tick < 20; ++tick) queue.tick();
    EXPECT_THAT(faults.kinds, testing::Contains(QueueFault::Kind::full));
    EXPECT_EQ(heard, posted);
}

} // namespace reprise::test::events_inbox
