#pragma once

#include "inspector/edits.hpp"
#include "inspector/event_log.hpp"
#include "inspector/timings.hpp"
#include "inspector/transport.hpp"
#include "world/internal.hpp"

#include <set>

namespace reprise::inspector {

/// A `Transport` that takes edits, and keeps what the ticks leave behind: all of the inspector that needs no window.
/// It times ticks while they are `watched`.
class Playback final : public Transport, detail::TickObserver {
public:
    /// The run must not have started yet, so that its first events are logged; call `begin` once it has.
    Playback(InspectedRun& run, std::size_t rewind_bytes);
    ~Playback() override;

    /// It pauses after a tick in which an event of one of these types is delivered.
    std::set<const detail::TypeInfo*> breakpoints;

    void take_over() override;

    /// Whether the next tick is a new one that takes edits.
    bool editable() const { return !timeline().in_past() && !seeking() && !at_end() && !replaying(); }

    const EventLog& log() const { return log_; }
    Edits& edits() { return edits_; }
    Timings& timings() { return timings_; }
    /// The event at which it broke, or whose listener threw, since this was last asked; or 0.
    EventId take_stop_event() { return std::exchange(stop_event_, 0); }

private:
    void begin_system() override;
    void end_system(const detail::Rule& system) override;
    void begin_event(const World& world, detail::ValueRef event) override;
    void end_event(detail::ValueRef event, int listeners) override;

    void run_tick() override;
    void repeat_tick() override;
    void stop_at_error(Tick running, const std::exception& error) override;

    EventLog log_;
    Edits edits_;
    Timings timings_;
    Stopwatch call_time_;
    EventId delivering_ = 0;
    EventId stop_event_ = 0;
};

} // namespace reprise::inspector
