#include "inspector/playback.hpp"

#include "assets/internal.hpp"
#include "sim/internal.hpp"

#include <reprise/assets/assets.hpp>

namespace reprise::inspector {

Playback::Playback(InspectedRun& run, std::size_t rewind_bytes)
    : Transport(run, rewind_bytes), edits_(detail::internals(simulation().world().assets()).names()) {
    detail::set_tick_observer(simulation(), this);
}

Playback::~Playback() { detail::set_tick_observer(simulation(), nullptr); }

void Playback::take_over() {
    if (!can_take_over()) return;
    if (timeline().in_past()) edits_.take();
    log_.cut(tick());
    Transport::take_over();
}

void Playback::run_tick() {
    const Stopwatch time;
    if (!timeline().in_past()) {
        log_.begin_tick(tick());
        for (Injection& edit : edits_.take()) run().inject(std::move(edit));
    }
    Transport::run_tick();
    if (watched) timings_.add_tick(time.seconds());
}

void Playback::repeat_tick() {
    log_.begin_tick(tick());
    Transport::repeat_tick();
}

void Playback::stop_at_error(Tick running, const std::exception& error) {
    const EventId failed_event = std::exchange(delivering_, 0);
    Transport::stop_at_error(running, error);
    stop_event_ = failed_event;
}

void Playback::begin_system() {
    if (watched) call_time_.start();
}

void Playback::end_system(const detail::Rule& system) {
    if (watched) timings_.systems[&system].add(call_time_.seconds());
}

void Playback::begin_event(const World& world, detail::ValueRef event) {
    log_.begin_event(world, event);
    delivering_ = world.event().id;
    if (!paused && breakpoints.contains(event.type)) {
        paused = true;
        stop_event_ = delivering_;
    }
    if (watched) call_time_.start();
}

void Playback::end_event(detail::ValueRef event, int listeners) {
    if (watched) timings_.events[event.type].add(call_time_.seconds());
    log_.end_event(listeners);
    delivering_ = 0;
}

} // namespace reprise::inspector
