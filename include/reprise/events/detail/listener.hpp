#pragma once

#include <reprise/events/detail/record.hpp>

namespace reprise::detail::events {

class Dispatcher;

/// What a `Subscription` holds. Its listener points back to it, so that either can go first.
struct SubscriptionLink {
    Dispatcher* dispatcher = nullptr;
    Listener* listener = nullptr;
};

/// What is the same for all listeners with one type of handler.
struct HandlerKind {
    Call call;
    void (*call_object)(void* object, const void* argument); ///< Null unless the handler is only an object's address.
    void (*destroy)(Listener&);
    std::size_t block_size; ///< Of the listener and the handler that follows it.
};

/// A node in a list that is in order of calling. What a delivery reads comes last, next to the handler.
struct Listener {
    const HandlerKind* kind;
    Channel* channel;
    SubscriptionLink* subscription;
    Listener* previous; ///< The first one's is the last. Once removed, the next to be destroyed.
    int priority;
    bool paused;
    Serial serial;
    Address address;
    Listener* next;
    Call call; ///< `skip` while paused and once removed.

    std::byte* handler_storage() { return reinterpret_cast<std::byte*>(this + 1); }

    bool precedes(const Listener& other) const {
        return priority != other.priority ? priority > other.priority : serial < other.serial;
    }

    /// How every `Call` ends.
    REPRISE_INLINE Listener* call_next(const void* argument, Serial limit) const {
        if (!next) return nullptr;
        if (REPRISE_UNLIKELY(next->serial >= limit)) return skip_newer(*next, argument, limit);
        return next->call(*next, argument, limit);
    }

    REPRISE_NOINLINE static Listener* skip_newer(Listener& too_new, const void* argument, Serial limit) {
        if (limit == 0) return &too_new;
        Listener* listener = &too_new;
        while (listener && listener->serial >= limit) listener = listener->next;
        return listener ? listener->call(*listener, argument, limit) : nullptr;
    }

    static Listener* skip(Listener& listener, const void* argument, Serial limit) {
        return listener.call_next(argument, limit);
    }
};

/// Calls two lists as one, each listener by itself: those of a type, and those of `to`'s slot. Either may be null.
REPRISE_NOINLINE inline void call_merged(Listener* general, Listener* addressed, Address to, const void* argument,
                                         Serial limit) {
    const auto step = [&](Listener& listener, bool matches) {
        return matches && listener.serial < limit ? listener.call(listener, argument, 0) : listener.next;
    };
    while (addressed) {
        if (general && general->precedes(*addressed)) {
            general = step(*general, true);
        } else {
            addressed = step(*addressed, addressed->address == to);
        }
    }
    while (general) general = step(*general, true);
}

/// Brings a target's fast path up to date with its list.
inline void update_fast_path(Target& target) {
    Listener* only = target.first;
    target.address = {};
    if (!only || only->next || only->paused) return;
    target.address = only->address;
    if (only->kind->call_object) {
        target.call = only->kind->call_object;
        REPRISE_MEMCPY(static_cast<void*>(&target.object), only->handler_storage(), sizeof target.object);
    } else {
        target.call = [](void* node, const void* argument) {
            Listener& listener = *static_cast<Listener*>(node);
            listener.call(listener, argument, 0);
        };
        target.object = only;
    }
}

/// Puts a listener in its place in a list.
inline void link(Listener*& first, Listener& listener) {
    if (!first || listener.precedes(*first)) {
        listener.previous = first ? first->previous : &listener;
        listener.next = first;
        if (first) first->previous = &listener;
        first = &listener;
        return;
    }
    Listener* before = first->previous;
    while (listener.precedes(*before)) before = before->previous;
    listener.previous = before;
    listener.next = before->next;
    (before->next ? before->next : first)->previous = &listener;
    before->next = &listener;
}

/// The listener keeps its `next`, for a delivery that is standing on it.
inline void unlink(Listener*& first, const Listener& listener) {
    (listener.next ? listener.next : first)->previous = listener.previous;
    (&listener == first ? first : listener.previous->next) = listener.next;
}

} // namespace reprise::detail::events
