#pragma once

#include <reprise/events/detail/memory.hpp>
#include <reprise/events/detail/scope_guard.hpp>
#include <reprise/events/envelope.hpp>
#include <reprise/events/event_type.hpp>

namespace reprise::detail::events {

struct Listener;

/// Rises in order of subscription. An event reaches the listeners below the serial that was next when it began.
using Serial = std::uint64_t;

/// Calls a listener, and those after it whose serials are below `limit`. Each handler jumps straight to the next, which
/// halves the branches and gives each its own prediction. A `limit` of 0 stops after one, and returns the next to call.
using Call = Listener* (*)(Listener& listener, const void* argument, Serial limit);

/// The listeners of one address's slot, of any generation.
struct Target {
    /// If the slot has a single listener, `call(object, event)` reaches it, often without reading its node.
    void (*call)(void* object, const void* argument) = nullptr;
    void* object = nullptr;
    Address address{}; ///< That listener's, or else nobody.
    Listener* first = nullptr;
};

/// What a queue keeps for one event type.
struct Channel {
    const Type* type = nullptr;
    Channel* next_in_slot = nullptr;
    Listener* first = nullptr; ///< Of those that listen to every event of the type.
    Call chain = nullptr;      ///< `first`'s, if that alone delivers an event that has no address.
    Target* targets = nullptr; ///< By the address's index.
    std::uint32_t target_count = 0;
    std::uint32_t sole_count = 0; ///< `target_count` if nothing listens to every event of the type, else 0.
    bool watched = false;         ///< Its owner calls the listeners one by one, so it has no `chain`.

    /// The target whose `call` alone delivers an event to this address, or null.
    REPRISE_INLINE const Target* sole_target(Address to) const {
        if (REPRISE_UNLIKELY(to.index() >= sole_count)) return nullptr;
        const Target& target = targets[to.index()];
        return REPRISE_LIKELY(REPRISE_BIT_CAST(std::uint64_t, target.address) == REPRISE_BIT_CAST(std::uint64_t, to))
                   ? &target
                   : nullptr;
    }

    /// Starts to fetch what `sole_target` will read.
    REPRISE_INLINE void fetch_target(Address to) const {
        if (!small_machine && to.index() < sole_count) REPRISE_PREFETCH(targets + to.index());
    }

    Listener* first_at(Address to) const { return to.index() < target_count ? targets[to.index()].first : nullptr; }
};

struct Route {
    Address to;
    Address from;
};

/// The head of a stored event. As many as are needed of `to`, `from` and the site that sent it follow, and then the
/// event.
struct Record {
    enum Flag : std::uint8_t {
        plain = 0,
        cancelled = 1,
        has_to = 2,
        has_from = 4,
        has_site = 8,
        needs_destroying = 16,
        padded = 32,
        rescheduled = 64, ///< It is not due on the tick that its ticket names.
        routed = has_to | has_from
    };

    /// Small enough to be written at once, from a constant.
    struct alignas(4) Shape {
        std::uint8_t flags;
        std::uint8_t granules;     ///< The whole record's size.
        std::uint8_t event_offset; ///< In bytes from the record's start.
        std::uint8_t depth;        ///< How many handlers are running while it is handled.

        constexpr std::size_t size() const { return granules * granule; }
    };

    EventId id;
    EventId cause;
    Channel* channel;
    Shape shape;

    bool has(Flag flag) const { return (shape.flags & flag) != 0; }
    std::size_t size() const { return shape.size(); }

    std::byte* at(std::size_t offset) { return reinterpret_cast<std::byte*>(this) + offset; }
    const std::byte* at(std::size_t offset) const { return reinterpret_cast<const std::byte*>(this) + offset; }

    Record* next() { return reinterpret_cast<Record*>(at(size())); }
    std::byte* event() { return at(shape.event_offset); }

    Address to() const { return has(has_to) ? stored_to() : Address{}; }
    Address stored_to() const { return *reinterpret_cast<const Address*>(at(to_offset())); }
    Address from() const { return has(has_from) ? *reinterpret_cast<const Address*>(at(from_offset())) : Address{}; }
    SourceLine source() const {
        SourceLine sent_at;
        if (!has(has_site)) return sent_at;
        REPRISE_MEMCPY(static_cast<void*>(&sent_at.file), at(site_offset(shape.flags)), sizeof sent_at.file);
        REPRISE_MEMCPY(&sent_at.line, at(line_offset(shape.flags)), sizeof sent_at.line);
        return sent_at;
    }

    static constexpr std::size_t to_offset() { return sizeof(Record); }
    static constexpr std::size_t from_offset() { return to_offset() + sizeof(Address); }
    static constexpr std::size_t site_offset(unsigned flags) {
        return flags & has_from ? from_offset() + sizeof(Address) : flags & has_to ? from_offset() : to_offset();
    }
    /// A site takes one granule. Where its file's address fills that, its line lies in the padding after `shape`.
    static constexpr std::size_t line_offset(unsigned flags) {
        return (sizeof(void*) == granule ? sizeof(Record) : site_offset(flags) + granule) - sizeof(int);
    }

    /// Byte by byte, a constant shape would take four writes.
    void set_shape(Shape value) { REPRISE_MEMCPY(REPRISE_ASSUME_ALIGNED(&shape, 4), &value, sizeof shape); }

    /// Writes the parts that `flags` names.
    REPRISE_INLINE void set_parts(unsigned flags, Route route, SourceLine sent_at) {
        if (flags & has_to) new (at(to_offset())) Address(route.to);
        if (flags & has_from) new (at(from_offset())) Address(route.from);
        if (flags & has_site) {
            new (at(site_offset(flags))) const char*(sent_at.file);
            new (at(line_offset(flags))) int(sent_at.line);
        }
    }

    Envelope envelope(Tick due) const { return {id, cause, due, to(), from()}; }

    void destroy_event() {
        if (has(needs_destroying)) channel->type->destroy(event());
    }
};

/// A record for an event that is handled at once, and so stays where its sender has it.
struct StackRecord {
    Record record;
    Route route;
};

/// The shape of a record whose event takes `room` bytes, and has these `flags` by its type.
REPRISE_INLINE constexpr Record::Shape shape_of(std::size_t room, unsigned flags, Route route) {
    if (route.from) {
        flags |= Record::routed;
    } else if (route.to) {
        flags |= Record::has_to;
    }
    const std::size_t offset = Record::site_offset(flags) + (flags & Record::has_site ? granule : 0);
    return {static_cast<std::uint8_t>(flags), static_cast<std::uint8_t>((offset + room) / granule),
            static_cast<std::uint8_t>(offset), 1};
}

/// The shape of a record that holds an `Event`.
template <class Event>
REPRISE_INLINE constexpr Record::Shape shape_for(Route route, bool with_site) {
    unsigned flags = std::is_trivially_destructible_v<Event> ? Record::plain : Record::needs_destroying;
    if (alignof(Event) > granule) flags |= Record::padded;
    if (with_site) flags |= Record::has_site;
    return shape_of(room_for<Event>, flags, route);
}

} // namespace reprise::detail::events
