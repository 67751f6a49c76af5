#pragma once

#include <reprise/events/detail/handlers.hpp>
#include <reprise/events/detail/queue_core.hpp>
#include <reprise/events/subscription.hpp>

namespace reprise {

/// A deterministic event dispatcher. It delivers structs to their listeners by due tick, then in order of sending,
/// across all types.
///
/// One thread owns a queue. A listener may send, cancel, subscribe, unsubscribe or throw; it must not deliver, advance
/// the clock or destroy the queue. Errors go to `on_error`.
class EventQueue {
public:
    /// A queue that takes memory from the heap at each new peak, and keeps it.
    EventQueue() : EventQueue(QueueLimits{}) {}
    /// The same, with other limits.
    explicit EventQueue(const QueueLimits& limits) : core_(limits) {}

    /// A queue that keeps its events and listeners in `buffer`, which must outlive it, and never allocates.
    EventQueue(std::byte* buffer, std::size_t size, const QueueLimits& limits = {}) : core_(buffer, size, limits) {}

    /// The same, for an array.
    template <std::size_t size>
    explicit EventQueue(std::byte (&buffer)[size], const QueueLimits& limits = {}) : core_(buffer, size, limits) {}

    // ---- Listening

    /// Subscribes `handler(const Event&)` to each `Event` whose delivery begins from now on.
    template <class Event, class Handler>
    Subscription on(Handler handler, const ListenOptions& options = {}) {
        if constexpr (detail::events::check_event<Event>()) {
            const detail::events::Type& type = detail::events::described<Event>;
            return listen<Event>(core_.bus.dispatcher.channel_for(type), handler, options);
        } else {
            return {};
        }
    }

    /// Calls a member function, whose parameter gives the event type: `on<&Hero::fall>(hero)`.
    template <auto method, class Object>
        requires std::is_member_function_pointer_v<decltype(method)>
    Subscription on(Object& object, const ListenOptions& options = {}) {
        constexpr bool fits = requires { (object.*method)(detail::events::parameter_of(method)); };
        static_assert(fits, "on<&Class::method>(object) takes a Class&, and the method takes a const Event&");
        if constexpr (fits) {
            using Event = decltype(detail::events::parameter_of(method));
            return on<Event>(detail::events::MemberHandler<Event, method, Object>{&object}, options);
        } else {
            return {};
        }
    }

    /// Calls `handler(const EventView&)` for every event, before its listeners.
    template <class Handler>
    Subscription on_any(Handler handler) {
        return listen<EventView>(&core_.bus.dispatcher.any_hooks, handler, {});
    }

    /// Calls `handler(Tick now)` at the start of each `tick()`.
    template <class Handler>
    Subscription on_tick(Handler handler) {
        return listen<Tick>(&core_.bus.dispatcher.tick_hooks, handler, {});
    }

    /// Calls `handler(const QueueFault&)` for what the queue refuses. If it returns, the refused call gives an empty
    /// result. With no such handler, an error throws `QueueError`, or stops a program that has no exceptions.
    template <class Handler>
    Subscription on_error(Handler handler) {
        return listen<QueueFault>(&core_.bus.dispatcher.error_hooks, handler, {});
    }

    // ---- Sending

    /// Queues an event, due at `now() + options.after`.
    template <class Event>
    REPRISE_INLINE Ticket send(Event&& event, const SendOptions& options = {}, SourceLine source = SourceLine::here()) {
        return send_as<void>(static_cast<Event&&>(event), options, source);
    }

    /// Queues an event that names its `Publisher`.
    template <class Owner, class Event>
    REPRISE_INLINE Ticket send(PublisherKey<Owner> /*key*/, Event&& event, const SendOptions& options = {},
                               SourceLine source = SourceLine::here()) {
        return send_as<Owner>(static_cast<Event&&>(event), options, source);
    }

    /// Calls the event's listeners before returning. The ticket gives its id, and is empty after an error.
    template <class Event>
    REPRISE_INLINE Ticket send_now(const Event& event, const SendNowOptions& options = {},
                                   SourceLine source = SourceLine::here()) {
        return send_now_as<void>(event, options, source);
    }

    template <class Owner, class Event>
    REPRISE_INLINE Ticket send_now(PublisherKey<Owner> /*key*/, const Event& event, const SendNowOptions& options = {},
                                   SourceLine source = SourceLine::here()) {
        return send_now_as<Owner>(event, options, source);
    }

    /// Sends a question to its listeners until one answers, and returns that answer as a `std::optional`.
    template <class Event>
    auto ask(const Event& question, const SendNowOptions& options = {}, SourceLine source = SourceLine::here()) {
        return first_answer<void>(question, options, source);
    }

    template <class Owner, class Event>
    auto ask(PublisherKey<Owner> /*key*/, const Event& question, const SendNowOptions& options = {},
             SourceLine source = SourceLine::here()) {
        return first_answer<Owner>(question, options, source);
    }

