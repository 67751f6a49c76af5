#include "support.hpp"

#include <algorithm>
#include <random>

namespace reprise::test::events_order {

using namespace events_support;
using EventOrder = QueueTest;

TEST_F(EventOrder, IsByDueTickThenBySendingAcrossTypes) {
    const auto pings = note<Ping>();
    const auto pongs = note<Pong>();
    events.send(Ping{4}, {.after = 2});
    events.send(Pong{1});
    events.send(Ping{2});
    events.tick();
    events.send(Pong{5}, {.after = 1});
    events.send(Pong{3});
    events.tick();
    EXPECT_THAT(heard, ElementsAre(1, 2, 3));
    events.tick();
    EXPECT_THAT(heard, ElementsAre(1, 2, 3, 4, 5));
    EXPECT_EQ(events.now(), 3U);
}

TEST_F(EventOrder, AReplyComesLaterInTheSameTickAndSendNowAtOnce) {
    const auto pongs = note<Pong>();
    const auto replying = events.on<Ping>([&](const Ping&) {
        events.send(Pong{3});
        events.send_now(Pong{1});
    });
    events.send(Ping{});
    events.send(Pong{2});
    events.deliver();
    EXPECT_THAT(heard, ElementsAre(1, 2, 3));
    EXPECT_EQ(events.now(), 0U);
}

TEST_F(EventOrder, FarEventsArriveOnTheirTickAsTheWheelGrows) {
    const auto checking = events.on<Ping>([&](const Ping& ping) { heard.push_back(ping.value - int(events.now())); });
    for (int i = 0; i < 5000; ++i) events.send(Ping{i * 7919 % 70'000}, {.after = i * 7919 % 70'000});
    run_ticks(70'000);
    EXPECT_EQ(heard, std::vector<int>(5000, 0));
}

TEST_F(EventOrder, IdsRiseAndTheCauseIsTheEventBeingHandledUnlessNamed) {
    std::vector<Envelope> seen;
    const auto pongs = events.on<Pong>([&](const Pong&) { seen.push_back(events.envelope()); });
    const auto pings = events.on<Ping>([&](const Ping&) {
        events.send_now(Pong{});
        events.send(Pong{}, {.after = 1});
        events.send(Pong{}, {.cause = 1});
    });
    events.send_now(Pong{});
    events.send(Ping{});
    run_ticks(2);
    EXPECT_THAT(seen, ElementsAre(Envelope{1, 0, 0}, Envelope{3, 2, 0}, Envelope{5, 1, 0}, Envelope{4, 2, 1}));
    EXPECT_EQ(events.envelope(), Envelope{});
}

TEST_F(EventOrder, CancelIsTrueOnlyBeforeDeliveryBegins) {
    const Ticket first = events.send(Ping{1});
    const Ticket second = events.send(Ping{2});
    const auto pings = note<Ping>();
    const auto cancelling = events.on<Ping>([&](const Ping&) {
        EXPECT_FALSE(events.cancel(first));
        EXPECT_TRUE(events.cancel(second));
        EXPECT_FALSE(events.cancel(second));
    });
    events.tick();
    events.send(Ping{3});
    EXPECT_FALSE(events.cancel(first));
    EXPECT_FALSE(events.cancel({}));
    EXPECT_FALSE(events.cancel({3, 7}));
    EXPECT_THAT(heard, ElementsAre(1));
    EXPECT_EQ(events.pending(), 1U);
}

TEST_F(EventOrder, CancellingAtRandomInACrowdedTickLeavesTheRestInOrder) {
    std::vector<Ticket> tickets(20'000);
    for (std::size_t i = 0; i < tickets.size(); ++i) tickets[i] = events.send(Ping{int(i) + 1}, {.after = 1});
    std::shuffle(tickets.begin(), tickets.end(), std::mt19937(1));
    std::vector<int> expected;
    for (const Ticket ticket : tickets) {
        if (expected.size() < 50) {
            expected.push_back(int(ticket.id()));
        } else {
            ASSERT_TRUE(events.cancel(ticket));
        }
    }
    std::sort(expected.begin(), expected.end());
    const auto pings = note<Ping>();
    run_ticks(2);
    EXPECT_EQ(heard, expected);
}

TEST_F(EventOrder, WhatIsStillDueAfterAdvanceStaysFirstInLine) {
    const auto pings = note<Ping>();
    events.send(Ping{3}, {.after = 1});
    events.send(Ping{1});
    const Ticket late = events.send(Ping{2});
    EXPECT_TRUE(events.deliver_one());
    events.advance();
    EXPECT_EQ(events.next_due(), late.id());
    events.deliver();
    EXPECT_THAT(heard, ElementsAre(1, 2, 3));
    EXPECT_EQ(events.next_due(), 0U);
    EXPECT_FALSE(events.deliver_one());
}

TEST_F(EventOrder, PendingEventsMoveToAnotherQueueWithTheirEnvelopesAndTickets) {
    EventQueue saved;
    saved.reset(1'000'000'000'000);
    const Ticket doomed = saved.send(Ping{9}, {.after = 5});
    saved.send(Ping{2}, {.after = 5, .to = Address(3), .from = Address(4, 1), .cause = 1});
    saved.send(Ping{1}, {.after = 1});
    saved.send_now(Pong{});

    std::vector<Envelope> listed;
    events.reset(saved.now(), saved.last_id());
    saved.each_pending([&](const EventView& view) {
        EXPECT_EQ(view.as<Pong>(), nullptr);
        listed.push_back(view.envelope());
        events.restore(*view.as<Ping>(), view.envelope());
    });

    std::vector<Envelope> delivered;
    const auto pings = note<Ping>();
    const auto envelopes = events.on<Ping>([&](const Ping&) { delivered.push_back(events.envelope()); });
    EXPECT_TRUE(events.cancel(doomed));
    run_ticks(6);
    EXPECT_THAT(heard, ElementsAre(1, 2));
    EXPECT_THAT(delivered, ElementsAre(listed[0], Envelope{2, 1, doomed.due(), Address(3), Address(4, 1)}));
    EXPECT_EQ(events.send(Pong{}).id(), 5U);
}

TEST_F(EventOrder, AnEventRestoredLongOverdueComesAtOnce) {
    const auto pings = note<Ping>();
    events.reset(Tick{1} << 60);
    events.send(Ping{2});
    events.restore(Ping{1}, {.id = 7, .due = 3});
    events.tick();
    EXPECT_THAT(heard, ElementsAre(1, 2));
}

TEST_F(EventOrder, AHandlerMayDropAllThatIsPendingAndKeepsItsEvent) {
    const auto resetting = events.on<Ping>([&](const Ping&) {
        events.reset(40);
        for (int i = 0; i < 100; ++i) events.send(Pong{}, {.after = 1 + i});
    });
    const auto pings = note<Ping>();
    for (int i = 1; i < 500; ++i) events.send(Ping{i});
    events.deliver();
    EXPECT_THAT(heard, ElementsAre(1));
    EXPECT_EQ(events.pending(), 100U);
    EXPECT_EQ(events.now(), 40U);
}

} // namespace reprise::test::events_order
