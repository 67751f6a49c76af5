#pragma once

#include <reprise/events/detail/record.hpp>

#include <map>
#include <unordered_map>

namespace reprise::detail {

class Universe;

/// Has pending events follow their targets from scene to scene, with the delays that they have left.
class EventMoves {
public:
    explicit EventMoves(Universe& universe) : universe_(universe) {}

    /// Moves the events of the entities that have changed scene.
    void follow();
    /// Is told of each delayed event while it keeps an index of them. Returns whether it does.
    bool note(Address to, Ticket ticket);

    // An event that is now on another clock is no longer due on the tick that its ticket names.
    void reschedule(events::Record& record, Tick ticket_due, Tick due);
    void forget(EventId id) { rescheduled_.erase(id); }
    bool any_rescheduled() const { return !rescheduled_.empty(); }
    Tick ticket_due(const events::Record& record, Tick due) const;
    /// The ticket with the tick on which its event is due now.
    Ticket current(Ticket ticket) const;

private:
    struct DueTicks {
        Tick of_ticket, now;
    };

    Universe& universe_;
    std::map<EventId, DueTicks> rescheduled_;
    /// By the target's index, from the first move on. Some are of events that have gone. Its order is never seen.
    std::unordered_multimap<std::uint32_t, Ticket> by_target_;
    bool indexed_ = false;
};

} // namespace reprise::detail