    /// Sends a question to all its listeners, and folds their answers in order: `result = fold(result, answer)`.
    template <class Event, class Result, class Fold>
        requires std::is_invocable_v<Fold&, Result, typename Event::Answer>
    Result ask(const Event& question, Result result, Fold fold, const SendNowOptions& options = {},
               SourceLine source = SourceLine::here()) {
        fold_answers<void>(question, result, fold, options, source);
        return result;
    }

    template <class Owner, class Event, class Result, class Fold>
        requires std::is_invocable_v<Fold&, Result, typename Event::Answer>
    Result ask(PublisherKey<Owner> /*key*/, const Event& question, Result result, Fold fold,
               const SendNowOptions& options = {}, SourceLine source = SourceLine::here()) {
        fold_answers<Owner>(question, result, fold, options, source);
        return result;
    }

    /// Drops a pending event. False, and harmless, if its delivery has begun or the queue does not hold it.
    bool cancel(Ticket ticket) { return core_.wheel.cancel(ticket.id(), ticket.due()); }

    // ---- Delivering

    /// Delivers all due events, including undelayed ones that their listeners send, then increments `now()`. If a
    /// listener throws, the clock does not advance, and the next call continues with the next event.
    REPRISE_INLINE void tick() { core_.tick(); }

    /// Delivers all due events, without advancing the clock.
    void deliver() { core_.deliver(); }

    /// Delivers the next event that is due. False if none is.
    bool deliver_one() { return core_.deliver_one(); }

    /// The id of the event that `deliver_one` would deliver, or 0.
    EventId next_due() { return core_.next_due(); }

    /// Adds 1 to `now()` and delivers nothing. Events that were due keep their due tick, and stay first in line.
    void advance() { core_.advance(); }

    /// The tick that the next `tick()` delivers, from 0.
    Tick now() const { return core_.wheel.now(); }

    // ---- In a listener

    /// The envelope of the event being handled; outside listeners, an empty one.
    Envelope envelope() const { return core_.envelope(); }

    /// The sender of the event being handled if it is an `Object` with a living `Endpoint`, else null.
    template <class Object>
    Object* sender() const {
        return find(AddressOf<Object>(core_.bus.dispatcher.current().from()));
    }

    /// The object at an address if it is an `Object` with a living `Endpoint`, else null.
    template <class Object>
    Object* find(AddressOf<Object> address) const {
        return static_cast<Object*>(core_.endpoints.find(address, detail::events::described<Object>));
    }

    // ---- Saving and loading

    /// The number of queued events.
    std::size_t pending() const { return core_.wheel.size(); }

    /// Calls `visit(const EventView&)` for each waiting event, in order of delivery. It must not change the queue.
    template <class Visit>
    void each_pending(Visit&& visit) const {
        core_.wheel.each([&](detail::events::Record& record, Tick due) {
            visit(EventView(*record.channel->type, record.event(), record.envelope(due), record.source()));
        });
    }

    /// The highest id so far.
    EventId last_id() const { return core_.bus.last_id; }

    /// Drops all waiting events and sets the clock. Listeners stay. Ids never go back: the next is also above
    /// `last_id`.
    void reset(Tick now = 0, EventId last_id = 0) { core_.reset(now, last_id); }

    /// Queues an event under the envelope given. Those due on one tick must come in rising order of id.
    template <class Event>
    Ticket restore(Event&& event, const Envelope& envelope, SourceLine source = {}) {
        using Stored = std::remove_cvref_t<Event>;
        if constexpr (detail::events::check_queued<Event>()) {
            const auto shape = detail::events::shape_for<Stored>({envelope.to, envelope.from}, source.file != nullptr);
            if (auto* record = core_.restore(detail::events::described<Stored>, envelope, shape)) {
                fill(*record, shape, static_cast<Event&&>(event), {envelope.to, envelope.from}, source);
                return {envelope.id, envelope.due};
            }
        }
        return {};
    }

    /// The bytes that it has taken from the heap, or can use of its buffer.
    std::size_t memory() const { return core_.bus.memory.total(); }

private:
    template <class Object>
    friend class Endpoint;
    friend class Inbox;

    using Record = detail::events::Record;

    template <class Event, class Handler>
    Subscription listen(detail::events::Channel* channel, Handler& handler, const ListenOptions& options) {
        using namespace detail::events;
        if constexpr (check_handler<Event, Handler>()) {
            Dispatcher& dispatcher = core_.bus.dispatcher;
            if (auto* listener =
                    channel ? dispatcher.allocate(*channel, options.to, handler_kind<Event, Handler>) : nullptr) {
                detail::ScopeGuard release([&] { dispatcher.deallocate(*listener); });
                new (place_of<Handler>(listener->handler_storage())) Handler(static_cast<Handler&&>(handler));
                release.dismiss();
                dispatcher.insert(*listener, options.priority);
                return {dispatcher, *listener};
            }
            core_.bus.report_fault(QueueFault::Kind::full, &described<Event>);
        }
        return {};
    }

