#pragma once

#include <reprise/events/detail/memory.hpp>
#include <reprise/events/envelope.hpp>
#include <reprise/events/event_type.hpp>

namespace reprise::detail::events {

struct Listener;

/// The listeners of one address. Each generation of its slot is in the same list.
struct Target {
    Listener* first = nullptr;
};

/// What a queue keeps for one event type.
struct Channel {
    const Type* type = nullptr;
    Listener* first = nullptr; ///< Of those that hear every event of the type.
    Channel* next_in_slot = nullptr;
    Target* targets = nullptr; ///< By the address's index.
    std::uint32_t target_count = 0;
    bool in_runaway = false; ///< Was among the last types sent before the limit.
};

struct Route {
    Address to;
    Address from;
};

/// The head of a stored event. A `Route` may follow, then a `SendSite`, and then comes the event itself.
struct Record {
    enum Flag : std::uint8_t { plain = 0, cancelled = 1, routed = 2, sited = 4, needs_destroying = 8 };

    /// Small enough to be written at once, from a constant.
    struct alignas(4) Shape {
        std::uint8_t flags;
        std::uint8_t grains;       ///< The whole record's size.
        std::uint8_t event_offset; ///< In bytes from the record's start.
        std::uint8_t depth;        ///< How many handlers are running while it is handled.
    };

    EventId id;
    EventId cause;
    Channel* channel;
    Shape shape;

    bool has(Flag flag) const { return (shape.flags & flag) != 0; }
    std::size_t size() const { return shape.grains * grain; }

    std::byte* at(std::size_t offset) { return reinterpret_cast<std::byte*>(this) + offset; }
    const std::byte* at(std::size_t offset) const { return reinterpret_cast<const std::byte*>(this) + offset; }

    Record* next() { return reinterpret_cast<Record*>(at(size())); }
    std::byte* event() { return at(shape.event_offset); }

    Route route() const { return has(routed) ? *reinterpret_cast<const Route*>(at(sizeof(Record))) : Route{}; }

    SendSite site() const {
        return has(sited) ? *reinterpret_cast<const SendSite*>(at(sizeof(Record) + sizeof(Route))) : SendSite{};
    }

    void set_route(Route route) { new (at(sizeof(Record))) Route(route); }
    void set_site(SendSite site) { new (at(sizeof(Record) + sizeof(Route))) SendSite(site); }

    Envelope envelope(Tick due) const { return {id, cause, due, route().to, route().from}; }

    void destroy_event() {
        if (has(needs_destroying)) channel->type->destroy(event());
    }
};

/// The shape of a record that holds an `Event`. One with a site has a route too.
template <class Event>
constexpr Record::Shape shape_for(bool routed, bool sited) {
    unsigned flags = std::is_trivially_destructible_v<Event> ? 0 : Record::needs_destroying;
    std::size_t offset = sizeof(Record);
    if (routed || sited) {
        flags |= Record::routed;
        offset += sizeof(Route);
    }
    if (sited) {
        flags |= Record::sited;
        offset += round_up(sizeof(SendSite), grain);
    }
    return {static_cast<std::uint8_t>(flags), static_cast<std::uint8_t>((offset + room_for<Event>) / grain),
            static_cast<std::uint8_t>(offset), 1};
}

} // namespace reprise::detail::events
