#pragma once

// What a peer is given where it lacks a queue, delays or addresses of its own.

#include "workloads.hpp"

#include <bit>
#include <queue>
#include <vector>

namespace reprise::bench::events {

/// Adds delays to a `Bus` with a `std::priority_queue`, ordered by due tick and then by order of sending.
template <class Bus>
class WithDelays : public Bus {
public:
    template <class E>
    void send_after(const E& event, std::uint32_t ticks) {
        const auto deliver = [](Bus& bus, std::uint64_t bits) { bus.send_now(std::bit_cast<E>(bits)); };
        waiting_.push({(now_ + ticks) << 32 | sent_++, deliver, std::bit_cast<std::uint64_t>(event)});
    }

    void tick() {
        // A bus with a queue of its own is not asked to look through it when all events are delayed.
        if (waiting_.empty()) Bus::tick();
        while (!waiting_.empty() && waiting_.top().order >> 32 <= now_) {
            const Waiting next = waiting_.top();
            waiting_.pop();
            next.deliver(*this, next.event);
        }
        ++now_;
    }

private:
    struct Waiting {
        std::uint64_t order;
        void (*deliver)(Bus&, std::uint64_t);
        std::uint64_t event;

        bool operator<(const Waiting& other) const { return order > other.order; }
    };

    std::priority_queue<Waiting> waiting_;
    std::uint64_t now_ = 0;
    std::uint32_t sent_ = 0;
};

/// Adds a queue for the current tick to a `Bus` that can only call at once.
template <class Bus>
class WithQueue : public Bus {
public:
    template <class E>
    void send(const E& event) {
        const auto deliver = [](Bus& bus, std::uint64_t bits) { bus.send_now(std::bit_cast<E>(bits)); };
        queued_.push_back({deliver, std::bit_cast<std::uint64_t>(event)});
    }

    void tick() {
        for (const Queued& queued : queued_) queued.deliver(*this, queued.event);
        queued_.clear();
    }

private:
    struct Queued {
        void (*deliver)(Bus&, std::uint64_t);
        std::uint64_t event;
    };

    std::vector<Queued> queued_;
};

/// Addresses events by having one listener index a vector.
template <class Bus>
class LookUp {
public:
    LookUp() { bus_.template listen<Event<0>, &LookUp::hear>(*this); }

    void send_now(const Hit& hit, std::uint32_t index) { bus_.send_now(Event<0>{hit.damage, index}); }
    void send(const Hit& hit, std::uint32_t index) { bus_.send(Event<0>{hit.damage, index}); }
    void tick() { bus_.tick(); }
    const Fighter& fighter(std::uint32_t index) const { return fighters_[index]; }

private:
    void hear(const Event<0>& event) { fighters_[event.extra].suffer({event.value}); }

    std::vector<Fighter> fighters_{fighter_count};
    Bus bus_;
};

/// One `List<Event<type>>` for each type, found at compile time.
template <template <class> class List, class Numbers = std::make_integer_sequence<int, type_count>>
struct ListsByType;

template <template <class> class List, int... type>
struct ListsByType<List, std::integer_sequence<int, type...>> : List<Event<type>>... {
    template <class E>
    List<E>& of() {
        return *this;
    }
};

} // namespace reprise::bench::events
