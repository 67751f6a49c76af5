#include "inspector/playback.hpp"

#include "assets/internal.hpp"
#include "sim/internal.hpp"

#include <reprise/assets/assets.hpp>

#include <fmt/core.h>

namespace reprise::inspector {

Playback::Playback(InspectedRun& run, std::size_t rewind_bytes)
    : run_(run), rewind_bytes_(rewind_bytes), edits_(detail::internals(simulation().world().assets()).names()) {
    detail::set_tick_observer(simulation(), this);
}

Playback::~Playback() { detail::set_tick_observer(simulation(), nullptr); }

void Playback::advance(int due_ticks, FunctionRef<bool()> out_of_time) {
    if (target_) {
        timeline_->approach(std::min(*target_, timeline_->present()));
        while (target_ && tick() < *target_ && !at_end()) {
            if (run_.waiting() && !timeline_->in_past()) return;
            run_tick();
            if (target_ && tick() < *target_ && out_of_time()) return;
        }
        target_.reset();
        return;
    }
    for (; due_ticks > 0 && !paused && !at_end() && !run_.waiting(); --due_ticks) {
        run_tick();
        if (speed > 1 && out_of_time()) break;
    }
    if (watched && at_end()) paused = true;
}

void Playback::leave() {
    seek(timeline_->present());
    advance(0, [] { return false; });
    if (thrown_) std::rethrow_exception(thrown_);
}

void Playback::seek(Tick tick) {
    paused = true;
    target_ = std::clamp(tick, timeline_->first(), last());
}

void Playback::step(int ticks) {
    const auto distance = static_cast<Tick>(std::abs(ticks));
    paused = true;
    target_ =
        ticks < 0 ? target_tick() - std::min(target_tick() - timeline_->first(), distance) : target_tick() + distance;
}

bool Playback::can_take_over() const {
    return !seeking() && (timeline_->in_past() || !run_.takes_live_input() || !error().empty());
}

void Playback::take_over() {
    if (!can_take_over()) return;
    if (timeline_->in_past()) edits_.take();
    timeline_->cut();
    log_.cut(tick());
    error_.clear();
    thrown_ = nullptr;
    run_.take_over();
}

void Playback::run_tick() {
    const Tick running = tick();
    const Stopwatch time;
    try {
        if (timeline_->in_past()) {
            repeat_tick();
        } else {
            log_.begin_tick(running);
            for (Injection& edit : edits_.take()) run_.inject(std::move(edit));
            run_.tick();
            timeline_->record(run_.newest_input());
        }
    } catch (const std::exception& error) {
        if (!watched) throw;
        return stop_at_error(running, error);
    }
    if (watched) timings_.add_tick(time.seconds());
}

void Playback::repeat_tick() {
    log_.begin_tick(tick());
    timeline_->repeat([this](const InputFrame& input) { run_.repeat_tick(input); });
}

void Playback::stop_at_error(Tick running, const std::exception& error) {
    error_ = fmt::format("Tick {} failed: {}", running, error.what());
    const EventId failed_event = std::exchange(delivering_, 0);
    // A rule that throws leaves half a tick. A file that cannot be written leaves a whole one.
    const bool whole = tick() > running;
    if (running == timeline_->present()) {
        thrown_ = std::current_exception();
        if (whole) timeline_->record(run_.newest_input());
    }
    if (!whole) {
        timeline_->reload(running);
        while (tick() < running) repeat_tick();
    }
    paused = true;
    target_.reset();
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
