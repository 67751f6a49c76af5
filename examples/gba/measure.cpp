// Both sides keep 32 events of 16 bytes pending, of 8 types with a listener each. Each listener sends another type,
// due 1 to 64 ticks later. Both are compiled alike in this file, and keep their data in the fast internal RAM.

#include "measure.hpp"

#include "hardware.hpp"

#include <algorithm>
#include <utility>

namespace gba {
namespace {

constexpr int type_count = 8;
constexpr int pending = 32;
constexpr Word ticks = 2000;
constexpr std::size_t budget = 4096;
constexpr std::size_t buffer_size = budget - sizeof(EventQueue) - type_count * sizeof(Subscription);

using Types = std::make_integer_sequence<int, type_count>;

struct Payload {
    Word a, b, c, d;
};

template <int type>
struct Message {
    Payload payload;
};

/// What the listeners do, on either side.
struct Work {
    Word random = 1;
    Word sum = 0;
    Word count = 0;

    /// Gives the delay of the next event.
    Word handle(const Payload& payload, int type) {
        sum += payload.a + payload.d + Word(type) + (sum << 1);
        ++count;
        random += (random << 7) + 12345;
        return (random >> 26) + 1;
    }
};

class OurSide {
public:
    OurSide() { start(Types{}); }

    void tick() { events_.tick(); }

    Work work;

private:
    template <int... type>
    void start(std::integer_sequence<int, type...>) {
        ((listening_[type] = events_.on<&OurSide::handle<type>>(*this)), ...);
        for (Word i = 0; i < pending; ++i) events_.send(Message<0>{{i, 0, 0, i}}, {.after = i});
    }

    template <int type>
    void handle(const Message<type>& message) {
        const Word delay = work.handle(message.payload, type);
        events_.send(Message<(type + 1) % type_count>{{work.count, 0, 0, delay}}, {.after = delay});
    }

    EventQueue events_{memory_};
    Subscription listening_[type_count];
    alignas(8) std::byte memory_[buffer_size];
};

/// The usual event manager: a binary heap by due tick and order of sending, and listeners that each receive every
/// event, and act on their own type.
class HeapSide {
public:
    HeapSide() {
        for (Word i = 0; i < pending; ++i) send(0, {i, 0, 0, i}, i);
    }

    void tick() {
        while (count_ > 0 && heap_[0].due <= now_) {
            std::pop_heap(heap_, heap_ + count_);
            const Event event = heap_[--count_];
            for (Listener* listener : listeners_.all) listener->handle(event);
        }
        ++now_;
    }

    Work work;

private:
    struct Event {
        Word due, id;
        int type;
        Payload payload;

        bool operator<(const Event& other) const { return due != other.due ? due > other.due : id > other.id; }
    };

    struct Listener {
        virtual void handle(const Event& event) = 0;
    };

    template <int type>
    struct ListenerOf : Listener {
        explicit ListenerOf(HeapSide& owner) : side(owner) {}

        void handle(const Event& event) override {
            if (event.type != type) return;
            const Word delay = side.work.handle(event.payload, type);
            side.send((type + 1) % type_count, {side.work.count, 0, 0, delay}, delay);
        }

        HeapSide& side;
    };

    template <class Numbers>
    struct Listeners;

    template <int... type>
    struct Listeners<std::integer_sequence<int, type...>> : ListenerOf<type>... {
        explicit Listeners(HeapSide& owner)
            : ListenerOf<type>(owner)..., all{static_cast<ListenerOf<type>*>(this)...} {}

        Listener* all[type_count];
    };

    void send(int type, const Payload& payload, Word delay) {
        heap_[count_++] = {now_ + delay, ++last_id_, type, payload};
        std::push_heap(heap_, heap_ + count_);
    }

    Word now_ = 0;
    Word last_id_ = 0;
    int count_ = 0;
    Listeners<Types> listeners_{*this};
    Event heap_[pending];
};

/// Two timers in cascade count every cycle.
template <class Side>
[[gnu::noinline]] Word cycles_of(Side& side) {
    volatile std::uint16_t* timers = hardware::at(hardware::timers);
    for (int i = 0; i < 4; ++i) timers[i] = 0;
    timers[3] = 0x84;
    timers[1] = 0x80;
    for (Word tick = 0; tick < ticks; ++tick) side.tick();
    timers[1] = 0;
    return Word{timers[2]} << 16 | timers[0];
}

/// Whether a buffer of this size holds the listeners, and the events on distinct ticks.
template <int... type>
bool holds_all(std::size_t size, std::integer_sequence<int, type...>) {
    alignas(8) std::byte memory[buffer_size];
    EventQueue events(memory, size);
    const Subscription refusing = events.on_error([](const reprise::QueueFault&) {});
    int delivered = 0;
    const Subscription listening[] = {events.on<Message<type>>([&delivered](const Message<type>&) { ++delivered; })...};
    for (int round = 0; round < pending / type_count; ++round) {
        (events.send(Message<type>{}, {.after = 3 * (round * type_count + type)}), ...);
    }
    while (events.pending() > 0) events.tick();
    return delivered == pending;
}

Word smallest_buffer() {
    std::size_t size = buffer_size & ~std::size_t{7};
    if (!holds_all(size, Types{})) return budget;
    while (holds_all(size - 8, Types{})) size -= 8;
    return Word(size);
}

} // namespace

Costs measure() {
    Costs costs{};
    costs.queue_bytes = sizeof(EventQueue);
    costs.buffer_bytes = smallest_buffer();
    costs.subscription_bytes = type_count * sizeof(Subscription);
    OurSide ours;
    HeapSide heap;
    costs.our_cycles = cycles_of(ours);
    costs.heap_cycles = cycles_of(heap);
    costs.events = ours.work.count;
    costs.our_checksum = ours.work.sum;
    costs.heap_checksum = heap.work.sum;
    return costs;
}

} // namespace gba
