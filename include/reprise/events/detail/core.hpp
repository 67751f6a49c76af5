#pragma once

#include <reprise/events/detail/directory.hpp>
#include <reprise/events/detail/dispatcher.hpp>
#include <reprise/events/detail/wheel.hpp>
#include <reprise/events/event_view.hpp>
#include <reprise/events/fault.hpp>

namespace reprise::detail::events {

/// All of a queue that does not depend on an event's type.
class Core {
public:
    explicit Core(const QueueLimits& limits)
        : wheel(&memory), dispatcher(&memory, depth_of(limits)), memory(limits.max_bytes),
          max_replies_(limits.max_replies), unhandled_(&explain_and_stop) {}

    Core(std::byte* buffer, std::size_t size, const QueueLimits& limits)
        : wheel(&memory), dispatcher(&memory, depth_of(limits)), memory(buffer, size), max_replies_(limits.max_replies),
          unhandled_(&stop) {
        wheel.fit(size);
    }

    Core(const Core&) = delete;
    Core& operator=(const Core&) = delete;

    ~Core() {
        // The destructor of a handler may send, and that of an event may hold a subscription.
        for (Channel* hooks : {&dispatcher.any_hooks, &dispatcher.tick_hooks}) dispatcher.remove_all(*hooks);
        dispatcher.each_channel([this](Channel& channel) { dispatcher.remove_all(channel); });
        while (wheel.size() != 0) wheel.reset(0);
        dispatcher.remove_all(dispatcher.error_hooks);
    }

    /// A type's channel if it is at hand and records need no source, else null.
    REPRISE_EVENTS_INLINE Channel* ready_channel(const Type& type) const {
        return REPRISE_EVENTS_RARELY(dispatcher.any_hooks.first) ? nullptr : dispatcher.known_channel(type);
    }

    /// A record for an event being sent, with no route or event yet. Null after a fault. `after` is not negative.
    REPRISE_EVENTS_INLINE Record* enqueue(Channel& channel, std::int64_t after, EventId cause, Record::Shape shape) {
        Record* room = nullptr;
        if (after != 0) {
            room = wheel.append(due_after(after), shape.size());
            if (REPRISE_EVENTS_RARELY(!room)) return refuse(QueueFault::Kind::full, channel.type);
        } else {
            room = wheel.try_append_now(shape.size());
            if (REPRISE_EVENTS_RARELY(!room)) room = make_room_now(shape.size(), *channel.type);
            if (REPRISE_EVENTS_RARELY(!room)) return nullptr;
        }
        return begin_record(room, channel, shape, ++last_id, cause != 0 ? cause : dispatcher.current().id);
    }

    /// As `enqueue`, for any type and delay.
    [[gnu::noinline]] Record* enqueue_any(const Type& type, std::int64_t after, EventId cause, Record::Shape shape) {
        if (after < 0) return refuse(QueueFault::Kind::bad_delay, &type);
        Channel* channel = dispatcher.channel_for(type);
        return channel ? enqueue(*channel, after, cause, shape) : refuse(QueueFault::Kind::full, &type);
    }

    Tick due_after(std::int64_t after) const { return wheel.now() + static_cast<Tick>(after); }

    /// As `enqueue`, for an event that has its envelope.
    Record* restore(const Type& type, const Envelope& envelope, Record::Shape shape) {
        if (!wheel.expect(envelope.id, envelope.due)) return refuse(QueueFault::Kind::out_of_order, &type);
        Channel* channel = dispatcher.channel_for(type);
        if (!channel) return refuse(QueueFault::Kind::full, &type);
        Record* room =
            envelope.due == wheel.now() ? wheel.append_now(shape.size()) : wheel.append(envelope.due, shape.size());
        if (!room) return refuse(QueueFault::Kind::full, &type);
        if (envelope.id > last_id) last_id = envelope.id;
        return begin_record(room, *channel, shape, envelope.id, envelope.cause);
    }

