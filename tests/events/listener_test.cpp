#include "support.hpp"

#include <memory>
#include <stdexcept>

namespace reprise::test::events_listeners {

using namespace events_support;
using EventListeners = QueueTest;

TEST_F(EventListeners, RunByPriorityThenInOrderOfSubscription) {
    const Subscription all[] = {note<Ping>(3), note<Ping>(5, {.priority = -1}), note<Ping>(1, {.priority = 2}),
                                note<Ping>(4), note<Ping>(2, {.priority = 2}),  note<Pong>(9)};
    events.send_now(Ping{});
    EXPECT_THAT(heard, ElementsAre(1, 2, 3, 4, 5));
}

TEST_F(EventListeners, AHundredThousandOfOneTypeAllHear) {
    for (int i = 0; i < 100'000; ++i) note<Ping>().detach();
    events.send_now(Ping{});
    EXPECT_EQ(heard.size(), 100'000U);
}

TEST_F(EventListeners, OneAddedInADeliveryStartsWithTheNextEventToBegin) {
    Subscription late;
    const auto adding = events.on<Ping>([&](const Ping& ping) {
        if (ping.value != 1) return;
        late = note<Ping>();
        events.send_now(Ping{2});
    });
    events.send(Ping{1});
    events.send(Ping{3});
    events.tick();
    EXPECT_THAT(heard, ElementsAre(2, 3));
}

TEST_F(EventListeners, OneRemovedInADeliveryIsNeverCalledAgain) {
    Subscription second;
    const auto first = events.on<Ping>([&](const Ping&) { second.reset(); });
    second = note<Ping>(10);
    const auto third = note<Ping>(20);
    events.send_now(Ping{});
    EXPECT_THAT(heard, ElementsAre(20));
}

TEST_F(EventListeners, APausedOneMissesEventsAndKeepsItsPlace) {
    auto first = note<Ping>(10);
    const auto second = note<Ping>(20);
    first.pause();
    EXPECT_TRUE(first.paused());
    events.send_now(Ping{1});
    first.resume();
    events.send_now(Ping{2});
    EXPECT_THAT(heard, ElementsAre(21, 12, 22));
}

TEST_F(EventListeners, OneThatDestroysItselfKeepsItsCapturesUntilItReturns) {
    Subscription once;
    auto owned = std::make_shared<int>(7);
    const std::weak_ptr<int> watched = owned;
    once = events.on<Ping>([&, owned = std::move(owned)](const Ping&) {
        once.reset();
        heard.push_back(*owned + int(watched.use_count()));
    });
    events.send(Ping{});
    events.send(Ping{});
    events.tick();
    EXPECT_THAT(heard, ElementsAre(8));
    EXPECT_TRUE(watched.expired());
}

TEST_F(EventListeners, AThrowEndsItsEventAndLosesNoOther) {
    struct Owning {
        std::shared_ptr<int> value;
    };
    const auto throwing = events.on<Owning>([](const Owning&) { throw std::runtime_error("no"); });
    const auto pings = note<Ping>();
    const auto value = std::make_shared<int>();
    events.send(Owning{value});
    events.send(Ping{1});
    EXPECT_THROW(events.tick(), std::runtime_error);
    EXPECT_EQ(value.use_count(), 1);
    EXPECT_EQ(events.now(), 0U);
    EXPECT_THROW(events.send_now(Owning{}), std::runtime_error);
    EXPECT_EQ(events.envelope().id, 0U);
    events.tick();
    EXPECT_THAT(heard, ElementsAre(1));
}

TEST_F(EventListeners, SubscriptionsMoveAndOutliveTheirQueue) {
    auto queue = std::make_unique<EventQueue>();
    std::vector<Subscription> moved;
    // NOLINTNEXTLINE(performance-inefficient-vector-operation): the vector's growth is what moves them.
    for (int i = 0; i < 9; ++i) moved.push_back(queue->on<Ping>([this, i](const Ping&) { heard.push_back(i); }));
    moved.erase(moved.begin() + 1, moved.end() - 1);
    queue->send_now(Ping{});
    EXPECT_THAT(heard, ElementsAre(0, 8));
    queue.reset();
    moved[0].pause();
    EXPECT_FALSE(moved[0]);
}

struct Hero {
    Hero(EventQueue& events) : self(events, *this), hearing(events.on<&Hero::hurt>(*this, {.to = self})) {}
    void hurt(const Ping& ping) { wounds += ping.value; }

    int wounds = 0;
    Endpoint<Hero> self;
    Subscription hearing;
};

TEST_F(EventListeners, AnAddressedEventReachesItsTargetAlone) {
    Hero first(events);
    Hero second(events);
    events.send(Ping{1}, {.to = first.self});
    events.send(Ping{2}, {.to = second.self, .from = first.self});
    events.send(Ping{4});
    events.tick();
    events.send_now(Ping{8}, {.to = second.self});
    second.hearing.pause();
    events.send_now(Ping{16}, {.to = second.self});
    EXPECT_EQ(first.wounds, 1);
    EXPECT_EQ(second.wounds, 10);
}

TEST_F(EventListeners, ThoseOfATypeHearAddressedEventsTooInOneOrder) {
    const Subscription all[] = {note<Ping>(1), note<Ping>(2, {.to = Address(0)}), note<Ping>(3),
                                note<Ping>(9, {.to = Address(1)})};
    events.send_now(Ping{}, {.to = Address(0)});
    EXPECT_THAT(heard, ElementsAre(1, 2, 3));
}

TEST_F(EventListeners, ASenderIsFoundOnlyAliveAndAsItsOwnType) {
    std::vector<const void*> found;
    const auto finding = events.on<Pong>([&](const Pong&) {
        found.push_back(events.sender<Hero>());
        EXPECT_EQ(events.sender<Ping>(), nullptr);
    });
    auto dying = std::make_unique<Hero>(events);
    const AddressOf<Hero> old = dying->self.address();
    EXPECT_EQ(events.find(old), dying.get());
    events.send(Pong{}, {.from = old});
    events.send(Ping{1}, {.to = old});
    dying.reset();

    const Hero heir(events);
    ASSERT_EQ(heir.self.address().index(), old.index());
    events.send(Pong{}, {.from = heir.self});
    events.tick();
    EXPECT_THAT(found, ElementsAre(nullptr, &heir));
    EXPECT_EQ(heir.wounds, 0);
}

TEST_F(EventListeners, AnEndpointOutlivesItsQueue) {
    auto queue = std::make_unique<EventQueue>();
    const Hero hero(*queue);
    queue.reset();
    EXPECT_FALSE(hero.hearing);
}

struct ArmourAsked {
    using Answer = int;
    int blow = 0;
};

TEST_F(EventListeners, AQuestionGetsTheFirstAnswerOrAllOfThemFolded) {
    EXPECT_EQ(events.ask(ArmourAsked{}), std::nullopt);
    const auto declining = events.on<ArmourAsked>([](const ArmourAsked&) -> std::optional<int> { return {}; });
    const auto shield = events.on<ArmourAsked>([](const ArmourAsked& asked) { return asked.blow / 2; });
    const auto helmet = events.on<ArmourAsked>([&](const ArmourAsked&) { return heard.emplace_back(1); });
    EXPECT_EQ(events.ask(ArmourAsked{10}), 5);
    EXPECT_THAT(heard, IsEmpty());
    EXPECT_EQ(events.ask(ArmourAsked{10}, 0, [](int so_far, int answer) { return so_far * 10 + answer; }), 51);
}

struct Clock {
    struct Struck {
        using Publisher = Clock;
        int value = 0;
    };

    static void strike(EventQueue& events) {
        events.send(PublisherKey<Clock>{}, Struck{2});
        events.send_now(PublisherKey<Clock>{}, Struck{1});
    }
};

TEST_F(EventListeners, HearWhatAPublisherSendsWithItsKey) {
    const auto strikes = note<Clock::Struck>();
    Clock::strike(events);
    events.tick();
    EXPECT_THAT(heard, ElementsAre(1, 2));
}

TEST_F(EventListeners, TwoTypesOfOneNameAreNotConfused) {
    {
        struct Twin {
            int value = 0;
        };
        note<Twin>().detach();
        events.send_now(Twin{1});
    }
    struct Twin {
        int value = 0;
    };
    events.send_now(Twin{2});
    EXPECT_THAT(heard, ElementsAre(1));
}

} // namespace reprise::test::events_listeners
