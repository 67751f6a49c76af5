// The two event systems that games most often write for themselves, and the floor.

#include "adapters.hpp"

namespace reprise::bench::events {
namespace {

/// A vector of `std::function` for each type.
class FunctionBus {
public:
    template <class E, auto method, class Object>
    void listen(Object& object) {
        lists_.of<E>().emplace_back([&object](const E& event) { (object.*method)(event); });
    }

    template <class E>
    void send_now(const E& event) {
        for (const auto& listener : lists_.of<E>()) listener(event);
    }

private:
    template <class E>
    using List = std::vector<std::function<void(const E&)>>;

    ListsByType<List> lists_;
};

/// Every queued event goes through one heap, and on to the virtual listeners of its type.
class HeapBus {
public:
    template <class E, auto method, class Object>
    void listen(Object& object) {
        struct Calling final : Listener {
            explicit Calling(Object& called) : target(called) {}
            void hear(const Message& message) override { (target.*method)(E{message.value, message.extra}); }
            Object& target;
        };
        listeners_[E::number].push_back(std::make_unique<Calling>(object));
    }

    template <class E>
    void send_now(const E& event) {
        deliver({0, E::number, event.value, event.extra});
    }

    void send(const auto& event) { send_after(event, 0); }

    template <class E>
    void send_after(const E& event, std::uint32_t ticks) {
        heap_.push({(now_ + ticks) << 32 | sent_++, E::number, event.value, event.extra});
    }

    void tick() {
        while (!heap_.empty() && heap_.top().order >> 32 <= now_) {
            const Message next = heap_.top();
            heap_.pop();
            deliver(next);
        }
        ++now_;
    }

private:
    struct Message {
        std::uint64_t order;
        std::uint32_t type;
        std::uint32_t value;
        std::uint32_t extra;

        bool operator<(const Message& other) const { return order > other.order; }
    };

    struct Listener {
        virtual ~Listener() = default;
        virtual void hear(const Message& message) = 0;
    };

    void deliver(const Message& message) {
        for (const auto& listener : listeners_[message.type]) listener->hear(message);
    }

    std::array<std::vector<std::unique_ptr<Listener>>, type_count> listeners_;
    std::priority_queue<Message> heap_;
    std::uint64_t now_ = 0;
    std::uint32_t sent_ = 0;
};

/// No queue, ids or bookkeeping: the sender calls each listener through a pointer.
class BareBus {
public:
    template <class E, auto method, class Object>
    void listen(Object& object) {
        List& list = lists_[E::number];
        list.calls[list.count++] = {&object, [](void* target, const void* event) {
                                        (static_cast<Object*>(target)->*method)(*static_cast<const E*>(event));
                                    }};
    }

    template <class E>
    void send_now(const E& event) {
        const List& list = lists_[E::number];
        // A call instruction for each position.
        each_number<8>([&](std::size_t i) {
            if (i < list.count) list.calls[i].function(list.calls[i].target, &event);
        });
    }

    void send(const auto& event) { send_now(event); }
    void tick() {}

private:
    struct Call {
        void* target = nullptr;
        void (*function)(void*, const void*) = nullptr;
    };

    struct List {
        std::size_t count = 0;
        std::array<Call, 8> calls{};
    };

    std::array<List, type_count> lists_{};
};

/// Delays with nothing but a ring of vectors, which must be longer than any delay. Nothing can be cancelled.
template <std::uint32_t ring_size>
class BareRing : public BareBus {
public:
    template <class E>
    void send_after(const E& event, std::uint32_t ticks) {
        const auto deliver = [](BareBus& bus, std::uint64_t bits) { bus.send_now(std::bit_cast<E>(bits)); };
        ring_[(now_ + ticks) % ring_size].push_back({deliver, std::bit_cast<std::uint64_t>(event)});
    }

    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): a workload is given the exact type
    void tick() {
        std::vector<Waiting>& due = ring_[now_++ % ring_size];
        for (const Waiting& waiting : due) waiting.deliver(*this, waiting.event);
        due.clear();
    }

private:
    struct Waiting {
        void (*deliver)(BareBus&, std::uint64_t);
        std::uint64_t event;
    };

    std::vector<std::vector<Waiting>> ring_{ring_size};
    std::uint32_t now_ = 0;
};

} // namespace

void add_home_made(Suite& suite) {
    add_all_rows<HeapBus, LookUp<HeapBus>>(suite, "heap");
    add_all_rows<WithDelays<WithQueue<FunctionBus>>, LookUp<WithQueue<FunctionBus>>>(suite, "function");
    add_prompt_rows<BareBus, LookUp<BareBus>>(suite, bare);
    add_delayed_rows<BareRing<1024>, BareRing<65536>>(suite, bare);
}

} // namespace reprise::bench::events