    /// Calls an event's listeners with `argument` before returning.
    REPRISE_EVENTS_INLINE Ticket send_now(const Type& type, const void* event, const void* argument,
                                          const SendNowOptions& options, SourceLine source) {
        Channel* channel = dispatcher.known_channel(type);
        if (REPRISE_EVENTS_USUALLY(channel && !dispatcher.in_handler() && options.cause == 0)) {
            if (!options.to && !options.from) {
                if (const Call chain = channel->chain; REPRISE_EVENTS_USUALLY(chain)) {
                    const Dispatcher::Scope scope{dispatcher, dispatcher.idle()};
                    const Ticket ticket = begin_outermost(outermost_, *channel);
                    dispatcher.call_chain(chain, *channel, argument);
                    return ticket;
                }
            } else if (const Target* target = channel->sole_target(options.to); REPRISE_EVENTS_USUALLY(target)) {
                const Dispatcher::Scope scope{dispatcher, dispatcher.idle()};
                outermost_routed_.route = {options.to, options.from};
                const Ticket ticket = begin_outermost(outermost_routed_.record, *channel);
                target->call(target->object, argument);
                return ticket;
            }
        }
        return send_any_now(type, event, argument, {options.to, options.from, options.cause}, source);
    }

    REPRISE_EVENTS_INLINE void tick() {
        if (!may_step()) return;
        if (dispatcher.tick_hooks.first) [[unlikely]]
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
            if (last_original_ == no_delivery) begin_delivery();
            const Dispatcher::Scope scope{dispatcher, dispatcher.idle()};
            wheel.read_up_to(record->next());
            handle(*record, record->channel->chain);
        }
        if (!wheel.front(false)) last_original_ = no_delivery;
        return record != nullptr;
    }

    void advance() {
        if (!may_step()) return;
        last_original_ = no_delivery;
        wheel.advance();
    }

    EventId next_due() {
        dispatcher.unsettle();
        const Record* record = wheel.front(dispatcher.in_handler());
        return record ? record->id : 0;
    }

    void reset(Tick now, EventId newest) {
        dispatcher.unsettle();
        wheel.reset(now);
        if (newest > last_id) last_id = newest;
        if (!dispatcher.in_handler()) last_original_ = no_delivery;
    }

    Envelope envelope() const {
        const Record& record = dispatcher.current();
        if (record.id == 0) return {};
        return record.envelope(record.size() != 0 ? wheel.due_of(record) : wheel.now());
    }

    void add_resident(Resident& resident) {
        if (!directory.add(resident, memory)) refuse(QueueFault::Kind::full, resident.type);
    }

    /// Reports a fault, and returns null if the error handler lets the program go on.
    [[gnu::cold, gnu::noinline]] std::nullptr_t refuse(QueueFault::Kind kind, const Type* type) {
        // What an error handler itself fails to send is refused in silence, or it would be called without end.
        if (reporting_) return nullptr;
        const Channel* handling = dispatcher.current().channel;
        QueueFault fault{kind, type ? type->name : "", handling ? handling->type->name : ""};
        const Message message = explain(fault);
        fault.message = message.text();
        if (!dispatcher.error_hooks.first) unhandled_(fault);

        struct Reporting {
            bool& flag;
            ~Reporting() { flag = false; }
        } const reporting{reporting_ = true};
        notify(dispatcher.error_hooks, &fault);
        return nullptr;
    }

    // What each event touches comes first, where a small processor reaches it in one instruction.
    Wheel wheel;
    EventId last_id = 0;
    Dispatcher dispatcher;
    Memory memory;
    Directory directory;

private:
    static constexpr EventId no_delivery = UINT64_MAX;
    static constexpr std::uint8_t routed = Record::has_to | Record::has_from;

    /// Past the limit, this many more replies are let through, to learn which types to name in the fault.
    static constexpr int named_replies = 32;

    static std::uint8_t depth_of(const QueueLimits& limits) {
        return static_cast<std::uint8_t>(limits.max_depth < 1 ? 1 : limits.max_depth > 250 ? 250 : limits.max_depth);
    }

    /// A record on the stack holds no event, and has no size.
    REPRISE_EVENTS_INLINE static Record::Shape frame_shape(const Record& outer, std::uint8_t flags) {
        return {flags, 0, 0, static_cast<std::uint8_t>(outer.shape.depth + 1)};
    }

    REPRISE_EVENTS_INLINE static Record* begin_record(void* room, Channel& channel, Record::Shape shape, EventId id,
                                                      EventId cause) {
        auto* record = new (room) Record;
        record->id = id;
        record->cause = cause;
        record->channel = &channel;
        record->set_shape(shape);
        return record;
    }

