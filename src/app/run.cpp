#include "app/run.hpp"

#include "app/injection.hpp"
#include "app/warn.hpp"

namespace reprise {

void Run::tick() {
    input_.clear();
    input_.injections.swap(injected_);
    for (InputSource* source : sources_) source->fill(*this, input_);
    for (TickConsumer* consumer : consumers_) consumer->before_tick(*this);
    step(input_);
    present_ = simulation_.tick();
    if (!stopped() && simulation_.quit_requested() && !traits().ignores_quit) ending_ = Ending::quit;
    for (TickConsumer* consumer : consumers_) consumer->after_tick(*this);
}

void Run::repeat_tick(const InputFrame& input) {
    for (InputSource* source : sources_) source->skip(*this);
    for (TickConsumer* consumer : consumers_) consumer->before_repeat(*this);
    step(input);
}

void Run::step(const InputFrame& input) {
    try {
        simulation_.step(input);
    } catch (const BrokenInvariant& broken) {
        if (on_broken_invariant) return on_broken_invariant(broken);
        if (!stopped()) stop(broken.what());
    }
}

void Run::take_over() {
    present_ = simulation_.tick();
    for (TickConsumer* consumer : consumers_) consumer->cut(*this);
    for (InputSource* source : std::exchange(sources_, {})) {
        if (source->take_over(*this)) sources_.push_back(source);
    }
    ending_ = Ending::none;
    failure_.clear();
}

void Run::quit() {
    if (ended()) return;
    inject(event_injection(QuitRequested{}));
    tick();
}

void Run::finish() {
    // One file that cannot be written must not cost the others.
    std::string errors;
    for (TickConsumer* consumer : consumers_) {
        try {
            consumer->finish(*this);
        } catch (const Error& error) {
            errors.append(errors.empty() ? "" : "\n").append(error.what());
        }
    }
    if (!errors.empty()) throw Error(errors);
}

void Run::report(std::string failure) {
    failure_ = std::move(failure);
    if (!quiet_) tell("error: {}", failure_);
}

void Run::stop(std::string failure) {
    ending_ = Ending::stopped;
    for (TickConsumer* consumer : consumers_) consumer->stopped();
    report(std::move(failure));
}

bool Run::ended() const {
    const Recording* played = recording();
    return ending_ != Ending::none || simulation_.tick() >= end_ || (played && simulation_.tick() >= played->end);
}

bool Run::takes_live_input() const { return std::max(present_, simulation_.tick()) >= traits().controls_until; }

bool Run::at_last_known_tick() const {
    const Tick next = simulation_.tick() + 1;
    return next == known_until() || next == end_;
}

SourceTraits Run::traits() const {
    SourceTraits all;
    for (const InputSource* source : sources_) {
        const SourceTraits one = source->traits();
        all.controls_until = std::max(all.controls_until, one.controls_until);
        all.known_until = std::max(all.known_until, one.known_until);
        all.ignores_quit = all.ignores_quit || one.ignores_quit;
        if (one.recording) all.recording = one.recording;
    }
    return all;
}

} // namespace reprise
