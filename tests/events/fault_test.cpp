#include "support.hpp"

#include <stdexcept>

namespace reprise::test::events_faults {

using namespace events_support;
using EventFaults = QueueTest;
using Kind = QueueFault::Kind;

TEST_F(EventFaults, AFullQueueNamesTheEventAndLosesNothing) {
    std::byte buffer[4096];
    EventQueue in_buffer(buffer);
    EventQueue capped({.max_bytes = 100'000});
    for (EventQueue* queue : {&in_buffer, &capped}) {
        const Faults faults(*queue);
        int next = 0;
        const auto counting = queue->on<Ping>([&](const Ping& ping) { EXPECT_EQ(ping.value, next++); });
        int sent = 0;
        while (queue->send(Ping{sent})) ++sent;
        EXPECT_THAT(faults.kinds, ElementsAre(Kind::full));
        EXPECT_THAT(faults.first_message, HasSubstr("full: no room for reprise::test::events_support::Ping"));
        EXPECT_LE(queue->memory(), 100'000U);
        queue->tick();
        EXPECT_GT(sent, 40);
        EXPECT_EQ(next, sent);
        EXPECT_TRUE(queue->send(Ping{}));
    }
}

TEST_F(EventFaults, AnEndlessExchangeIsStoppedAndItsTypesNamed) {
    struct Pang {};
    EventQueue queue({.max_replies = 1000});
    const Faults faults(queue);
    const auto first = queue.on<Ping>([&](const Ping&) { queue.send(Pong{}); });
    const auto second = queue.on<Pong>([&](const Pong&) { queue.send(Pang{}); });
    const auto third = queue.on<Pang>([&](const Pang&) { queue.send(Ping{}); });
    queue.send(Ping{});
    queue.send(Ping{}, {.after = 9});
    queue.tick();
    EXPECT_THAT(faults.kinds, ElementsAre(Kind::runaway));
    for (const char* name : {"Ping", "Pong", "Pang"}) EXPECT_THAT(faults.first_message, HasSubstr(name));
    EXPECT_EQ(queue.pending(), 1U);

    queue.send(Ping{});
    while (queue.deliver_one()) {
    }
    EXPECT_THAT(faults.kinds, ElementsAre(Kind::runaway, Kind::runaway));
}

TEST_F(EventFaults, HandlersThatEachSendTwiceDoNotHang) {
    EventQueue queue({.max_replies = 1000});
    const Faults faults(queue);
    const auto queued = queue.on<Ping>([&](const Ping&) { queue.send(Ping{}), queue.send(Ping{}); });
    const auto nested = queue.on<Pong>([&](const Pong&) { queue.send_now(Pong{}), queue.send_now(Pong{}); });
    queue.send(Ping{});
    queue.tick();
    EXPECT_EQ(queue.pending(), 0U);
    for (int attempt = 0; attempt < 2; ++attempt) {
        const EventId before = queue.last_id();
        queue.send_now(Pong{});
        EXPECT_EQ(queue.last_id() - before, QueueLimits{}.max_depth);
    }
    EXPECT_THAT(faults.kinds, testing::Each(Kind::runaway));
}

TEST_F(EventFaults, ManyRepliesToManyEventsAreNoRunaway) {
    EventQueue queue({.max_replies = 10});
    const auto spawning = queue.on<Ping>([&](const Ping&) {
        for (int i = 0; i < 5000; ++i) queue.send(Pong{3});
    });
    const auto replying = queue.on<Pong>([&](const Pong& pong) {
        if (pong.value > 0) queue.send(Pong{pong.value - 1});
    });
    queue.send(Ping{});
    queue.tick();
    EXPECT_EQ(queue.last_id(), 20'001U);
}

TEST_F(EventFaults, MisuseIsRefusedAndNamed) {
    const Faults faults(events);
    const auto ticking = events.on<Ping>([&](const Ping&) { events.tick(); });
    EXPECT_FALSE(events.send(Pong{}, {.after = -1}));
    EXPECT_TRUE(events.restore(Ping{}, {.id = 5}));
    EXPECT_FALSE(events.restore(Ping{}, {.id = 5}));
    EXPECT_FALSE(events.restore(Ping{}, {.due = 1}));
    EXPECT_FALSE(events.on<Pong>([](const Pong&) {}, {.to = Address(4'000'000'000)}));
    events.tick();
    EXPECT_THAT(faults.kinds,
                ElementsAre(Kind::bad_delay, Kind::out_of_order, Kind::out_of_order, Kind::full, Kind::reentered));
    EXPECT_EQ(events.now(), 1U);
}

TEST_F(EventFaults, WithNoHandlerAFaultThrows) {
    EXPECT_THAT([&] { events.send(Ping{}, {.after = -1}); }, testing::ThrowsMessage<QueueError>(HasSubstr("Ping")));
}

TEST_F(EventFaults, AnErrorHandlerThatFailsIsNotCalledForThat) {
    const auto failing =
        events.on_error([&](const QueueFault&) { heard.push_back(int(events.send(Ping{}, {.after = -1}).id())); });
    events.send(Ping{}, {.after = -1});
    EXPECT_THAT(heard, ElementsAre(0));
}

TEST_F(EventFaults, AnEventThatThrowsWhileCopiedIsNotQueued) {
    struct Brittle {
        Brittle() = default;
        Brittle(const Brittle&) { throw std::runtime_error("no"); }
    };
    const auto never = events.on<Brittle>([](const Brittle&) { ADD_FAILURE(); });
    EXPECT_THROW(events.send(Brittle{}), std::runtime_error);
    EXPECT_EQ(events.pending(), 0U);
    events.tick();
}

} // namespace reprise::test::events_faults
