#pragma once

#include <reprise/events/detail/bus.hpp>
#include <reprise/events/detail/endpoint_table.hpp>
#include <reprise/events/event_view.hpp>

namespace reprise::detail::events {

/// All of an `EventQueue` that does not depend on an event's type: a bus with one wheel.
class QueueCore {
public:
    explicit QueueCore(const QueueLimits& limits) : wheel(memory_in(&bus)), bus(limits) {}

    QueueCore(std::byte* buffer, std::size_t size, const QueueLimits& limits)
        : wheel(memory_in(&bus)), bus(buffer, size, limits) {
        wheel.fit(size);
    }

    QueueCore(const QueueCore&) = delete;
    QueueCore& operator=(const QueueCore&) = delete;

    ~QueueCore() {
        // The destructor of a handler may send, and that of an event may hold a subscription.
        Dispatcher& dispatcher = bus.dispatcher;
        for (Channel* hooks : {&dispatcher.any_hooks, &dispatcher.tick_hooks}) dispatcher.remove_all(*hooks);
        dispatcher.each_channel([&](Channel& channel) { dispatcher.remove_all(channel); });
        while (wheel.size() != 0) wheel.reset(0);
        dispatcher.remove_all(dispatcher.error_hooks);
    }

    /// A type's channel if it is at hand and records need no source, else null.
    REPRISE_INLINE Channel* ready_channel(const Type& type) const {
        return REPRISE_UNLIKELY(bus.dispatcher.any_hooks.first) ? nullptr : bus.dispatcher.known_channel(type);
    }

    /// As `Bus::enqueue`, for any type and delay.
    REPRISE_NOINLINE Record* enqueue_any(const Type& type, std::int64_t after, EventId cause, Record::Shape shape) {
        if (after < 0) return bus.report_fault(QueueFault::Kind::bad_delay, &type);
        Channel* channel = channel_for(type);
        return channel ? bus.enqueue(wheel, *channel, after, cause, shape) : nullptr;
    }

    /// As `Bus::restore`, for any type.
    Record* restore(const Type& type, const Envelope& envelope, Record::Shape shape) {
        Channel* channel = channel_for(type);
        return channel ? bus.restore(wheel, *channel, envelope, shape) : nullptr;
    }

    /// Calls an event's listeners with `argument` before returning.
    REPRISE_INLINE Ticket send_now(const Type& type, const void* event, const void* argument,
                                   const SendNowOptions& options, SourceLine source) {
        Dispatcher& dispatcher = bus.dispatcher;
        Channel* channel = dispatcher.known_channel(type);
        if (REPRISE_LIKELY(channel && !dispatcher.in_handler() && options.cause == 0)) {
            if (!options.to && !options.from) {
                if (const Call chain = channel->chain; REPRISE_LIKELY(chain)) {
                    const Dispatcher::CurrentEventGuard guard{dispatcher, dispatcher.idle()};
                    const Ticket ticket = begin_outermost(outermost_, *channel);
                    dispatcher.call_chain(chain, *channel, argument);
                    return ticket;
                }
            } else if (const Target* target = channel->sole_target(options.to); REPRISE_LIKELY(target)) {
                const Dispatcher::CurrentEventGuard guard{dispatcher, dispatcher.idle()};
                outermost_routed_.route = {options.to, options.from};
                const Ticket ticket = begin_outermost(outermost_routed_.record, *channel);
                target->call(target->object, argument);
                return ticket;
            }
        }
        return send_any_now(type, event, argument, {options.to, options.from, options.cause}, source);
    }

    REPRISE_INLINE void tick() {
        if (!may_step()) return;
        if (bus.dispatcher.tick_hooks.first) [[unlikely]]
            begin_tick();
        if (wheel.may_have_due()) drain();
        wheel.advance_drained();
    }

    void deliver() {
        if (may_step() && wheel.may_have_due()) drain();
    }

    bool deliver_one() {
        if (!may_step()) return false;
        Record* record = wheel.front(false);
        if (record) {
            if (!bus.delivering()) bus.begin_delivery();
            const Dispatcher::CurrentEventGuard guard{bus.dispatcher, bus.dispatcher.idle()};
            bus.deliver_front(wheel, *record, *this);
        }
        if (!wheel.front(false)) bus.end_delivery();
        return record != nullptr;
    }

    void advance() {
        if (!may_step()) return;
        bus.end_delivery();
        wheel.advance();
    }

    EventId next_due() {
        bus.dispatcher.defer_work();
        const Record* record = wheel.front(bus.dispatcher.in_handler());
        return record ? record->id : 0;
    }

