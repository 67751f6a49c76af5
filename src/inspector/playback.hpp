#pragma once

#include "inspector/edits.hpp"
#include "inspector/event_log.hpp"
#include "inspector/internal.hpp"
#include "inspector/timeline.hpp"
#include "inspector/timings.hpp"
#include "world/internal.hpp"

#include <exception>
#include <set>

namespace reprise::inspector {

/// Decides which tick runs next, and keeps what the ticks leave behind: all of the inspector that needs no window.
class Playback final : detail::TickObserver, NonCopyable {
public:
    /// The run must not have started yet, so that its first events are logged; call `begin` once it has.
    Playback(InspectedRun& run, std::size_t rewind_bytes);
    ~Playback();
    void begin() { timeline_.emplace(simulation(), rewind_bytes_); }

    /// Goes on to the tick that was sought, or else runs `due_ticks`. A seek and fast play stop short when
    /// `out_of_time` says so, which is asked after each tick.
    void advance(int due_ticks, FunctionRef<bool()> out_of_time);
    /// Goes to the present at once, and throws what a tick threw there.
    void leave();

    bool paused = false;
    double speed = 1;
    /// It pauses after a tick in which an event of one of these types is delivered.
    std::set<const detail::TypeInfo*> breakpoints;
    /// While someone watches, ticks are timed, and one that throws pauses the run instead of ending it.
    bool watched = false;

    /// Pauses, and has `advance` go to that tick, or the nearest within the run.
    void seek(Tick tick);
    /// The same, for so many ticks from `target_tick`. It may run new ticks.
    void step(int ticks);
    /// Drops all that follows the simulation's tick, and gives the player the controls.
    void take_over();

    Simulation& simulation() const { return run_.simulation(); }
    Tick tick() const { return simulation().tick(); }
    /// The tick that it is on its way to, or else `tick`.
    Tick target_tick() const { return target_.value_or(tick()); }
    bool seeking() const { return target_.has_value(); }
    /// The furthest tick that can be sought.
    Tick last() const { return std::max(timeline().present(), thrown_ || run_.ended() ? 0 : run_.known_until()); }
    bool at_end() const { return !timeline().in_past() && (thrown_ || run_.ended()); }
    bool replaying() const { return run_.replaying(); }
    /// Whether the next tick is a new one that takes edits.
    bool editable() const { return !timeline().in_past() && !seeking() && !at_end() && !replaying(); }
    /// Whether `take_over` would change anything.
    bool can_take_over() const;

    const Timeline& timeline() const { return *timeline_; }
    const EventLog& log() const { return log_; }
    Edits& edits() { return edits_; }
    Timings& timings() { return timings_; }
    /// What a tick threw, or the check that the run failed; or nothing.
    std::string_view error() const { return error_.empty() ? run_.failure() : error_; }
    /// The event at which it broke, or whose listener threw, since this was last asked; or 0.
    EventId take_stop_event() { return std::exchange(stop_event_, 0); }

private:
    void begin_system() override;
    void end_system(const detail::Rule& system) override;
    void begin_event(const World& world, detail::ValueRef event) override;
    void end_event(detail::ValueRef event, int listeners) override;

    void run_tick();
    void repeat_tick();
    void stop_at_error(Tick running, const std::exception& error);

    InspectedRun& run_;
    std::size_t rewind_bytes_;
    std::optional<Timeline> timeline_;
    EventLog log_;
    Edits edits_;
    Timings timings_;
    Stopwatch call_time_;
    std::optional<Tick> target_;
    EventId delivering_ = 0;
    EventId stop_event_ = 0;
    std::string error_;
    /// What ended the run.
    std::exception_ptr thrown_;
};

} // namespace reprise::inspector
