#pragma once

#include "inspector/internal.hpp"
#include "inspector/timeline.hpp"

#include <exception>

namespace reprise::inspector {

/// How long a frame goes on seeking or fast-forwarding before it is drawn.
constexpr double seconds_for_ticks = 0.04;

/// A run's transport controls: it decides which tick runs next, so as to play, pause, seek and take over.
class Transport : NonCopyable {
public:
    /// Call `begin` once the run has started.
    Transport(InspectedRun& run, std::size_t rewind_bytes) : run_(run), rewind_bytes_(rewind_bytes) {}
    virtual ~Transport() = default;
    void begin() { timeline_.emplace(simulation(), rewind_bytes_); }

    /// Goes on to the tick that was sought, or else runs `due_ticks`. A seek and fast play stop short when
    /// `out_of_time` says so, which is asked after each tick.
    void advance(int due_ticks, FunctionRef<bool()> out_of_time);
    /// Goes to the present at once, and throws what a tick threw there.
    void leave();

    bool paused = false;
    double speed = 1;
    /// Whether the inspector's panes are open, and whether a page shows its replay bar. With either, the run pauses at
    /// its end, and a tick that throws pauses it instead of ending it.
    bool watched = false, has_bar = false;

    /// Pauses, and has `advance` go to that tick, or the nearest within the run.
    void seek(Tick tick);
    /// The same, for so many ticks from `target_tick`. It may run new ticks.
    void step(int ticks);
    /// Drops all that follows the simulation's tick, and gives the player the controls.
    virtual void take_over();

    Simulation& simulation() const { return run_.simulation(); }
    Tick tick() const { return simulation().tick(); }
    /// The tick that it is on its way to, or else `tick`.
    Tick target_tick() const { return target_.value_or(tick()); }
    bool seeking() const { return target_.has_value(); }
    /// Whether the game's time stands still.
    bool halted() const { return paused || seeking(); }
    /// The furthest tick that can be sought.
    Tick last() const { return std::max(timeline().present(), thrown_ || run_.ended() ? 0 : run_.known_until()); }
    bool at_end() const { return !timeline().in_past() && (thrown_ || run_.ended()); }
    bool replaying() const { return run_.replaying(); }
    /// Whether `take_over` would change anything.
    bool can_take_over() const;

    const Timeline& timeline() const { return *timeline_; }
    /// What a tick threw, or the check that the run failed; or nothing.
    std::string_view error() const { return error_.empty() ? run_.failure() : error_; }

protected:
    InspectedRun& run() const { return run_; }

    /// Runs the simulation's next tick, which is a new one or a past one.
    virtual void run_tick();
    virtual void repeat_tick();
    /// Leaves the simulation on a whole tick, after the tick `running` threw.
    virtual void stop_at_error(Tick running, const std::exception& error);

private:
    void try_tick();

    InspectedRun& run_;
    std::size_t rewind_bytes_;
    std::optional<Timeline> timeline_;
    std::optional<Tick> target_;
    std::string error_;
    /// What ended the run.
    std::exception_ptr thrown_;
};

} // namespace reprise::inspector
