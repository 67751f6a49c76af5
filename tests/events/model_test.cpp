// Plays seeded random programs on the queue and on a sorted list, and compares all that each saw.

#include <reprise/events.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <memory>
#include <random>
#include <string>
#include <vector>

namespace reprise::test::events_model {

using Handler = std::function<void(int value)>;

/// What a random program may do. Types are numbered 0 to 2.
class Subject {
public:
    virtual ~Subject() = default;
    virtual Ticket send(int type, int value, const SendOptions& options) = 0;
    virtual void send_now(int type, int value, Address to) = 0;
    virtual bool cancel(Ticket ticket) = 0;
    virtual void subscribe(int name, int type, const ListenOptions& options, Handler handler) = 0;
    virtual void unsubscribe(int name) = 0;
    virtual void set_paused(int name, bool paused) = 0;
    virtual void deliver() = 0;
    virtual bool deliver_one() = 0;
    virtual void tick() = 0;
    virtual void advance() = 0;
    virtual void reload() = 0;
    virtual EventId next_due() = 0;
    virtual Envelope envelope() = 0;
    virtual std::vector<Envelope> pending() = 0;
};

/// The rules, written as plainly as can be.
class SortedList : public Subject {
public:
    Ticket send(int type, int value, const SendOptions& options) override {
        const Envelope sent{++last_id_, options.cause != 0 ? options.cause : current_.id,
                            now_ + static_cast<Tick>(options.after.ticks()), options.to, options.from};
        events_[{sent.due, sent.id}] = {sent, type, value};
        return {sent.id, sent.due};
    }

    void send_now(int type, int value, Address to) override {
        handle({{++last_id_, current_.id, now_, to}, type, value});
    }
    bool cancel(Ticket ticket) override { return events_.erase({ticket.due(), ticket.id()}) == 1; }

    void subscribe(int name, int type, const ListenOptions& options, Handler handler) override {
        const auto lower = [&](const auto& other) { return other->options.priority < options.priority; };
        named_[name] = std::make_shared<Entry>(Entry{type, options, std::move(handler)});
        listeners_.insert(std::find_if(listeners_.begin(), listeners_.end(), lower), named_[name]);
    }

    void unsubscribe(int name) override {
        named_[name]->paused = true;
        std::erase(listeners_, named_[name]);
    }

    void set_paused(int name, bool paused) override { named_[name]->paused = paused; }

    void deliver() override {
        while (deliver_one()) {
        }
    }

    bool deliver_one() override {
        if (next_due() == 0) return false;
        handle(events_.extract(events_.begin()).mapped());
        return true;
    }

    void tick() override {
        deliver();
        advance();
    }

    void advance() override { ++now_; }
    void reload() override {}

    EventId next_due() override {
        return !events_.empty() && events_.begin()->first.first <= now_ ? events_.begin()->first.second : 0;
    }

    Envelope envelope() override { return current_; }

    std::vector<Envelope> pending() override {
        std::vector<Envelope> all;
        all.reserve(events_.size());
        for (const auto& [key, event] : events_) all.push_back(event.envelope);
        return all;
    }

private:
    struct Event {
        Envelope envelope;
        int type = 0;
        int value = 0;
    };

    struct Entry {
        int type = 0;
        ListenOptions options;
        Handler handler;
        bool paused = false;
    };

    void handle(const Event& event) {
        const Envelope outer = std::exchange(current_, event.envelope);
        for (const auto& listener : std::vector(listeners_)) {
            const bool addressed = !listener->options.to || listener->options.to == event.envelope.to;
            if (listener->type == event.type && addressed && !listener->paused) listener->handler(event.value);
        }
        current_ = outer;
    }

    std::map<std::pair<Tick, EventId>, Event> events_;
    std::vector<std::shared_ptr<Entry>> listeners_;
    std::map<int, std::shared_ptr<Entry>> named_;
    Envelope current_;
    EventId last_id_ = 0;
    Tick now_ = 0;
};

struct Small {
    int value = 0;
};

struct Owning {
    int value = 0;
    std::string text = "long enough to live on the heap";
};

struct alignas(32) Large {
    int value = 0;
    std::array<char, 300> filling{};
};

class RealQueue : public Subject {
public:
    RealQueue() = default;
    explicit RealQueue(std::vector<std::byte>& buffer) : queue_(buffer.data(), buffer.size()) {}

    Ticket send(int type, int value, const SendOptions& options) override {
        Ticket ticket;
        with_event(type, value, [&](const auto& event) { ticket = queue_.send(event, options); });
        return ticket;
    }

    void send_now(int type, int value, Address to) override {
        with_event(type, value, [&](const auto& event) { queue_.send_now(event, {.to = to}); });
    }

    bool cancel(Ticket ticket) override { return queue_.cancel(ticket); }

    void subscribe(int name, int type, const ListenOptions& options, Handler handler) override {
        with_event(type, 0, [&]<class Event>(const Event&) {
            subscriptions_[name] = queue_.on<Event>(
                [handler](const Event& event) {
                    const int value = event.value;
                    handler(value);
                    EXPECT_EQ(event.value, value);
                    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(&event) % alignof(Event), 0U);
                },
                options);
        });
    }

    void unsubscribe(int name) override { subscriptions_.erase(name); }
    void set_paused(int name, bool paused) override {
        paused ? subscriptions_[name].pause() : subscriptions_[name].resume();
    }
    void deliver() override { queue_.deliver(); }
    bool deliver_one() override { return queue_.deliver_one(); }
    void tick() override { queue_.tick(); }
    void advance() override { queue_.advance(); }

