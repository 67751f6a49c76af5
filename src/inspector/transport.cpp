#include "inspector/transport.hpp"

#include <fmt/core.h>

namespace reprise::inspector {

void Transport::advance(int due_ticks, FunctionRef<bool()> out_of_time) {
    if (target_) {
        timeline_->approach(std::min(*target_, timeline_->present()));
        while (target_ && tick() < *target_ && !at_end()) {
            if (run_.waiting() && !timeline_->in_past()) return;
            try_tick();
            if (target_ && tick() < *target_ && out_of_time()) return;
        }
        target_.reset();
        return;
    }
    for (; due_ticks > 0 && !paused && !at_end() && !run_.waiting(); --due_ticks) {
        try_tick();
        if (speed > 1 && out_of_time()) break;
    }
    if ((watched || has_bar) && at_end()) paused = true;
}

void Transport::leave() {
    seek(timeline_->present());
    advance(0, [] { return false; });
    if (thrown_) std::rethrow_exception(thrown_);
}

void Transport::seek(Tick tick) {
    paused = true;
    target_ = std::clamp(tick, timeline_->first(), last());
}

void Transport::step(int ticks) {
    const auto distance = static_cast<Tick>(std::abs(ticks));
    paused = true;
    target_ =
        ticks < 0 ? target_tick() - std::min(target_tick() - timeline_->first(), distance) : target_tick() + distance;
}

bool Transport::can_take_over() const {
    return !seeking() && (timeline_->in_past() || !run_.takes_live_input() || !error().empty());
}

void Transport::take_over() {
    if (!can_take_over()) return;
    timeline_->cut();
    error_.clear();
    thrown_ = nullptr;
    run_.take_over();
}

void Transport::try_tick() {
    const Tick running = tick();
    try {
        run_tick();
    } catch (const std::exception& error) {
        if (!watched && !has_bar) throw;
        stop_at_error(running, error);
    }
}

void Transport::run_tick() {
    if (timeline_->in_past()) return repeat_tick();
    run_.tick();
    timeline_->record(run_.newest_input());
}

void Transport::repeat_tick() {
    timeline_->repeat([this](const InputFrame& input) { run_.repeat_tick(input); });
}

void Transport::stop_at_error(Tick running, const std::exception& error) {
    error_ = fmt::format("Tick {} failed: {}", running, error.what());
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
}

} // namespace reprise::inspector
