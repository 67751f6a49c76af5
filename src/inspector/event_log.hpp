#pragma once

#include "core/internal.hpp"

#include <reprise/world/world.hpp>

#include <map>
#include <string>
#include <vector>

namespace reprise {
class Simulation;
}

namespace reprise::inspector {

/// A copy of an event that was delivered, or that waits to be.
struct LoggedEvent : EventInfo {
    enum class State : std::uint8_t { pending, begun, delivered };

    const detail::TypeInfo* type = nullptr;
    std::string encoded{};
    State state = State::begun; ///< it stays `begun` if a listener throws
    int listeners = 0;
    Tick ticks_left = 0; ///< while it is pending, on its scene's clock
    std::string_view scene{};

    detail::AnyValue value() const;
};

/// The events that wait in all scenes, soonest first.
std::vector<LoggedEvent> pending_events(const Simulation& simulation);

/// The delivered events of the ticks around the one that ran last, before and after it.
class EventLog {
public:
    static constexpr std::size_t default_memory_cap = 16 << 20;

    /// An event that followed from another, after `depth` others between them.
    struct Effect {
        const LoggedEvent* event = nullptr;
        int depth = 0;
    };

    explicit EventLog(std::size_t memory_cap = default_memory_cap) : memory_cap_(memory_cap) {}

    /// The events that come before the first call are those of the run's start. A tick is logged only once.
    void begin_tick(Tick tick);
    void begin_event(const World& world, detail::ValueRef event);
    void end_event(int listeners);
    /// Forgets the events of `tick` and after.
    void cut(Tick tick);

    /// In order of delivery, under the tick that follows theirs; those of the start are under 0.
    const std::map<Tick, std::vector<LoggedEvent>>& ticks() const { return ticks_; }
    /// Rises with each change, after which pointers to events are void.
    std::uint64_t revision() const { return revision_; }

    /// Null if it is not in the log.
    const LoggedEvent* find(EventId id) const;
    /// The chain that led to an event, from the earliest link that the log still has.
    std::vector<const LoggedEvent*> causes_of(const LoggedEvent& event) const;
    /// Up to `most` of the events that followed from one, each after its cause.
    std::vector<Effect> effects_of(EventId id, std::span<const LoggedEvent> pending, std::size_t most) const;

private:
    bool make_room();
    void forget(Tick key);

    std::size_t memory_cap_;
    std::size_t memory_ = 0;
    std::map<Tick, std::vector<LoggedEvent>> ticks_;
    Tick key_ = 0;
    bool logging_ = true;
    std::uint64_t revision_ = 0;
    detail::Bytes scratch_;
};

} // namespace reprise::inspector
