#pragma once

#include <reprise/events/detail/record.hpp>

namespace reprise::detail::events {

class Dispatcher;

/// What a `Subscription` holds. Its listener points back to it, so that either can go first.
struct Hold {
    Dispatcher* dispatcher = nullptr;
    Listener* listener = nullptr;
};

/// What is the same for all listeners with one type of handler.
struct HandlerKind {
    void (*call)(Listener&, const void* argument);
    void (*destroy)(Listener&);
    std::size_t block_size; ///< Of the listener and the handler that follows it.
};

/// A node in a list that is in order of calling. What a delivery reads comes last, next to the handler.
struct Listener {
    const HandlerKind* kind;
    Channel* channel;
    Hold* hold;
    Listener* previous; ///< The first one's is the last. Once removed, the next to be destroyed.
    int priority;
    bool paused;
    Address address;
    std::uint64_t serial; ///< Rises in order of subscription.
    Listener* next;
    void (*call)(Listener&, const void* argument); ///< Does nothing while paused and once removed.

    std::byte* handler_room() { return reinterpret_cast<std::byte*>(this + 1); }

    bool precedes(const Listener& other) const {
        return priority != other.priority ? priority > other.priority : serial < other.serial;
    }

    void set_paused(bool pause) {
        paused = pause;
        call = pause ? &ignore : kind->call;
    }

    static void ignore(Listener&, const void*) {}
};

/// The listeners, and the event that they are handling.
class Dispatcher {
public:
    /// Makes a record the one being handled, until the scope ends or a handler throws.
    class Scope {
    public:
        REPRISE_EVENTS_INLINE Scope(Dispatcher& dispatcher, Record& record)
            : dispatcher_(dispatcher), outer_(dispatcher.current_) {
            dispatcher.current_ = &record;
        }

        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

        REPRISE_EVENTS_INLINE ~Scope() {
            dispatcher_.current_ = outer_;
            if (dispatcher_.unsettled_) [[unlikely]]
                dispatcher_.settle();
        }

    private:
        Dispatcher& dispatcher_;
        Record* outer_;
    };

    Dispatcher(Memory& memory, std::uint8_t max_depth)
        : depth_limit_(max_depth), max_depth_(max_depth), memory_(memory) {}

    Dispatcher(const Dispatcher&) = delete;
    Dispatcher& operator=(const Dispatcher&) = delete;

    /// Outside handlers, a record with no id, channel or depth.
    const Record& current() const { return *current_; }
    bool in_handler() const { return current_ != &idle_; }

    /// Whether one more handler may run inside those that are running.
    bool may_nest() const { return current_->shape.depth < depth_limit_; }

    /// Lets no handler nest until the outermost returns, or handlers that each send twice would never unwind.
    void forbid_nesting() {
        depth_limit_ = 1;
        unsettled_ = true;
    }

    /// A type's channel, made if need be. Null if there is no room.
    REPRISE_EVENTS_INLINE Channel* channel_for(const Type& type) {
        Channel* channel = channels_[slot_of(type)];
        while (channel && channel->type != &type) [[unlikely]]
            channel = channel->next_in_slot;
        return channel ? channel : match_or_add_channel(type);
    }

    template <class Visit>
    void each_channel(const Visit& visit) {
        for (Channel* first : channels_) {
            for (Channel* channel = first; channel; channel = channel->next_in_slot) visit(*channel);
        }
    }

    /// A listener that begins to hear an event has a serial below the one that was next when the event began.
    std::uint64_t next_serial() const { return next_serial_; }

    /// Calls a list of listeners.
    REPRISE_EVENTS_INLINE static void call(Listener* listener, const void* argument, std::uint64_t serial_limit) {
        // A call instruction for each position lets the processor predict where each one goes.
#pragma GCC unroll 8
        for (; listener; listener = listener->next) {
            if (listener->serial < serial_limit) [[likely]]
                listener->call(*listener, argument);
        }
    }

