#pragma once

#include <reprise/events/detail/listener.hpp>
#include <reprise/events/envelope.hpp>
#include <reprise/world/entity.hpp>

#include <cstdint>
#include <vector>

namespace reprise::detail {

class Universe;

/// Keeps a pair of events, one to each of two entities from the other, from being cut short. If a listener to either
/// destroys one of the two, the other listeners to both events still find its components. A contact is such a pair.
///
/// None of this is state, for a pair is sent and delivered within a tick.
class EventPairs {
public:
    explicit EventPairs(const Universe& universe) : universe_(universe) {}

    /// The event with this id and the next are a pair. Pairs are added in the order of their ids.
    void add(EventId first) { firsts_.push_back(first); }
    void clear();

    /// Call it when a listener has returned, before its changes are flushed.
    void note_deaths(const events::Listener& listener);
    /// Where a dead entity's components are, if a listener to the pair being delivered destroyed it; else
    /// `Locator::nowhere`.
    std::uint32_t location_of_dead(Entity entity) const;
    /// That listener, or null. It is not called for the event to that entity, or one that merges two entities would do
    /// it twice.
    const events::Listener* destroyer_of(Entity entity) const;

private:
    struct Destroyed {
        Entity entity;
        const events::Listener* destroyer;
    };

    const Universe& universe_;
    std::vector<EventId> firsts_;
    EventId fatal_pair_ = 0; ///< the first id of the latest pair that had a death
    std::vector<Destroyed> deaths_;
};

} // namespace reprise::detail
