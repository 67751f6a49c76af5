#include "world/event_moves.hpp"

#include "world/universe.hpp"

#include <algorithm>

namespace reprise::detail {

bool EventMoves::note(Address to, Ticket ticket) {
    if (!indexed_ || !to) return indexed_;
    by_target_.emplace(to.index(), ticket);
    // Once most entries are stale, rebuilding it at the next move costs less than they did.
    indexed_ = by_target_.size() < 4 * universe_.router.pending() + 1024;
    if (!indexed_) by_target_.clear();
    return indexed_;
}

void EventMoves::follow() {
    const auto worlds = universe_.scenes.all();
    std::vector<Entity>& moved = universe_.entities.moved;
    // A listener that threw has left its wheel half read. The next delivery finishes that first.
    if (moved.empty() || std::ranges::any_of(worlds, [](const auto& one) { return one->queue.wheel().is_reading(); })) {
        return;
    }

    std::vector<Ticket> tickets;
    for (const auto& world_data : worlds) {
        world_data->queue.intercept_delays();
        world_data->queue.wheel().each_due([&](const events::Record& record, Tick due) {
            if (record.to()) tickets.emplace_back(record.id, due);
        });
        if (indexed_) continue;
        world_data->queue.wheel().each([&](const events::Record& record, Tick due) {
            if (record.to()) by_target_.emplace(record.to().index(), Ticket{record.id, due});
        });
    }
    indexed_ = true;
    for (const Entity entity : moved) {
        const auto [first, end] = by_target_.equal_range(entity.index);
        for (auto entry = first; entry != end; ++entry) tickets.push_back(entry->second);
        by_target_.erase(first, end);
    }
    moved.clear();
    std::ranges::sort(tickets, {}, [](Ticket ticket) { return std::pair{ticket.id(), ticket.due()}; });
    tickets.erase(std::unique(tickets.begin(), tickets.end()), tickets.end());

    std::vector<std::vector<SceneQueue::UnqueuedEvent>> arriving(worlds.size());
    for (const Ticket ticket : tickets) {
        for (const auto& world_data : worlds) {
            events::Record* record = world_data->queue.wheel().record_of(ticket.id(), ticket.due());
            if (!record) continue;
            // One whose target is dead stays in the index, for a restore may bring that back.
            const std::optional target = universe_.entities.find(entity_at(record->to()));
            const WorldData& home = target ? target->table->world_data() : *world_data;
            if (&home == world_data.get()) {
                note(record->to(), ticket);
                continue;
            }
            const Tick now = world_data->queue.now();
            auto& unqueued =
                arriving[universe_.scenes.index_of(home)].emplace_back(world_data->queue.take(*record, ticket.due()));
            unqueued.envelope.due = home.queue.now() + (std::max(ticket.due(), now) - now);
        }
    }
    for (std::size_t i = 0; i < worlds.size(); ++i) worlds[i]->queue.insert(std::move(arriving[i]));
}

void EventMoves::reschedule(events::Record& record, Tick ticket_due, Tick due) {
    record.shape.flags |= events::Record::rescheduled;
    rescheduled_[record.id] = {ticket_due, due};
}

Tick EventMoves::ticket_due(const events::Record& record, Tick due) const {
    return record.has(events::Record::rescheduled) ? rescheduled_.at(record.id).of_ticket : due;
}

Ticket EventMoves::current(Ticket ticket) const {
    const auto found = rescheduled_.find(ticket.id());
    return found != rescheduled_.end() ? Ticket{ticket.id(), found->second.now} : ticket;
}

} // namespace reprise::detail