    /// Writes what follows a record's head.
    template <class Event>
    REPRISE_INLINE void fill(Record& record, Record::Shape shape, Event&& event, detail::events::Route route,
                             SourceLine source) {
        using Stored = std::remove_cvref_t<Event>;
        record.set_parts(shape.flags, route, source);
        std::byte* place = detail::events::place_of<Stored>(record.at(shape.event_offset));
        if constexpr (alignof(Stored) > detail::events::granule) {
            record.shape.event_offset = static_cast<std::uint8_t>(place - record.at(0));
        }
        detail::ScopeGuard abandon([&] { core_.wheel.abandon(record); });
        ::new (static_cast<void*>(place)) Stored(static_cast<Event&&>(event));
        abandon.dismiss();
    }

    template <class Owner, class Event>
    REPRISE_INLINE Ticket send_as(Event&& event, const SendOptions& options, SourceLine source) {
        using namespace detail::events;
        using Stored = std::remove_cvref_t<Event>;
        if constexpr (check_key<Stored, Owner>() && check_queued<Event>()) {
            const std::int64_t after = options.after.ticks();
            const Route route{options.to, options.from};
            Channel* channel = core_.ready_channel(described<Stored>);
            if (REPRISE_UNLIKELY(!channel || after < 0)) {
                // Only this copy has its address taken, so the event can stay in registers on the other path.
                if constexpr (std::is_trivially_copyable_v<Stored>) {
                    return send_slowly(Stored(static_cast<Event&&>(event)),
                                       {after, route.to, route.from, options.cause}, {source.file, source.line});
                } else {
                    return send_slowly(static_cast<Event&&>(event), options, source);
                }
            }
            if (route.to) channel->fetch_target(route.to);
            const auto shape = shape_for<Stored>(route, false);
            Record* record = core_.bus.enqueue(core_.wheel, *channel, after, options.cause, shape);
            if (REPRISE_UNLIKELY(!record)) return {};
            const Ticket ticket(record->id, core_.wheel.due_after(after));
            fill(*record, shape, static_cast<Event&&>(event), route, source);
            return ticket;
        } else {
            return {};
        }
    }

    template <class Event>
    REPRISE_COLD REPRISE_NOINLINE Ticket send_slowly(Event&& event, const SendOptions& options, SourceLine source) {
        using namespace detail::events;
        using Stored = std::remove_cvref_t<Event>;
        const std::int64_t after = options.after.ticks();
        const Route route{options.to, options.from};
        const auto shape = shape_for<Stored>(route, core_.bus.dispatcher.any_hooks.first != nullptr);
        Record* record = core_.enqueue_any(described<Stored>, after, options.cause, shape);
        if (!record) return {};
        const Ticket ticket(record->id, core_.wheel.due_after(after));
        fill(*record, shape, static_cast<Event&&>(event), route, source);
        return ticket;
    }

    template <class Owner, class Event>
    REPRISE_INLINE Ticket send_now_as(const Event& event, const SendNowOptions& options, SourceLine source) {
        using namespace detail::events;
        static_assert(!Question<Event>, "an event with an Answer is a question: use ask");
        if constexpr (check_key<Event, Owner>() && check_event<Event>()) {
            return core_.send_now(described<Event>, &event, &event, options, source);
        } else {
            return {};
        }
    }

    /// Gives each answer to `collect`, for as long as that returns true.
    template <class Owner, class Event, class Collect>
    void collect_answers(const Event& question, Collect collect, const SendNowOptions& options, SourceLine source) {
        using namespace detail::events;
        using Answer = typename Event::Answer;
        if constexpr (check_key<Event, Owner>() && check_event<Event>()) {
            const QuestionCall<Event> question_call{question, &collect, [](void* collector, Answer&& answer) -> bool {
                                                        return (*static_cast<Collect*>(collector))(
                                                            static_cast<Answer&&>(answer));
                                                    }};
            core_.send_now(described<Event>, &question, &question_call, options, source);
        }
    }

    template <class Owner, class Event>
    auto first_answer(const Event& question, const SendNowOptions& options, SourceLine source) {
        static_assert(detail::events::Question<Event>, "ask takes a question: an event with `using Answer = T`");
        if constexpr (detail::events::Question<Event>) {
            using Answer = typename Event::Answer;
            std::optional<Answer> first;
            const auto keep = [&](Answer&& answer) {
                first.emplace(static_cast<Answer&&>(answer));
                return false;
            };
            collect_answers<Owner>(question, keep, options, source);
            return first;
        } else {
            return false;
        }
    }

    template <class Owner, class Event, class Result, class Fold>
    void fold_answers(const Event& question, Result& result, Fold& fold, const SendNowOptions& options,
                      SourceLine source) {
        using Answer = typename Event::Answer;
        const auto add = [&](Answer&& answer) {
            result = fold(static_cast<Result&&>(result), static_cast<Answer&&>(answer));
            return true;
        };
        collect_answers<Owner>(question, add, options, source);
    }

    detail::events::QueueCore core_;
};

} // namespace reprise
