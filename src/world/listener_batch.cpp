#include "world/listener_batch.hpp"

#include "world/universe.hpp"

#include <utility>

namespace reprise::detail {

ListenerBatch::Lookup ListenerBatch::next(World& world, const TypeInfo& event) {
    constexpr int scans_before_indexing = 8;
    if (!continues(world, event)) {
        scans_ = 0;
        indexed_ = false;
    }
    if (scans_ < scans_before_indexing) {
        ++scans_;
        return Lookup::scan;
    }
    return std::exchange(indexed_, true) ? Lookup::use_index : Lookup::build_index;
}

bool ListenerBatch::continues(World& world, const TypeInfo& event) {
    const Universe& universe = WorldData::of(world).universe;
    const std::uint64_t tick = universe.ticks_begun;
    const EventId id = world.event().id;
    const std::uint64_t finished = universe.router.bus.last_id - universe.router.pending();
    bool is_only_listener = true;
    for (const auto& world_data : universe.scenes.all()) {
        int listeners = 0;
        for (events::Listener* listener = world_data->queue.channel_for(event).first; listener;
             listener = listener->next) {
            if (bound_of(*listener).rule.options.name != passive_listener) ++listeners;
        }
        is_only_listener = is_only_listener && listeners == 1;
    }
    // Systems run only once no event is due, so none ran if this one was already waiting.
    const bool is_next_event = finished == finished_ + 1 && id <= last_sent_;
    const bool unbroken = is_only_listener && world_ == &world && tick_ == tick && (id == event_ || is_next_event);

    world_ = &world;
    tick_ = tick;
    event_ = id;
    last_sent_ = universe.router.bus.last_id;
    finished_ = finished;
    return unbroken;
}

} // namespace reprise::detail
