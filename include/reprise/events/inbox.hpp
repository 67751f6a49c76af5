#pragma once

#include <reprise/events.hpp>

#include <mutex>
#include <utility>

namespace reprise {

/// Takes events from any thread, and sends them on a queue at the start of its next `tick()`, in order of posting.
///
/// Only `post` is for other threads. Make and destroy an inbox on the queue's thread, while nobody posts. It may
/// outlive its queue.
class Inbox {
public:
    /// `max_bytes` caps the memory of the events that wait here.
    explicit Inbox(EventQueue& queue, std::size_t max_bytes = QueueLimits{}.max_bytes)
        : queue_(queue), memory_(max_bytes), draining_(queue.on_tick([this](Tick) { drain(); })) {}

    Inbox(const Inbox&) = delete;
    Inbox& operator=(const Inbox&) = delete;

    ~Inbox() {
        while (first_) discard_first();
    }

    /// False if the inbox is full or the delay is negative. The delay counts from the tick that drains it.
    template <class Event>
    bool post(Event&& event, const SendOptions& options = {}, SourceLine source = SourceLine::here()) {
        return post_as<void>(std::forward<Event>(event), options, source);
    }

    /// The same, for an event that names its `Publisher`.
    template <class Owner, class Event>
    bool post(PublisherKey<Owner> /*key*/, Event&& event, const SendOptions& options = {},
              SourceLine source = SourceLine::here()) {
        return post_as<Owner>(std::forward<Event>(event), options, source);
    }

    /// Sends what has been posted so far, for a loop that does not call `tick()`. What a full queue refuses stays here.
    void drain() {
        if (!draining_) return;
        // Posts that come in meanwhile wait, so that busy threads cannot hold up the tick.
        std::unique_lock lock(mutex_);
        for (std::size_t left = count_; left > 0 && first_; --left) {
            PostedEvent& posted = *first_;
            lock.unlock();
            if (!posted.send(queue_)) return;
            discard_first();
            lock.lock();
        }
    }

private:
    struct PostedEvent {
        PostedEvent* next = nullptr;
        void* block = nullptr;
        std::size_t block_size = 0;

        virtual ~PostedEvent() = default;
        virtual Ticket send(EventQueue& queue) = 0;
    };

    template <class Owner, class Event>
    struct PostedEventOf final : PostedEvent {
        Event event;
        SendOptions options;
        SourceLine source;

        template <class Argument>
        PostedEventOf(Argument&& posted, const SendOptions& how, SourceLine where)
            : event(std::forward<Argument>(posted)), options(how), source(where) {}

        Ticket send(EventQueue& queue) override { return queue.send_as<Owner>(std::move(event), options, source); }
    };

    template <class Owner, class Event>
    bool post_as(Event&& event, const SendOptions& options, SourceLine source) {
        using namespace detail::events;
        using Stored = std::remove_cvref_t<Event>;
        if constexpr (check_key<Stored, Owner>() && check_queued<Event>()) {
            using Posted = PostedEventOf<Owner, Stored>;
            constexpr std::size_t size = Memory::block_size(room_for<Posted>);
            const std::lock_guard lock(mutex_);
            void* block = options.after.ticks() >= 0 ? memory_.allocate(size) : nullptr;
            if (!block) return false;
            detail::ScopeGuard release([&] { memory_.release(block, size); });
            PostedEvent* posted = new (place_of<Posted>(static_cast<std::byte*>(block)))
                Posted(std::forward<Event>(event), options, source);
            release.dismiss();
            posted->block = block;
            posted->block_size = size;
            (first_ ? last_->next : first_) = posted;
            last_ = posted;
            ++count_;
        }
        return true;
    }

    void discard_first() {
        std::unique_lock lock(mutex_);
        PostedEvent* posted = std::exchange(first_, first_->next);
        --count_;
        void* block = posted->block;
        const std::size_t size = posted->block_size;
        // An event's destructor may post.
        lock.unlock();
        posted->~PostedEvent();
        lock.lock();
        memory_.release(block, size);
    }

    EventQueue& queue_;
    std::mutex mutex_;
    detail::events::Memory memory_;
    PostedEvent* first_ = nullptr;
    PostedEvent* last_ = nullptr;
    std::size_t count_ = 0;
    Subscription draining_;
};

} // namespace reprise
