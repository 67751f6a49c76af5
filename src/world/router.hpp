#pragma once

#include "world/event_moves.hpp"
#include "world/event_pairs.hpp"
#include "world/rule_errors.hpp"
#include "world/tick_observer.hpp"
#include "world/world_data.hpp"

namespace reprise::detail {

/// Is told of the events that it watches. A question begins and ends inside the event whose listener asks it.
class DeliveryWatcher {
public:
    virtual bool watches(const TypeInfo& type) const = 0;
    virtual void before(const World& world, ValueRef event) = 0;
    virtual void after(const World& world, ValueRef event, int listeners) = 0;

protected:
    ~DeliveryWatcher() = default;
};

/// Joins the event bus to scenes and entities: says on which scene's wheel an event waits, and which scenes receive it.
class Router {
public:
    explicit Router(Universe& universe) : moves(universe), pairs(universe), universe_(universe) {}

    Ticket send(WorldData& sender, ValueRef event, const Delivery& delivery, SourceLine source);
    void ask(WorldData& asker, ValueRef question, const AskOptions& options, Answers& answers, SourceLine source);
    bool cancel(Ticket ticket);
    /// Delivers all that is due in any scene, and what that sends undelayed.
    void deliver_due();
    /// How many events wait, in all scenes.
    std::size_t pending() const;
    /// The event being handled. The reference is good until that ends.
    const EventInfo& current() const;
    /// Whether that is a question which a listener has asked.
    bool nested() const { return nested_; }

    /// Where the target of the event being delivered is; `Locator::nowhere` if it is dead or inactive.
    std::uint32_t location_of_target(Address to) const;

    void set_watcher(DeliveryWatcher& watcher);
    /// Null while no tool looks on.
    TickObserver* observer() const { return observer_; }
    void set_observer(TickObserver* observer);
    bool watches(const TypeInfo& type) const { return observer_ || (watcher_ && watcher_->watches(type)); }
    /// Call these when `watches` has changed, and which rules are paused.
    void update_watched();
    void update_paused();

    events::Bus bus{QueueLimits{}};
    DispatchState dispatch;
    EventMoves moves;
    EventPairs pairs;

private:
    class Drain;

    void drain();
    /// Throws what the listener threw, with its rule in the message.
    [[noreturn]] void rethrow(const ListenerThrew& threw) const;
    void deliver(WorldData& home, ValueRef event, Address to);
    int call_listeners(WorldData& world_data, ValueRef event, bool with_game_wide, const events::Listener* left_out);

    Universe& universe_;
    /// While this scene is the only one with events due, they are delivered without a look at the others.
    const WorldData* alone_ = nullptr;
    SourceLine asked_at_{};
    bool nested_ = false;
    mutable EventInfo current_{};
    DeliveryWatcher* watcher_ = nullptr;
    TickObserver* observer_ = nullptr;
};

} // namespace reprise::detail
