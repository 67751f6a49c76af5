#pragma once

#include <reprise/events/detail/dispatcher.hpp>
#include <reprise/events/detail/wheel.hpp>
#include <reprise/events/fault.hpp>

namespace reprise::detail::events {

/// What all the events of one `EventQueue`, or of one game, have in common: ids, causes, listeners, memory, the order
/// of delivery and the guard against runaways. The clock and the pending events are a `Wheel`'s: a queue has one, and
/// a game has one for each scene.
///
/// A `Handler` says what delivering a record means. `prepare(record)` looks up whatever that takes, an event ahead, and
/// `handle(record, prepared)` delivers the current record unless it is cancelled. A listener that outdates what was
/// prepared calls `Dispatcher::defer_work`. `should_continue()` says whether the wheel's next record is still the next
/// of all.
class Bus {
public:
    explicit Bus(const QueueLimits& limits)
        : dispatcher(&memory, depth_of(limits)), memory(limits.max_bytes), max_replies_(limits.max_replies),
          unhandled_(&explain_and_stop) {}

    Bus(std::byte* buffer, std::size_t size, const QueueLimits& limits)
        : dispatcher(&memory, depth_of(limits)), memory(buffer, size), max_replies_(limits.max_replies),
          unhandled_(&stop) {}

    Bus(const Bus&) = delete;
    Bus& operator=(const Bus&) = delete;

    // ---- Sending

    /// Gives an event that is being sent its id and cause, in room that a wheel has made.
    REPRISE_INLINE Record* begin_record(Record* room, Channel& channel, EventId cause, Record::Shape shape) {
        return make_record(room, channel, shape, ++last_id, cause != 0 ? cause : dispatcher.current().id);
    }

    /// A record for an event being sent, with no route or event yet. Null after an error. `after` is not negative.
    REPRISE_INLINE Record* enqueue(Wheel& wheel, Channel& channel, std::int64_t after, EventId cause,
                                   Record::Shape shape) {
        Record* room = nullptr;
        if (after != 0) {
            room = wheel.append(wheel.due_after(after), shape.size());
            if (REPRISE_UNLIKELY(!room)) return report_fault(QueueFault::Kind::full, channel.type);
        } else {
            room = wheel.try_append_now(shape.size());
            if (REPRISE_UNLIKELY(!room)) room = make_room_now(wheel, shape.size(), *channel.type);
            if (REPRISE_UNLIKELY(!room)) return nullptr;
        }
        return begin_record(room, channel, cause, shape);
    }

    /// As `enqueue`, for an event that has its envelope.
    Record* restore(Wheel& wheel, Channel& channel, const Envelope& envelope, Record::Shape shape) {
        if (!wheel.expect(envelope.id, envelope.due)) return report_fault(QueueFault::Kind::out_of_order, channel.type);
        Record* room =
            envelope.due == wheel.now() ? wheel.append_now(shape.size()) : wheel.append(envelope.due, shape.size());
        if (!room) return report_fault(QueueFault::Kind::full, channel.type);
        if (envelope.id > last_id) last_id = envelope.id;
        return make_record(room, channel, shape, envelope.id, envelope.cause);
    }

    /// Has `call(record)` handle a new event at once, inside any handler that is running. Gives its id; 0 after a
    /// error.
    template <class Handle>
    REPRISE_INLINE EventId nest(Channel& channel, const SendNowOptions& options, const Handle& call) {
        if (!dispatcher.may_nest()) [[unlikely]] {
            dispatcher.forbid_nesting();
            report_fault(QueueFault::Kind::runaway, channel.type);
            return 0;
        }
        Record& outer = dispatcher.current();
        const EventId id = ++last_id;
        StackRecord frame{
            {id, options.cause != 0 ? options.cause : outer.id, &channel, frame_shape(outer, Record::routed)},
            {options.to, options.from}};
        const Dispatcher::CurrentEventGuard guard{dispatcher, outer};
        dispatcher.set_current(frame.record);
        call(frame.record);
        return id;
    }

