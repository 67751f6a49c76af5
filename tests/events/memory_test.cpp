#include "support.hpp"

#include <array>
#include <cstdlib>
#include <memory>
#include <new>

namespace reprise::test::events_memory {

thread_local std::size_t allocations = 0;

} // namespace reprise::test::events_memory

void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    ++reprise::test::events_memory::allocations;
    return std::malloc(size);
}

void* operator new(std::size_t size) {
    if (void* block = operator new(size, std::nothrow)) return block;
    throw std::bad_alloc();
}

void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t) noexcept { std::free(block); }
void operator delete(void* block, const std::nothrow_t&) noexcept { std::free(block); }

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
    const std::size_t at_start = allocations;
    keep_busy(events, 600, 40, 300);
    const std::size_t warm = allocations;
    keep_busy(events, 2000, 40, 300);
    EXPECT_GT(warm, at_start);
    EXPECT_EQ(allocations, warm);
}

TEST_F(EventMemory, AQueueInABufferNeverAllocates) {
    const std::size_t at_start = allocations;
    std::byte buffer[4096];
    EventQueue queue(buffer);
    keep_busy(queue, 2000, 3, 12);
    EXPECT_EQ(allocations, at_start);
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
