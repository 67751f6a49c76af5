#include "world/event_pairs.hpp"

#include "world/universe.hpp"

#include <algorithm>
#include <utility>

namespace reprise::detail {

void EventPairs::clear() {
    firsts_.clear();
    deaths_.clear();
}

void EventPairs::note_deaths(const events::Listener& listener) {
    const events::Record& record = universe_.router.bus.dispatcher.current();
    const auto after = std::ranges::upper_bound(firsts_, record.id);
    if (after == firsts_.begin() || record.id > after[-1] + 1) return;
    if (std::exchange(fatal_pair_, after[-1]) != after[-1]) deaths_.clear();
    for (const Entity entity : {entity_at(record.to()), entity_at(record.from())}) {
        if (universe_.entities.has_just_died(entity)) deaths_.push_back({entity, &listener});
    }
}

std::uint32_t EventPairs::location_of_dead(Entity entity) const {
    return destroyer_of(entity) ? universe_.entities.location_of_dead(entity) : Locator::nowhere;
}

const events::Listener* EventPairs::destroyer_of(Entity entity) const {
    if (deaths_.empty()) return nullptr;
    const EventId id = universe_.router.bus.dispatcher.current().id;
    if (id != fatal_pair_ && id != fatal_pair_ + 1) return nullptr;
    const auto death = std::ranges::find(deaths_, entity, &Destroyed::entity);
    return death != deaths_.end() ? death->destroyer : nullptr;
}

} // namespace reprise::detail