    /// Calls hooks as if they were part of the handler that is running, if any is.
    void notify(const Channel& hooks, const void* argument) {
        Record& outer = dispatcher.current();
        Record record{outer.id, outer.cause, outer.channel, frame_shape(outer, Record::plain)};
        const Dispatcher::CurrentEventGuard guard{dispatcher, outer};
        dispatcher.set_current(record);
        call_merged(hooks.first, nullptr, {}, argument, dispatcher.next_serial());
    }

    // ---- Delivering. The caller has a `Dispatcher::CurrentEventGuard`.

    void begin_delivery() { last_original_ = last_id; }
    void end_delivery() { last_original_ = no_delivery; }
    bool delivering() const { return last_original_ != no_delivery; }

    /// Delivers what is due on a wheel, with what that sends undelayed, for as long as the handler goes on.
    template <class Handler>
    REPRISE_INLINE void drain(Wheel& wheel, Handler& handler) {
        if (REPRISE_UNLIKELY(wheel.is_reading())) drain_rest_of_chunk(wheel, handler);
        while (Chunk* chunk = handler.should_continue() ? wheel.start_reading() : nullptr) {
            if (REPRISE_LIKELY(drain_chunk(wheel, *chunk, handler))) {
                wheel.finish_reading(*chunk);
            } else {
                drain_rest_of_chunk(wheel, handler);
            }
        }
    }

    /// Delivers the record that is at a wheel's front.
    template <class Handler>
    REPRISE_INLINE void deliver_front(Wheel& wheel, Record& record, Handler& handler) {
        deliver(wheel, record, record.next(), handler.prepare(record), handler);
    }

    // ---- Errors

    /// Whether the event being handled was sent during the delivery under way.
    bool handles_reply() const { return dispatcher.current().id > last_original_; }

    /// Sets the id at which the delivery under way is a runaway, unless that has been done.
    void limit_replies(std::size_t pending) {
        if (limited_ == last_original_) return;
        limited_ = last_original_;
        reply_limit_ = last_id + max_replies_ + std::uint64_t{16} * pending;
        late_replies_ = 0;
    }

    /// Reports an error, and returns null if the error handler lets the program go on.
    REPRISE_COLD REPRISE_NOINLINE std::nullptr_t report_fault(QueueFault::Kind kind, const Type* type) {
        // What an error handler itself fails to send is refused in silence, or it would be called without end.
        if (reporting_) return nullptr;
        const Channel* handling = dispatcher.current().channel;
        QueueFault fault{kind, type ? type->name : "", handling ? handling->type->name : ""};
        const Message message = explain(fault);
        fault.message = message.text();
        if (!dispatcher.error_hooks.first) unhandled_(fault);

        reporting_ = true;
        const ScopeGuard reported{[this] { reporting_ = false; }};
        notify(dispatcher.error_hooks, &fault);
        return nullptr;
    }

    /// Puts the ids back, as when a game rewinds.
    void rewind(EventId newest) {
        last_id = newest;
        limited_ = no_delivery;
    }

    // What each event touches comes first, where a small processor reaches it in one instruction.
    EventId last_id = 0;
    Dispatcher dispatcher;
    Memory memory;

private:
    static constexpr EventId no_delivery = UINT64_MAX;

    /// Past the limit, this many more replies are let through, to learn which types to name in the error.
    static constexpr std::uint8_t named_replies = 32;

    static std::uint8_t depth_of(const QueueLimits& limits) {
        return static_cast<std::uint8_t>(limits.max_depth < 1 ? 1 : limits.max_depth > 250 ? 250 : limits.max_depth);
    }

    /// A record on the stack holds no event, and has no size.
    REPRISE_INLINE static Record::Shape frame_shape(const Record& outer, std::uint8_t flags) {
        return {flags, 0, 0, static_cast<std::uint8_t>(outer.shape.depth + 1)};
    }

