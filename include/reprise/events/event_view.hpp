#pragma once

#include <reprise/events/envelope.hpp>
#include <reprise/events/event_type.hpp>

namespace reprise {

namespace detail::events {
class QueueCore;
} // namespace detail::events

/// An event of any type, as `each_pending` and `on_any` show it. Valid during that call.
class EventView {
public:
    /// The event if it is an `Event`, else null.
    template <class Event>
    const Event* as() const {
        return type_->is(detail::events::described<Event>) ? static_cast<const Event*>(event_) : nullptr;
    }

    /// The compiler's name for its type, with namespaces. The pointer stays valid.
    const char* type_name() const { return type_->name; }

    /// Its id, cause, due tick, target and sender.
    const Envelope& envelope() const { return envelope_; }

    /// Where it was sent. A queued event stores that only if there was an `on_any` listener, or it was given to
    /// `restore`.
    SourceLine source() const { return source_; }

private:
    friend class EventQueue;
    friend class detail::events::QueueCore;

    EventView(const detail::events::Type& type, const void* event, const Envelope& envelope, SourceLine source)
        : type_(&type), event_(event), envelope_(envelope), source_(source) {}

    const detail::events::Type* type_;
    const void* event_;
    Envelope envelope_;
    SourceLine source_;
};

} // namespace reprise