    /// Calls the listeners of an event that has just begun, with little code at the caller.
    REPRISE_EVENTS_INLINE void call_compactly(Listener* first, const void* argument) {
        if (!first) return;
        if (first->next) return call_several(first, argument);
        first->call(*first, argument);
    }

    /// Calls the listeners of a type and those of an address, as one list.
    REPRISE_EVENTS_INLINE static void call_addressed(const Channel& channel, Address to, const void* argument,
                                                     std::uint64_t serial_limit) {
        Listener* general = channel.first;
        Listener* addressed = to.index() < channel.target_count ? channel.targets[to.index()].first : nullptr;
        for (; addressed; addressed = addressed->next) {
            for (; general && general->precedes(*addressed); general = general->next) {
                if (general->serial < serial_limit) general->call(*general, argument);
            }
            if (addressed->address.generation() == to.generation() && addressed->serial < serial_limit) [[likely]] {
                addressed->call(*addressed, argument);
            }
        }
        for (; general; general = general->next) {
            if (general->serial < serial_limit) general->call(*general, argument);
        }
    }

    /// Memory for a listener at `to` with its handler, or null.
    Listener* allocate(Channel& channel, Address to, const HandlerKind& kind) {
        if (to && !memory_.extend(channel.targets, channel.target_count, to.index())) return nullptr;
        void* block = memory_.allocate(kind.block_size);
        if (!block) return nullptr;
        return new (block) Listener{&kind, &channel, nullptr, nullptr, 0, false, to, 0, nullptr, kind.call};
    }

    void deallocate(Listener& listener) { memory_.release(&listener, listener.kind->block_size); }

    /// Puts a listener, whose handler has been made, in its place.
    void insert(Listener& listener, int priority) {
        listener.priority = priority;
        listener.serial = next_serial_++;
        Listener*& first = list_of(listener);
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

    /// A delivery may be standing on the listener, so it keeps its `next` and its handler until none is running.
    void remove(Listener& listener) {
        if (listener.hold) *listener.hold = {};
        Listener*& first = list_of(listener);
        (listener.next ? listener.next : first)->previous = listener.previous;
        (&listener == first ? first : listener.previous->next) = listener.next;
        listener.call = &Listener::ignore;
        listener.previous = removed_;
        removed_ = &listener;
        unsettled_ = true;
        settle();
    }

    void remove_all(Channel& channel) {
        while (channel.first) remove(*channel.first);
        for (std::uint32_t index = 0; index < channel.target_count; ++index) {
            while (Listener* listener = channel.targets[index].first) remove(*listener);
        }
    }

private:
    static constexpr std::size_t slot_count = sizeof(void*) > 4 ? 128 : 32;

    static constexpr std::size_t slot_of(const Type& type) { return (type.hash ^ (type.hash >> 32)) % slot_count; }

    static Listener*& list_of(const Listener& listener) {
        return listener.address ? listener.channel->targets[listener.address.index()].first : listener.channel->first;
    }

    [[gnu::noinline]] void call_several(Listener* first, const void* argument) { call(first, argument, next_serial_); }

    [[gnu::noinline]] Channel* match_or_add_channel(const Type& type) {
        Channel** link = &channels_[slot_of(type)];
        while (*link && !(*link)->type->is(type)) link = &(*link)->next_in_slot;
        if (*link) return *link;
        if (void* block = memory_.allocate(Memory::block_size(sizeof(Channel)))) *link = new (block) Channel{&type};
        return *link;
    }

    /// Does what had to wait for the outermost handler to return.
    [[gnu::noinline]] void settle() {
        if (in_handler()) return;
        unsettled_ = false;
        depth_limit_ = max_depth_;
        while (Listener* listener = removed_) {
            removed_ = listener->previous;
            listener->kind->destroy(*listener);
            deallocate(*listener);
        }
    }

    Record* current_ = &idle_;
    std::uint8_t depth_limit_;
    std::uint8_t max_depth_;
    bool unsettled_ = false;
    std::uint64_t next_serial_ = 0;
    Record idle_{};
    Listener* removed_ = nullptr;
    Memory& memory_;
    Channel* channels_[slot_count] = {};
};

} // namespace reprise::detail::events