    REPRISE_INLINE static Record* make_record(void* room, Channel& channel, Record::Shape shape, EventId id,
                                              EventId cause) {
        auto* record = new (room) Record;
        record->id = id;
        record->cause = cause;
        record->channel = &channel;
        record->set_shape(shape);
        return record;
    }

    /// Null after an error. Only sends that need a new chunk meet the guard: a runaway always does.
    REPRISE_NOINLINE Record* make_room_now(Wheel& wheel, std::size_t bytes, const Type& type) {
        if (handles_reply()) {
            limit_replies(wheel.size());
            if (last_id >= reply_limit_ && !admit_late_reply(type)) return nullptr;
        }
        Record* room = wheel.append_now(bytes);
        return room ? room : report_fault(QueueFault::Kind::full, &type);
    }

    template <class Prepared, class Handler>
    REPRISE_INLINE void deliver(Wheel& wheel, Record& record, Record* next, Prepared prepared, Handler& handler) {
        wheel.read_up_to(next);
        dispatcher.set_current(record);
        handler.handle(record, prepared);
    }

    /// False if it stopped because a handler changed what comes next.
    template <class Handler>
    REPRISE_INLINE bool drain_chunk(Wheel& wheel, Chunk& chunk, Handler& handler) {
        Record* const end = chunk.end();
        Record* record = chunk.begin();
        auto prepared = handler.prepare(*record);
        for (Record* next = record->next(); REPRISE_EXPECT(next != end, !small_machine); next = record->next()) {
            // A jump to a random type's handler is mispredicted. Reading its address an event ahead shortens the stall.
            const auto next_prepared = handler.prepare(*next);
            deliver(wheel, *record, next, prepared, handler);
            if (REPRISE_UNLIKELY(dispatcher.has_deferred_work())) return false;
            record = next;
            prepared = next_prepared;
        }
        deliver(wheel, *record, end, prepared, handler);
        return !dispatcher.has_deferred_work();
    }

    template <class Handler>
    REPRISE_NOINLINE void drain_rest_of_chunk(Wheel& wheel, Handler& handler) {
        for (;;) {
            dispatcher.run_deferred_work_between_events();
            Record* record = handler.should_continue() ? wheel.front_of_reading(false) : nullptr;
            if (!record) return;
            deliver_front(wheel, *record, handler);
        }
    }

    REPRISE_COLD REPRISE_NOINLINE bool admit_late_reply(const Type& type) {
        for (const Type*& named : late_types_) {
            if (late_replies_ == 0) named = nullptr;
        }
        for (const Type*& named : late_types_) {
            if (!named) named = &type;
            if (named->hash == type.hash) break;
        }
        if (late_replies_ == named_replies) {
            report_fault(QueueFault::Kind::runaway, &type);
            return false;
        }
        ++late_replies_;
        return true;
    }

    Message explain(const QueueFault& fault) const {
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
        if (fault.kind == QueueFault::Kind::runaway && delivering() && limited_ == last_original_ &&
            late_replies_ != 0) {
            message.add({"; last sent:"});
            for (const Type* type : late_types_) {
                if (type) message.add({" ", type->name});
            }
        }
        return message;
    }

    EventId last_original_ = no_delivery; ///< Events with later ids were sent during the delivery under way.
    EventId limited_ = no_delivery;       ///< The `last_original_` of the delivery that has a limit.
    EventId reply_limit_ = 0;             ///< The id at which that delivery is a runaway.
    std::uint32_t max_replies_;
    std::uint8_t late_replies_ = 0;
    bool reporting_ = false;
    void (*unhandled_)(const QueueFault&);
    const Type* late_types_[sizeof(void*) > 4 ? 16 : 7] = {}; ///< The types of the late replies.
};

} // namespace reprise::detail::events
