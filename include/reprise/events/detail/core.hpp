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
        : memory(limits.max_bytes), wheel(memory), dispatcher(memory, depth_of(limits)),
          max_replies_(limits.max_replies), unhandled_(&explain_and_stop) {}

    Core(std::byte* buffer, std::size_t size, const QueueLimits& limits)
        : memory(buffer, size), wheel(memory), dispatcher(memory, depth_of(limits)), max_replies_(limits.max_replies),
          unhandled_(&stop) {
        wheel.fit(size);
    }

    Core(const Core&) = delete;
    Core& operator=(const Core&) = delete;

    ~Core() {
        // The destructor of a handler may send, and that of an event may hold a subscription.
        for (Channel* hooks : {&any_hooks, &tick_hooks}) dispatcher.remove_all(*hooks);
        dispatcher.each_channel([this](Channel& channel) { dispatcher.remove_all(channel); });
        while (wheel.size() != 0) wheel.reset(0);
        dispatcher.remove_all(error_hooks);
    }

    /// A record for an event being sent, with no route or event yet. Null after a fault.
    REPRISE_EVENTS_INLINE Record* enqueue(const Type& type, std::int64_t after, EventId cause, Record::Shape shape) {
        const EventId handling = dispatcher.current().id;
        if (after < 0) [[unlikely]]
            return refuse(QueueFault::Kind::bad_delay, &type);
        if (after == 0 && handling > last_original_ && !count_reply(type)) [[unlikely]]
            return nullptr;
        Record* record = append(type, wheel.now() + static_cast<Tick>(after), shape);
        if (!record) [[unlikely]]
            return nullptr;
        record->id = ++last_id;
        record->cause = cause != 0 ? cause : handling;
        return record;
    }

    /// As `enqueue`, for an event that has its envelope.
    Record* restore(const Type& type, const Envelope& envelope, Record::Shape shape) {
        if (!wheel.expect(envelope.id, envelope.due)) return refuse(QueueFault::Kind::out_of_order, &type);
        Record* record = append(type, envelope.due, shape);
        if (!record) return nullptr;
        record->id = envelope.id;
        record->cause = envelope.cause;
        if (envelope.id > last_id) last_id = envelope.id;
        return record;
    }

    /// Calls an event's listeners with `argument` before returning.
    REPRISE_EVENTS_INLINE Ticket send_now(const Type& type, const void* event, const void* argument,
                                          const SendNowOptions& options, SendSite site) {
        Channel* channel = dispatcher.channel_for(type);
        if (!channel || !dispatcher.may_nest()) [[unlikely]] {
            refuse_to_nest(type, channel);
            return {};
        }
        const Record& outer = dispatcher.current();
        const bool routed = options.to || options.from;
        const Ticket ticket(++last_id, wheel.now());
        alignas(Record) std::byte frame[sizeof(Record) + sizeof(Route)];
        auto* record = new (frame)
            Record{ticket.id(), options.cause != 0 ? options.cause : outer.id, channel, frame_shape(outer, routed)};
        if (routed) record->set_route({options.to, options.from});

        const Dispatcher::Scope scope(dispatcher, *record);
        if (any_hooks.first || options.to) [[unlikely]] {
            call_all(*record, event, argument, site);
        } else {
            dispatcher.call_compactly(channel->first, argument);
        }
        return ticket;
    }

    REPRISE_EVENTS_INLINE void tick() {
        if (!may_step()) return;
        if (tick_hooks.first) [[unlikely]]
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
            handle(*record);
        }
        if (!wheel.front(false)) last_original_ = no_delivery;
        return record != nullptr;
    }

    void advance() {
        if (!may_step()) return;
        last_original_ = no_delivery;
        wheel.advance();
    }

    void reset(Tick now, EventId newest) {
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
        if (!error_hooks.first) unhandled_(fault);

        struct Reporting {
            bool& flag;
            ~Reporting() { flag = false; }
        } const reporting{reporting_ = true};
        notify(error_hooks, &fault);
        return nullptr;
    }

    EventId last_id = 0;
    Memory memory;
    Wheel wheel;
    Channel any_hooks;
    Channel tick_hooks;
    Dispatcher dispatcher;
    Directory directory;
    Channel error_hooks;