    void reload() override {
        std::vector<std::function<void()>> restorers;
        queue_.each_pending([&](const EventView& view) {
            for (int type = 0; type < 3; ++type) {
                with_event(type, 0, [&]<class Event>(const Event&) {
                    if (const auto* event = view.as<Event>()) {
                        restorers.emplace_back(
                            [this, copy = *event, sent = view.envelope()] { queue_.restore(copy, sent); });
                    }
                });
            }
        });
        queue_.reset(queue_.now());
        for (const auto& restore : restorers) restore();
    }

    EventId next_due() override { return queue_.next_due(); }
    Envelope envelope() override { return queue_.envelope(); }

    std::vector<Envelope> pending() override {
        std::vector<Envelope> all;
        queue_.each_pending([&](const EventView& view) { all.push_back(view.envelope()); });
        EXPECT_EQ(all.size(), queue_.pending());
        return all;
    }

private:
    template <class Use>
    static void with_event(int type, int value, const Use& use) {
        if (type == 0) use(Small{value});
        if (type == 1) use(Owning{value});
        if (type == 2) use(Large{value});
    }

    EventQueue queue_;
    std::map<int, Subscription> subscriptions_;
};

/// Acts at random, in handlers and between ticks, and logs all that it sees.
class Program {
public:
    Program(Subject& subject, unsigned seed) : subject_(subject), random_(seed), burst_(seed % 3 == 0 ? 120 : 6) {}

    std::vector<std::uint64_t> run() {
        for (int i = 0; i < 6; ++i) subscribe();
        for (int round = 0; round < 150; ++round) {
            for (int actions = below(burst_); actions > 0; --actions) act();
            switch (below(12)) {
            case 0: subject_.deliver(); break;
            case 1: log_.push_back(subject_.deliver_one()); break;
            case 2: subject_.advance(); break;
            case 3: subject_.reload(); break;
            case 4: note_pending(); break;
            default: subject_.tick();
            }
        }
        note_pending();
        return log_;
    }

private:
    int below(std::size_t limit) { return static_cast<int>(random_() % limit); }

    Address any_address() { return below(2) == 0 ? Address{} : Address(below(3), below(2)); }

    void note(const Envelope& seen) {
        log_.insert(log_.end(),
                    {seen.id, seen.cause, seen.due, seen.to.index(), seen.to.generation(), seen.from.index()});
    }

    void note_pending() {
        for (const Envelope& envelope : subject_.pending()) note(envelope);
    }

    void send() {
        const std::array<Tick, 8> delays{0, 0, 1, 2, 9, 1024, Tick(below(60)), Tick{1} << below(62)};
        const SendOptions options{delays[below(8)], any_address(), any_address(), EventId(below(8) == 0 ? 3 : 0)};
        const int type = below(3);
        tickets_.push_back(subject_.send(type, below(1000), options));
        log_.insert(log_.end(), {tickets_.back().id(), tickets_.back().due()});
    }

    void subscribe() {
        const int name = next_name_++;
        const int type = below(3);
        names_.push_back(name);
        subject_.subscribe(name, type, {any_address(), below(3) - 1}, [this, name](int value) { hear(name, value); });
    }

    void unsubscribe(int name) {
        if (std::erase(names_, name) != 0) subject_.unsubscribe(name);
    }

    void hear(int name, int value) {
        ++depth_;
        if (depth_ < 4 && below(3) == 0) act();
        if (below(60) == 0) unsubscribe(name);
        --depth_;
        log_.insert(log_.end(), {std::uint64_t(name), std::uint64_t(value)});
        note(subject_.envelope());
    }

    void act() {
        const int choice = below(20);
        if (choice < 9) {
            send();
        } else if (choice < 14 && !tickets_.empty()) {
            const std::size_t age = below(std::min(tickets_.size(), burst_ * 3));
            log_.push_back(subject_.cancel(tickets_[tickets_.size() - 1 - age]));
        } else if (choice == 14) {
            const int type = below(3);
            subject_.send_now(type, 7, any_address());
        } else if (choice == 15) {
            log_.push_back(subject_.next_due());
        } else if (names_.size() < 8 || (choice < 18 && names_.size() < 14)) {
            subscribe();
        } else if (const int name = names_[below(names_.size())]; choice == 18) {
            unsubscribe(name);
        } else {
            subject_.set_paused(name, below(3) == 0);
        }
    }

    Subject& subject_;
    std::mt19937 random_;
    std::size_t burst_;
    std::vector<std::uint64_t> log_;
    std::vector<Ticket> tickets_;
    std::vector<int> names_;
    int next_name_ = 0;
    int depth_ = 0;
};

TEST(EventModel, RandomProgramsSeeWhatASortedListShows) {
    std::vector<std::byte> buffer(1 << 20);
    for (unsigned seed = 0; seed < 30; ++seed) {
        SortedList model;
        const auto queue = seed % 2 == 0 ? std::make_unique<RealQueue>() : std::make_unique<RealQueue>(buffer);
        const auto expected = Program(model, seed).run();
        ASSERT_GT(expected.size(), 1000U);
        ASSERT_TRUE(Program(*queue, seed).run() == expected) << "seed " << seed;
    }
}

} // namespace reprise::test::events_model
