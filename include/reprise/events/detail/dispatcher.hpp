#pragma once

#include <reprise/events/detail/listener.hpp>

namespace reprise::detail::events {

/// The listeners, and the event that they are handling.
class Dispatcher {
public:
    /// Makes `outer` the record being handled again when the scope ends, even if a handler throws.
    struct CurrentEventGuard {
        Dispatcher& dispatcher;
        Record& outer;

        REPRISE_INLINE ~CurrentEventGuard() {
            dispatcher.current_ = &outer;
            if (dispatcher.has_deferred_work_) [[unlikely]]
                dispatcher.run_deferred_work();
        }
    };

    Dispatcher(Memory* memory, std::uint8_t max_depth)
        : depth_limit_(max_depth), max_depth_(max_depth), memory_(*memory) {}

    Dispatcher(const Dispatcher&) = delete;
    Dispatcher& operator=(const Dispatcher&) = delete;

    /// The record being handled; outside handlers, `idle()`.
    Record& current() const { return *current_; }
    void set_current(Record& record) { current_ = &record; }

    /// A record with no id, channel or depth.
    Record& idle() { return idle_; }
    bool in_handler() const { return current_ != &idle_; }

    /// Whether one more handler may run inside those that are running.
    bool may_nest() const { return current_->shape.depth < depth_limit_; }

    /// Lets no handler nest until the outermost returns, or handlers that each send twice would never unwind.
    void forbid_nesting() {
        depth_limit_ = 1;
        has_deferred_work_ = true;
    }

    /// A type's channel if this binary made it, else null.
    REPRISE_INLINE Channel* known_channel(const Type& type) const {
        Channel* channel = channels_[slot_of(type)];
        while (REPRISE_LIKELY(channel) && REPRISE_UNLIKELY(channel->type != &type)) channel = channel->next_in_slot;
        return channel;
    }

    /// A type's channel, made if need be. Null if there is no room.
    REPRISE_INLINE Channel* channel_for(const Type& type) {
        Channel* channel = known_channel(type);
        return channel ? channel : match_or_add_channel(type);
    }

    template <class Visit>
    void each_channel(const Visit& visit) {
        for (Channel* first : channels_) {
            for (Channel* channel = first; channel; channel = channel->next_in_slot) visit(*channel);
        }
    }

    Serial next_serial() const { return next_serial_; }

    /// Calls a channel's `chain` with an event that has just begun.
    REPRISE_INLINE void call_chain(Call chain, const Channel& channel, const void* argument) const {
        REPRISE_ASSERT(channel.first && chain == channel.first->call);
        chain(*channel.first, argument, next_serial_);
    }

    /// Memory for a listener at `to` with its handler, or null.
    Listener* allocate(Channel& channel, Address to, const HandlerKind& kind) {
        if (to && !memory_.extend(channel.targets, channel.target_count, to.index())) return nullptr;
        void* block = memory_.allocate(kind.block_size);
        if (!block) return nullptr;
        return new (block) Listener{&kind, &channel, nullptr, nullptr, 0, false, 0, to, nullptr, kind.call};
    }

    void deallocate(Listener& listener) { memory_.release(&listener, listener.kind->block_size); }

    /// Subscribes a listener whose handler has been made.
    void insert(Listener& listener, int priority) {
        listener.priority = priority;
        listener.serial = next_serial_++;
        link(list_of(listener), listener);
        note_change(listener);
    }

    void set_paused(Listener& listener, bool paused) {
        listener.paused = paused;
        listener.call = paused ? &Listener::skip : listener.kind->call;
        note_change(listener);
    }

    void set_watched(Channel& channel, bool watched) {
        channel.watched = watched;
        defer_work();
        update_chain(channel);
    }

    /// A delivery may be standing on the listener, so it is destroyed only when no handler is running.
    void remove(Listener& listener) {
        if (listener.subscription) *listener.subscription = {};
        unlink(list_of(listener), listener);
        note_change(listener);
        listener.call = &Listener::skip;
        listener.previous = removed_;
        removed_ = &listener;
        has_deferred_work_ = true;
        run_deferred_work();
    }

    void remove_all(Channel& channel) {
        while (channel.first) remove(*channel.first);
        for (std::uint32_t index = 0; index < channel.target_count; ++index) {
            while (Listener* listener = channel.targets[index].first) remove(*listener);
        }
    }

    /// Says that a handler has changed what comes next.
    void defer_work() { has_deferred_work_ = has_deferred_work_ || in_handler(); }

    bool has_deferred_work() const { return has_deferred_work_; }

    /// Between two queued events: does what had to wait for the first one's handlers.
    REPRISE_INLINE void run_deferred_work_between_events() {
        if (REPRISE_LIKELY(!has_deferred_work_)) return;
        current_ = &idle_;
        run_deferred_work();
    }

private:
    static constexpr std::size_t slot_count = sizeof(void*) > 4 ? 128 : 32;

    /// Without optimisation a chain is a recursion, so its length is bounded.
    static constexpr std::size_t longest_chain = 16;

    static constexpr std::size_t slot_of(const Type& type) { return (type.hash ^ (type.hash >> 32)) % slot_count; }

    static Listener*& list_of(const Listener& listener) {
        return listener.address ? listener.channel->targets[listener.address.index()].first : listener.channel->first;
    }

    void note_change(const Listener& listener) {
        defer_work();
        if (listener.channel == &any_hooks) {
            each_channel([this](Channel& channel) { update_chain(channel); });
            return;
        }
        update_chain(*listener.channel);
        if (listener.address) update_fast_path(listener.channel->targets[listener.address.index()]);
    }

    void update_chain(Channel& channel) const {
        const Listener* beyond = channel.first;
        for (std::size_t length = 0; beyond && length < longest_chain; ++length) beyond = beyond->next;
        channel.chain = !channel.first || beyond || channel.watched || any_hooks.first ? nullptr : channel.first->call;
        channel.sole_count = channel.first || any_hooks.first ? 0 : channel.target_count;
    }

    REPRISE_NOINLINE Channel* match_or_add_channel(const Type& type) {
        Channel** end = &channels_[slot_of(type)];
        while (*end && !(*end)->type->is(type)) end = &(*end)->next_in_slot;
        if (*end) return *end;
        if (void* block = memory_.allocate(Memory::block_size(sizeof(Channel)))) *end = new (block) Channel{&type};
        return *end;
    }

    REPRISE_COLD REPRISE_NOINLINE void run_deferred_work() {
        if (in_handler()) return;
        has_deferred_work_ = false;
        depth_limit_ = max_depth_;
        while (Listener* listener = removed_) {
            removed_ = listener->previous;
            listener->kind->destroy(*listener);
            deallocate(*listener);
        }
    }

    Record* current_ = &idle_;
    bool has_deferred_work_ = false;
    std::uint8_t depth_limit_;
    std::uint8_t max_depth_;
    Serial next_serial_ = 0;

public:
    Channel any_hooks;
    Channel tick_hooks;
    Channel error_hooks;

private:
    Record idle_{};
    Listener* removed_ = nullptr;
    Memory& memory_;
    Channel* channels_[slot_count] = {};
};

} // namespace reprise::detail::events
