#include "support.hpp"

#include "support/allocations.hpp"

#include <array>
#include <memory>
#include <random>
#include <set>

namespace reprise::test::events_memory {

using namespace events_support;
using EventMemory = QueueTest;

/// Sends, cancels, subscribes and lists, `width` events to a tick.
void keep_busy(EventQueue& queue, int ticks, int width, int longest) {
    for (int tick = 0; tick < ticks; ++tick) {
        const auto passing = queue.on<Ping>([&](const Ping&) { queue.send(Pong{}, {.to = Address(1)}); });
        for (int i = 0; i < width; ++i) {
            const Ticket ticket = queue.send(Ping{}, {.after = (tick * 31 + i * 17) % longest});
            if (i % 3 == 1) queue.cancel(ticket);
        }
        queue.send_now(Ping{});
        if (tick % 50 == 0) queue.each_pending([](const EventView&) {});
        queue.tick();
    }
}

TEST_F(EventMemory, ASteadyQueueAllocatesNothing) {
    EXPECT_GT(allocations_in([&] { keep_busy(events, 600, 40, 300); }), 0);
    EXPECT_EQ(allocations_in([&] { keep_busy(events, 2000, 40, 300); }), 0);
}

TEST_F(EventMemory, AQueueInABufferNeverAllocates) {
    const long at_start = allocations_so_far;
    std::byte buffer[4096];
    EventQueue queue(buffer);
    keep_busy(queue, 2000, 3, 12);
    EXPECT_EQ(allocations_so_far, at_start);
}

TEST_F(EventMemory, FourKilobytesHold32EventsOnDistinctTicksAndEightListeners) {
    struct Sixteen {
        std::array<int, 4> values{};
    };
    std::byte buffer[4096];
    EventQueue queue(buffer);
    int calls = 0;
    for (int i = 0; i < 8; ++i) queue.on<Sixteen>([&calls](const Sixteen&) { ++calls; }).detach();
    for (int i = 0; i < 32; ++i) queue.send(Sixteen{}, {.after = i * 5});
    while (queue.pending() > 0) queue.tick();
    EXPECT_EQ(calls, 8 * 32);
}

TEST_F(EventMemory, ASmallBufferKeepsTheOrderThroughCancelsAndCrowdedTicks) {
    std::byte buffer[4096];
    EventQueue queue(buffer);
    std::set<std::pair<Tick, EventId>> waiting;
    std::minstd_rand random;
    const auto send = [&] {
        const Ticket ticket = queue.send(Ping{}, {.after = random() % 4 * (random() % 40)});
        waiting.emplace(ticket.due(), ticket.id());
    };
    const auto pings = queue.on<Ping>([&](const Ping&) {
        EXPECT_EQ(waiting.extract(waiting.begin()).value(), std::pair(queue.now(), queue.envelope().id));
        if (random() % 3 == 0) send();
    });
    for (int tick = 0; tick < 2000; ++tick) {
        while (waiting.size() < 30) send();
        const auto [due, id] = waiting.extract(std::next(waiting.begin(), int(random() % 30))).value();
        ASSERT_TRUE(queue.cancel({id, due}));
        queue.tick();
        ASSERT_EQ(queue.pending(), waiting.size());
        ASSERT_GE(waiting.begin()->first, queue.now());
    }
}

TEST_F(EventMemory, ABufferThatHeldSmallEventsThenHoldsTheLargest) {
    struct Largest {
        std::array<char, max_event_size> bytes{};
    };
    std::byte buffer[4097];
    EventQueue queue(buffer + 1, 4096);
    const Faults faults(queue);
    queue.send_now(Largest{});
    for (int tick = 0; queue.send(Ping{}, {.after = tick}); ++tick) {
    }
    while (queue.pending() > 0) queue.tick();
    EXPECT_TRUE(queue.send(Largest{}));
}

TEST_F(EventMemory, ATimerThatIsAlwaysPutOffTakesNoMoreRoom) {
    std::byte buffer[4096];
    EventQueue queue(buffer);
    Ticket timer = queue.send(Ping{}, {.after = 1'000'000});
    for (int i = 0; i < 5000; ++i) {
        ASSERT_TRUE(queue.cancel(std::exchange(timer, queue.send(Ping{}, {.after = 1'000'000}))));
        if (i % 100 > 50) queue.tick();
    }
    EXPECT_EQ(queue.pending(), 1U);
}

TEST_F(EventMemory, ABufferTooSmallForAnythingIsFull) {
    std::byte buffer[4];
    EventQueue queue(buffer);
    EXPECT_THROW(queue.send(Ping{}), QueueError);
    queue.tick();
}

TEST_F(EventMemory, AnEventIsDestroyedOnceHoweverItEnds) {
    struct MoveOnly {
        std::unique_ptr<std::shared_ptr<int>> owner;
    };
    const auto shared = std::make_shared<int>();
    auto queue = std::make_unique<EventQueue>();
    const auto send = [&](int after) {
        return queue->send(MoveOnly{std::make_unique<std::shared_ptr<int>>(shared)}, {.after = after});
    };
    send(0);
    send(5);
    queue->cancel(send(1));
    EXPECT_EQ(shared.use_count(), 3);
    queue->tick();
    EXPECT_EQ(shared.use_count(), 2);
    queue->reset();
    EXPECT_EQ(shared.use_count(), 1);
    send(9);
    queue.reset();
    EXPECT_EQ(shared.use_count(), 1);
}

} // namespace reprise::test::events_memory
