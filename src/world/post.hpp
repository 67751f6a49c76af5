#pragma once

#include "world/probe.hpp"
#include "world/scope.hpp"

#include <optional>
#include <vector>

namespace reprise::detail {

/// Is told of each event that is delivered.
class DeliveryWatcher {
public:
    virtual void before(const World& world, const AnyValue& event) = 0;
    virtual void after(const World& world, const AnyValue& event, int listeners) = 0;

protected:
    ~DeliveryWatcher() = default;
};

inline Entity entity_at(Address address) { return address ? Entity{address.index(), address.generation()} : Entity{}; }
Envelope make_envelope(EventId id, EventId cause, Tick due, std::optional<Entity> to, Entity from);

/// Carries the events of all scenes. Each scene has a queue on its own clock; ids, and so the order, are shared.
class Post {
public:
    /// How many events one step of a tick may deliver, on top of 16 for each that was pending when it began.
    static constexpr std::size_t max_replies = 1'000'000;

    explicit Post(Universe& universe) : universe_(universe) {}

    Ticket send(Scope& sender, Part event, const Delivery& delivery, SourceLine source);
    bool cancel(Ticket ticket);
    /// Delivers all that is due in any scene, and what that sends undelayed.
    void deliver_due();

    /// What a scene's queue calls.
    void deliver(Scope& home, const Parcel& parcel);
    const EventInfo& current() const { return current_; }
    void watch(DeliveryWatcher& watcher) { watcher_ = &watcher; }
    /// Null while no tool looks on.
    Probe* probe() const { return probe_; }
    void set_probe(Probe* probe) { probe_ = probe; }

    // For snapshots.
    EventId last_id() const { return last_id_; }
    void reset(EventId last_id);
    void enqueue(Scope& home, Parcel parcel, const Envelope& envelope);
    /// Moves pending events after those of their targets that changed scene.
    void follow_moved_entities();

private:
    Scope* next_to_deliver() const;
    int run_listeners(Scope& scope, const AnyValue& event, bool addressed, bool with_game_wide);
    bool run_listener(Scope& scope, const ActiveRule& listener, void* event, bool addressed);

    Universe& universe_;
    EventId last_id_ = 0;
    EventInfo current_{};
    const TypeInfo* last_delivered_ = nullptr;
    std::map<EventId, Tick> moved_dues_; ///< where the events are whose tickets say otherwise
    DeliveryWatcher* watcher_ = nullptr;
    Probe* probe_ = nullptr;
};

} // namespace reprise::detail