    /// Null after a fault.
    [[gnu::noinline]] Record* make_room_now(std::size_t bytes, const Type& type) {
        if (dispatcher.current().id > last_original_ && !admit_reply(type)) return nullptr;
        Record* room = wheel.append_now(bytes);
        return room ? room : refuse(QueueFault::Kind::full, &type);
    }

    REPRISE_EVENTS_INLINE Ticket begin_outermost(Record& record, Channel& channel) {
        record.id = ++last_id;
        record.channel = &channel;
        dispatcher.set_current(record);
        return {record.id, wheel.now()};
    }

    [[gnu::noinline]] Ticket send_any_now(const Type& type, const void* event, const void* argument,
                                          const SendNowOptions& options, SourceLine source) {
        Channel* channel = dispatcher.channel_for(type);
        if (!channel || !dispatcher.may_nest()) [[unlikely]] {
            if (channel) dispatcher.forbid_nesting();
            refuse(channel ? QueueFault::Kind::runaway : QueueFault::Kind::full, &type);
            return {};
        }
        Record& outer = dispatcher.current();
        const Ticket ticket(++last_id, wheel.now());
        Frame frame{{ticket.id(), options.cause != 0 ? options.cause : outer.id, channel, frame_shape(outer, routed)},
                    {options.to, options.from}};
        const Dispatcher::Scope scope{dispatcher, outer};
        dispatcher.set_current(frame.record);
        call_all(frame.record, event, argument, source);
        return ticket;
    }

    REPRISE_EVENTS_INLINE bool may_step() {
        if (!dispatcher.in_handler()) [[likely]]
            return true;
        refuse(QueueFault::Kind::reentered, nullptr);
        return false;
    }

    void begin_delivery() { last_original_ = last_id; }

    [[gnu::noinline]] void drain() {
        struct Delivering {
            EventId& last_original;
            ~Delivering() { last_original = no_delivery; }
        } const delivering{last_original_};
        begin_delivery();
        const Dispatcher::Scope scope{dispatcher, dispatcher.idle()};
        if (REPRISE_EVENTS_RARELY(wheel.is_reading())) drain_rest_of_chunk();
        while (Chunk* chunk = wheel.start_reading()) {
            if (REPRISE_EVENTS_USUALLY(drain_chunk(*chunk))) {
                wheel.finish_reading(*chunk);
            } else {
                drain_rest_of_chunk();
            }
        }
    }

    /// False if it stopped because a handler changed what comes next.
    REPRISE_EVENTS_INLINE bool drain_chunk(Chunk& chunk) {
        Record* const end = chunk.end();
        Record* record = chunk.begin();
        Call chain = record->channel->chain;
        for (Record* next = record->next(); __builtin_expect(next != end, !small_machine); next = record->next()) {
            // A jump to a random type's handler is mispredicted. Reading its address an event ahead shortens the stall.
            const Call next_chain = next->channel->chain;
            __builtin_prefetch(record->at(512));
            wheel.read_up_to(next);
            handle(*record, chain);
            if (REPRISE_EVENTS_RARELY(dispatcher.unsettled())) return false;
            record = next;
            chain = next_chain;
        }
        wheel.read_up_to(end);
        handle(*record, chain);
        return !dispatcher.unsettled();
    }

    [[gnu::noinline]] void drain_rest_of_chunk() {
        for (;;) {
            dispatcher.settle_between_events();
            Record* record = wheel.front_of_reading(false);
            if (!record) return;
            wheel.read_up_to(record->next());
            handle(*record, record->channel->chain);
        }
    }

    /// Delivers a record that has been taken from the wheel, unless it was cancelled. `chain` is its channel's.
    REPRISE_EVENTS_INLINE void handle(Record& record, Call chain) {
        dispatcher.set_current(record);
        if (REPRISE_EVENTS_USUALLY(record.shape.flags == Record::plain && chain)) {
            wheel.count_taken();
            return dispatcher.call_chain(chain, *record.channel, record.at(sizeof(Record)));
        }
        if (REPRISE_EVENTS_USUALLY((record.shape.flags & ~Record::has_from) == Record::has_to)) {
            if (const Target* target = record.channel->sole_target(record.stored_to());
                REPRISE_EVENTS_USUALLY(target)) {
                wheel.count_taken();
                return target->call(target->object, record.event());
            }
        }
        handle_with_care(record);
    }

