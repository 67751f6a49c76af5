#pragma once

#include <cstdint>

namespace reprise {

/// Numbers events in order of sending, from 1. 0 means no event.
using EventId = std::uint64_t;

/// A moment on a queue's clock, from 0.
using Tick = std::uint64_t;

/// Identifies one sent event, to cancel it. It is only an id and a due tick, so it can be saved and loaded.
class Ticket {
public:
    /// An empty ticket, which cancels nothing.
    constexpr Ticket() = default;
    /// Recreates a ticket from its saved parts.
    constexpr Ticket(EventId id, Tick due) : id_(id), due_(due) {}

    /// The event's id.
    constexpr EventId id() const { return id_; }
    /// The tick on which the event is due.
    constexpr Tick due() const { return due_; }

    /// Whether it names an event, which may since have been delivered or cancelled.
    constexpr explicit operator bool() const { return id_ != 0; }
    constexpr bool operator==(const Ticket&) const = default;

private:
    EventId id_ = 0;
    Tick due_ = 0;
};

} // namespace reprise
