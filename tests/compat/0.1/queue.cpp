// The event queue alone, with nothing but reprise::events.
#include "check.hpp"

#include <reprise/events.hpp>
#include <reprise/events/inbox.hpp>
#include <reprise/events/trace.hpp>

#include <sstream>
#include <string>

namespace rp = reprise;

namespace compat {

struct Moved {
    int x = 0;
};
struct Said {
    std::string words;
};
struct Price {
    using Answer = int;
};

struct Bank {
    struct Paid {
        using Publisher = Bank;
    };
    struct Owed {
        using Publisher = Bank;
        using Answer = int;
    };
    static rp::PublisherKey<Bank> key() { return {}; }
};

struct Hero {
    explicit Hero(rp::EventQueue& queue) : endpoint(queue, *this) {}
    void move(const Moved& moved) { x = moved.x; }

    rp::Endpoint<Hero> endpoint;
    int x = 0;
};

static_assert(rp::max_event_size >= 1024 && rp::max_event_alignment >= 64);

CASE(events_arrive_by_due_tick_then_in_order_of_sending) {
    rp::EventQueue queue;
    std::string heard;
    rp::Subscription moves = queue.on<Moved>([&](const Moved& moved) { heard += std::to_string(moved.x); });
    queue.on<Said>([&](const Said& said) { heard += said.words; }).detach();

    const rp::Ticket late = queue.send(Moved{4}, {.after = 1});
    const rp::Ticket never = queue.send(Moved{9}, rp::SendOptions{.after = rp::Delay{1}});
    queue.send(Said{"two"});
    queue.send(Moved{3});
    queue.send_now(Moved{1}, rp::SendNowOptions{});
    CHECK(late.id() == 1 && late.due() == 1 && late == rp::Ticket(1, 1) && rp::Delay{5}.ticks() == 5);
    CHECK(queue.cancel(never) && !queue.cancel(never) && !queue.cancel({}) && !rp::Ticket{});
    CHECK(queue.pending() == 3 && queue.last_id() == 5);
    queue.tick();
    CHECK(heard == "1two3" && queue.now() == 1);
    queue.deliver();
    CHECK(heard == "1two34" && queue.now() == 1 && !queue.cancel(late));

    const rp::EventId next = queue.send(Moved{5}).id();
    queue.advance();
    CHECK(queue.now() == 2 && queue.next_due() == next && queue.deliver_one() && !queue.deliver_one());
}

CASE(listeners_have_an_order_and_can_pause) {
    rp::EventQueue queue;
    std::string heard;
    rp::Subscription second = queue.on<Moved>([&](const Moved&) { heard += 'b'; });
    const auto first = queue.on<Moved>([&](const Moved&) { heard += 'a'; }, rp::ListenOptions{.priority = 1});
    const auto ticks = queue.on_tick([&](rp::Tick now) { heard += std::to_string(now); });
    queue.send(Moved{});
    queue.tick();
    second.pause();
    CHECK(second && second.paused());
    queue.send_now(Moved{});
    second.resume();
    queue.send_now(Moved{});
    second.reset();
    queue.send_now(Moved{});
    CHECK(heard == "0abaaba" && !second);
}

CASE(events_have_targets_senders_and_causes) {
    rp::EventQueue queue;
    Hero ann{queue}, bob{queue};
    const auto listening = queue.on<&Hero::move>(ann, {.to = ann.endpoint});
    rp::Envelope said;
    const auto relay = queue.on<Said>([&](const Said&) {
        CHECK(queue.sender<Hero>() == &bob);
        said = queue.envelope();
        queue.send(Moved{7}, {.to = ann.endpoint});
    });
    rp::EventId cause_of_move = 0;
    const auto all = queue.on_any([&](const rp::EventView& event) {
        if (!event.as<Moved>()) return;
        cause_of_move = event.envelope().cause;
        CHECK(contains(event.type_name(), "Moved") && contains(event.source().file, "queue.cpp"));
    });
    queue.send(Said{}, {.after = 0, .to = {}, .from = bob.endpoint, .cause = 40}, rp::SourceLine::here());
    queue.tick();
    CHECK(said == rp::Envelope{.id = 1, .cause = 40, .due = 0, .to = {}, .from = bob.endpoint});
    CHECK(ann.x == 7 && cause_of_move == 1 && rp::SourceLine::here().line == __LINE__);
    queue.send_now(Moved{8}, {.to = bob.endpoint, .from = {}, .cause = 0});
    CHECK(ann.x == 7);

    const rp::AddressOf<Hero> gone = Hero{queue}.endpoint.address();
    CHECK(queue.find(ann.endpoint.address()) == &ann && !queue.find(gone));
    const rp::Address own{3, 2};
    CHECK(own && own.index() == 3 && own.generation() == 2 && !rp::Address{});
}

CASE(questions_are_answered_and_publishers_hold_keys) {
    rp::EventQueue queue;
    const auto sum = [](int total, int answer) { return total + answer; };
    CHECK(!queue.ask(Price{}));
    queue.on<Price>([](const Price&) { return 3; }).detach();
    queue.on<Price>([](const Price&) { return 4; }).detach();
    CHECK(queue.ask(Price{}) == 3 && queue.ask(Price{}, 10, sum) == 17);

    int paid = 0;
    queue.on<Bank::Paid>([&](const Bank::Paid&) { ++paid; }).detach();
    queue.on<Bank::Owed>([&](const Bank::Owed&) { return paid; }).detach();
    rp::Inbox inbox{queue};
    inbox.post(Bank::key(), Bank::Paid{});
    queue.send(Bank::key(), Bank::Paid{});
    queue.send_now(Bank::key(), Bank::Paid{});
    queue.tick();
    CHECK(queue.ask(Bank::key(), Bank::Owed{}) == 3 && queue.ask(Bank::key(), Bank::Owed{}, 1, sum) == 4);
}

CASE(pending_events_move_to_another_queue) {
    rp::EventQueue queue, copy;
    rp::Inbox inbox{queue, 1 << 16};
    CHECK(inbox.post(Moved{1}, {.after = 9}));
    inbox.drain();
    const rp::Ticket ticket = queue.send(Moved{2}, {.after = 5});
    copy.reset(queue.now(), queue.last_id());
    queue.each_pending([&](const rp::EventView& event) { copy.restore(*event.as<Moved>(), event.envelope()); });
    CHECK(copy.pending() == 2 && copy.cancel(ticket) && copy.send(Moved{}).id() == 3);
}

CASE(faults_go_to_a_handler_or_are_thrown) {
    using Kind = rp::QueueFault::Kind;
    std::byte buffer[4096];
    rp::EventQueue queue{buffer, rp::QueueLimits{.max_bytes = 1 << 20, .max_replies = 100, .max_depth = 4}};
    std::vector<Kind> kinds;
    const auto errors = queue.on_error([&](const rp::QueueFault& fault) {
        kinds.push_back(fault.kind);
        if (fault.kind != Kind::runaway) return;
        CHECK(contains(fault.event, "Said") && contains(fault.handling, "Said") && contains(fault.message, "Said"));
    });
    const auto echo = queue.on<Said>([&](const Said& said) { queue.send_now(said); });
    const auto meddler = queue.on<Moved>([&](const Moved&) { queue.tick(); });
    CHECK(!queue.send(Moved{}, {.after = -1}));
    queue.send_now(Said{});
    queue.send_now(Moved{});
    queue.restore(Moved{}, {});
    while (queue.send(Moved{})) {
    }
    CHECK(kinds == std::vector{Kind::bad_delay, Kind::runaway, Kind::reentered, Kind::out_of_order, Kind::full});
    CHECK(queue.pending() > 0 && queue.memory() <= sizeof buffer);

    std::vector<std::byte> room(4096);
    Kind thrown = Kind::full;
    try {
        rp::EventQueue{room.data(), room.size()}.send(Moved{}, {.after = -1});
    } catch (const rp::QueueError& error) {
        if (*error.what() != '\0') thrown = error.kind();
    }
    CHECK(thrown == Kind::bad_delay);
}

CASE(a_trace_has_a_line_for_each_event) {
    rp::EventQueue queue{rp::QueueLimits{}};
    std::ostringstream out;
    rp::EventTrace trace{queue, out, "/project"};
    trace.show_fields<Moved>();
    queue.send_now(Moved{3}, {}, {"/project/hero.cpp", 12});
    for (const char* member : {R"("id":1)", R"("tick":0)", R"("type":"Moved")", R"("cause":null)",
                               R"("source":"hero.cpp:12")", R"("fields":{"x":3})"})
        CHECK(contains(out.str(), member));
}

} // namespace compat

int main() { return compat::run_cases(); }
