#pragma once

#include <reprise/events/detail/dispatcher.hpp>

namespace reprise {

/// An RAII handle that keeps a listener subscribed. It may outlive its queue, and is then empty.
class [[nodiscard(
    "the listener is removed when its Subscription is destroyed: keep it, or detach() it")]] Subscription {
public:
    Subscription() = default;

    Subscription(Subscription&& other) noexcept { take(other.let_go()); }

    Subscription& operator=(Subscription&& other) noexcept {
        // The old handler goes last, since its destructor may do anything to either subscription.
        const detail::events::SubscriptionLink taken = other.let_go();
        const detail::events::SubscriptionLink old = let_go();
        take(taken);
        if (old.listener) old.dispatcher->remove(*old.listener);
        return *this;
    }

    ~Subscription() { reset(); }

    /// Removes the listener: it is never called again, even for the event being handled.
    void reset() {
        if (const detail::events::SubscriptionLink old = let_go(); old.listener) old.dispatcher->remove(*old.listener);
    }

    /// Leaves the listener subscribed for the queue's lifetime, and empties this handle.
    void detach() { let_go(); }

    /// Until `resume`, the listener misses events. It keeps its place in the order.
    void pause() {
        if (hold_.listener) hold_.dispatcher->set_paused(*hold_.listener, true);
    }

    /// Ends a `pause`.
    void resume() {
        if (hold_.listener) hold_.dispatcher->set_paused(*hold_.listener, false);
    }

    /// Whether the listener is paused.
    bool paused() const { return hold_.listener && hold_.listener->paused; }

    /// Whether it has a listener, paused or not.
    explicit operator bool() const { return hold_.listener != nullptr; }

private:
    friend class EventQueue;

    Subscription(detail::events::Dispatcher& dispatcher, detail::events::Listener& listener) {
        take({&dispatcher, &listener});
    }

    void take(detail::events::SubscriptionLink subscription) {
        hold_ = subscription;
        if (hold_.listener) hold_.listener->subscription = &hold_;
    }

    detail::events::SubscriptionLink let_go() {
        const detail::events::SubscriptionLink subscription = hold_;
        if (subscription.listener) subscription.listener->subscription = nullptr;
        hold_ = {};
        return subscription;
    }

    detail::events::SubscriptionLink hold_;
};

} // namespace reprise
