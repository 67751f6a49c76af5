#pragma once

#include "core/internal.hpp"

#include <reprise/world/detail/rule.hpp>

#include <deque>
#include <optional>
#include <vector>

namespace reprise::detail {

class Router;

inline Entity entity_at(Address address) { return address ? Entity{address.index(), address.generation()} : Entity{}; }
inline events::Route route_of(std::optional<Entity> to, Entity from) {
    return {to ? address_of(to->index, to->generation) : Address{},
            from ? address_of(from.index, from.generation) : Address{}};
}

/// One scene's part of the event bus: a wheel on the scene's clock, and a channel with its listeners for each type.
class SceneQueue : NonCopyable {
public:
    /// A pending event on its way into a queue.
    struct UnqueuedEvent {
        Envelope envelope;
        Tick ticket_due; ///< differs from the envelope's if the event followed its target to another scene
        SourceLine source;
        AnyValue event;
    };

    SceneQueue(WorldData& world_data, Outbox& outbox);
    ~SceneQueue();

    events::Wheel& wheel() const { return outbox_.wheel; }
    Tick now() const { return wheel().now(); }

    events::Channel& channel_for(const TypeInfo& type);
    /// Whether any type of event that it knows is `TypeInfo::has_cache`.
    bool may_hold_caches() const;
    static ValueRef event_of(events::Record& record);
    /// Bring the listeners up to date with the paused rules, and the channels with what is watched.
    void update_paused();
    void update_watched();

    /// `after` is not negative.
    Ticket send(ValueRef event, std::int64_t after, events::Route route, EventId cause, SourceLine source);
    /// `ticket` has the tick on which the event is due now.
    bool cancel(Ticket ticket);
    /// Takes out a pending event.
    UnqueuedEvent take(events::Record& record, Tick due);
    /// Puts each event in its place among those that are pending.
    void insert(std::vector<UnqueuedEvent> events);
    /// Drops all pending events, and sets the clock.
    void clear(Tick now);
    void advance(int ticks);

    /// From now on, lists the events that are sent with a delay, cancelled, taken or inserted, and those that are due.
    void begin_log();
    /// Null if none was begun, or if it grew longer than a look at all pending events would take.
    const std::vector<Ticket>* log() const { return logging_ && !wheel().is_reading() ? &log_ : nullptr; }
    /// Has each delayed send come through `send`, for as long as the log or the router needs that.
    void intercept_delays() { outbox_.longest_delay = 0; }

private:
    struct TypedChannel : events::Channel {
        events::Type described{};
        const TypeInfo* info = nullptr;
        bool boxed = false; ///< too large for a record, which then holds an `AnyValue`
    };

    static events::Record::Shape shape_of(const TypedChannel& channel, events::Route route);
    bool is_watched(const TypeInfo& type) const;
    void fill(events::Record& record, void* event, events::Route route, SourceLine source);
    UnqueuedEvent unqueue(events::Record& record, Tick due);
    void append(const UnqueuedEvent& unqueued);
    void note(Ticket ticket);
    void note_due();
    [[noreturn]] void fail_for(const QueueError& error) const;

    WorldData& data_;
    Router& router_;
    Outbox& outbox_;
    std::deque<TypedChannel> owned_channels_;
    std::vector<events::Channel*> channels_; ///< by `TypeInfo::index`
    std::vector<events::Listener*> named_;
    std::vector<Ticket> log_;
    bool logging_ = false;
};

} // namespace reprise::detail