    void reset(Tick now, EventId newest) {
        bus.dispatcher.defer_work();
        wheel.reset(now);
        if (newest > bus.last_id) bus.last_id = newest;
        if (!bus.dispatcher.in_handler()) bus.end_delivery();
    }

    Envelope envelope() const {
        const Record& record = bus.dispatcher.current();
        if (record.id == 0) return {};
        return record.envelope(record.size() != 0 ? wheel.due_of(record) : wheel.now());
    }

    void add_endpoint(EndpointLink& link) {
        if (!endpoints.add(link, bus.memory)) bus.report_fault(QueueFault::Kind::full, link.type);
    }

    // What each event touches comes first, where a small processor reaches it in one instruction.
    Wheel wheel;
    Bus bus;
    EndpointTable endpoints;

private:
    friend class Bus;

    /// The wheel is made before the bus, and only keeps the address.
    static Memory* memory_in(Bus* unmade) { return &unmade->memory; }

    /// Null after an error.
    REPRISE_INLINE Channel* channel_for(const Type& type) {
        Channel* channel = bus.dispatcher.channel_for(type);
        return channel ? channel : bus.report_fault(QueueFault::Kind::full, &type);
    }

    REPRISE_INLINE Ticket begin_outermost(Record& record, Channel& channel) {
        record.id = ++bus.last_id;
        record.channel = &channel;
        bus.dispatcher.set_current(record);
        return {record.id, wheel.now()};
    }

    REPRISE_NOINLINE Ticket send_any_now(const Type& type, const void* event, const void* argument,
                                         const SendNowOptions& options, SourceLine source) {
        Channel* channel = channel_for(type);
        const Tick now = wheel.now();
        const auto call = [&](const Record& record) { call_all(record, event, argument, source); };
        const EventId id = channel ? bus.nest(*channel, options, call) : 0;
        return id != 0 ? Ticket(id, now) : Ticket();
    }

    REPRISE_INLINE bool may_step() {
        if (!bus.dispatcher.in_handler()) [[likely]]
            return true;
        bus.report_fault(QueueFault::Kind::reentered, nullptr);
        return false;
    }

    REPRISE_NOINLINE void drain() {
        bus.begin_delivery();
        const ScopeGuard delivered{[this] { bus.end_delivery(); }};
        const Dispatcher::CurrentEventGuard guard{bus.dispatcher, bus.dispatcher.idle()};
        bus.drain(wheel, *this);
    }

    static constexpr bool should_continue() { return true; }
    REPRISE_INLINE static Call prepare(const Record& record) { return record.channel->chain; }

    REPRISE_INLINE void handle(Record& record, Call chain) {
        if (REPRISE_LIKELY(record.shape.flags == Record::plain && chain)) {
            wheel.count_taken();
            return bus.dispatcher.call_chain(chain, *record.channel, record.at(sizeof(Record)));
        }
        if (REPRISE_LIKELY((record.shape.flags & ~Record::has_from) == Record::has_to)) {
            if (const Target* target = record.channel->sole_target(record.stored_to()); REPRISE_LIKELY(target)) {
                wheel.count_taken();
                return target->call(target->object, record.event());
            }
        }
        handle_slow_path(record);
    }

    REPRISE_NOINLINE void handle_slow_path(Record& record) {
        if (record.has(Record::cancelled)) return;
        wheel.count_taken();
        const ScopeGuard destroy{[&] { record.destroy_event(); }};
        call_all(record, record.event(), record.event(), record.source());
    }

    REPRISE_INLINE void call_all(const Record& record, const void* event, const void* argument, SourceLine source) {
        const Dispatcher& dispatcher = bus.dispatcher;
        const Channel& channel = *record.channel;
        const Address to = record.to();
        if (channel.chain && !channel.first_at(to)) return dispatcher.call_chain(channel.chain, channel, argument);
        const Serial limit = dispatcher.next_serial();
        if (Listener* hooks = dispatcher.any_hooks.first) {
            const EventView view(*channel.type, event, envelope(), source);
            call_merged(hooks, nullptr, {}, &view, limit);
        }
        call_merged(channel.first, channel.first_at(to), to, argument, limit);
    }

    REPRISE_NOINLINE void begin_tick() {
        const Tick now = wheel.now();
        bus.notify(bus.dispatcher.tick_hooks, &now);
    }

    // Kept ready for a `send_now` from outside any handler.
    Record outermost_{0, 0, nullptr, {Record::plain, 0, 0, 1}};
    StackRecord outermost_routed_{{0, 0, nullptr, {Record::routed, 0, 0, 1}}, {}};
};

} // namespace reprise::detail::events