    [[gnu::noinline]] void handle_with_care(Record& record) {
        if (record.has(Record::cancelled)) return;
        wheel.count_taken();
        struct Destroying {
            Record& record;
            ~Destroying() { record.destroy_event(); }
        } const destroying{record};
        call_all(record, record.event(), record.event(), record.source());
    }

    REPRISE_EVENTS_INLINE void call_all(const Record& record, const void* event, const void* argument,
                                        SourceLine source) {
        const Channel& channel = *record.channel;
        const Address to = record.to();
        if (channel.chain && !channel.first_at(to)) return dispatcher.call_chain(channel.chain, channel, argument);
        const Serial limit = dispatcher.next_serial();
        if (Listener* hooks = dispatcher.any_hooks.first) {
            const EventView view(*channel.type, event, envelope(), source);
            call_in_turn(hooks, nullptr, {}, &view, limit);
        }
        call_in_turn(channel.first, channel.first_at(to), to, argument, limit);
    }

    [[gnu::noinline]] void begin_tick() {
        const Tick now = wheel.now();
        notify(dispatcher.tick_hooks, &now);
    }

    /// Calls hooks as if they were part of the handler that is running, if any is.
    void notify(const Channel& hooks, const void* argument) {
        Record& outer = dispatcher.current();
        Record record{outer.id, outer.cause, outer.channel, frame_shape(outer, Record::plain)};
        const Dispatcher::Scope scope{dispatcher, outer};
        dispatcher.set_current(record);
        call_in_turn(hooks.first, nullptr, {}, argument, dispatcher.next_serial());
    }

    /// Whether the handler of a reply may reply. Only sends that need a new chunk come here: a runaway always does.
    bool admit_reply(const Type& type) {
        if (limited_ != last_original_) {
            limited_ = last_original_;
            reply_limit_ = last_id + max_replies_ + std::uint64_t{16} * wheel.size();
            late_replies_ = 0;
        }
        return last_id < reply_limit_ || admit_late_reply(type);
    }

    [[gnu::cold, gnu::noinline]] bool admit_late_reply(const Type& type) {
        if (late_replies_ == 0) dispatcher.each_channel([](Channel& channel) { channel.in_runaway = false; });
        if (Channel* channel = dispatcher.channel_for(type)) channel->in_runaway = true;
        if (late_replies_ == named_replies) {
            refuse(QueueFault::Kind::runaway, &type);
            return false;
        }
        ++late_replies_;
        return true;
    }

    Message explain(const QueueFault& fault) {
        Message message;
        switch (fault.kind) {
        case QueueFault::Kind::full: message.add({"the event queue is full: no room for ", fault.event}); break;
        case QueueFault::Kind::runaway: message.add({"handlers answer each other without end: ", fault.event}); break;
        case QueueFault::Kind::bad_delay: message.add({"a negative delay for ", fault.event}); break;
        case QueueFault::Kind::out_of_order:
            message.add({"ids must rise from 1 within a tick: cannot restore ", fault.event});
            break;
        case QueueFault::Kind::reentered: message.add({"a handler cannot deliver events or end the tick"}); break;
        }
        if (*fault.handling != '\0') message.add({", while handling ", fault.handling});
        if (fault.kind == QueueFault::Kind::runaway && last_original_ != no_delivery && limited_ == last_original_ &&
            late_replies_ != 0) {
            message.add({"; last sent:"});
            dispatcher.each_channel([&](const Channel& channel) {
                if (channel.in_runaway) message.add({" ", channel.type->name});
            });
        }
        return message;
    }

    // Kept ready for a `send_now` from outside any handler.
    Record outermost_{0, 0, nullptr, {Record::plain, 0, 0, 1}};
    Frame outermost_routed_{{0, 0, nullptr, {routed, 0, 0, 1}}, {}};

    EventId last_original_ = no_delivery; ///< Events with later ids were sent during the delivery under way.
    EventId limited_ = no_delivery;       ///< The `last_original_` of the delivery that has a limit.
    EventId reply_limit_ = 0;             ///< The id at which that delivery is a runaway.
    int late_replies_ = 0;
    std::uint32_t max_replies_;
    bool reporting_ = false;
    void (*unhandled_)(const QueueFault&);
};

} // namespace reprise::detail::events