private:
    static constexpr EventId no_delivery = UINT64_MAX;

    /// The types of this many sends before a limit are named in the fault.
    static constexpr std::uint64_t named_sends = 64;

    static std::uint8_t depth_of(const QueueLimits& limits) {
        return static_cast<std::uint8_t>(limits.max_depth < 1 ? 1 : limits.max_depth > 250 ? 250 : limits.max_depth);
    }

    /// A record on the stack holds no event, and has no size.
    REPRISE_EVENTS_INLINE static Record::Shape frame_shape(const Record& outer, bool routed) {
        return {routed ? Record::routed : Record::plain, 0, 0, static_cast<std::uint8_t>(outer.shape.depth + 1)};
    }

    REPRISE_EVENTS_INLINE Record* append(const Type& type, Tick due, Record::Shape shape) {
        Channel* channel = dispatcher.channel_for(type);
        void* room = channel ? wheel.append(due, shape.grains * grain) : nullptr;
        if (!room) [[unlikely]]
            return refuse(QueueFault::Kind::full, &type);
        auto* record = new (room) Record;
        record->channel = channel;
        record->shape = shape;
        return record;
    }

    REPRISE_EVENTS_INLINE bool may_step() {
        if (!dispatcher.in_handler()) [[likely]]
            return true;
        refuse(QueueFault::Kind::reentered, nullptr);
        return false;
    }

    void begin_delivery() {
        last_original_ = last_id;
        replies_left_ = max_replies_ + std::uint64_t{16} * wheel.size();
    }

    [[gnu::noinline]] void drain() {
        struct Delivering {
            EventId& last_original;
            ~Delivering() { last_original = no_delivery; }
        } const delivering{last_original_};
        begin_delivery();
        while (Record* record = wheel.front(false)) handle(*record);
    }

    /// Delivers the record at the wheel's front.
    REPRISE_EVENTS_INLINE void handle(Record& record) {
        wheel.pop(&record);
        const Dispatcher::Scope scope(dispatcher, record);
        if (record.has(Record::needs_destroying) || any_hooks.first) [[unlikely]] {
            handle_with_care(record);
        } else if (record.has(Record::routed)) {
            Dispatcher::call_addressed(*record.channel, record.route().to, record.event(), dispatcher.next_serial());
        } else {
            Dispatcher::call(record.channel->first, record.event(), dispatcher.next_serial());
        }
    }

    [[gnu::noinline]] void handle_with_care(Record& record) {
        struct Destroying {
            Record& record;
            ~Destroying() { record.destroy_event(); }
        } const destroying{record};
        call_all(record, record.event(), record.event(), record.site());
    }

    [[gnu::noinline]] void call_all(const Record& record, const void* event, const void* argument, SendSite site) {
        const std::uint64_t serial_limit = dispatcher.next_serial();
        if (any_hooks.first) {
            const EventView view(*record.channel->type, event, envelope(), site);
            Dispatcher::call_addressed(any_hooks, {}, &view, serial_limit);
        }
        Dispatcher::call_addressed(*record.channel, record.route().to, argument, serial_limit);
    }

    [[gnu::noinline]] void begin_tick() {
        const Tick now = wheel.now();
        notify(tick_hooks, &now);
    }

    /// Calls hooks as if they were part of the handler that is running, if any is.
    void notify(const Channel& hooks, const void* argument) {
        const Record& outer = dispatcher.current();
        Record record{outer.id, outer.cause, outer.channel, frame_shape(outer, false)};
        const Dispatcher::Scope scope(dispatcher, record);
        dispatcher.call_compactly(hooks.first, argument);
    }

    REPRISE_EVENTS_INLINE bool count_reply(const Type& type) {
        if (replies_left_ <= named_sends) [[unlikely]]
            return count_late_reply(type);
        --replies_left_;
        return true;
    }

    [[gnu::cold, gnu::noinline]] bool count_late_reply(const Type& type) {
        if (replies_left_ == named_sends) dispatcher.each_channel([](Channel& channel) { channel.in_runaway = false; });
        if (Channel* channel = dispatcher.channel_for(type)) channel->in_runaway = true;
        if (replies_left_ == 0) {
            refuse(QueueFault::Kind::runaway, &type);
            return false;
        }
        --replies_left_;
        return true;
    }

    [[gnu::cold, gnu::noinline]] void refuse_to_nest(const Type& type, const Channel* channel) {
        if (channel) dispatcher.forbid_nesting();
        refuse(channel ? QueueFault::Kind::runaway : QueueFault::Kind::full, &type);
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
        if (fault.kind == QueueFault::Kind::runaway && last_original_ != no_delivery && replies_left_ == 0) {
            message.add({"; last sent:"});
            dispatcher.each_channel([&](const Channel& channel) {
                if (channel.in_runaway) message.add({" ", channel.type->name});
            });
        }
        return message;
    }

    EventId last_original_ = no_delivery; ///< Events with later ids were sent during the delivery under way.
    std::uint64_t replies_left_ = 0;
    std::uint32_t max_replies_;
    bool reporting_ = false;
    void (*unhandled_)(const QueueFault&);
};

} // namespace reprise::detail::events
