#include "inspector/event_log.hpp"

#include "sim/internal.hpp"

#include <algorithm>
#include <unordered_map>

namespace reprise::inspector {
namespace {

std::size_t logged_size(const LoggedEvent& event) { return sizeof event + event.encoded.size(); }

} // namespace

detail::AnyValue LoggedEvent::value() const {
    detail::AnyValue event{*type};
    std::span bytes{reinterpret_cast<const std::uint8_t*>(encoded.data()), encoded.size()};
    detail::decode(*type, event.get(), 1, bytes);
    return event;
}

std::vector<LoggedEvent> pending_events(const Simulation& simulation) {
    std::vector<LoggedEvent> pending;
    detail::Bytes bytes;
    for (const auto& world_data : detail::universe_of(simulation).scenes.all()) {
        const Tick now = world_data->queue.now();
        world_data->queue.wheel().each([&](detail::events::Record& record, Tick due) {
            const Tick left = std::max(due, now) - now;
            const EventInfo info{record.id,
                                 record.cause,
                                 simulation.tick() + left,
                                 detail::entity_at(record.to()),
                                 detail::entity_at(record.from()),
                                 record.source()};
            const auto [type, value] = detail::SceneQueue::event_of(record);
            bytes.clear();
            detail::encode(*type, value, 1, bytes);
            pending.push_back({info, type, std::string(bytes.begin(), bytes.end()), LoggedEvent::State::pending, 0,
                               left, world_data->name()});
        });
    }
    std::ranges::sort(pending, {}, [](const LoggedEvent& event) { return std::pair{event.ticks_left, event.id}; });
    return pending;
}

void EventLog::begin_tick(Tick tick) {
    key_ = tick + 1;
    logging_ = !ticks_.contains(key_);
}

void EventLog::begin_event(const World& world, detail::ValueRef event) {
    logging_ = logging_ && make_room();
    if (!logging_) return;
    scratch_.clear();
    detail::encode(*event.type, event.value, 1, scratch_);
    std::vector<LoggedEvent>& events = ticks_[key_];
    events.push_back({world.event(), event.type, std::string(scratch_.begin(), scratch_.end()),
                      LoggedEvent::State::begun, 0, 0, detail::WorldData::of(world).name()});
    memory_ += logged_size(events.back());
    ++revision_;
}

void EventLog::end_event(int listeners) {
    if (!logging_) return;
    // The questions that its listeners asked come after it, and have ended.
    std::vector<LoggedEvent>& events = ticks_[key_];
    const auto event =
        std::ranges::find(events.rbegin(), events.rend(), LoggedEvent::State::begun, &LoggedEvent::state);
    event->state = LoggedEvent::State::delivered;
    event->listeners = listeners;
}

void EventLog::cut(Tick tick) {
    while (!ticks_.empty() && ticks_.rbegin()->first > tick) forget(ticks_.rbegin()->first);
}

/// Forgets the ticks that are furthest from the running one. False if that one alone fills the log.
bool EventLog::make_room() {
    while (memory_ > memory_cap_) {
        const Tick oldest = std::min(ticks_.begin()->first, key_), newest = std::max(ticks_.rbegin()->first, key_);
        if (oldest == newest) return false;
        forget(key_ - oldest >= newest - key_ ? oldest : newest);
    }
    return true;
}

void EventLog::forget(Tick key) {
    for (const LoggedEvent& event : ticks_[key]) memory_ -= logged_size(event);
    ticks_.erase(key);
    ++revision_;
}

const LoggedEvent* EventLog::find(EventId id) const {
    for (const auto& [tick, events] : ticks_) {
        const auto found = std::ranges::find(events, id, &LoggedEvent::id);
        if (found != events.end()) return &*found;
    }
    return nullptr;
}

std::vector<const LoggedEvent*> EventLog::causes_of(const LoggedEvent& event) const {
    std::vector<const LoggedEvent*> chain;
    EventId wanted = event.cause;
    // A cause is delivered before its effects, so one pass back in time meets every link.
    auto tick = std::make_reverse_iterator(ticks_.upper_bound(event.tick + 1));
    for (; tick != ticks_.rend() && wanted != 0; ++tick) {
        for (std::size_t i = tick->second.size(); i-- > 0;) {
            if (tick->second[i].id != wanted) continue;
            chain.push_back(&tick->second[i]);
            wanted = chain.back()->cause;
        }
    }
    std::ranges::reverse(chain);
    return chain;
}

std::vector<EventLog::Effect> EventLog::effects_of(EventId id, std::span<const LoggedEvent> pending,
                                                   std::size_t most) const {
    std::unordered_map<EventId, std::vector<const LoggedEvent*>> caused{{id, {}}};
    const auto consider = [&](const LoggedEvent& event) {
        if (event.cause < id || caused.size() > most || !caused.contains(event.cause)) return;
        // In the past, an event is pending and has been delivered too.
        if (caused.try_emplace(event.id).second) caused[event.cause].push_back(&event);
    };
    for (const auto& [tick, events] : ticks_) std::ranges::for_each(events, consider);
    std::ranges::for_each(pending, consider);

    std::vector<Effect> effects, to_visit;
    const auto visit_later = [&](EventId cause, int depth) {
        const std::vector<const LoggedEvent*>& direct = caused[cause];
        for (std::size_t i = direct.size(); i-- > 0;) to_visit.push_back({direct[i], depth});
    };
    for (visit_later(id, 0); !to_visit.empty();) {
        effects.push_back(to_visit.back());
        to_visit.pop_back();
        visit_later(effects.back().event->id, effects.back().depth + 1);
    }
    return effects;
}

} // namespace reprise::inspector
